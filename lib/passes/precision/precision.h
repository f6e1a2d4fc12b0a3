/* Changing the precision that a model computes in. docs/precision.md says what stays as it is. */
#pragma once

#include "base/report.h"
#include "ir/ir.h"
#include "run/arrays.h"

typedef struct PrecisionOptions {
    bool converts_ports; /* The model's inputs and outputs change their types too. */

    /* What stays in the old type, as patterns. Nodes go by their names, or by that of an output. */
    const char *const *kept_ops;
    size_t kept_op_count;
    const char *const *kept_nodes;
    size_t kept_node_count;

    /* For a 16-bit type: the inputs of each run, in place of made-up ones, and a bound on the
     * error. */
    const Arrays *const *calibration;
    size_t calibration_count;
    double max_error;
    bool keeps_opset; /* Also where a layer takes bfloat16 only in a later one. */
} PrecisionOptions;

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
