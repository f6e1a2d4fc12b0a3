/* What rewrites ask about a Reshape. */
#pragma once

#include "ir/ir.h"

/* Whether a Reshape of `x` gives the same with and without allowzero. */
bool reshape_takes_zeros_literally(Sym *sym, const Tensor *x, const Tensor *target);
