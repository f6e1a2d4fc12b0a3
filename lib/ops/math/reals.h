/* Whole tensors as doubles in a kernel's scratch memory, for the kernels that weights rarely pass.
 */
#pragma once

#include "ir/node.h"
#include "ops/evaluation.h"

typedef struct Reals {
    int rank;
    const int64_t *dims;
    size_t count;
    double *values;
} Reals;

typedef double (*RealOperation)(double a, double b);

double real_add(double a, double b);
double real_subtract(double a, double b);
double real_multiply(double a, double b);
double real_divide(double a, double b);
double real_add_square(double total, double x);
double real_add_magnitude(double total, double x);

/* These two give NaN when either operand is. */
double real_min(double a, double b);
double real_max(double a, double b);

/* log(exp(a) + exp(b)), without overflow. */
double real_log_add(double a, double b);

/* Both copy the dimensions. False past the byte limit. */
bool reals_new(Evaluation *call, int rank, const int64_t *dims, double fill, Reals *reals);

/* Also false for an omitted input, and for an integer that a double cannot hold. */
bool reals_of_input(Evaluation *call, size_t index, Reals *reals);

/* The same values under other dimensions, which the caller keeps alive. */
Reals reals_reshaped(Reals reals, int rank, const int64_t *dims);

/* The largest magnitude. */
double reals_largest(Reals reals);

/* target = operation(target, operand). False unless the operand broadcasts to the target. */
bool reals_apply(Reals target, RealOperation operation, Reals operand);

/* Folds `source` along the axes where `target` has size 1, and into the values that it holds. */
void reals_accumulate(Reals target, RealOperation operation, Reals source);

/* Writes an output, if the node names it. False when its type cannot hold the values. */
bool reals_emit(Evaluation *call, size_t index, Reals reals);

/* Stores computed values in part of an output. False when its type cannot hold one exactly enough.
 */
bool output_store(const Output *output, size_t first, size_t count, const double *values);

/* Element j of lane (i, k) is at `(i * length + j) * inner + k`. */
typedef struct Lanes {
    size_t outer;
    size_t length;
    size_t inner;
} Lanes;

/* Lanes that run along the axes from `first` to before `end`. An empty tensor has none. */
Lanes lanes_of(const View *view, int first, int end);
size_t lanes_count(Lanes lanes);

/* Where lane number `lane` starts; its elements are `inner` apart. */
size_t lanes_start(Lanes lanes, size_t lane);

/* True when `steps` of each of `count` results are within LIMIT_KERNEL_MEGA_STEPS. */
bool work_is_affordable(double count, double steps);
