/*
 * What a shape rule is given. A rule fills in what it can prove and leaves the rest unknown.
 *
 * Before the rule runs, the node has at least its schema's required operands, and each output has
 * the kind and element type that the schema's constraints fix. Ranks, types and attributes may
 * still be anything. Afterwards analysis gives each unknown dimension a symbol, works out the
 * elements of ops that reshape or move them, and runs the kernel when the inputs are constant.
 */
#pragma once

#include "base/checked.h"
#include "ir/attribute.h"
#include "ops/op.h"

/* How a rule reaches back into analysis. */
typedef struct InferenceHost {
    /* The symbol for that output's dimension; the same one each time the node is inferred. */
    const Expr *(*symbol)(Inference *call, size_t output, int axis, const Symbol *symbol);

    /* Learns that two sizes are equal in the node's graph, and returns the better known. */
    const Expr *(*unify)(Inference *call, const Expr *a, const Expr *b);

    /* Learns that the node fails unless that size is at least 1. Takes NULL. */
    void (*require_positive)(Inference *call, const Expr *size);

    /* One symbol for what two sizes broadcast to, or NULL where the expression serves better. */
    const Expr *(*broadcast)(Inference *call, const Expr *a, const Expr *b);
    void (*contradiction)(Inference *call, const char *message);

    /*
     * Infers a subgraph whose inputs have these values. Its outputs' values are then on its
     * tensors; they may name sizes that mean nothing outside it: see `visible`.
     */
    void (*subgraph)(Inference *call, Graph *graph, const Value *inputs, size_t input_count);

    /* False for a size that is made inside one of the node's subgraphs. */
    bool (*visible)(Inference *call, const Expr *size);
} InferenceHost;

struct Inference {
    const Node *node;
    const Op *op;
    const Schema *schema; /* The nearest version, where the opset lacks the op. May be NULL. */
    int version;          /* The schema's since_version; 0 without a schema. */
    Context *context;
    Sym *sym;
    Arena *scratch; /* Analysis copies what the outputs point to, and retains their data. */
    const Value *const *inputs; /* NULL for an omitted one. */
    size_t input_count;
    Value *outputs;
    size_t output_count;
    List made;     /* Data: see infer_set_data(). */
    bool nonempty; /* Ordinary sizes are granted: none shrinks to 0, or outgrows a float32. */
    const InferenceHost *host;
    void *host_state;
};

/* A list of integers that is an attribute in some opsets and an input in others. */
typedef enum OperandState {
    OPERAND_ABSENT,
    OPERAND_UNKNOWN, /* Given, but not constant. */
    OPERAND_KNOWN
} OperandState;

typedef struct Ints {
    OperandState state;
    const int64_t *values;
    size_t count;
} Ints;

/* NULL when omitted or past the last. The functions of ir/value.h take NULL. */
static inline const Value *infer_input(const Inference *call, size_t index)
{
    return index < call->input_count ? call->inputs[index] : NULL;
}

static inline int infer_rank(const Inference *call, size_t index)
{
    return value_rank(infer_input(call, index));
}

static inline const Expr *infer_dim(const Inference *call, size_t index, int64_t axis)
{
    return value_dim(infer_input(call, index), axis);
}

static inline DType infer_dtype(const Inference *call, size_t index)
{
    const Value *input = infer_input(call, index);
    return input ? input->dtype : ONNXSURG_UNDEFINED;
}

/* The attribute of that name, or else the input that the schema calls so. */
Ints infer_ints(Inference *call, const char *name);
Ints infer_input_ints(Inference *call, size_t index);

/*
 * The elements of a small input with a static shape: symbolic, constant or unknown, one by one.
 * NULL when even their number is unknown.
 */
const Element *infer_elements(Inference *call, size_t index, size_t *count);

/* One of those elements, if it is known to be a whole number; else NULL. */
const Expr *infer_element(Inference *call, size_t input, size_t index);

/* The same for an input that has only one. */
const Expr *infer_scalar(Inference *call, size_t input);

/* Gives an output that rank and returns its dimensions to fill. NULL when it cannot be had. */
const Expr **infer_shape(Inference *call, size_t output, int64_t rank);

/* The same, starting from the dimensions of `like`. NULL when its rank is unknown. */
const Expr **infer_shape_like(Inference *call, size_t output, const Value *like);

/* Gives an output the shape of input 0 but along one axis. Takes an axis or output that is lacking.
 */
void infer_resized_axis(Inference *call, size_t output, int axis, const Expr *size);

/* The same with one more axis, at `axis`. */
void infer_added_axis(Inference *call, size_t output, int axis, const Expr *size);

/* The rule of ops whose first output has the shape of their first input. */
void infer_same_shape(Inference *call);

void infer_set_dtype(Inference *call, size_t output, DType dtype);

/* Makes an output a constant, with its type and shape. Takes over the reference; takes NULL. */
void infer_set_data(Inference *call, size_t output, Data *data);

/* Unknown elements to fill, for an output that already has a small static shape; else NULL. */
Element *infer_new_elements(Inference *call, size_t output, size_t *count);

/* Two sizes that a valid run has equal; different numbers are a contradiction about `what`. */
const Expr *infer_equal(Inference *call, const Expr *a, const Expr *b, const char *what);

/* The size that two sizes broadcast to. */
const Expr *infer_broadcast_dim(Inference *call, const Expr *a, const Expr *b);

/* Gives an output the shape that `count` inputs from `first` broadcast to. */
const Expr **infer_broadcast(Inference *call, size_t output, size_t first, size_t count);

/* A size from 0 to `most` that depends on the data. `most` may be NULL. */
const Expr *infer_data_dependent(Inference *call, size_t output, int axis, const Expr *most);

/* An axis of that rank, made non-negative. Out of range is a contradiction; unknown rank is not. */
bool infer_axis(Inference *call, int64_t axis, int rank, int *normalized);

/* No valid run gets past this node. Say what the two sides are. */
void infer_contradiction(Inference *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* For messages; the text lives in the scratch arena. */
const char *infer_expr_text(Inference *call, const Expr *expr);
const char *infer_value_text(Inference *call, const Value *value);
