/* All that a pass may ask about an operator is in its row, which sits in its family's file. */
#pragma once

#include "ir/ir.h"

typedef struct Inference Inference;   /* ops/inference.h */
typedef struct Evaluation Evaluation; /* ops/evaluation.h */
typedef struct AxisMap AxisMap;       /* ops/axes.h */
typedef struct Cost Cost;             /* ops/cost.h */
typedef struct Bounds Bounds;         /* ops/bounds.h */
typedef struct Draft Draft;           /* ops/draft.h */

typedef enum OpTrait {
    OP_RANDOM = 1 << 0,      /* Never folded or merged. */
    OP_ELEMENTWISE = 1 << 1, /* Each result comes from the broadcast inputs at its own place. */
    OP_COMMUTATIVE = 1 << 2,
    OP_RESHAPES = 1 << 3,    /* Output 0 is input 0's elements in order: needs no kernel. */
    OP_READS_SHAPE = 1 << 4, /* Looks only at its input's shape. */
    OP_QUANTIZES = 1 << 5,   /* Says how to run the model, so it is folded only on request. */
    OP_SELECTS = 1 << 6,     /* Each element of output 0 is one of an input's. */
    OP_COMPARES = 1 << 7,    /* Only the order of the elements matters, among them and to 0. */
    OP_MODULAR = 1 << 8,     /* On integers it is exact, but for a result that wraps around. */
    OP_CONVERTS = 1 << 9,    /* Gives its input in another element type. */
    OP_INDEXES = 1 << 10,    /* Its last output holds positions or sizes, which fit an int32. */
    OP_STEPS = 1 << 11,      /* Rounds a float operand, so its last digit can move the result. */
    OP_DATA_DEPENDENT = 1 << 12, /* The elements of an input decide a size of the result. */
    OP_SIDE_OUTPUTS = 1 << 13,   /* Its later outputs may safely be left out. */
    OP_NORMALIZES = 1 << 14,    /* Divides by a statistic of its input, whose scale is then lost. */
    OP_NEEDS_FLOAT32 = 1 << 15, /* Counts, indexes or sums further than float16 can follow. */
    OP_REDUCES = 1 << 16,       /* The axes that it works along shrink to 1, or go. */
    OP_HAS_NEUTRAL = 1 << 17,   /* See `neutral`. */
    OP_FILLS = 1 << 18,         /* Besides moving or selecting elements, it puts in a constant. */
    OP_ROUNDS = 1 << 19,        /* Gives a whole number as it is, and makes one of any other. */
    OP_PERIODIC = 1 << 20,      /* Its operand is a phase. */
    OP_EXPONENTIAL = 1 << 21,   /* Twice the operand gives about the square of the result. */
    OP_ACCUMULATES = 1 << 22,   /* Its result grows with the number of elements that it reduces. */
    OP_BILINEAR = 1 << 23,      /* Sums products of inputs 0 and 1, and adds input 2. */
    OP_GENERATES = 1 << 24,     /* Has no data operand: input 0 too says how large the result is. */
    OP_ONE_WAY = 1 << 25,       /* Elementwise, but input 0 does not broadcast. */
    OP_ON_SEQUENCES = 1 << 26,  /* Builds a sequence of tensors, or takes one apart. */
    OP_SUMS_LEVELS = 1 << 27, /* Multiplies quantized values, and gives the unscaled int32 sums. */
    OP_ONE_FLOAT_TYPE = 1 << 28, /* Has no schema here, but takes any one type for its floats. */
    OP_SEARCHES = 1 << 29        /* Lists the places that it finds, however many. */
} OpTrait;

#define OP_MOVES_ALL UINT32_MAX

/* No element lies outside these bounds. A NaN may occur all the same. */
typedef struct Range {
    double low;
    double high;
} Range;

/* A version that changed an op's meaning, and the steps across it. Either step may be NULL. */
typedef struct OpChange {
    int version;
    void (*up)(Draft *draft);
    void (*down)(Draft *draft);
} OpChange;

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

    /* Bit i says that some elements of input i stop the run, as a divisor or an index may. */
    uint32_t fails_on;

    /* For functions that serve several rows. */
    int variant;
    const void *detail;

    /* The axis map: a formula, or a function where attributes matter. OP_ELEMENTWISE implies it. */
    const char *axes;
    bool (*map_axes)(AxisMap *map);

    /* Its multiply-adds, where they dominate a network's. NaN when they are not known. */
    double (*cost)(const Cost *call);

    /* The range of a result before it rounds or wraps. An op that only copies needs no rule. */
    Range (*range)(const Bounds *call);

    /*
     * More elements of this value, at the end of an axis that it works along, change nothing. An
     * elementwise op with this as its second operand gives its first.
     */
    double neutral;

    /* Ends with version 0. What the signatures alone explain, such as a new type, is not listed. */
    const OpChange *changes;
} Op;

typedef struct OpFamily {
    const char *domain;
    const Op *ops;
    size_t count;
} OpFamily;

/* NULL when the library does not know the op. Searches the tables: see analysis_op() for nodes. */
const Op *op_find(const char *domain, const char *name);

/* What that version of a standard op changed; zeroed when no step is needed. */
OpChange op_change(const char *name, int version);

/* For listing. NULL past the last. */
const OpFamily *op_family(size_t index);

/* True when the op has any of the traits. Takes NULL, as do the next four. */
static inline bool op_has(const Op *op, unsigned traits)
{
    return op && (op->traits & traits);
}

/* True when the op only copies the elements of that input to other places. */
bool op_moves_input(const Op *op, size_t index);

/* True when the row's `fails_on` has that input. */
bool op_fails_on(const Op *op, size_t index);

/* True when each element of a result is a copy of one from such an input. */
bool op_only_copies(const Op *op);

/* True when the node's results may differ from run to run, as a Dropout's in training mode. */
bool op_is_random(const Op *op, const Node *node);
