/* Inference for one run of a model, where every operand is known in full. */
#pragma once

#include "analysis/analysis.h"
#include "ops/inference.h"

/*
 * Works out the types and shapes of a node's results. The caller has filled in all of `call` but
 * its op, schema, version and host, and afterwards releases what is in `made`. Returns what is
 * wrong with the operands, or NULL. No tensor's value changes.
 */
const char *analysis_infer_concrete(Inference *call);

/* The kernel that the host has registered for the node's op, or NULL. */
const CustomOp *analysis_custom_kernel(const Node *node);
