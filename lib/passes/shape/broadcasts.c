/*
 * Repetition that the elementwise ops after it would do by themselves. The readers are tried on the
 * smaller tensor, then the readers of whatever shrinks in turn, until all shapes are as they were.
 */
#include "base/map.h"
#include "passes/shape/dims.h"
#include "passes/shape/rewrites.h"

typedef struct Region {
    Edit *edit;
    Map smaller; /* From a tensor's id to what stands for it. */
    Node *waiting[LIMIT_BROADCAST_NODES];
    size_t waiting_count;
    size_t visited;
} Region;

static bool broadcasts_operands(const Node *node)
{
    static const char *const ops[] = {"Add",         "Sub",
                                      "Mul",         "Div",
                                      "Pow",         "Mod",
                                      "And",         "Or",
                                      "Xor",         "Equal",
                                      "Less",        "Greater",
                                      "LessOrEqual", "GreaterOrEqual",
                                      "Where",       "BitShift",
                                      "BitwiseAnd",  "BitwiseOr",
                                      "BitwiseXor",  "Min",
                                      "Max",         "Sum",
                                      "Mean"};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        if (node_is(node, ops[i])) {
            return graph_opset(node->graph, "") >= 8;
        }
    }
    const Op *op = analysis_op(node);
    return op && node->input_count == 1 && node->output_count == 1 && op->traits & OP_ELEMENTWISE &&
           !(op->traits & OP_RANDOM);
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
        if (!reader || reader->graph != tensor->graph || !broadcasts_operands(reader) ||
            !node_output(reader, 0) || ++region->visited > LIMIT_BROADCAST_NODES) {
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

static bool redo_reader(Region *region, Node *reader)
{
    Edit *edit = region->edit;
    Node *copy = edit_copy(edit, reader);
    for (size_t i = 0; i < reader->input_count; i++) {
        const Tensor *input = node_input(reader, i);
        Tensor *smaller = input ? map_get(&region->smaller, input->object.id) : NULL;
        if (smaller) {
            edit_input(edit, copy, i, smaller);
        }
    }
    Tensor *result = edit_finish(edit, copy);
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

static Tensor *repeated_tensor(Edit *edit, const Node *node)
{
    if (!node_is(node, "ConstantOfShape")) {
        return node_is(node, "Expand") || tile_broadcasts(node) ? node_input(node, 0) : NULL;
    }
    const Data *value = node_data(node, "value");
    if (!value) {
        return node_attribute(node, "value") ? NULL : edit_scalar(edit, ONNXSURG_FLOAT, 0);
    }
    Context *context = &edit_model(edit)->context;
    return value->count == 1 ? edit_constant_owned(edit, data_reshape(context, value, 0, NULL))
                             : NULL;
}

void drop_needless_broadcast(Edit *edit, Node *node)
{
    Region region = {edit};
    Tensor *small = repeated_tensor(edit, node);
    bool possible = small && shrink(&region, node->outputs[0], small);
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
