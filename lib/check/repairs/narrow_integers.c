/*
 * TensorRT has no uint8 or 16-bit integers between layers. The nodes that work on them run in
 * int32 instead, and are wrapped to the narrow range wherever a result could leave it.
 */
#include "check/repairs/repairs.h"
#include "ir/order.h"
#include "passes/opset/widen.h"
#include "tensor/formats.h"

typedef struct Region {
    Edit *edit;
    Context *context;
    List nodes;
    Map members; /* By node id. */
    Map wide;    /* By tensor id: the same values as int32. */
} Region;

static bool is_narrow(const Tensor *tensor)
{
    DType dtype = tensor ? tensor->value.dtype : ONNXSURG_UNDEFINED;
    return dtype == ONNXSURG_UINT8 || dtype == ONNXSURG_INT16 || dtype == ONNXSURG_UINT16;
}

static Tensor *wrap(Edit *edit, Tensor *x, DType narrow)
{
    double lowest = dtype_lowest(narrow);
    Tensor *period = edit_scalar(edit, ONNXSURG_INT32, dtype_highest(narrow) - lowest + 1);
    if (lowest == 0) {
        return edit_binary(edit, "Mod", x, period);
    }
    Tensor *offset = edit_scalar(edit, ONNXSURG_INT32, lowest);
    Tensor *above_lowest = edit_binary(edit, "Mod", edit_binary(edit, "Sub", x, offset), period);
    return edit_binary(edit, "Add", above_lowest, offset);
}

static Tensor *widened(Region *region, Tensor *tensor)
{
    Tensor *known = map_get(&region->wide, tensor->object.id);
    if (known || !is_narrow(tensor)) {
        return known ? known : tensor;
    }
    /* TensorRT 8.5 casts uint8 to and from floats only. */
    return edit_cast(region->edit, edit_cast(region->edit, tensor, ONNXSURG_FLOAT), ONNXSURG_INT32);
}

static void set_result(Region *region, Tensor *original, Tensor *result)
{
    Edit *edit = region->edit;
    if (is_narrow(original)) {
        map_put(region->context, &region->wide, original->object.id, result);
        result = edit_cast(edit, edit_cast(edit, result, ONNXSURG_FLOAT), original->value.dtype);
    }
    edit_replace(edit, original, result);
}

static void widen_cast(Region *region, const Node *node)
{
    Tensor *input = node_input(node, 0);
    Tensor *output = node->outputs[0];
    DType from = input->value.dtype;
    DType to = output->value.dtype;
    Tensor *result =
        edit_cast(region->edit, widened(region, input), is_narrow(output) ? ONNXSURG_INT32 : to);

    /* A float that is out of range has no defined result. */
    if (is_narrow(output) && dtype_is_integer(from) && !dtype_holds(to, from)) {
        result = wrap(region->edit, result, to);
    }
    set_result(region, output, result);
}

static void widen_node(Region *region, const Node *node)
{
    Edit *edit = region->edit;

    /* A quotient or a remainder is no larger than the operands, but for -32768 / -1. */
    const Op *op = analysis_op(node);
    bool divides = op_has(op, OP_ELEMENTWISE) && op->fails_on;
    bool may_wrap = divides
                        ? node_is(node, "Div") && node->outputs[0]->value.dtype == ONNXSURG_INT16
                        : op_has(op, OP_MODULAR);
    Node *copy = edit_copy(edit, node);
    for (size_t i = 0; i < node->input_count; i++) {
        if (is_narrow(node_input(node, i))) {
            edit_input(edit, copy, i, widened(region, node_input(node, i)));
        }
    }
    edit_finish(edit, copy);
    for (size_t i = 0; i < node->output_count; i++) {
        Tensor *output = node->outputs[i];
        Tensor *result = output ? edit_result(edit, copy, i) : NULL;
        if (is_narrow(output) && may_wrap) {
            result = wrap(edit, result, output->value.dtype);
        } else if (is_narrow(output)) {
            result = clamp_empty_extreme(edit, node, result, output->value.dtype);
        }
        if (output) {
            set_result(region, output, result);
        }
    }
}

static bool can_widen(const Node *node)
{
    if (!node->standard || node_has_references(node) || analysis_contradiction(node) ||
        !node_output(node, 0)) {
        return false;
    }
    if (node_is(node, "Cast") && dtype_is_float(node->outputs[0]->value.dtype)) {
        /* A cast to 8 bits or fewer has attributes that widen_cast would lose. */
        return dtype_bits(node->outputs[0]->value.dtype) > 8;
    }
    if (node_is(node, "Cast") || node_has_trait(node, OP_READS_SHAPE)) {
        return true;
    }
    bool takes_int32 = node_schema(node) && !node_attribute(node, "dtype");
    for (size_t i = 0; takes_int32 && i < node->input_count; i++) {
        takes_int32 = !is_narrow(node_input(node, i)) ||
                      schema_input_allows(node_schema(node), i, ONNXSURG_INT32);
    }
    return takes_int32 && widening_keeps_results(node, ONNXSURG_UINT8, ONNXSURG_INT32);
}

static void join(Region *region, Node *node)
{
    if (!map_get(&region->members, node->object.id) && can_widen(node) &&
        map_put(region->context, &region->members, node->object.id, node)) {
        list_push(region->context, &region->nodes, node);
    }
}

/* The node, and all that its narrow results reach in its graph. */
static void find_region(Region *region, Node *first)
{
    join(region, first);
    for (size_t i = 0; i < region->nodes.count; i++) {
        const Node *node = region->nodes.items[i];
        for (size_t j = 0; j < node->output_count; j++) {
            const Use *use = is_narrow(node->outputs[j]) ? node->outputs[j]->first_use : NULL;
            for (; use; use = use->next) {
                if (use->node && use->node->graph == first->graph) {
                    join(region, use->node);
                }
            }
        }
    }
}

static void widen_narrow_integers(Edit *edit, Node *node)
{
    Region region = {.edit = edit, .context = &edit_model(edit)->context};
    find_region(&region, node);
    if (region.nodes.count > 1) {
        nodes_sort_by_position(&region.nodes);
    }
    /* A Cast on its own would only become the same Cast. */
    bool is_futile = region.nodes.count == 1 && node_is(node, "Cast");
    for (size_t i = 0; !is_futile && i < region.nodes.count; i++) {
        const Node *member = region.nodes.items[i];
        if (node_is(member, "Cast")) {
            widen_cast(&region, member);
        } else {
            widen_node(&region, member);
        }
    }
    list_free(region.context, &region.nodes);
    map_free(region.context, &region.members);
    map_free(region.context, &region.wide);
}

const Rewrite NARROW_INTEGER_REPAIRS[] = {
    {"widen_narrow_integers", "Work on uint8 and 16-bit integers as int32",
     .at_node = widen_narrow_integers},
    {NULL},
};
