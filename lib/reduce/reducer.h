/* What the steps of a reduction share. */
#pragma once

#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "reduce/reduce.h"

typedef struct Reducer {
    Model *original;
    Context *context; /* The original's. */
    onnxsurg_test_fn test;
    void *user;
    Arrays *sample;            /* What the tensors held in one run, by name, as far as it got. */
    bool pinned;               /* The inputs' sizes are the sample's. */
    onnxsurg_reduction result; /* Its model is the last candidate that failed. */
} Reducer;

/* ---- reduce.c ---- */

/* Runs the test. */
Status run_test(Reducer *reducer, Model *candidate, onnxsurg_outcome *outcome);

/*
 * Takes over a candidate, which `made` says how it went to make. If the failure survives, it
 * becomes the result. One that cannot be made counts as failing otherwise. `outcome` may be NULL.
 */
Status try_candidate(Reducer *reducer, Model *candidate, Status made, onnxsurg_outcome *outcome);

/* True for a status that ends the reduction, and not just one attempt. */
bool is_fatal(Status status);

/* ---- sample.c ---- */
Status take_sample(Reducer *reducer, const Arrays *given);

/* The sample's values for the candidate's inputs, and made-up ones where those do not fit. */
Status candidate_inputs(Reducer *reducer, Model *candidate, Arrays **inputs);

/* ---- cut.c ---- */

typedef enum NodeRole {
    NODE_DROPPED,
    NODE_KEPT, /* Unless it only computes a constant or a size that nothing reads. */
    NODE_NEEDED
} NodeRole;

/*
 * Edits a copy of the analysed `base` down to some nodes, whose roles are given in the order of
 * walk_next(). Inputs and constants stand in for what is dropped, and dangling results become
 * outputs.
 */
Status cut_model(const Reducer *reducer, Model *base, const uint8_t *roles, Model *copy);

/* Removes the nodes, weights, inputs, functions and imports that no output needs. */
Status drop_unused(Model *model);

/* ---- The steps, in their order. ---- */
Status reduce_nodes(Reducer *reducer);
Status reduce_weights(Reducer *reducer);
Status find_cure(Reducer *reducer, const RewriteSet *cures);
