/* Any op with an axis map: it keeps samples apart where the batch's axis reaches its results. */
#include "ops/axes.h"
#include "passes/batch/tracker.h"

static const char MISALIGNED[] = "its operands hold the batch in different ways";

/* The first sample's part of a constant that holds the same for each; else NULL. */
static Tensor *one_samples_part(Tracker *tracker, const Tensor *tensor, int axis)
{
    View view;
    if (!tensor_view(tensor, &view) || view.count == 0 || view.dtype == ONNXSURG_STRING) {
        return NULL;
    }
    int64_t dims[LIMIT_RANK];
    size_t blocks = 1;
    for (int i = 0; i < view.rank; i++) {
        dims[i] = i == axis ? view.dims[i] / tracker->fixed : view.dims[i];
        blocks *= i < axis ? (size_t)dims[i] : 1;
    }
    size_t samples = (size_t)tracker->fixed;
    size_t bytes = view.count / blocks / samples * view.item_size;
    Data *part = data_new(&tracker->model->context, view.dtype, view.rank, dims);
    bool repeats = part != NULL;
    for (size_t i = 0; repeats && i < blocks; i++) {
        const char *block = (const char *)view.elements + i * samples * bytes;
        repeats = memcmp(block, block + bytes, (samples - 1) * bytes) == 0;
        memcpy((char *)data_fill_pointer(part) + i * bytes, block, bytes);
    }
    Tensor *result = repeats ? tensor_new_constant(tracker->at->graph, tensor->name, part) : NULL;
    data_release(part);
    return result;
}

Status spread_input(Tracker *tracker, Node *node, size_t index, const Layout *layout, int axis)
{
    Tensor *input = node_input(node, index);
    const Layout *own = layout_of(tracker, input);
    if (!input || own) {
        return !input || same_layout(layout, own, axis - layout->axis)
                   ? ONNXSURG_OK
                   : refuse(tracker, MISALIGNED);
    }
    const Expr *size = sym_mul_int(tracker->sym, layout->faster, tracker->fixed);
    if (!expr_is(layout->slower, 1) || !size || value_dim(&input->value, axis) != size) {
        return refuse(tracker, "an operand cannot be repeated for each sample");
    }
    Tensor *part = tracker->fixed == 1 ? input : one_samples_part(tracker, input, axis);
    if (!part) {
        return refuse(tracker, "an operand is not known to be the same for each sample");
    }
    Tensor *repeats = emit_ones_but(tracker, input->value.rank, axis, tracker->size);
    return plan_input(tracker, node, index, emit_op(tracker, "Tile", part, repeats));
}

/* An input with the batch's label must hold the samples too, or broadcast over them. */
static Status line_up(Tracker *tracker, Node *node, size_t index, const Subscripts *term,
                      const Layout *layout, int label)
{
    const Tensor *input = node_input(node, index);
    bool has_samples = layout_of(tracker, input) && !term->unread;
    int axis = subscripts_find(term, label);
    if (subscripts_repeat(term, label)) {
        return refuse(tracker, "it takes a diagonal along the batch axis");
    }
    if (axis < 0) {
        return has_samples ? refuse(tracker, MISALIGNED) : ONNXSURG_OK;
    }
    if (!has_samples && term->broadcasts && value_static_dim(&input->value, axis) == 1) {
        return ONNXSURG_OK;
    }
    return spread_input(tracker, node, index, layout, axis);
}

static Status follow_label(Tracker *tracker, Node *node, const AxisMap *map, const Layout *layout,
                           int label)
{
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && subscripts_find(&map->outputs[i], label) < 0) {
            return refuse(tracker, "it works along the batch axis, so it would mix samples");
        }
    }
    for (size_t i = 0; i < node->input_count; i++) {
        TRY(line_up(tracker, node, i, &map->inputs[i], layout, label));
    }
    for (size_t i = 0; i < node->output_count; i++) {
        TRY(set_layout(tracker, node->outputs[i], layout,
                       subscripts_find(&map->outputs[i], label)));
    }
    return ONNXSURG_OK;
}

Status follow_axis_map(Tracker *tracker, Node *node)
{
    AxisMap map;
    if (!op_axis_map(analysis_op(node), node, &tracker->arena, &map)) {
        return refuse(tracker, "it is not known whether this op keeps samples apart");
    }
    for (size_t i = 0; i < node->input_count; i++) {
        const Layout *layout = layout_of(tracker, node_input(node, i));
        if (layout && !map.inputs[i].unread) {
            return follow_label(tracker, node, &map, layout, map.inputs[i].labels[layout->axis]);
        }
    }
    return ONNXSURG_OK;
}

bool map_carries_batch(Tracker *tracker, const Node *node, size_t index)
{
    const Layout *layout = layout_of(tracker, node_input(node, index));
    AxisMap map;
    return layout && op_axis_map(analysis_op(node), node, &tracker->arena, &map) &&
           axis_map_follow(&map, index, layout->axis) >= 0;
}
