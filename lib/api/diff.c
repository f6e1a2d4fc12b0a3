#include <onnxsurg/diff.h>

#include "api/call.h"
#include "passes/inspect/diff.h"

void onnxsurg_diff_options_init(onnxsurg_diff_options *options, size_t size)
{
    options_init(options, size);
}

onnxsurg_status onnxsurg_diff(onnxsurg_model *first, onnxsurg_model *second,
                              const onnxsurg_diff_options *options,
                              onnxsurg_differences **differences)
{
    onnxsurg_diff_options chosen;

    REQUIRE(first);
    REQUIRE(second);
    REQUIRE(differences);
    TRY(options_read(options, &chosen, sizeof chosen));
    if (!(chosen.tolerance >= 0)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the tolerance must be 0 or more");
    }
    return models_diff(first, second, chosen.tolerance, differences);
}

size_t onnxsurg_differences_count(const onnxsurg_differences *differences)
{
    return differences ? differences->items.count : 0;
}

const onnxsurg_difference *onnxsurg_differences_at(const onnxsurg_differences *differences,
                                                   size_t index)
{
    if (index >= onnxsurg_differences_count(differences)) {
        return NULL;
    }
    return (const onnxsurg_difference *)differences->items.items + index;
}

void onnxsurg_differences_free(onnxsurg_differences *differences)
{
    differences_free(differences);
}
