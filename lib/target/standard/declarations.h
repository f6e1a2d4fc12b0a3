/* What a file declares about a tensor, against what analysis proves. */
#pragma once

#include "ir/ir.h"

/* From the mildest to the worst. */
typedef enum Mismatch {
    MISMATCH_NONE,
    MISMATCH_STALE_SIZE, /* A number, where the size grows with an input's. */
    MISMATCH_SHAPE,
    MISMATCH_TYPE
} Mismatch;

/* Both may be NULL. */
Mismatch declared_mismatch(const DeclaredType *type, const Value *value);
Mismatch declared_dim_mismatch(DeclaredDim declared, const Expr *size);

/* Whether it gives a name to a size that the graph fixes. Takes NULL. */
bool declares_name_for_number(const DeclaredType *type, const Value *value);
