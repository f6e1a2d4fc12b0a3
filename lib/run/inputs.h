/* Made-up inputs. Nothing says which sizes and indices a model takes, so several are proposed. */
#pragma once

#include "run/run.h"

typedef struct InputChoice {
    uint64_t seed;
    int variant;      /* 0 or 1: each dynamic dimension has another size in each. */
    size_t attempt;   /* From 0. The later ones suit more models, and show less. */
    bool avoids_tiny; /* Sizes start from 32, where statistics begin to mean something. */
} InputChoice;

/*
 * Adds to `inputs` those that it lacks. ONNXSURG_ERROR_NOT_FOUND past the last attempt, and
 * ONNXSURG_ERROR_UNSUPPORTED for an input that is not a tensor of known type and rank.
 */
Status make_inputs(Model *model, InputChoice choice, Arrays *inputs);

/* Options for a run that nobody has asked for, and that must end whatever its inputs are. */
RunOptions limited_run(void);

/* What a run was given, and what came of it. A zeroed one is empty. */
typedef struct Sample {
    Arrays *inputs;
    Arrays *outputs;
} Sample;

void sample_free(Sample *sample);

/*
 * Runs the model on `given`, which may be NULL, with the rest made up. Goes through the attempts
 * until one runs and no output is all NaN. If none does, the sample and the status are the first's.
 */
Status run_sample(Model *model, const Arrays *given, InputChoice choice, const RunOptions *options,
                  Sample *sample);

/* True for floats, at least one, that are all NaN. */
bool data_is_all_nan(Context *context, const Data *data);
