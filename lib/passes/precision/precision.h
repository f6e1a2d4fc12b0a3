/* Changing the precision that a model computes in. onnxsurg/precision.h says what stays. */
#pragma once

#include <onnxsurg/precision.h>

#include "base/report.h"
#include "ir/ir.h"
#include "run/arrays.h"

typedef onnxsurg_precision_options PrecisionOptions;

/*
 * `to` is float16 or bfloat16 (from float), float (from those two) or int32 (from int64). Local
 * functions are inlined first. The report may be NULL. A failure leaves the model as it was.
 */
Status convert_precision(Model *model, DType to, const PrecisionOptions *options, Report *report);

/* Reports what overflows in `dtype`, or in the model's own 16-bit type. Nothing is left latched. */
Status diagnose_precision(const Model *model, DType dtype, const PrecisionOptions *options,
                          Report *report);

/* Whether a pattern of a keep list fits the node's op, or else its name or an output's. */
bool is_on_keep_list(const char *pattern, const Node *node, bool by_op);
