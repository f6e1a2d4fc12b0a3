#include "ops/move/families.h"

const OpFamily *const move_families[] = {
    &concat_family,    &constant_family,       &expand_family,
    &gather_family,    &optional_family,       &pad_family,
    &pattern_family,   &random_family,         &range_family,
    &reshape_family,   &scatter_family,        &select_family,
    &sequence_family,  &sequence_parts_family, &slice_family,
    &transpose_family, &unique_family,         NULL,
};
