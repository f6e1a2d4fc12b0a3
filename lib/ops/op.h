/* One table row per operator joins its shape rule and its kernel. Rows sit in their family's file.
 */
#pragma once

#include "ir/ir.h"

typedef struct Inference Inference;
typedef struct Evaluation Evaluation;

typedef enum OpTrait {
    OP_RANDOM = 1 << 0,      /* Never folded or merged. */
    OP_ELEMENTWISE = 1 << 1, /* Each result comes from the broadcast inputs at its own place. */
    OP_COMMUTATIVE = 1 << 2,
    OP_RESHAPES = 1 << 3,    /* Output 0 is input 0's elements in order: needs no kernel. */
    OP_READS_SHAPE = 1 << 4, /* Looks only at its input's shape. */
    OP_QUANTIZES = 1 << 5    /* Says how to run the model, so it is folded only on request. */
} OpTrait;

#define OP_MOVES_ALL UINT32_MAX

typedef struct Op {
    const char *name;
    void (*infer)(Inference *call);

    /* False leaves the node alone: bad operands, or a result that runtimes disagree on. */
    bool (*evaluate)(Evaluation *call);
    unsigned traits;

    /*
     * Bit i says that the kernel only copies the elements of input i, by their `item_size`. When
     * the other inputs are constant, analysis runs the kernel on symbolic Elements too.
     */
    uint32_t moves;

    /* For functions that serve several rows. */
    int variant;
    const void *detail;
} Op;

typedef struct OpFamily {
    const char *domain;
    const Op *ops;
    size_t count;
} OpFamily;

/* NULL when the library does not know the op. Searches the tables: see analysis_op() for nodes. */
const Op *op_find(const char *domain, const char *name);

/* For listing. NULL past the last. */
const OpFamily *op_family(size_t index);

/* True when the node's results may differ from run to run, as a Dropout's in training mode. */
bool op_is_random(const Op *op, const Node *node);
