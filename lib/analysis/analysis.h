/*
 * Types, shapes and constant values over a model, on one worklist. Results are in `tensor->value`.
 *
 * Analysis never changes the graph. It computes the constants that are small; those that are
 * large are computed on request, by analysis_compute().
 */
#pragma once

#include "base/report.h"
#include "ops/operands.h"

typedef struct Analysis Analysis;

/* What the user grants beyond what the graph proves. It stays with the model until changed. */
typedef struct Assumptions {
    bool nonempty;            /* An input's size is at least 1, unless it is a cache's or marked. */
    bool equal_names;         /* Input dimensions with one name are equal. */
    bool declared_types;      /* What the file declares past an unknown op is true. */
    bool distinct_names;      /* Overrides `equal_names`, in descriptions too. */
    bool frozen_initializers; /* Nobody feeds an initializer that is also an input. */
} Assumptions;

/* What a host knows about an op. Either callback may be NULL. */
typedef struct CustomOp {
    const char *domain;
    const char *name; /* NULL: the evaluator for every node that has no kernel. */
    void (*infer)(void *user, Inference *call);

    /* Gives a new reference for each output that the node names. False leaves the node alone. */
    bool (*evaluate)(void *user, const Node *node, const Data *const *inputs, Data **outputs);
    void *user; /* For the model's lifetime: allocate it in the model's arena. */
} CustomOp;

Assumptions analysis_assumptions(const Model *model);
Status analysis_assume(Model *model, const Assumptions *assumptions);

/* Excepts an input dimension, by its name, from the assumption `nonempty`. */
Status analysis_may_be_empty(Model *model, const char *dim_name);

/* Gives a dimension's new name the mark of its old one. */
Status analysis_copy_may_be_empty(Model *model, Name old_name, Name new_name);

Status analysis_register(Model *model, const CustomOp *op);

/*
 * Brings every value up to date with what is proved or granted: all at first, later only what
 * edits have reached. The first run sorts the model. Expressions from earlier runs stay readable,
 * but a whole new run (after a change to the inputs, the opsets or the assumptions) has symbols of
 * its own.
 */
Status analysis_update(Model *model);

/*
 * The same, for showing a model as its author meant it: with every assumption granted. No rewrite
 * may rest on these values, so during one this is analysis_update().
 */
Status analysis_describe(Model *model);

/* The assumptions that the user has not granted, and that the last run could have used. */
Assumptions analysis_unproved(const Model *model);

/*
 * The same, and pushes on `changed` each tensor whose value is no longer what it was.
 */
Status analysis_update_tracking(Model *model, List *changed);

/* Gives a copy of a model the original's assumptions, marks and custom ops. */
Status analysis_inherit(Model *copy, const Model *original);

/* Valid after the first update. */
Sym *analysis_sym(const Model *model);

/* For analysis_op() alone. */
const Op *analysis_find_op(const Node *node);

/* The table row for a node, or NULL for an unknown op or a call of a local function. */
static inline const Op *analysis_op(const Node *node)
{
    bool is_cached = node->knows_row && node->graph->model->functions.count == 0;
    return is_cached ? node->row : analysis_find_op(node);
}

/* True when the node's op has any of those OpTraits. Takes NULL. */
static inline bool node_has_trait(const Node *node, unsigned traits)
{
    return node && op_has(analysis_op(node), traits);
}

/* True when the node, its subgraphs or its callee hold an op that is random or unknown. */
bool analysis_is_impure(const Node *node);

/* What contradicts itself at the node, or NULL. Valid until the next update. */
const char *analysis_contradiction(const Node *node);

/* How the node forces a named input dimension to be one number, or NULL. */
const char *analysis_forced_size(const Node *node);

/* The one value of an input's named dimension at which such a node runs. */
typedef struct ForcedSize {
    const char *name;
    int64_t value;
} ForcedSize;

/* False when the node forces none, or no single name explains it. */
bool analysis_forced_value(const Node *node, ForcedSize *forced);

/*
 * Adds a finding for each of those two. Shapes that contradict in a subgraph, which may never run,
 * and forced sizes are warnings.
 */
Status analysis_report_contradictions(Model *model, Report *report);

/*
 * Runs the node's kernel when all its inputs have data, so that its outputs have data too. False
 * when there is no kernel, it declines, or an output would pass `byte_limit`. Call
 * analysis_update() afterwards to pass the news on.
 */
bool analysis_compute(Node *node, uint64_t byte_limit);

bool node_results_are_constant(const Node *node);

/* True when a node that reads `b` in place of `a` need not be inferred anew. */
bool tensors_look_alike(const Tensor *a, const Tensor *b);

/* False unless the tensor is a constant whose elements are all the same. Takes NULL. */
bool tensor_uniform(const Tensor *tensor, double *value);

/* Element `index` of a small integer or bool tensor, symbolic or constant; NULL when unknown. */
const Expr *tensor_element(const Tensor *tensor, size_t index);
