/* Constants that vary along one axis of a tensor, and arithmetic on weights. */
#pragma once

#include "rewrite/edit.h"

/* A node such as `x * c`, `c + x` or `x / c`. */
typedef struct ChannelOperation {
    Tensor *x;
    Tensor *constant;
    int axis;     /* Along which the constant varies, counted from the end; 0 when it does not. */
    bool scales;  /* Mul or Div. */
    bool inverts; /* Sub or Div. */
} ChannelOperation;

/* False unless the node is a float Add, Sub, Mul or Div of that form, with the shape of `x`. */
bool read_channel_operation(const Node *node, ChannelOperation *operation);

/*
 * The factor of a Mul or Div, or the addend of an Add or Sub: a wide vector, or a scalar. Refuses
 * one so extreme that moving it would do more than round.
 */
Tensor *channel_vector(Edit *edit, const ChannelOperation *operation);

/* A vector made to broadcast along `axis`, counted from the end. A scalar stays. */
Tensor *along_axis(Edit *edit, Tensor *vector, int axis);

/* A scalar or vector as a vector of that length. */
Tensor *vector_of_length(Edit *edit, Tensor *vector, int64_t length);

/* In the type that weights of `dtype` are computed in: float for the 16-bit ones. */
Tensor *widened(Edit *edit, Tensor *constant, DType dtype);

/* Back in `dtype`. Refuses a result that is not constant. */
Tensor *narrowed(Edit *edit, Tensor *wide, DType dtype);

/* The largest finite magnitude in a constant. Takes NULL. */
double largest_element(const Tensor *constant);

/* Refuses the edit if a term this large, once it cancels, would leave a visible error. */
void require_small_addend(Edit *edit, const Tensor *wide, DType dtype);

/* Refuses the edit if scaled weights overflow in `dtype`, or lose their digits. */
void require_in_range(Edit *edit, const Tensor *product, DType dtype);

/*
 * True when the product of these floats plainly neither overflows nor vanishes, which shows without
 * computing it. The factors are finite. With `by_rows` they lie along the weight's first axis.
 */
bool scales_safely(const Tensor *weight, const Tensor *factors, bool by_rows,
                   const Tensor *product);

/* Refuses the edit unless the tensor is a constant of finite numbers. */
void require_finite(Edit *edit, const Tensor *constant);

/* Refuses the edit if `dtype` would lose the digits of one of these factors. */
void require_normal_factors(Edit *edit, const Tensor *wide, DType dtype);

bool is_constant(const Tensor *tensor);

/* Whether a changed copy of the weight would not swell the file. */
bool is_cheap_to_change(const Tensor *weight);

/*
 * True when a last-bit change to the tensor could become a large one: it is worked out from shapes
 * and constants alone, or soon reaches a rounding, a comparison or a cast to an integer.
 */
bool is_sensitive_to_rounding(const Tensor *tensor);

/* True for whole weights, whose products may be exact, when `result` soon reaches such a step. */
bool must_stay_whole(const Tensor *weight, const Tensor *result);

/* True when something soon divides by the tensor, and so tells -0 from 0. */
bool is_sensitive_to_sign_of_zero(const Tensor *tensor);
