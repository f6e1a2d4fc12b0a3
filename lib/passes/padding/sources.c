/* NonZero and NonMaxSuppression, with results of a size that the data does not decide. */
#include <math.h>

#include "passes/padding/internal.h"

enum {
    /* TensorRT runs a CumSum as a loop, so a long one is done in rows. */
    LONGEST_PLAIN_SUM = 1024
};

static Tensor *total_of(Edit *edit, Tensor *vector)
{
    Node *sum = edit_node(edit, "ReduceSum", &vector, 1);
    edit_int(edit, sum, "keepdims", 0);
    return edit_finish(edit, sum);
}

static Tensor *zeros_of(Edit *edit, Tensor *sizes)
{
    return edit_binary(edit, "Expand", edit_int64(edit, 0), sizes);
}

static Tensor *running_sums(Edit *edit, Tensor *vector)
{
    int64_t length = vector ? value_static_dim(&vector->value, 0) : -1;
    if (length <= LONGEST_PLAIN_SUM || length > INT32_MAX) {
        return edit_binary(edit, "CumSum", vector, edit_int64(edit, 0));
    }
    int64_t side = (int64_t)ceil(sqrt((double)length));
    int64_t lacking = side * side - length;
    Tensor *parts[] = {vector, zeros_of(edit, edit_int64s(edit, &lacking, 1))};
    Tensor *rows = edit_reshape(edit, edit_concat(edit, parts, lacking > 0 ? 2 : 1, 0),
                                (int64_t[]){side, side}, 2);
    Tensor *within = edit_binary(edit, "CumSum", rows, edit_int64(edit, 1));
    Tensor *totals = edit_slice(edit, within, 1, side - 1, side);
    Tensor *through = edit_binary(edit, "CumSum", totals, edit_int64(edit, 0));
    Tensor *sums = edit_binary(edit, "Add", within, edit_binary(edit, "Sub", through, totals));
    return edit_slice(edit, edit_reshape(edit, sums, (int64_t[]){-1}, 1), 0, 0, length);
}

/*
 * Each true place goes to the slot of its rank. The others all go to slot 0, which is cut off.
 * TensorRT needs as many slots as places, even where `limit` keeps fewer.
 */
static Padded true_places(Edit *edit, Tensor *flags, int64_t limit)
{
    Tensor *ones = edit_cast(edit, flags, ONNXSURG_INT64);
    Tensor *length = emit_size(edit, flags, 0);
    Tensor *slots = edit_binary(edit, "Mul", running_sums(edit, ones), ones);
    Tensor *slot_count = emit_with_number(edit, "Add", length, limit >= 0 ? (double)limit + 1 : 1);
    Tensor *inputs[] = {zeros_of(edit, emit_vector(edit, slot_count)), slots,
                        emit_places(edit, length)};
    Tensor *placed = edit_op(edit, "ScatterElements", inputs, COUNT_OF(inputs));
    Tensor *kept = edit_slice(edit, placed, 0, 1, limit >= 0 ? limit + 1 : INT32_MAX);
    return (Padded){kept, {total_of(edit, ones)}, true};
}

bool carry_nonzero(Step *step, int64_t limit)
{
    Edit *edit = step->edit;
    Padded mask = step->inputs[0];
    int rank = padded_rank(&mask);
    if (rank < 1 || mask.whole->value.dtype == ONNXSURG_STRING) {
        return false;
    }
    mask.whole = edit_cast(edit, mask.whole, ONNXSURG_BOOL);
    fill_padding(edit, &mask, -1, 0);
    Tensor *flags = rank == 1 ? mask.whole : edit_reshape(edit, mask.whole, (int64_t[]){-1}, 1);
    Padded found = true_places(edit, flags, limit);

    Tensor *rows[LIMIT_RANK];
    Tensor *rest = emit_vector(edit, found.whole);
    for (int axis = rank - 1; axis > 0; axis--) {
        Tensor *whole_size = emit_size(edit, mask.whole, axis);
        Tensor *size = emit_greater(edit, whole_size, edit_int64(edit, 1));
        Tensor *outer = edit_binary(edit, "Div", rest, size);
        rows[axis] = edit_binary(edit, "Sub", rest, edit_binary(edit, "Mul", outer, size));
        rest = outer;
    }
    rows[0] = rest;
    Tensor *whole = rank == 1 ? rest : edit_concat(edit, rows, (size_t)rank, 0);
    step->outputs[0] = (Padded){whole, {NULL, found.counts[0]}, true};
    return true;
}

bool carry_kept_nonzero(Step *step)
{
    fill_padding(step->edit, &step->inputs[0], -1, 0);
    step_copy(step);
    return true;
}

/* One row for each batch, class and box, unless a constant limits the boxes. */
static Tensor *most_rows(Step *step)
{
    Edit *edit = step->edit;
    Tensor *scores = step->inputs[1].whole;
    Tensor *boxes = edit_sizes(edit, scores, 2, 3);
    int64_t most = 0;
    if (expr_int(tensor_element(node_input(step->node, 2), 0), &most) && most < INT32_MAX) {
        most = most > 0 ? most : 0;
        boxes = emit_lesser(edit, boxes, edit_int64s(edit, &most, 1));
    }
    return edit_binary(edit, "Mul", edit_volume(edit, scores, 0, 2), boxes);
}

/* Boxes of the padding come last, so they suppress none that is real. A threshold drops them. */
static bool hide_padded_boxes(Step *step)
{
    Padded *boxes = &step->inputs[0];
    Padded *scores = &step->inputs[1];
    if (padded_rank(boxes) != 3 || padded_rank(scores) != 3 || boxes->counts[0] ||
        boxes->counts[2] || scores->counts[0] || scores->counts[1]) {
        return false;
    }
    align_axes(step->edit, (PaddedAxis[]){{boxes, 1}, {scores, 2}}, 2, false);
    fill_padding(step->edit, boxes, -1, 0);
    fill_padding(step->edit, scores, -1, -INFINITY);
    return true;
}

/* TensorRT may give the padding's minus infinity as -1e38, which the lowest thresholds let pass. */
static bool drops_padded_boxes(const Node *suppression)
{
    double threshold = 0;
    return tensor_uniform(node_input(suppression, 4), &threshold) && threshold > -1e37;
}

/* The node itself stays. Rows of -1 follow its result, which is then cut to a fixed length. */
bool carry_suppression(Step *step, int64_t limit)
{
    if (step->node->input_count < 2 || !hide_padded_boxes(step)) {
        return false;
    }
    Edit *edit = step->edit;
    step_copy(step);
    Tensor *length = limit >= 0 ? edit_int64s(edit, &limit, 1) : most_rows(step);
    Tensor *sizes[] = {length, edit_int64s(edit, (int64_t[]){3}, 1)};
    Tensor *filler = edit_int64(edit, -1);
    Tensor *parts[] = {step->outputs[0].whole,
                       edit_binary(edit, "Expand", filler, edit_concat(edit, sizes, 2, 0))};
    Tensor *cut[] = {edit_concat(edit, parts, 2, 0), edit_int64s(edit, (int64_t[]){0}, 1), length,
                     edit_int64s(edit, (int64_t[]){0}, 1)};
    Tensor *rows = edit_op(edit, "Slice", cut, COUNT_OF(cut));

    Tensor *boxes = edit_gather(edit, rows, edit_int64(edit, 2), 1);
    Tensor *is_real = emit_with_number(edit, "Greater", boxes, -1);
    Padded result = {emit_greater(edit, rows, edit_int64(edit, 0)), .zeroed = true};
    Tensor *box_count = step->inputs[1].counts[2];
    if (box_count && !drops_padded_boxes(step->node)) {
        is_real = edit_binary(edit, "And", is_real, edit_binary(edit, "Less", boxes, box_count));
        Padded kept = true_places(edit, is_real, -1);
        result = (Padded){edit_gather(edit, result.whole, kept.whole, 0), {kept.counts[0]}};
    } else {
        result.counts[0] = total_of(edit, edit_cast(edit, is_real, ONNXSURG_INT64));
    }
    step->outputs[0] = result;
    return true;
}
