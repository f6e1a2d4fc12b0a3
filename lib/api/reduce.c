#include "reduce/reduce.h"

#include "api/call.h"
#include "api/rules.h"

void onnxsurg_reduce_options_init(onnxsurg_reduce_options *options, size_t size)
{
    options_init(options, size);
}

onnxsurg_status onnxsurg_reduce(onnxsurg_model *model, onnxsurg_test_fn test, void *user,
                                const onnxsurg_reduce_options *options,
                                onnxsurg_reduction *reduction)
{
    onnxsurg_reduce_options chosen;
    onnxsurg_reduction result;

    REQUIRE(model);
    REQUIRE(test);
    REQUIRE(reduction);
    TRY(options_read(options, &chosen, sizeof chosen));
    if (reduction->size < sizeof *reduction) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the size of the reduction is not set");
    }
    RewriteSet cures;
    rewrite_set_init(&cures, &model->context);
    Status status = chosen.skips_cure ? ONNXSURG_OK : finish(model, add_nameable_rewrites(&cures));
    if (status == ONNXSURG_OK) {
        status = reduce_model(model, test, user, chosen.inputs, chosen.skips_cure ? NULL : &cures,
                              &result);
    }
    rewrite_set_free(&cures);
    return status == ONNXSURG_OK ? result_write(reduction, &result, sizeof result) : status;
}
