/* Bounds on the elements of a tensor, from the nodes that make it. Analysis is up to date. */
#pragma once

#include "ops/op.h"

/* At worst the range of the type, which for floats is infinite. NULL gives [0, 0]. */
Range tensor_range(const Tensor *tensor);

/* The largest absolute value in that range. */
double tensor_magnitude(const Tensor *tensor);
