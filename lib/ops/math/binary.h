/* What the ops that combine broadcast operands share. */
#pragma once

#include "ops/math/elements.h"
#include "ops/math/reals.h"

/* The operations that scale and shift whole weights, and so have loops of their own. */
typedef enum FastLoop {
    FAST_NONE,
    FAST_ADD,
    FAST_SUBTRACT,
    FAST_MULTIPLY,
    FAST_DIVIDE
} FastLoop;

/* False when the result is undefined, or runtimes differ on it. The result's high bits are cut. */
typedef bool (*IntOperation)(int64_t a, int64_t b, int64_t *result);

typedef struct Binary {
    RealOperation real;
    IntOperation integer; /* Without it, integers go through `real`. */
    BinaryRule symbolic;
    FastLoop fast;
} Binary;

bool int_min(int64_t a, int64_t b, int64_t *result);
bool int_max(int64_t a, int64_t b, int64_t *result);

/* Fills the output, which may be where `a` lies. False unless both operands broadcast to it. */
bool binary_apply(const Binary *binary, const View *a, const View *b, const Output *output);

/* The output as an operand of the next step. */
View output_view(const Output *output);

/* The shape rule and the kernel for any number of operands, combined from the left. */
void infer_combined(Inference *call, const Binary *binary);
bool evaluate_combined(Evaluation *call, const Binary *binary, Output *output);

/* The same for rows whose detail is a Binary. */
void infer_binary(Inference *call);
bool evaluate_binary(Evaluation *call);

#define BINARY(...) infer_binary, evaluate_binary, .detail = (&(const Binary){__VA_ARGS__})
