/* How large the elements of an integer or bool tensor can be, from what makes it. */
#pragma once

#include "ir/ir.h"

/* No element's absolute value is above this. Takes NULL, which has no elements. */
double largest_magnitude(const Tensor *tensor);
