/* Changing the precision that a model computes in. docs/precision.md says what stays as it is. */
#pragma once

#include "base/report.h"
#include "ir/ir.h"

typedef struct PrecisionOptions {
    bool converts_ports; /* The model's inputs and outputs change their types too. */

    /* What stays in the old type. Nodes go by their names, or by that of an output. */
    const char *const *kept_ops;
    size_t kept_op_count;
    const char *const *kept_nodes;
    size_t kept_node_count;
} PrecisionOptions;

/*
 * `to` is float16 (from float), float (from float16 and bfloat16) or int32 (from int64). Local
 * functions are inlined first. The report may be NULL.
 */
Status convert_precision(Model *model, DType to, const PrecisionOptions *options, Report *report);
