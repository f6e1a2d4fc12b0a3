/* Making a model that was exported at one batch size take any. */
#pragma once

#include "base/report.h"
#include "ir/ir.h"

/*
 * `inputs` is "a,b:1": the inputs that hold a batch, each with its axis where that is not 0. NULL
 * means all whose first dimension is the first input's. A node that would mix samples, or where
 * that cannot be ruled out, is ONNXSURG_ERROR_UNSUPPORTED, and the model stays as it was.
 */
Status make_batch_dynamic(Model *model, const char *inputs, const char *dim_name, Report *report);
