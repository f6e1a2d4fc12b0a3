/* Ops that work place by place along a padded axis, or that some filling of the padding leaves
 * unmoved. */
#include <math.h>

#include "base/checked.h"
#include "base/words.h"
#include "ops/axes.h"
#include "passes/padding/internal.h"

/* A mean is a sum of which the divisor is corrected. */
static bool has_neutral(const Node *node)
{
    return (node_has_trait(node, OP_HAS_NEUTRAL) || node_is(node, "ReduceMean")) &&
           node_int(node, "select_last_index", 0) == 0;
}

/* Aligns all axes with that label, and hands their count on to the outputs that have it. */
static bool carry_label(Step *step, const AxisMap *map, int label)
{
    const Node *node = step->node;
    PaddedAxis *axes = edit_scratch(step->edit, node->input_count * 2, sizeof *axes);
    size_t count = 0;
    bool broadcast = false;
    for (size_t i = 0; axes && i < node->input_count; i++) {
        int axis = subscripts_find(&map->inputs[i], label);
        if (axis >= 0 && !map->inputs[i].unread) {
            axes[count++] = (PaddedAxis){&step->inputs[i], axis};
            broadcast |= map->inputs[i].broadcasts;
        }
    }
    bool is_summed = true;
    for (size_t i = 0; i < node->output_count; i++) {
        is_summed &= subscripts_find(&map->outputs[i], label) < 0;
    }
    /* Only Einsum broadcasts along a sum, where it would multiply the padding by real elements. */
    for (size_t i = 0; is_summed && node_is(node, "Einsum") && i < count; i++) {
        if (axes[i].operand->counts[axes[i].axis] != axes[0].operand->counts[axes[0].axis]) {
            return false;
        }
    }
    Tensor *common = align_axes(step->edit, axes, count, broadcast && !is_summed);
    for (size_t i = 0; i < node->output_count; i++) {
        int axis = subscripts_find(&map->outputs[i], label);
        if (axis >= 0) {
            step->outputs[i].counts[axis] = common;
        }
    }
    for (size_t i = 0; is_summed && i < count; i++) {
        fill_padding(step->edit, axes[i].operand, axes[i].axis, 0);
    }
    return true;
}

static bool carry_labels(Step *step, const AxisMap *map)
{
    bool done[AXIS_LABELS] = {false};
    for (size_t i = 0; i < step->node->input_count; i++) {
        const Subscripts *term = &map->inputs[i];
        for (int axis = 0; !term->unread && axis < padded_rank(&step->inputs[i]); axis++) {
            int label = axis < term->rank ? term->labels[axis] : AXIS_MIXED;
            if (!step->inputs[i].counts[axis] || done[label]) {
                continue;
            }
            if (label == AXIS_MIXED ? i > 0 || !has_neutral(step->node)
                                    : subscripts_repeat(term, label)) {
                return false;
            }
            done[label] = label != AXIS_MIXED;
            if (done[label] && !carry_label(step, map, label)) {
                return false;
            }
        }
    }
    return true;
}

/* The op will see the padding too, which must not hold a divisor of 0 or an index out of range. */
static void defuse_padding(Step *step, const Op *op)
{
    const Node *node = step->node;
    for (size_t i = 0; i < node->input_count; i++) {
        Padded *x = &step->inputs[i];
        bool is_integer = x->whole && dtype_is_integer(x->whole->value.dtype);
        if (op_has(op, OP_ELEMENTWISE)) {
            if (is_integer && op_fails_on(op, i)) {
                fill_padding(step->edit, x, -1, 1);
            }
        } else if (i > 0 && !op_moves_input(op, i) && (is_integer || strstr(node->op, "Roi"))) {
            fill_padding(step->edit, x, -1, 0);
        }
    }
}

/* The mean of the padded tensor counts the zeros too. That of nothing is 0, as in onnxruntime. */
static Tensor *true_mean(Step *step, const Subscripts *term)
{
    Edit *edit = step->edit;
    const Padded *x = &step->inputs[0];
    Tensor *mean = step->outputs[0].whole;
    for (int axis = 0; mean && axis < term->rank; axis++) {
        if (x->counts[axis] && term->labels[axis] == AXIS_MIXED) {
            DType dtype = mean->value.dtype;
            DType wide = dtype == ONNXSURG_DOUBLE ? dtype : ONNXSURG_FLOAT;
            Tensor *real = emit_greater(edit, x->counts[axis], edit_int64(edit, 1));
            Tensor *padded_size = edit_cast(edit, emit_size(edit, x->whole, axis), wide);
            Tensor *ratio = edit_binary(edit, "Div", padded_size, edit_cast(edit, real, wide));
            mean = edit_binary(edit, "Mul", mean, ratio);
        }
    }
    return mean;
}

bool carry_by_axis_map(Step *step)
{
    const Node *node = step->node;
    const Op *op = analysis_op(node);
    AxisMap map;
    if (!edit_axis_map(step->edit, node, &map) || op_is_random(op, node) ||
        !carry_labels(step, &map)) {
        return false;
    }
    defuse_padding(step, op);
    Padded *x = &step->inputs[0];
    bool works_along_padding = false;
    for (int axis = 0; has_neutral(node) && axis < map.inputs[0].rank; axis++) {
        if (x->counts[axis] && map.inputs[0].labels[axis] == AXIS_MIXED) {
            works_along_padding = true;
            fill_padding(step->edit, x, axis, op->neutral);
            if (!op_has(op, OP_REDUCES)) {
                step->outputs[0].counts[axis] = x->counts[axis];
            }
        }
    }
    DType dtype = node_input(node, 0)->value.dtype;
    bool averages = works_along_padding && node_is(node, "ReduceMean");
    if (averages && !dtype_is_float(dtype)) {
        return false;
    }
    if (averages && dtype_bits(dtype) < 32) {
        x->whole = edit_cast(step->edit, x->whole, ONNXSURG_FLOAT);
    }
    step_copy(step);
    if (averages) {
        step->outputs[0].whole = edit_cast(step->edit, true_mean(step, &map.inputs[0]), dtype);
    }
    bool keeps_zeros =
        op_has(op, OP_RESHAPES) || words_contain("Cast Split Tile Transpose", node->op);
    for (size_t i = 0; i < node->output_count; i++) {
        step->outputs[i].zeroed = keeps_zeros && x->zeroed;
    }
    return true;
}

/* Equal elements come in the order of their places, so the padding comes after all that is real. */
bool carry_top_k(Step *step)
{
    Padded *x = &step->inputs[0];
    int axis = 0;
    if (step->node->input_count < 2 || step->node->output_count < 2 ||
        !normalize_axis(node_int(step->node, "axis", -1), padded_rank(x), &axis)) {
        return false;
    }
    Padded *k = &step->inputs[1];
    bool largest = node_int(step->node, "largest", 1) != 0;
    bool nan_comes_later = x->counts[axis] && !largest && dtype_is_float(x->whole->value.dtype);
    if (nan_comes_later || has_padding(k) ||
        (k->is_size && (!k->bound || node_int(step->node, "sorted", 1) == 0))) {
        return false;
    }
    Edit *edit = step->edit;
    Tensor *count = NULL;
    if (k->is_size) {
        count = edit_gather(edit, k->whole, edit_int64(edit, 0), 0);
        k->whole = emit_lesser(edit, k->bound, edit_sizes(edit, x->whole, axis, axis + 1));
    }
    fill_padding(edit, x, axis, largest ? -INFINITY : INFINITY);
    step_copy(step);
    for (size_t i = 0; i < 2; i++) {
        memcpy(step->outputs[i].counts, x->counts, sizeof x->counts);
        step->outputs[i].counts[axis] = count;
    }
    return true;
}
