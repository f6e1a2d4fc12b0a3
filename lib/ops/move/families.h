/* The families of this folder. */
#pragma once

#include "ops/op.h"

/* Ends with NULL. */
extern const OpFamily *const move_families[];

extern const OpFamily concat_family;
extern const OpFamily constant_family;
extern const OpFamily expand_family;
extern const OpFamily gather_family;
extern const OpFamily optional_family;
extern const OpFamily pad_family;
extern const OpFamily pattern_family;
extern const OpFamily random_family;
extern const OpFamily range_family;
extern const OpFamily reshape_family;
extern const OpFamily scatter_family;
extern const OpFamily select_family;
extern const OpFamily sequence_family;
extern const OpFamily sequence_parts_family;
extern const OpFamily slice_family;
extern const OpFamily transpose_family;
extern const OpFamily unique_family;
