#include <onnxsurg/verify.h>

#include "analysis/analysis.h"
#include "api/call.h"
#include "passes/verify/verify.h"

void onnxsurg_verify_options_init(onnxsurg_verify_options *options, size_t size)
{
    options_init(options, size);
}

Status onnxsurg_verify(const Model *original, const Model *changed,
                       const onnxsurg_verify_options *options, onnxsurg_verification **verification)
{
    onnxsurg_verify_options given;
    REQUIRE(original);
    REQUIRE(changed);
    REQUIRE(verification);
    TRY(options_read(options, &given, sizeof given));
    REQUIRE_ARRAY(given.inputs, given.input_count);
    if (!(given.tolerance >= 0)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the tolerance must be a number from 0 up");
    }
    return verify_models(original, changed, &given, verification);
}

void onnxsurg_verification_free(onnxsurg_verification *verification)
{
    verification_free(verification);
}

Status onnxsurg_model_half_type(Model *model, DType *dtype)
{
    REQUIRE(model);
    REQUIRE(dtype);
    TRY(finish(model, analysis_update(model)));
    *dtype = model_half_type(model);
    return ONNXSURG_OK;
}
