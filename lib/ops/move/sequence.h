/* Building the values of sequences. */
#pragma once

#include "ops/inference.h"

/* Makes output 0 a sequence of these items, which live at least as long as the scratch arena. */
void infer_sequence_of(Inference *call, DType dtype, const Value *items, size_t count);

/* Makes output 0 a sequence of unknown length whose items are all like `item`, which may be NULL.
 */
void infer_sequence_like(Inference *call, const Value *item);
