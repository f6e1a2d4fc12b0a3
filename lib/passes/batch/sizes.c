/* Ops that name sizes. Whatever is computed from a Shape keeps the value that it had. */
#include "ops/axes.h"
#include "passes/batch/tracker.h"

Status follow_shape(Tracker *tracker, Node *node)
{
    Tensor *sizes = node->outputs[0];
    if (sizes->value.data) {
        return plan_replacement(tracker, sizes,
                                tensor_new_constant(node->graph, sizes->name, sizes->value.data));
    }
    if (node_is(node, "Size")) {
        return refuse(tracker, "it counts the elements of all samples");
    }
    const Tensor *input = node_input(node, 0);
    int rank = value_rank(&input->value);
    int64_t start = node_int(node, "start", 0);
    start = start < 0 ? start + rank : start;
    int64_t entry = layout_of(tracker, input)->axis - (start > 0 ? start : 0);
    int64_t length = value_static_dim(&sizes->value, 0);
    if (entry < 0 || entry >= length) {
        return ONNXSURG_OK;
    }
    Tensor *whole = emit_op(tracker, "Shape", node_input(node, 0), NULL);
    Tensor *parts[LIMIT_RANK];
    for (int64_t i = 0; i < length; i++) {
        int64_t known = 0;
        if (expr_int(tensor_element(sizes, (size_t)i), &known)) {
            parts[i] = emit_int(tracker, known);
            continue;
        }
        parts[i] = emit_item(tracker, whole, i + (start > 0 ? start : 0));
        if (i == entry) {
            Tensor *per_sample = emit_op(tracker, "Div", parts[i], tracker->size);
            parts[i] = emit_op(tracker, "Mul", per_sample, emit_int(tracker, tracker->fixed));
        }
    }
    return plan_replacement(tracker, sizes, emit_concat(tracker, parts, (size_t)length));
}

static const Expr *product_after(Sym *sym, const Value *shape, int axis)
{
    return sym_product(sym, shape->dims + axis + 1, (size_t)(shape->rank - axis - 1));
}

bool fits_axis(Tracker *tracker, const Tensor *from, const Value *to, Layout *layout)
{
    Sym *sym = tracker->sym;
    const Layout *old = layout_of(tracker, from);
    const Expr *before = sym_product(sym, from->value.dims, (size_t)old->axis);
    const Expr *outer = sym_mul(sym, before, old->slower);
    const Expr *inner = sym_mul(sym, product_after(sym, &from->value, old->axis), old->faster);
    layout->slower = sym_exact_div(sym, outer, sym_product(sym, to->dims, (size_t)layout->axis));
    layout->faster = sym_exact_div(sym, inner, product_after(sym, to, layout->axis));
    return layout->slower && layout->faster;
}

/*
 * Any axis that fits is right; which one lets the later nodes through is a guess. An axis of its
 * own is best. Then comes the front of an axis, as in batch*heads, unless that is the last axis,
 * which ops tend to work along.
 */
static int preference(const Layout *layout, int rank)
{
    if (expr_is(layout->slower, 1) && expr_is(layout->faster, 1)) {
        return 3;
    }
    if (layout->axis == rank - 1) {
        return 0;
    }
    return expr_is(layout->slower, 1) ? 2 : 1;
}

static bool find_reshaped_layout(Tracker *tracker, const Node *node, Layout *best)
{
    const Value *to = &node->outputs[0]->value;
    bool found = false;
    for (int i = 0; i < value_rank(to); i++) {
        Layout layout = {.axis = i, .guessed = true};
        if (fits_axis(tracker, node_input(node, 0), to, &layout) &&
            (!found || preference(&layout, to->rank) > preference(best, to->rank))) {
            *best = layout;
            found = true;
        }
    }
    return found;
}

/* A vector of one with the size of the result's axis, or NULL when only -1 can say it. */
static Tensor *unbatched_size(Tracker *tracker, const Node *node, int axis)
{
    const Expr *size = value_dim(&node->outputs[0]->value, axis);
    Tensor *input = node_input(node, 0);
    Tensor *target = node_is(node, "Reshape") ? node_input(node, 1) : NULL;
    int64_t known = 0;
    if (expr_int(size, &known)) {
        return emit_int(tracker, known);
    }
    if (tensor_element(target, (size_t)axis) == size) {
        return emit_item(tracker, target, axis);
    }
    for (int i = 0; i < input->value.rank; i++) {
        if (input->value.dims[i] == size && i != layout_of(tracker, input)->axis) {
            return emit_item(tracker, emit_op(tracker, "Shape", input, NULL), i);
        }
    }
    return NULL;
}

static Tensor *computed_target(Tracker *tracker, const Node *node, const Layout *layout)
{
    int rank = node->outputs[0]->value.rank;
    Tensor *parts[LIMIT_RANK];
    int open = 0;
    for (int i = 0; i < rank; i++) {
        parts[i] = i == layout->axis ? NULL : unbatched_size(tracker, node, i);
        open += parts[i] == NULL;
    }
    int64_t per_sample = 0;
    if (expr_int(sym_mul(tracker->sym, layout->slower, layout->faster), &per_sample)) {
        parts[layout->axis] = emit_op(tracker, "Mul", tracker->size, emit_int(tracker, per_sample));
        open--;
    }
    for (int i = 0; i < rank; i++) {
        parts[i] = parts[i] ? parts[i] : emit_int(tracker, -1);
    }
    return open <= 1 ? emit_concat(tracker, parts, (size_t)rank) : NULL;
}

static Tensor *static_target(Tracker *tracker, const Value *to, int axis)
{
    int64_t dims[LIMIT_RANK];
    size_t count = 0;
    if (!value_static_shape(to, dims, &count) || count == 0) {
        return NULL;
    }
    dims[axis] = -1;
    return emit_ints(tracker, dims, (size_t)to->rank);
}

Status follow_reshape(Tracker *tracker, Node *node)
{
    Layout layout;
    if (!layout_of(tracker, node_input(node, 0)) || layout_of(tracker, node_input(node, 1))) {
        return refuse(tracker, "its shape depends on the sample");
    }
    if (!find_reshaped_layout(tracker, node, &layout)) {
        return refuse(tracker, "no one axis of its result holds the batch");
    }
    Tensor *target = static_target(tracker, &node->outputs[0]->value, layout.axis);
    target = target ? target : computed_target(tracker, node, &layout);
    if (!target) {
        return refuse(tracker, "its target cannot be written for any batch");
    }
    TRY(set_layout(tracker, node->outputs[0], &layout, layout.axis));
    if (node_is(node, "Reshape")) {
        return plan_input(tracker, node, 1, target);
    }
    Tensor *reshaped = emit_op(tracker, "Reshape", node_input(node, 0), target);
    return plan_replacement(tracker, node->outputs[0], reshaped);
}

/* The list that is input `index`, with `size` in place of one entry. */
static Status replace_entry(Tracker *tracker, Node *node, size_t index, int64_t entry, Tensor *size)
{
    Tensor *list = node_input(node, index);
    int64_t length = value_static_dim(&list->value, 0);
    Tensor *parts[LIMIT_RANK];
    if (entry >= length || length > LIMIT_RANK) {
        return refuse(tracker, "the length of its list of sizes is unknown");
    }
    for (int64_t i = 0; i < length; i++) {
        int64_t known = 0;
        if (i == entry) {
            parts[i] = size;
        } else if (expr_int(tensor_element(list, (size_t)i), &known)) {
            parts[i] = emit_int(tracker, known);
        } else {
            parts[i] = emit_item(tracker, list, i);
        }
    }
    return plan_input(tracker, node, index, emit_concat(tracker, parts, (size_t)length));
}

Status follow_expand(Tracker *tracker, Node *node)
{
    const Tensor *input = node_input(node, 0);
    const Tensor *shape = node_input(node, 1);
    const Layout *layout = layout_of(tracker, input);
    if (layout_of(tracker, shape)) {
        return refuse(tracker, "its shape depends on the sample");
    }
    int back = input->value.rank - layout->axis;
    Tensor *output = node->outputs[0];
    TRY(set_layout(tracker, output, layout, value_rank(&output->value) - back));
    int64_t entry = value_static_dim(&shape->value, 0) - back;
    if (entry < 0 || expr_is(tensor_element(shape, (size_t)entry), 1)) {
        return ONNXSURG_OK;
    }
    return replace_entry(tracker, node, 1, entry, emit_int(tracker, 1));
}

Status follow_affine_grid(Tracker *tracker, Node *node)
{
    Tensor *matrices = node_input(node, 0);
    const Layout *layout = layout_of(tracker, matrices);
    if (layout_of(tracker, node_input(node, 1))) {
        return refuse(tracker, "its shape depends on the sample");
    }
    if (layout->axis != 0) {
        return refuse(tracker, "the batch is not on the axis where the op expects it");
    }
    TRY(set_layout(tracker, node->outputs[0], layout, 0));
    Tensor *count = emit_item(tracker, emit_op(tracker, "Shape", matrices, NULL), 0);
    return replace_entry(tracker, node, 1, 0, count);
}

/* Where the node's lists have an entry that ties the batch axis of its first input; else -1. */
static int tied_entry(Tracker *tracker, const Node *node)
{
    for (size_t i = 1; i < node->input_count; i++) {
        if (layout_of(tracker, node_input(node, i))) {
            return -1;
        }
    }
    int entry = axes_entry(node, layout_of(tracker, node_input(node, 0))->axis);
    return entry < 0 || map_carries_batch(tracker, node, 0) ? -1 : entry;
}

Status follow_resize(Tracker *tracker, Node *node)
{
    enum {
        SIZES = 3
    };
    int entry = tied_entry(tracker, node);
    if (entry < 0 || node_operand_length(node, "sizes") <= 0 ||
        strncmp(node_string(node, "coordinate_transformation_mode", ""), "tf_", 3) == 0 ||
        strcmp(node_string(node, "keep_aspect_ratio_policy", "stretch"), "stretch") != 0) {
        return follow_axis_map(tracker, node);
    }
    Tensor *input = node_input(node, 0);
    const Layout *layout = layout_of(tracker, input);
    TRY(set_layout(tracker, node->outputs[0], layout, layout->axis));
    Tensor *size = emit_item(tracker, emit_op(tracker, "Shape", input, NULL), layout->axis);
    return replace_entry(tracker, node, SIZES, entry, size);
}

/* Exporters list the batch axis with the end that it had. */
Status follow_slice(Tracker *tracker, Node *node)
{
    const Tensor *ends = node_input(node, 2);
    int entry = tied_entry(tracker, node);
    if (!ends || ends->value.dtype != ONNXSURG_INT64 ||
        !node_operand_entry_is(node, "starts", entry, 0) ||
        (node_has_operand(node, "steps") && !node_operand_entry_is(node, "steps", entry, 1))) {
        return follow_axis_map(tracker, node);
    }
    const Layout *layout = layout_of(tracker, node_input(node, 0));
    TRY(set_layout(tracker, node->outputs[0], layout, layout->axis));
    return replace_entry(tracker, node, 2, entry, emit_int(tracker, INT64_MAX));
}
