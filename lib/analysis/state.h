/* What the files of lib/analysis share. Nothing outside the folder includes this. */
#pragma once

#include "analysis/analysis.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "ops/inference.h"

/* Within `graph`, `size` is known to equal `better`. */
typedef struct Binding {
    const Graph *graph;
    const Expr *size;
    const Expr *better;
} Binding;

typedef enum RemarkKind {
    REMARK_TYPES,
    REMARK_SHAPES,
    REMARK_FORCED_SIZE
} RemarkKind;

/* What is wrong at a node. */
typedef struct Remark {
    RemarkKind kind;
    const char *message;
    ForcedSize forced; /* Its name is NULL when there is none. */
} Remark;

/* A call of a local function whose body is being inferred. */
typedef struct Frame {
    struct Frame *caller;
    const Node *site;
    const Node *call; /* The same, with its own references resolved. */
    const Function *callee;
    uint64_t path; /* A hash of the calls that lead here. */
    Remark remark; /* The first contradiction in the body. */
} Frame;

struct Analysis {
    Model *model;
    Context *context;
    Sym *sym;
    Arena values;      /* What the tensors' values point to. */
    Arena call_values; /* The same while a call is inferred. */
    Arena scratch;

    Assumptions assumptions;
    bool describing;     /* See analysis_describe(). */
    bool met_unknown_op; /* In the last whole run, or since. */
    List empty_names;    /* Name: the dimensions that the user says may be 0. */
    Array custom_ops;    /* CustomOp */
    Map ops;             /* From an op's name to its row. */

    Map symbols;        /* From where a size arises to its symbol. */
    Map broadcasts;     /* From the symbol of a broadcast, and from its operands, to it. */
    Map input_keys;     /* From an input's symbol to its InputSize. */
    Map input_sizes;    /* From an input size's key to its InputSize. */
    List dynamic_sizes; /* InputSize */
    Array bindings;     /* Binding */
    Map remarks;        /* By node id. */

    Frame *frame;
    int graph_depth; /* Of graphs and calls being inferred. */
    uint64_t call_steps;
    bool whole_run;       /* Bindings are only made when every node is being visited. */
    bool repeats;         /* A whole run after the first, which visits only what may change. */
    uint32_t rebindings;  /* Grows when the main graph's bindings change. */
    bool learnt_positive; /* This run has found that a size which it used cannot be 0. */
    bool may_start_over;  /* Then the rest of this run would be wasted. */
    List queue;           /* A heap of nodes, the first in the graph on top. */
    List *changed;
    List spare_list; /* Lent to each visit, which then need not allocate one. */
};

/* One node being inferred: the `host_state` of its Inference. */
typedef struct Visit {
    Analysis *analysis;
    Node *node;
    Remark remark;
    bool well_typed;
    bool subgraphs_inferred;
    uint64_t byte_limit; /* 0: compute only what is small. */
} Visit;

static inline Visit *visit_of(const Inference *call)
{
    return call->host_state;
}

/* analysis.c */
Analysis *analysis_of(Model *model);
Assumptions assumptions_in_force(const Analysis *analysis);
const CustomOp *find_custom_rule(const Analysis *analysis, const Node *node);
const CustomOp *find_custom_kernel(const Analysis *analysis, const Node *node);
const CustomOp *find_outside_evaluator(const Analysis *analysis);

/* update.c */
void queue_readers(Analysis *analysis, const Tensor *tensor);

/* visit.c. Inputs past `input_count` get what they declare. */
void visit_graph(Analysis *analysis, Graph *graph, const Value *inputs, size_t input_count);
void visit_node(Analysis *analysis, Node *node, uint64_t byte_limit);
void add_remark(Visit *visit, RemarkKind kind, const char *message);

/* types.c */
bool has_required_operands(Inference *call);
void infer_types(Inference *call);

/* constants.c */
void infer_contents(Inference *call);

/* calls.c. The node with the caller's attributes for its references; NULL outside a call. */
const Node *resolve_references(Analysis *analysis, const Node *node);
void infer_call(Inference *call, const Function *callee);

/* store.c. Says whether the value differs from what the tensor had. */
bool store_value(Analysis *analysis, Tensor *tensor, const Value *value);

/* sources.c. The values live in the scratch arena. */
Value constant_value(Analysis *analysis, const Data *data);
Value source_value(Analysis *analysis, const Tensor *tensor);
Value declared_value(Analysis *analysis, const Tensor *tensor);

/* The same without the named dimensions, since one name may stand for unequal sizes. */
Value declared_value_without_names(Analysis *analysis, const Tensor *tensor);

/* sizes.c */
const Expr *symbol_at(Analysis *analysis, const Object *where, size_t output, int axis,
                      const Symbol *symbol);
const Expr *unify_sizes(Inference *call, const Expr *a, const Expr *b);
void require_positive(Inference *call, const Expr *size);
bool is_over_inputs(const Expr *size);
bool size_is_visible(Inference *call, const Expr *size);
void forget_bindings(Analysis *analysis, const Graph *graph);

/* Applies the graph's bindings, and gives each unknown dimension a symbol like `unknown`. */
void settle_sizes(Analysis *analysis, const Graph *graph, const Object *where, size_t output,
                  const Symbol *unknown, Value *value);

/* broadcasts.c */
const Expr *broadcast_size(Inference *call, const Expr *a, const Expr *b);

/* The sizes that broadcast to `size`, if it is the symbol of a broadcast; else none. */
size_t broadcast_operands(const Analysis *analysis, const Expr *size, const Expr *const **operands);

/* input_sizes.c */
const Expr *input_size(Analysis *analysis, const Tensor *input, int axis, Name name);

/* The symbol of the inputs' dimension of that name, or NULL. */
const Expr *named_input_size(const Analysis *analysis, Name name);
void note_empty_sizes(Inference *call);

/* True when the last run showed that a size which it took for positive may be 0. */
bool found_empty_sizes(Analysis *analysis);

/* How many of the inputs' sizes are not known to be positive. */
size_t count_possibly_empty(const Analysis *analysis);
void forget_input_sizes(Analysis *analysis);
