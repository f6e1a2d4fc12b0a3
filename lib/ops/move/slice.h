/* What Slice takes from one axis. */
#pragma once

#include "sym/expr.h"

typedef struct SliceRange {
    const Expr *first; /* The index of the first element, if there is one. */
    const Expr *count;
} SliceRange;

/* Each part is NULL when it is unknown, or when runtimes disagree on it. */
SliceRange slice_range(Sym *sym, const Expr *size, const Expr *start, const Expr *end,
                       int64_t step);
