/* Slices, and the Gathers that act as such: chains of them, and siblings. */
#include "passes/shape/layout.h"
#include "passes/shape/part.h"
#include "passes/shape/rewrites.h"

static Tensor *emit_slice(Edit *edit, Tensor *x, const SliceBounds *bounds)
{
    SliceBounds listed;
    int64_t axes[LIMIT_RANK];
    size_t count = 0;
    bool strided = false;
    for (int i = 0; i < bounds->rank; i++) {
        if (bounds->cut[i]) {
            listed.starts[count] = bounds->starts[i];
            listed.ends[count] = bounds->ends[i];
            listed.steps[count] = bounds->steps[i];
            strided |= bounds->steps[i] != 1;
            axes[count++] = i;
        }
    }
    if (count == 0) {
        return x;
    }
    Node *slice = edit_node(edit, "Slice", &x, 1);
    edit_ints(edit, slice, "starts", listed.starts, count);
    edit_ints(edit, slice, "ends", listed.ends, count);
    edit_ints(edit, slice, "axes", axes, count);
    if (strided) {
        edit_ints(edit, slice, "steps", listed.steps, count);
    }
    return edit_finish(edit, slice);
}

void merge_slices(Edit *edit, Node *node)
{
    const Node *inner = tensor_made_by(node_input(node, 0), "Slice");
    SliceBounds first;
    SliceBounds second;
    if (!inner || !slice_bounds(inner, &first) || !slice_bounds(node, &second) ||
        first.rank != second.rank) {
        return;
    }
    for (int i = 0; i < first.rank; i++) {
        if (first.cut[i] && second.cut[i]) {
            return;
        }
        if (second.cut[i]) {
            first.cut[i] = true;
            first.starts[i] = second.starts[i];
            first.ends[i] = second.ends[i];
            first.steps[i] = second.steps[i];
        }
    }
    edit_replace(edit, node->outputs[0], emit_slice(edit, node_input(inner, 0), &first));
}

void merge_parts(Edit *edit, Node *node)
{
    Part outer;
    Part inner;
    if (!tensor_part(edit_sym(edit), node_output(node, 0), &outer)) {
        return;
    }
    if (outer.count == value_static_dim(&outer.source->value, outer.axis)) {
        edit_replace(edit, node->outputs[0], edit_part(edit, &outer));
        return;
    }
    if (!tensor_made_by(outer.source, "Split") &&
        tensor_part(edit_sym(edit), outer.source, &inner) && inner.axis == outer.axis &&
        !inner.drops_axis) {
        outer.source = inner.source;
        outer.first += inner.first;
        edit_replace(edit, node->outputs[0], edit_part(edit, &outer));
    }
}

void gather_keeps_axis(Edit *edit, Node *node)
{
    const Node *gather = tensor_made_by(node_input(node, 0), "Gather");
    Tensor *indices = gather ? node_input(gather, 1) : NULL;
    Dims from;
    Dims to;
    int axis = 0;
    if (!indices || !indices->value.data || !tensor_sole_user(gather->outputs[0]) ||
        !node_axis(gather, &axis) || !tensor_dims(node_input(gather, 0), &from) ||
        !tensor_dims(node_output(node, 0), &to) || to.count < from.count - 1) {
        return;
    }
    Dims middle = {.count = to.count - (from.count - 1)};
    memcpy(middle.at, to.at + axis, (size_t)middle.count * sizeof *middle.at);
    for (int i = 0; i < from.count; i++) {
        if (i != axis && from.at[i] != to.at[i < axis ? i : i + middle.count - 1]) {
            return;
        }
    }
    int64_t dims[LIMIT_RANK];
    size_t count = 0;
    if (dims_numbers(&middle, dims) && dims_count(middle.count, dims, &count) &&
        count == indices->value.data->count) {
        Data *data =
            data_reshape(&edit_model(edit)->context, indices->value.data, middle.count, dims);
        edit_replace(
            edit, node->outputs[0],
            edit_gather(edit, node_input(gather, 0), edit_constant_owned(edit, data), axis));
    }
}

/* A Split keeps the axis. Where a reshape comes next anyway, that drops it. */
static void replace_sibling(Edit *edit, const Sibling *sibling, Tensor *piece)
{
    if (!sibling->part.drops_axis) {
        edit_replace(edit, sibling->tensor, piece);
        return;
    }
    Node *reader = tensor_sole_user(sibling->tensor);
    Dims to;
    Tensor *reshaped = NULL;
    if (reader && node_reshapes(reader) && node_input(reader, 0) == sibling->tensor &&
        tensor_dims(node_output(reader, 0), &to)) {
        reshaped = reshape_by_constant(edit, piece, &to);
    }
    if (reshaped) {
        edit_replace(edit, reader->outputs[0], reshaped);
    } else {
        const int64_t axis = sibling->part.axis;
        edit_replace(edit, sibling->tensor,
                     edit_with_ints(edit, "Squeeze", piece, "axes", &axis, 1));
    }
}

void slices_to_split(Edit *edit, Node *node)
{
    size_t count = 0;
    const Sibling *siblings = find_tiling(edit, node, &count);
    int64_t *sizes = siblings ? edit_scratch(edit, count, sizeof *sizes) : NULL;
    if (!sizes) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        sizes[i] = siblings[i].part.count;
    }
    Node *split = edit_split(edit, siblings->part.source, siblings->part.axis, sizes, count);
    for (size_t i = 0; i < count; i++) {
        replace_sibling(edit, &siblings[i], edit_result(edit, split, i));
    }
    require_gain(edit);
}

void split_to_gathers(Edit *edit, Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        const Node *reader = node->outputs[i] ? tensor_sole_user(node->outputs[i]) : NULL;
        Part part;
        if (node->outputs[i] && node->outputs[i]->use_count == 0) {
            continue;
        }
        if (!node_is(reader, "Squeeze") || node_input(reader, 0) != node->outputs[i] ||
            !node_output(reader, 0) || !tensor_part(edit_sym(edit), node->outputs[i], &part) ||
            part.count != 1) {
            edit_refuse(edit, "not every part loses the axis");
            return;
        }
        part.drops_axis = true;
        Tensor *picked = edit_part(edit, &part);
        if (!picked || !value_same_shape(&picked->value, &reader->outputs[0]->value)) {
            edit_refuse(edit, "a part loses another axis");
            return;
        }
        edit_replace(edit, reader->outputs[0], picked);
    }
    require_gain(edit);
}
