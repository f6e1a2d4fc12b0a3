/*
 * What a kernel is given. It runs only after the op's shape rule has seen the same inputs and found
 * no contradiction, and only when the inputs' types fit the schema. So what the rule checks, the
 * kernel may rely on; everything else, such as indices, it checks itself.
 */
#pragma once

#include "base/checked.h"
#include "ir/attribute.h"
#include "ops/inference.h"
#include "tensor/view.h"

struct Evaluation {
    const Node *node;
    const Op *op;
    const Schema *schema;
    int version;
    Context *context;
    Arena *scratch;
    const View *const *inputs; /* NULL for an omitted one. */
    size_t input_count;
    const Value *expected; /* For each output, what the shape rule found. */
    size_t output_count;

    /* The moved inputs and the outputs hold Elements. Zeroed bytes are then unknown, not 0. */
    bool symbolic;
    bool must_answer;    /* A model is being run, so any runtime's result is better than none. */
    uint64_t byte_limit; /* For any one output or temporary. */
    Data **results;
    Element **symbolic_results;
};

/* An output being written. */
typedef struct Output {
    DType dtype;
    size_t item_size;
    int rank;
    const int64_t *dims;
    size_t count;
    void *elements; /* Not zeroed. Strings may point into the inputs: they are copied afterwards. */
} Output;

/* NULL when omitted or past the last. */
const View *eval_input(const Evaluation *call, size_t index);

/* The attribute of that name, or else the input that the schema calls so. */
Ints eval_ints(Evaluation *call, const char *name);
Ints eval_input_ints(Evaluation *call, size_t index);

/* True when the node names that output. */
bool eval_wants(const Evaluation *call, size_t index);

/* Allocates an output with the type and shape that the rule found. False if they are unknown. */
bool eval_output(Evaluation *call, size_t index, Output *output);

/* The same for a shape that depends on the data. False past the byte limit. */
bool eval_output_shaped(Evaluation *call, size_t index, int rank, const int64_t *dims,
                        Output *output);

/* Allocates output 0, with the bytes of input 0. */
bool eval_copy(Evaluation *call, Output *output);

/* Zeroed memory until the kernel returns. NULL past the byte limit. */
void *eval_scratch(Evaluation *call, size_t count, size_t size);
