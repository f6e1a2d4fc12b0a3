#include <onnxsurg/merge.h>

#include "api/call.h"
#include "ir/model.h"
#include "passes/parts/merge.h"

void onnxsurg_merge_options_init(onnxsurg_merge_options *options, size_t size)
{
    options_init(options, size);
}

onnxsurg_status onnxsurg_merge(onnxsurg_model *first, onnxsurg_model *second,
                               const onnxsurg_merge_options *options, onnxsurg_model **merged,
                               onnxsurg_report **report)
{
    onnxsurg_merge_options chosen;
    Report *changes = NULL;
    Model *made = NULL;

    REQUIRE(first);
    REQUIRE(second);
    REQUIRE(merged);
    TRY(options_read(options, &chosen, sizeof chosen));
    REQUIRE_ARRAY(chosen.connections, chosen.connection_count);
    for (size_t i = 0; i < chosen.connection_count; i++) {
        REQUIRE(chosen.connections[i].output);
        REQUIRE(chosen.connections[i].input);
    }
    TRY(report_begin(first, report, &changes));
    Status status =
        finish_report(first, models_merge(first, second, &chosen, changes, &made), changes, report);
    if (status == ONNXSURG_OK) {
        *merged = made;
    } else {
        model_free(made);
    }
    return status;
}
