/* The simplifier: which rewrites it has, and in what order. */
#pragma once

#include "passes/fold/fold.h"

typedef struct SimplifyOptions {
    FoldOptions fold;
    const RewriteSet *extra; /* A host's rewrites, which must outlive the set. May be NULL. */
} SimplifyOptions;

/* NULL options mean the defaults. */
Status simplify_add_rewrites(RewriteSet *set, const SimplifyOptions *options);
