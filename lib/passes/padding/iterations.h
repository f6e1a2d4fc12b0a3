/*
 * What the tensors of a Loop's body come to in all iterations at once, as tensors of the outer
 * graph. Only what pastes a resized image into a canvas of zeros is understood.
 */
#pragma once

#include "passes/padding/internal.h"

enum {
    MOST_INTEGERS = 8
};

/*
 * One axis of a resized image that has been cut and surrounded by zeros. Place `i` of `size` holds
 * place `i + shift` of the resized image if `first <= i < end`, and else zero. Each field is an
 * int64, either a scalar or one for each iteration.
 */
typedef struct Window {
    Tensor *resized_size;
    Tensor *size;
    Tensor *shift;
    Tensor *first;
    Tensor *end;
} Window;

/* What is known of one tensor. It may be nothing. */
typedef struct Iterated {
    Tensor *stack; /* The elements in order, with the iteration as a first axis. */

    Tensor *integers[MOST_INTEGERS]; /* Each element of a short list, as the fields of a Window. */

    /* An image, whose leading axes have size 1. Without a `resize` it is all zeros. */
    bool is_image;
    const Node *resize;
    Window windows[2];
} Iterated;

typedef struct Iterations {
    Edit *edit;
    const Graph *body;
    Tensor *numbers; /* 0, 1, ... up to the trip count. */
    Map tensors;     /* Iterated, by the id of a tensor of the body. */
} Iterations;

/* Goes through the body. The caller frees `tensors`. */
void follow_iterations(Iterations *iterations);

/* Takes NULL, and never gives it. */
const Iterated *iterated(const Iterations *iterations, const Tensor *tensor);
