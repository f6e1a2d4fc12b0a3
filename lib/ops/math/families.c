#include "ops/math/families.h"

const OpFamily *const math_families[] = {
    &activation_family, &arithmetic_family,   &conversion_family, &cumulative_family,
    &einsum_family,     &logic_family,        &matrix_family,     &normalization_family,
    &packing_family,    &quantization_family, &ranking_family,    &reduction_family,
    &choice_family,     &softmax_family,      &unary_family,      NULL,
};
