/* Gathers and ScatterND. Along the batch axis, each sample's indices are moved into its own
 * stretch. */
#include "passes/batch/tracker.h"

static const char ACROSS[] = "it picks across samples";

enum {
    FIRST_OPSET_WITH_RANGE = 11
};

/* Each sample in one piece along that axis of input `index`. */
static Layout in_pieces(Tracker *tracker, const Node *node, size_t index, int axis)
{
    const Expr *size = value_dim(&node_input(node, index)->value, axis);
    return (Layout){axis, sym_int(tracker->sym, 1), size};
}

/* For each place along the indices' batch axis, where its sample starts in the data. */
static Tensor *sample_starts(Tracker *tracker, int64_t indices_each, int64_t data_each)
{
    Tensor *places = emit_op(tracker, "Mul", tracker->size, emit_int(tracker, indices_each));
    Tensor *bounds[] = {emit_int(tracker, 0), places, emit_int(tracker, 1)};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        bounds[i] = emit_op(tracker, "Reshape", bounds[i], emit_ints(tracker, NULL, 0));
    }
    Tensor *counter = emit_node(tracker, "Range", bounds, COUNT_OF(bounds));
    Tensor *sample = emit_op(tracker, "Div", counter, emit_int(tracker, indices_each));
    return emit_op(tracker, "Mul", sample, emit_int(tracker, data_each));
}

/*
 * `sizes` are those of the axes that one index tuple addresses, and `hit` is the batch's among
 * them. Indices that hold no samples are repeated as `*layout` says; others put theirs there.
 */
static Status offset_indices(Tracker *tracker, Node *node, const int64_t *sizes, size_t count,
                             size_t hit, Layout *layout)
{
    Tensor *indices = node_input(node, 1);
    const Layout *own = layout_of(tracker, indices);
    int rank = value_rank(&indices->value);
    int free_rank = rank - !node_is(node, "Gather");
    int64_t each = 0;
    const Layout *data = layout_of(tracker, node_input(node, 0));
    *layout = own ? *own : *layout;
    if (tracker->fixed != 1 || hit >= count || layout->axis >= free_rank ||
        !expr_is(layout->slower, 1) || !expr_int(layout->faster, &each) || each < 1 ||
        indices->value.dtype != ONNXSURG_INT64 || (data && !expr_is(data->slower, 1)) ||
        graph_opset(node->graph, "") < FIRST_OPSET_WITH_RANGE) {
        return refuse(tracker, ACROSS);
    }
    int64_t picks[LIMIT_RANK] = {0};
    for (size_t i = 0; i < count; i++) {
        if (sizes[i] < 1) {
            return refuse(tracker, ACROSS);
        }
        picks[i] = i == hit;
    }
    if (!own) {
        Tensor *repeats = emit_ones_but(tracker, rank, layout->axis, tracker->size);
        indices = emit_op(tracker, "Tile", indices, repeats);
    }
    Tensor *column = emit_ones_but(tracker, rank, layout->axis, emit_int(tracker, -1));
    Tensor *starts = emit_op(tracker, "Reshape", sample_starts(tracker, each, sizes[hit]), column);
    Tensor *offsets = emit_op(tracker, "Mul", starts, emit_ints(tracker, picks, count));

    /* A negative index counts from the end of its own sample. */
    Tensor *positive = emit_op(tracker, "Mod", indices, emit_ints(tracker, sizes, count));
    return plan_input(tracker, node, 1, emit_op(tracker, "Add", positive, offsets));
}

/* Whether the indices pick among the samples of the data. */
static bool addresses_batch(Tracker *tracker, const Node *node)
{
    return layout_of(tracker, node_input(node, 0)) && !map_carries_batch(tracker, node, 0);
}

Status follow_gather(Tracker *tracker, Node *node)
{
    if (!addresses_batch(tracker, node)) {
        return follow_axis_map(tracker, node);
    }
    int axis = layout_of(tracker, node_input(node, 0))->axis;
    int64_t size = value_static_dim(&node_input(node, 0)->value, axis);
    Layout layout = in_pieces(tracker, node, 1, 0);
    TRY(offset_indices(tracker, node, &size, 1, 0, &layout));
    return set_layout(tracker, node->outputs[0], &layout, axis + layout.axis);
}

/* The sizes of the axes that an index tuple addresses, and their number; 0 when unknown. */
static size_t addressed_sizes(const Node *node, int64_t *sizes)
{
    const Value *data = &node_input(node, 0)->value;
    int64_t depth = value_static_dim(&node_input(node, 1)->value, -1);
    if (depth < 1 || depth > value_rank(data) || node_int(node, "batch_dims", 0) != 0) {
        return 0;
    }
    for (int axis = 0; axis < depth; axis++) {
        sizes[axis] = value_static_dim(data, axis);
    }
    return (size_t)depth;
}

Status follow_gather_nd(Tracker *tracker, Node *node)
{
    if (!addresses_batch(tracker, node)) {
        return follow_axis_map(tracker, node);
    }
    int64_t sizes[LIMIT_RANK];
    size_t depth = addressed_sizes(node, sizes);
    size_t axis = (size_t)layout_of(tracker, node_input(node, 0))->axis;
    Layout layout = in_pieces(tracker, node, 1, 0);
    TRY(offset_indices(tracker, node, sizes, depth, axis, &layout));
    return set_layout(tracker, node->outputs[0], &layout, layout.axis);
}

/* Where the indices address the batch, data without samples is repeated along its first axis. */
Status follow_scatter_nd(Tracker *tracker, Node *node)
{
    enum {
        UPDATES = 2
    };
    const Layout *own = layout_of(tracker, node_input(node, 0));
    if (map_carries_batch(tracker, node, own ? 0 : UPDATES)) {
        return follow_axis_map(tracker, node);
    }
    const Layout *updates = layout_of(tracker, node_input(node, UPDATES));
    Layout data = own ? *own : in_pieces(tracker, node, 0, 0);
    Layout tuples = updates ? *updates : in_pieces(tracker, node, 1, 0);
    int64_t sizes[LIMIT_RANK];
    size_t depth = addressed_sizes(node, sizes);
    TRY(offset_indices(tracker, node, sizes, depth, (size_t)data.axis, &tuples));
    TRY(spread_input(tracker, node, 0, &data, data.axis));
    TRY(spread_input(tracker, node, UPDATES, &tuples, tuples.axis));
    return set_layout(tracker, node->outputs[0], &data, data.axis);
}
