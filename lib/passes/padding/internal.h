/* What the parts of the padding pass share. */
#pragma once

#include "passes/lower/emit.h"

/*
 * What stands for a tensor of the model. Along an axis with a count, only that many leading places
 * are real. The rest is padding, which may hold anything, NaN included.
 */
typedef struct Padded {
    Tensor *whole;              /* NULL for an omitted operand. */
    Tensor *counts[LIMIT_RANK]; /* Scalars of int64; NULL where the axis is not padded. */
    bool zeroed;                /* The padding is known to hold zeros. */

    /* A small tensor that is computed from counts. `whole` has its true elements. */
    bool is_size;
    Tensor *bound; /* Its elements when each count is at its bound; NULL if they may be less. */

    uint64_t sources; /* A bit for each node that its counts come from. */
} Padded;

typedef struct Padding {
    Edit *edit;
    Map tensors; /* Padded, by the id of a tensor of the model. */
    Map counts;  /* Tensor, by the id of the expression that analysis has for the size. */
} Padding;

/* A node of the model, with what stands for its inputs, and for its outputs once it is carried. */
typedef struct Step {
    Padding *padding;
    Edit *edit;
    const Node *node;
    Padded *inputs;
    Padded *outputs;
} Step;

/* One axis of an operand. */
typedef struct PaddedAxis {
    Padded *operand;
    int axis;
} PaddedAxis;

/* ---- padded.c ---- */

int padded_rank(const Padded *x);
bool has_padding(const Padded *x);

/* The real length of an axis, padded or not. */
Tensor *padded_length(Edit *edit, const Padded *x, int axis);

/* Emits the step's node on the inputs as they are now, and sets each output's `whole`. */
void step_copy(Step *step);

/* True at the real places, in a shape that broadcasts to `x`. NULL when nothing is padded. */
Tensor *real_places(Edit *edit, const Padded *x);

/* Fills the padding along one axis, or with -1 along all. Integers take an infinity as their limit.
 */
void fill_padding(Edit *edit, Padded *x, int axis, double value);

/* Appends a place of zeros to an axis. */
Tensor *with_spare_place(Edit *edit, Tensor *x, int axis);

/*
 * Gives one padded length to axes whose real lengths are equal, or 1 where they broadcast. Returns
 * their count, which is NULL when the padding is gone.
 */
Tensor *align_axes(Edit *edit, const PaddedAxis *axes, size_t count, bool broadcast);

/* Min and Max take integers only from opset 12. */
Tensor *emit_lesser(Edit *edit, Tensor *a, Tensor *b);
Tensor *emit_greater(Edit *edit, Tensor *a, Tensor *b);

/* Where a start or an end of Slice, of either sign, lies on an axis of that length. */
Tensor *emit_slice_place(Edit *edit, Tensor *limit, Tensor *length);

Tensor *emit_vector(Edit *edit, Tensor *scalar);

/* ---- How each kind of op is carried. False when this node cannot be. ---- */

/* sources.c. A `limit` of -1 stands for the upper bound. */
bool carry_nonzero(Step *step, int64_t limit);
bool carry_suppression(Step *step, int64_t limit);

/* One whose own count cannot be carried still ends those that reach it. */
bool carry_kept_nonzero(Step *step);

/* mapped.c: any op that has an axis map. */
bool carry_by_axis_map(Step *step);
bool carry_top_k(Step *step);

/* indexing.c */
bool carry_gather(Step *step);
bool carry_scatter(Step *step);
bool carry_slice(Step *step);
bool carry_concat(Step *step);

/* sizes.c */
bool carry_shape(Step *step);
bool carry_size_arithmetic(Step *step);
bool carry_reshape(Step *step);
bool carry_expand(Step *step);
bool carry_range(Step *step);

/* Whether the data may decide that size. An unknown one counts. */
bool size_depends_on_data(const Expr *size);

/* ---- sweep.c ---- */

/* Starts a step. False when memory runs out. */
bool step_init(Step *step, Padding *padding, const Node *node);
