/* What runs of a model show: how far each tensor reaches, and what the outputs should be. */
#pragma once

#include "passes/precision/precision.h"
#include "run/inputs.h"
#include "tensor/extent.h"

/* Over all runs. It goes by name, which outlasts the lowering of ops that the evaluator lacks. */
typedef struct Measurement {
    Name tensor;
    Name node; /* The producer's label and op; NULL for an input. */
    Name op;
    DType dtype;
    Extent extent;
} Measurement;

typedef struct Measurements {
    Model *model;
    bool is_calibrated; /* The inputs are the user's. */
    Arena arena;
    Map by_name;     /* Measurement */
    List in_order;   /* The same, as the tensors were made. */
    Array samples;   /* Sample */
    double work;     /* The multiply-adds of all runs. */
    const char *gap; /* Why some of the model did not run; else NULL. */
} Measurements;

/* Runs the model, which stays as it is. Free the measurements whatever the result. */
Status measure_model(Model *model, const PrecisionOptions *options, Measurements *measurements);
void measurements_free(Measurements *measurements);

/* NULL when no run has made a float tensor of that name. */
const Measurement *measurement_of(const Measurements *measurements, Name tensor);

/* For a tensor that is made later, and whose largest magnitude follows from another's. */
void measurements_assume(Measurements *measurements, const Tensor *tensor, double peak);

/*
 * Runs the model as it is now, and may lower it. Gives the largest error of an output, as a share
 * of its scale; a new NaN or infinity makes that infinite. Only `strictly` do other shapes and
 * other integers count, which a tie between two scores is enough to cause.
 */
Status measure_error(const Measurements *measurements, bool strictly, double *error);
