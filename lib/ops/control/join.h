/* What holds of a value that is one of two: after either branch, or after any number of turns. */
#pragma once

#include "ops/inference.h"

/* What the two have in common. Its parts live in the scratch arena, or are theirs. */
Value join_values(Inference *call, const Value *a, const Value *b);

/* Type and shape alone, without the sizes that mean nothing outside the node's subgraphs. */
Value outer_type(Inference *call, const Value *value);

/* The type alone. */
Value bare_type(Inference *call, const Value *value);

/* True when `general` claims nothing that `value` lacks, for values without elements. */
bool type_covers(const Value *general, const Value *value);
