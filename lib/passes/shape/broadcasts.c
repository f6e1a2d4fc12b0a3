/*
 * Repetition that the elementwise ops after it would do by themselves. The readers are tried on the
 * smaller tensor, then the readers of whatever shrinks in turn, until all shapes are as they were.
 */
#include <math.h>

#include "base/map.h"
#include "passes/shape/affine.h"
#include "passes/shape/layout.h"
#include "passes/shape/rewrites.h"

typedef struct Region {
    Edit *edit;
    Map smaller; /* From a tensor's id to what stands for it. */
    Node *waiting[LIMIT_BROADCAST_NODES];
    size_t waiting_count;
    size_t visited;
} Region;

/* True when the reader gives on a smaller operand what broadcasts to its result. */
static bool takes_smaller(const Use *use, const Tensor *smaller)
{
    const Node *node = use->node;
    const Value *whole = &use->tensor->value;
    int axis = 0;
    if (node_is(node, "MatMul")) {
        return value_dim(&smaller->value, -2) &&
               value_dim(&smaller->value, -2) == value_dim(whole, -2) &&
               value_dim(&smaller->value, -1) == value_dim(whole, -1) &&
               value_rank(&node->inputs[1 - use->index].tensor->value) >= 2;
    }
    if (node_is(node, "Gather")) {
        return use->index == 1 && node_axis(node, &axis) && axis == 0;
    }
    if (node_is(node, "Expand") || node_is(node, "Clip") || node_reshapes(node)) {
        return use->index == 0;
    }
    /* PRelu broadcasts only its slope, and before opset 8 some ops broadcast nothing. */
    return node_is_elementwise(node) && !node_has_trait(node, OP_ONE_WAY) &&
           graph_opset(node->graph, "") >= 8;
}

static bool stand_in(Region *region, const Tensor *tensor, Tensor *replacement)
{
    Context *context = &edit_model(region->edit)->context;
    return map_put(context, &region->smaller, tensor->object.id, replacement);
}

/* Notes what stands for `tensor`, and queues its readers. False when one needs the whole. */
static bool shrink(Region *region, const Tensor *tensor, Tensor *smaller)
{
    for (const Use *use = tensor->first_use; use; use = use->next) {
        Node *reader = use->node;
        if (!reader || reader->graph != tensor->graph || !node_output(reader, 0) ||
            analysis_contradiction(reader) || !takes_smaller(use, smaller) ||
            ++region->visited > LIMIT_BROADCAST_NODES) {
            return false;
        }
        size_t i = 0;
        while (i < region->waiting_count && region->waiting[i] != reader) {
            i++;
        }
        region->waiting[i] = reader;
        region->waiting_count += i == region->waiting_count;
    }
    return stand_in(region, tensor, smaller);
}

static Node *take_earliest(Region *region)
{
    size_t earliest = 0;
    for (size_t i = 1; i < region->waiting_count; i++) {
        if (region->waiting[i]->position < region->waiting[earliest]->position) {
            earliest = i;
        }
    }
    Node *node = region->waiting[earliest];
    region->waiting[earliest] = region->waiting[--region->waiting_count];
    return node;
}

static Tensor *redo_node(Region *region, const Node *reader)
{
    if (node_reshapes(reader)) {
        Tensor *smaller = map_get(&region->smaller, node_input(reader, 0)->object.id);
        Dims wanted;
        bool possible = reshaped_broadcast(edit_sym(region->edit), reader, smaller, &wanted);
        return possible ? reshape_by_constant(region->edit, smaller, &wanted) : NULL;
    }
    Node *copy = edit_copy(region->edit, reader);
    for (size_t i = 0; i < reader->input_count; i++) {
        const Tensor *input = node_input(reader, i);
        Tensor *smaller = input ? map_get(&region->smaller, input->object.id) : NULL;
        if (smaller) {
            edit_input(region->edit, copy, i, smaller);
        }
    }
    return edit_finish(region->edit, copy);
}

static bool redo_reader(Region *region, Node *reader)
{
    Edit *edit = region->edit;
    Tensor *result = redo_node(region, reader);
    if (!result) {
        return false;
    }
    if (!value_same_shape(&result->value, &reader->outputs[0]->value)) {
        return shrink(region, reader->outputs[0], result);
    }
    edit_replace(edit, reader->outputs[0], result);
    return stand_in(region, reader->outputs[0], result);
}

/* A Tile that repeats only axes of size 1 is an Expand. */
static bool tile_broadcasts(const Node *node)
{
    Dims from;
    Dims to;
    if (!tensor_dims(node_input(node, 0), &from) || !tensor_dims(node_output(node, 0), &to) ||
        from.count != to.count) {
        return false;
    }
    for (int i = 0; i < from.count; i++) {
        if (from.at[i] != to.at[i] && !expr_is(from.at[i], 1)) {
            return false;
        }
    }
    return true;
}

static Tensor *fill_value(Edit *edit, const Node *node)
{
    const Data *value = node_data(node, "value");
    if (!value) {
        return node_attribute(node, "value") ? NULL : edit_scalar(edit, ONNXSURG_FLOAT, 0);
    }
    Context *context = &edit_model(edit)->context;
    return value->count == 1 ? edit_constant_owned(edit, data_reshape(context, value, 0, NULL))
                             : NULL;
}

/* The node's input, or a smaller Unsqueeze of it, when its result starts with new axes. */
static Tensor *without_leading_axes(Edit *edit, const Node *node)
{
    Dims from;
    Dims to;
    if (!tensor_dims(node_input(node, 0), &from) || !tensor_dims(node_output(node, 0), &to) ||
        node->outputs[0]->value.elements) {
        return NULL;
    }
    int leading = 0;
    while (to.count - leading > from.count && expr_is(to.at[leading], 1)) {
        leading++;
    }
    to.count -= leading;
    memmove(to.at, to.at + leading, (size_t)to.count * sizeof *to.at);
    return leading > 0 ? reshape_by_constant(edit, node_input(node, 0), &to) : NULL;
}

/* What broadcasts to the node's result, or NULL. */
static Tensor *repeated_tensor(Edit *edit, const Node *node)
{
    Tensor *input = node_input(node, 0);
    double value = 0;
    if (node_is(node, "ConstantOfShape")) {
        return fill_value(edit, node);
    }
    if (node_is(node, "Expand") || node_is(node, "Tile")) {
        return node_is(node, "Expand") || tile_broadcasts(node) ? input : NULL;
    }
    if (node_is(node, "Unsqueeze")) {
        return without_leading_axes(edit, node);
    }
    if (node_is(node, "GatherElements") || node_is(node, "Slice")) {
        bool uniform = input->value.data && input->value.data->count <= LIMIT_AFFINE_ELEMENTS &&
                       tensor_uniform(input, &value) && fabs(value) < 0x1p53;
        return uniform ? edit_scalar(edit, input->value.dtype, value) : NULL;
    }
    Truth truth = input->value.from_data ? TRUTH_UNKNOWN : affine_comparison(edit, node);
    return truth == TRUTH_UNKNOWN ? NULL : edit_scalar(edit, ONNXSURG_BOOL, truth == TRUTH_YES);
}

void drop_needless_broadcast(Edit *edit, Node *node)
{
    Tensor *small = repeated_tensor(edit, node);
    if (!small) {
        return;
    }
    Region region; /* Not zeroed as a whole, for it is large. */
    region.edit = edit;
    region.smaller = (Map){0};
    region.waiting_count = region.visited = 0;
    bool possible = shrink(&region, node->outputs[0], small);
    while (possible && region.waiting_count > 0) {
        possible = redo_reader(&region, take_earliest(&region));
    }
    map_free(&edit_model(edit)->context, &region.smaller);
    if (!possible) {
        edit_refuse(edit, "a later node needs the whole shape");
    }
}

void merge_expands(Edit *edit, Node *node)
{
    const Node *inner = tensor_made_by(node_input(node, 0), "Expand");
    if (!inner) {
        return;
    }
    Tensor *direct = edit_binary(edit, "Expand", node_input(inner, 0), node_input(node, 1));
    if (direct && value_same_shape(&direct->value, &node->outputs[0]->value)) {
        edit_replace(edit, node->outputs[0], direct);
    }
}
