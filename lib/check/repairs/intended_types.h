/* What a model with illegal types was meant to compute in. */
#pragma once

#include "ir/ir.h"

/* ONNXSURG_UNDEFINED unless the file declares it a tensor. Takes NULL. */
DType declared_dtype(const Tensor *tensor);

/* The type that the file declares for the first result downstream that has this input's type. */
DType intended_dtype(const Node *node, size_t index);

/* In the order of promotion: 1 for bool, 2 for integers, 3 for floats; 0 for any other type. */
int type_category(DType dtype);
