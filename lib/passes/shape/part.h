/* Results of Slice, Split and Gather, read as parts of their input. */
#pragma once

#include "passes/shape/dims.h"

/* A run of neighbours along one axis of static size. */
typedef struct Part {
    Tensor *source;
    int axis;
    int64_t first;
    int64_t count;
    bool drops_axis; /* As a Gather with a scalar index does. */
} Part;

/* False when the tensor is no such part. Takes NULL. */
bool tensor_part(Sym *sym, const Tensor *tensor, Part *part);

/* The part through one node, or the source itself if it is all of it. */
Tensor *edit_part(Edit *edit, const Part *part);

typedef struct Sibling {
    Part part;
    Tensor *tensor;
} Sibling;

/*
 * The two or more parts that tile an axis, in order: the results of `node` if it is a Split, else
 * its result and those of the Slices and Gathers beside it. NULL unless `node` takes the first
 * part.
 */
const Sibling *find_tiling(Edit *edit, const Node *node, size_t *count);

/* A finished Split into parts of those sizes. */
Node *edit_split(Edit *edit, Tensor *x, int axis, const int64_t *sizes, size_t count);

/* The axes of a Slice, non-negative, also where they are left out. False when unknown. */
bool slice_axes(const Node *node, int64_t *axes, size_t *count);
bool slice_goes_forward(const Node *node);

/* The constant operands of a Slice, with an entry for every axis of its input. */
typedef struct SliceBounds {
    int rank;
    bool cut[LIMIT_RANK]; /* False for an axis that stays whole. */
    int64_t starts[LIMIT_RANK];
    int64_t ends[LIMIT_RANK];
    int64_t steps[LIMIT_RANK];
} SliceBounds;

bool slice_bounds(const Node *node, SliceBounds *bounds);
