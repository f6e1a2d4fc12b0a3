/* What is known about a tensor in every valid run. Unknown is always allowed; wrong never is. */
#pragma once

#include "base/checked.h"
#include "base/text.h"
#include "sym/expr.h"
#include "tensor/data.h"

typedef enum TypeKind {
    TYPE_UNKNOWN,
    TYPE_TENSOR,
    TYPE_SEQUENCE,
    TYPE_OPTIONAL,
    TYPE_MAP,
    TYPE_SPARSE,
    TYPE_OPAQUE
} TypeKind;

/*
 * One element of a small tensor that is computed from shapes. An integer or bool (0 or 1) is
 * `value`. A float is `value / divisor`, where a NULL divisor means 1.
 */
typedef struct Element {
    const Expr *value; /* NULL when this element is unknown. */
    const Expr *divisor;
    bool rounded; /* The float is the nearest one to that fraction, not the fraction itself. */
} Element;

/* A zeroed Value knows nothing. */
typedef struct Value {
    TypeKind kind;
    DType dtype; /* Of a tensor's elements or a map's keys. */

    /* Its elements depend on an input's elements or on chance, not only on shapes and constants. */
    bool from_data;

    /* Its shape was lost at an op that the library does not know. */
    bool past_unknown_op;

    /* While a call is inferred: a parameter of the function that the call leaves out. */
    bool omitted;

    bool has_shape;
    int rank;                /* At most LIMIT_RANK. */
    const Expr *const *dims; /* An entry is NULL when unknown. */

    Data *data; /* The whole of a constant. */

    /* Of a tensor that is not constant, has a static shape and is small; else NULL. */
    const Element *elements;

    /* What all items of a sequence, the content of an optional or a map's values have in common. */
    const struct Value *inner;

    /* The items of a sequence or optional (0 or 1), when their number is known. */
    bool has_items;
    size_t item_count;
    const struct Value *items;

    /* The number of items of a sequence without `has_items`; NULL when unknown. */
    const Expr *length;
} Value;

/* As in ONNX's text syntax: "seq", "optional". */
const char *type_kind_name(TypeKind kind);

/* Gives a value that rank and returns its dimensions to fill. NULL when it cannot be had. */
static inline const Expr **value_start_shape(Value *value, Arena *arena, int64_t rank)
{
    if (rank < 0 || rank > LIMIT_RANK) {
        return NULL;
    }
    const Expr **dims = arena_new(arena, (size_t)rank, sizeof *dims);
    if (dims) {
        value->has_shape = true;
        value->rank = (int)rank;
        value->dims = dims;
    }
    return dims;
}

/* All of these take NULL, which knows nothing. */

/* -1 when unknown. */
static inline int value_rank(const Value *value)
{
    return value && value->has_shape ? value->rank : -1;
}

/* A negative axis counts from the end. NULL when unknown or out of range. */
static inline const Expr *value_dim(const Value *value, int64_t axis)
{
    int index = 0;
    return value && normalize_axis(axis, value_rank(value), &index) ? value->dims[index] : NULL;
}

/* The dimension as a number, or -1. */
static inline int64_t value_static_dim(const Value *value, int64_t axis)
{
    int64_t size = 0;
    return expr_int(value_dim(value, axis), &size) && size >= 0 ? size : -1;
}

/* True when every dimension is a number. `dims` (LIMIT_RANK long) and `count` may be NULL. */
bool value_static_shape(const Value *value, int64_t *dims, size_t *count);

/* False when every size is known to be at least 1. */
bool value_may_be_empty(const Value *value);

/* True when both shapes are known to be the same in every run. */
bool value_same_shape(const Value *a, const Value *b);

/* True when the kinds, element types, ranks or sizes are known to differ. */
bool values_contradict(Sym *sym, const Value *a, const Value *b);

/* Releases the data that the value and its items hold, and zeroes it. */
void value_clear(Value *value);

/* As in ONNX's text syntax: `float[batch,3,2*height]`, `seq(int64[?])`. */
void value_print(const Value *value, Text *text);
const char *value_to_string(const Value *value, Arena *arena);
