/*
 * The evaluator's own kernels. Unlike those that fold constants, they work in float and for speed,
 * and answer also where runtimes disagree. When one declines, the op's folding kernel has its turn.
 */
#pragma once

#include "ir/node.h"
#include "ops/evaluation.h"

typedef bool (*Kernel)(Evaluation *call);

/* NULL when the op has none. */
Kernel kernel_for(const Node *node);

/* The elements of an input; NULL when it is omitted or does not hold floats. */
const float *input_floats(const Evaluation *call, size_t index);

/* Allocates an output of floats in the shape that the rule found. NULL when it is no such. */
float *output_floats(Evaluation *call, size_t index, Output *output);

/* Memory until the kernel returns, not zeroed. */
float *scratch_floats(Evaluation *call, size_t count);

bool run_cast(Evaluation *call);
bool run_conv(Evaluation *call);
bool run_conv_transpose(Evaluation *call);
bool run_gemm(Evaluation *call);
bool run_global_pool(Evaluation *call);
bool run_matmul(Evaluation *call);
bool run_non_max_suppression(Evaluation *call);
bool run_pool(Evaluation *call);
bool run_pow(Evaluation *call);
bool run_random(Evaluation *call);
bool run_recurrent(Evaluation *call);
bool run_relu(Evaluation *call);
bool run_roi_align(Evaluation *call);
bool run_shape(Evaluation *call);
bool run_softmax(Evaluation *call);
