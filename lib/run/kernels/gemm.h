/* The product of float matrices. Every platform adds its terms in the same order. */
#pragma once

#include "ops/evaluation.h"

/* Element (i, j) is `values[i * row_step + j * column_step]`. */
typedef struct FloatMatrix {
    const float *values;
    size_t row_step;
    size_t column_step;
} FloatMatrix;

typedef struct Product {
    FloatMatrix a; /* rows x depth */
    FloatMatrix b; /* depth x columns */
    size_t rows;
    size_t depth;
    size_t columns;
    float *result;
    size_t result_step; /* From one row to the next. */
} Product;

/* Working memory for gemm(), until the kernel returns. NULL on failure. */
float *gemm_workspace(Evaluation *call);

/* Adds the product to the result. */
void gemm(const Product *product, float *workspace);
