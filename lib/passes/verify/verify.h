/* Whether two models give the same results in the evaluator. */
#pragma once

#include <onnxsurg/verify.h>

#include "ir/ir.h"

/* The models are only read. The caller frees the result with verification_free(). */
Status verify_models(const Model *original, const Model *changed,
                     const onnxsurg_verify_options *options, onnxsurg_verification **result);

/* Takes NULL. */
void verification_free(onnxsurg_verification *verification);

/* The coarser of float16 and bfloat16 that some tensor has; else ONNXSURG_UNDEFINED. */
DType model_half_type(const Model *model);
