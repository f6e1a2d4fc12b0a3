/* What the files of this folder share. */
#pragma once

#include "passes/fold/fold.h"

/* The `data` of the rewrites. */
typedef struct Folding {
    uint64_t size_limit;
    bool folds_quantization;
    uint64_t *steps_left; /* Set within an evaluation, whose nested ones draw on the same budget. */
} Folding;

Status folding_run(Model *model, const Folding *folding, Report *report);

/* Bytes that the node's results may take in the file, if they replace it. */
uint64_t fold_allowance(const Folding *folding, const Node *node);

/* A value for a tensor that has none of its own, such as an input of a Loop's body. */
typedef struct Binding {
    const Tensor *tensor;
    const Data *data;
} Binding;

typedef struct Query {
    const Binding *given;
    size_t given_count;
    Tensor *const *wanted;
    size_t wanted_count;

    /* When above 0: at most so many nodes, whose results are known to be of moderate size. */
    size_t most_nodes;
} Query;

/* Folds a copy of what the wanted tensors depend on. Gives a reference for each, or none at all. */
bool evaluate_query(const Folding *folding, const Query *query, Data **results);

/* Bytes in a file of a tensor with a known type and a static shape. */
bool value_file_size(const Value *value, uint64_t *size);

/* False unless the tensor is a constant of one element. Takes NULL. */
bool tensor_scalar_int(const Tensor *tensor, int64_t *value);

/* The trip number or condition for an input of a body: a vector, if the body declares one. */
Data *loop_scalar(const Tensor *body_input, DType dtype, int64_t value);

/* Pushes the model's nodes of an op that has subgraphs, each before those within it. */
void collect_owners(Model *model, const char *op, List *nodes);

/* Joins tensors along a new axis. Overwrites `items`. */
Tensor *edit_stack(Edit *edit, Tensor **items, size_t count, int64_t axis);

void fold_constants(Edit *edit, Node *node);
void fold_cast_like(Edit *edit, Node *node);
void fold_loop(Edit *edit, Node *node);
void fold_scan(Edit *edit, Node *node);
void fold_sequence_at(Edit *edit, Node *node);
void fold_sequence_concat(Edit *edit, Node *node);
void fold_sequence_split(Edit *edit, Node *node);
void fold_dropped_window(Edit *edit, Node *node);
void fold_optional_get(Edit *edit, Node *node);
Status inline_known_ifs(Rewriter *rewriter);
Status inline_short_loops(Rewriter *rewriter);
