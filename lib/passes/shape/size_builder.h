/*
 * Emits int64 scalars and vectors with given symbolic values in few nodes, and never the same one
 * twice. It reads only tensors that it has been offered, so the caller decides what may come first.
 */
#pragma once

#include "base/map.h"
#include "passes/shape/dims.h"

typedef struct SizeEntry SizeEntry;

/* What a node costs. A plan's cost has room below that for preferences. */
enum {
    SIZE_NODE_COST = 16
};

typedef struct SizeBuilder {
    Edit *edit;
    Map entries; /* SizeEntry, by hash. */
    uint64_t request;
    int depth;
    bool slices_shape;  /* Shape may have `start` and `end`; false at first. */
    size_t inner_reads; /* Emitted nodes that read the shape of a computed tensor. */
    int dearest_read;   /* The highest cost of a shape that was read. */
} SizeBuilder;

void size_builder_init(SizeBuilder *builder, Edit *edit);
void size_builder_free(SizeBuilder *builder);

/* The tensor's elements may be used, if they are known sizes. */
void size_builder_offer_sizes(SizeBuilder *builder, Tensor *tensor);

/* The same, and the parts too if it is a Concat. */
void size_builder_offer_with_parts(SizeBuilder *builder, Tensor *tensor);

/* The tensor's shape may be read, at that cost on top of the node's. */
void size_builder_offer_shape(SizeBuilder *builder, Tensor *tensor, int cost);

/* The node's arithmetic may be repeated on equal operands. The node itself is not used. */
void size_builder_offer_formula(SizeBuilder *builder, const Node *node);

/* The cheapest of the choices, or of equals the first. NULL when none can be made. */
Tensor *size_builder_emit(SizeBuilder *builder, int rank, const Dims *choices, size_t count);

enum {
    TARGET_CHOICES = 12,
    EXPAND_CHOICES = 2
};

/*
 * Targets that make a Reshape turn `from` into `to`: at most TARGET_CHOICES. `given` is a target
 * that is known to do so, or NULL.
 */
size_t reshape_targets(Sym *sym, const Value *from, const Dims *to, const Dims *given,
                       bool allow_zero, Dims *choices);

/* The same for an Expand, which needs no size that its input has already: EXPAND_CHOICES. */
size_t expand_targets(Sym *sym, const Dims *from, const Dims *to, Dims *choices);
