/* Hashes of what a model's objects compute, blind to node order and inner names. */
#pragma once

#include "ir/ir.h"

typedef struct Hashes {
    Model *model;

    /*
     * By id. Of a node or tensor: everything that leads to it. Of a graph: its place in the model.
     * Of a constant: its type, shape and elements, however it is stored.
     */
    uint64_t *deep;

    /* By id. Of a node: its place, op, attributes and constant inputs. */
    uint64_t *own;
} Hashes;

/* The model is sorted. Reads every weight once. */
Status hashes_init(Hashes *hashes, Model *model);
void hashes_free(Hashes *hashes);

uint64_t hash_name(Name name, uint64_t seed);

/* Its place and op. */
uint64_t hash_op(const Hashes *hashes, const Node *node);

/* In any order, and without the contents of graphs. */
uint64_t hash_attributes(Context *context, const Node *node);
