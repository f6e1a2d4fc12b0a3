/* Counting a model's ops and weights, in all its graphs and functions. */
#pragma once

#include <onnxsurg/summary.h>

#include "ir/ir.h"

/* Fills an empty array of onnxsurg_summary_op, the most frequent first. Names go into `strings`. */
void count_ops(Model *model, Arena *strings, Array *ops);

/* The data of a dense initializer, overridable or not, or of a Constant node's tensor; or NULL. */
const Data *tensor_weight(const Tensor *tensor);

/* True for a Constant node that only stores such data. */
bool node_is_weight(const Node *node);

/* Appends each tensor that has a tensor_weight(). */
void list_weights(Model *model, List *tensors);
