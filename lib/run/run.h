/*
 * The evaluator: runs a whole model on given inputs, to measure it. Each result is rounded to its
 * tensor's type, and within a node the 16-bit floats are added up in float, as hardware does.
 */
#pragma once

#include "ir/ir.h"
#include "run/arrays.h"

/* Zero is each field's default. */
typedef struct RunOptions {
    /* Sees each input, and each result of a node as it is made. To keep one, retain it. */
    void (*observe)(void *user, const Tensor *tensor, const Data *data);
    void *user;

    /* Goes on past a node that fails, with noise for the results of an op that it lacks, or else
     * without them. */
    bool keeps_going;

    /* The multiply-adds after which the run gives up with ONNXSURG_ERROR_LIMIT. */
    double work_limit;
    uint64_t byte_limit; /* A node with a larger result fails. */
    double *work_done;   /* Gets their number, unless it is NULL. */
} RunOptions;

/*
 * Inputs are cast to the types that the model states. `outputs` may be NULL; else it gets those
 * that were computed, also when the run fails. ONNXSURG_ERROR_UNSUPPORTED means that the evaluator
 * lacks something, and ONNXSURG_ERROR_GRAPH that the model cannot run on these inputs.
 * Local functions must have been inlined.
 */
Status run_model(Model *model, const Arrays *inputs, const RunOptions *options, Arrays *outputs);

/* Whether the evaluator knows the node's op. It may still lack one of its forms. */
bool run_knows(const Node *node);
