/*
 * The axis map of a node: a label for each axis of each operand, as in an Einsum equation.
 *
 * Along a label that the outputs have, the node works place by place: part i of each output comes
 * from part i of the inputs with that label, and from the whole of the others. A label that the
 * outputs lack is summed over. An axis that the op works along in any other way is AXIS_MIXED.
 *
 * A row's formula has a term for each operand, and leaves those past its last term mixed:
 *
 *     "nc*,c,c->nc*"    a letter is a label, and * stands for any number of mixed axes
 *     "...__->..."      _ is one mixed axis, and ... stands for axes that broadcast
 */
#pragma once

#include "base/arena.h"
#include "ops/op.h"

enum {
    AXIS_MIXED = 0,
    AXIS_ELLIPSIS = 128, /* The last axis of an ellipsis; those before it count up from here. */
    AXIS_NUMBERED = AXIS_ELLIPSIS + LIMIT_RANK, /* Plus the result's axis, where no letter is. */
    AXIS_LABELS = AXIS_NUMBERED + LIMIT_RANK
};

typedef struct Subscripts {
    int rank;        /* 0 for an omitted operand, -1 when unknown. */
    bool broadcasts; /* A labelled axis of size 1 serves all places. */
    bool any_rank;   /* Leading axes may come and go, with no change to the attributes. */
    bool unread;     /* Only its element type matters. */
    uint8_t labels[LIMIT_RANK];
} Subscripts;

struct AxisMap {
    const Node *node;
    const Op *op;
    Subscripts *inputs; /* As many as the node has, like the outputs. */
    Subscripts *outputs;
};

/*
 * Maps an analysed node, in `arena`. False when `op` is NULL or has no map, or when a rank or an
 * operand that the map depends on is unknown.
 */
bool op_axis_map(const Op *op, const Node *node, Arena *arena, AxisMap *map);

/* Whether the node has a map that passes the test. For callers without an arena. */
bool axis_map_passes(const Op *op, const Node *node, bool (*test)(const AxisMap *map, int number),
                     int number);

/* The axis of output 0 that an input's axis becomes; -1 when it is mixed or summed over. */
int axis_map_follow(const AxisMap *map, size_t input, int axis);

/* True when that axis of an input is summed over, as the inner one of a matrix product is. */
bool axis_map_sums(const AxisMap *map, size_t input, int axis);

/* The first axis with that label, or -1. Nothing matches AXIS_MIXED. */
int subscripts_find(const Subscripts *term, int label);

/* True when two axes have that label, as in a diagonal. */
bool subscripts_repeat(const Subscripts *term, int label);

/* ---- For the rows. A map starts with every axis mixed. Bit i of a mask stands for axis i. ---- */

/* Labels `term->rank` axes from the first `size` characters. False when they do not fit. */
bool subscripts_read(const char *text, size_t size, Subscripts *term);

bool axes_by_formula(AxisMap *map, const char *formula);

/* Says that an input's axis becomes that axis of each output. */
void axes_link(AxisMap *map, size_t input, int axis, int result_axis);

/* Links the axes outside `mixed` in order. Those in it are gone if the result's rank is lower. */
bool axes_keep(AxisMap *map, size_t input, uint64_t mixed);

/* Lines an input up with output 0 from the last axis, after that has got its labels. */
bool axes_broadcast(AxisMap *map, size_t input);

/* The axes of that rank which the operand `name` lists. False when it is absent or computed. */
bool axes_listed(const AxisMap *map, const char *name, int rank, uint64_t *mask);

/* Where the node's lists have their entry for an axis of input 0: -1 for nowhere, -2 if unknown. */
int axes_entry(const Node *node, int axis);

/* The map of an op that adds the axes which the operand `name` lists. */
bool map_added_axes(AxisMap *map, const char *name);

/* Maps for ops that work along the `axis` of input 0, or on all axes from that one on. */
bool map_along_axis(AxisMap *map);
bool map_from_axis(AxisMap *map);

/* For ops that work along the `axes` of input 0, which are all when there are none. */
bool map_along_axes(AxisMap *map);
