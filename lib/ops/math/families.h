/* The families of this folder. */
#pragma once

#include "ops/op.h"

extern const OpFamily activation_family;
extern const OpFamily arithmetic_family;
extern const OpFamily conversion_family;
extern const OpFamily cumulative_family;
extern const OpFamily einsum_family;
extern const OpFamily logic_family;
extern const OpFamily matrix_family;
extern const OpFamily normalization_family;
extern const OpFamily packing_family;
extern const OpFamily quantization_family;
extern const OpFamily ranking_family;
extern const OpFamily reduction_family;
extern const OpFamily choice_family;
extern const OpFamily softmax_family;
extern const OpFamily unary_family;

/* Ends with NULL. */
extern const OpFamily *const math_families[];
