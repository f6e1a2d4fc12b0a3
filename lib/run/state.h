/* What the files of lib/run share while a model runs. */
#pragma once

#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "run/run.h"

/* One for each object of the model. */
typedef struct Slot {
    Data *data; /* Of a tensor, from when it is made until its last reader has run. */

    /* Of a node: the first tensor that it is the last to read. Of a tensor: the next such. */
    const Tensor *expiring;
} Slot;

typedef struct Runner {
    Model *model;
    Context *context;
    RunOptions options;
    Slot *slots; /* By object id. */
    List items;  /* Data: what the sequences hold. */
    Sym *sym;
    Arena scratch;
    double work;
    size_t nodes_done;     /* Of the main graph. */
    Context first_failure; /* Only its latch is used: for what `keeps_going` has passed over. */
} Runner;

/* run.c */

/* Borrowed. NULL when the tensor has not been computed. */
const Data *runner_value(const Runner *runner, const Tensor *tensor);
const Data *runner_operand(const Runner *runner, const Node *node, size_t index);

/* Takes over the reference. Both may be NULL. */
void runner_store(Runner *runner, const Tensor *tensor, Data *data);

/* Runs the nodes of a graph whose inputs have been stored. */
Status run_graph(Runner *runner, const Graph *graph);

/* Returns the latched failure, which a cancel becomes. */
Status runner_progress(Runner *runner);

/* Sets the message, which names the node, and returns `status`. */
Status fail_at(const Node *node, Status status, const char *reason);

/* step.c */
Status run_kernel(Runner *runner, const Node *node);

/* For a node that the evaluator lacks, so that those after it can still be measured. */
void run_stand_in(Runner *runner, const Node *node);

/* sequences.c */
Status run_sequence_op(Runner *runner, const Node *node);

/* control.c */
Status run_if(Runner *runner, const Node *node);
Status run_loop(Runner *runner, const Node *node);
