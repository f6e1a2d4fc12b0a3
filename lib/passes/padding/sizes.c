/*
 * Shape arithmetic on padded tensors. It is done twice: on the counts, for the true values, and on
 * the bounds, for the sizes of what Reshape, Expand and their like then make.
 */
#include "analysis/ranges.h"
#include "base/words.h"
#include "passes/padding/internal.h"

bool size_depends_on_data(const Expr *size)
{
    return !size || expr_find_symbol(size, SYMBOL_DATA_DEPENDENT) ||
           expr_find_symbol(size, SYMBOL_OPAQUE);
}

bool carry_shape(Step *step)
{
    Edit *edit = step->edit;
    const Padded *x = &step->inputs[0];
    int rank = padded_rank(x);
    Tensor *lengths[LIMIT_RANK];
    for (int axis = 0; axis < rank; axis++) {
        lengths[axis] = padded_length(edit, x, axis);
    }
    step_copy(step);
    Padded *result = &step->outputs[0];
    *result = (Padded){.is_size = true, .bound = result->whole};
    if (node_is(step->node, "Size")) {
        for (int axis = 0; axis < rank; axis++) {
            result->whole =
                axis == 0 ? lengths[0] : edit_binary(edit, "Mul", result->whole, lengths[axis]);
        }
        return true;
    }
    for (int axis = 0; axis < rank; axis++) {
        lengths[axis] = emit_vector(edit, lengths[axis]);
    }
    Tensor *shape = rank == 1 ? lengths[0] : edit_concat(edit, lengths, (size_t)rank, 0);
    int64_t start = node_int(step->node, "start", 0);
    int64_t end = node_int(step->node, "end", rank);
    result->whole = start == 0 && end >= rank ? shape : edit_slice(edit, shape, 0, start, end);
    return true;
}

/* Whether a larger input never makes the result smaller. */
static bool grows_with(const Node *node, size_t input)
{
    const Op *op = analysis_op(node);
    if (words_contain("Mul Div ReduceProd", node->op)) {
        for (size_t i = 0; i < node->input_count; i++) {
            if (tensor_range(node_input(node, i)).low < 0) {
                return false;
            }
        }
        return input == 0 || node_is(node, "Mul");
    }
    if (node_is(node, "Cast")) {
        DType to = node->outputs[0]->value.dtype;
        return dtype_is_integer(to) && dtype_bits(to) >= 32;
    }
    bool of_first =
        op_has(op, OP_RESHAPES) || words_contain("Sub ReduceSum ReduceMin ReduceMax", node->op);
    return (input == 0 && of_first) || op_moves_input(op, input) ||
           words_contain("Add Min Max", node->op) || (node_is(node, "Where") && input > 0) ||
           (node_is(node, "ScatterElements") && input != 1 && !node_attribute(node, "reduction"));
}

bool carry_size_arithmetic(Step *step)
{
    const Node *node = step->node;
    bool is_bounded = true;
    for (size_t i = 0; i < node->input_count; i++) {
        const Padded *x = &step->inputs[i];
        is_bounded &= x->is_size
                          ? x->bound && grows_with(node, i)
                          : !x->whole || !x->whole->value.from_data || x->whole->value.elements;
    }
    step_copy(step);
    Step bounds;
    if (is_bounded && step_init(&bounds, step->padding, node)) {
        for (size_t i = 0; i < node->input_count; i++) {
            Padded *x = &bounds.inputs[i];
            x->whole = x->is_size ? x->bound : x->whole;
        }
        step_copy(&bounds);
    }
    for (size_t i = 0; i < node->output_count && !edit_failed(step->edit); i++) {
        step->outputs[i].is_size = true;
        step->outputs[i].bound = is_bounded ? bounds.outputs[i].whole : NULL;
    }
    return true;
}

/* The count that an entry of a list of sizes stands for, or NULL where it is its own bound. */
static Tensor *count_in_list(const Step *step, size_t input, int entry)
{
    const Padded *list = &step->inputs[input];
    const Expr *size = tensor_element(node_input(step->node, input), (size_t)entry);
    if (!list->is_size || (size && size == tensor_element(list->bound, (size_t)entry))) {
        return NULL;
    }
    Tensor *known = size ? map_get(&step->padding->counts, expr_id(size)) : NULL;
    return known ? known : edit_gather(step->edit, list->whole, edit_int64(step->edit, entry), 0);
}

/* The list with each count at its bound, or NULL. */
static Tensor *bounds_in_list(const Padded *list, int *length)
{
    Tensor *bounds = list->is_size ? list->bound : list->whole;
    int64_t entries = bounds ? value_static_dim(&bounds->value, 0) : -1;
    *length = (int)entries;
    return entries >= 0 && entries <= LIMIT_RANK && !has_padding(list) ? bounds : NULL;
}

/* The only padded axis, or -1. */
static int sole_padded_axis(const Padded *x)
{
    int found = -1;
    for (int axis = 0; axis < padded_rank(x); axis++) {
        if (x->counts[axis] && found >= 0) {
            return -1;
        }
        found = x->counts[axis] ? axis : found;
    }
    return found;
}

static const Expr *volume_of(const Tensor *x, int first, int end)
{
    Sym *sym = analysis_sym(x->graph->model);
    return sym_product(sym, x->value.dims + first, (size_t)(end - first));
}

/* Whether a -1 beside the count at `entry` comes to the same with the bound in its place. */
static bool keeps_ratio(const Step *step, int from, int entry)
{
    Sym *sym = analysis_sym(edit_model(step->edit));
    const Expr *real = sym_exact_div(sym, value_dim(&node_input(step->node, 0)->value, from),
                                     tensor_element(node_input(step->node, 1), (size_t)entry));
    return real && real == sym_exact_div(sym, value_dim(&step->inputs[0].whole->value, from),
                                         tensor_element(step->inputs[1].bound, (size_t)entry));
}

/* Sets the target for the padded input, and returns the axis that the padding goes to, or -1. */
static int pad_target(Step *step, int from)
{
    Edit *edit = step->edit;
    int length = 0;
    Tensor *bounds = bounds_in_list(&step->inputs[1], &length);
    int counted = -1;
    int solved = -1;
    bool copied = false;
    for (int i = 0; bounds && i < length; i++) {
        const Expr *size = tensor_element(node_input(step->node, 1), (size_t)i);
        bool copies = i == from && expr_is(size, 0) && node_int(step->node, "allowzero", 0) == 0;
        if (copies || count_in_list(step, 1, i)) {
            if (counted >= 0) {
                return -1;
            }
            counted = i;
            copied = copies;
        } else if (expr_is(size, -1)) {
            solved = i;
        } else if (!size || expr_lower_bound(size) < 0) {
            return -1;
        }
    }
    if (counted >= 0 && !copied && !keeps_ratio(step, from, counted)) {
        if (solved >= 0) {
            return -1;
        }
        Tensor *parts[] = {edit_slice(edit, bounds, 0, 0, counted),
                           edit_int64s(edit, (int64_t[]){-1}, 1),
                           edit_slice(edit, bounds, 0, counted + 1, length)};
        bounds = edit_concat(edit, parts, COUNT_OF(parts), 0);
    }
    step->inputs[1].whole = bounds;
    return counted >= 0 ? counted : solved;
}

static Tensor *scalar_volume(Edit *edit, Tensor *x, int first, int end)
{
    Tensor *volume = edit_volume(edit, x, first, end);
    return edit_gather(edit, volume, edit_int64(edit, 0), 0);
}

/*
 * Input and result are rows, one for each place ahead of the padded axis, whose real elements come
 * first. With another number of rows, each real element must move to its new row.
 */
static void refill_rows(Step *step, int from, int to)
{
    Edit *edit = step->edit;
    const Padded *x = &step->inputs[0];
    Padded *result = &step->outputs[0];
    Tensor *inner = scalar_volume(edit, x->whole, from + 1, LIMIT_RANK);
    Tensor *elements = edit_binary(edit, "Mul", x->counts[from], inner);
    Tensor *old_real = emit_greater(edit, elements, edit_int64(edit, 1));
    Tensor *new_real = edit_binary(edit, "Mul", result->counts[to],
                                   scalar_volume(edit, result->whole, to + 1, LIMIT_RANK));
    Tensor *rows = emit_places(edit, scalar_volume(edit, result->whole, 0, to));
    Tensor *columns = emit_places(edit, scalar_volume(edit, result->whole, to, LIMIT_RANK));
    Tensor *starts =
        emit_unsqueeze(edit, edit_binary(edit, "Mul", rows, new_real), (int64_t[]){1}, 1);
    Tensor *ranks = edit_binary(edit, "Add", starts, columns);

    Tensor *gap =
        edit_binary(edit, "Sub", scalar_volume(edit, x->whole, from, LIMIT_RANK), old_real);
    Tensor *skipped = edit_binary(edit, "Mul", edit_binary(edit, "Div", ranks, old_real), gap);
    Tensor *last = emit_with_number(edit, "Sub", scalar_volume(edit, x->whole, 0, LIMIT_RANK), 1);
    Tensor *sources = emit_lesser(edit, edit_binary(edit, "Add", ranks, skipped), last);
    Tensor *moved = edit_gather(edit, edit_reshape(edit, x->whole, (int64_t[]){-1}, 1), sources, 0);
    Tensor *shape = edit_unary(edit, "Shape", result->whole);
    result->whole = edit_reshape_to(edit, moved, &shape, 1);
    result->zeroed = false;
}

/* The elements at each place of one axis. */
static const Expr *volume_beside(const Tensor *x, int axis)
{
    return sym_mul(analysis_sym(x->graph->model), volume_of(x, 0, axis),
                   volume_of(x, axis + 1, x->value.rank));
}

bool carry_reshape(Step *step)
{
    Edit *edit = step->edit;
    const Padded *x = &step->inputs[0];
    int rank = padded_rank(x);
    int from = sole_padded_axis(x);
    int to = -1;
    if (from >= 0 && node_is(step->node, "Flatten")) {
        int64_t cut = node_int(step->node, "axis", 1);
        to = from >= (cut < 0 ? cut + rank : cut);
    } else if (from >= 0 && step->node->input_count == 2) {
        to = pad_target(step, from);
    }
    if (to < 0) {
        return false;
    }
    step_copy(step);
    Padded *result = &step->outputs[0];
    if (padded_rank(result) <= to) {
        return false;
    }
    const Expr *before = volume_beside(x->whole, from);
    const Expr *after = volume_beside(result->whole, to);
    result->zeroed = x->zeroed;
    result->counts[to] = x->counts[from];
    int64_t factor = 0;
    if (before != after &&
        expr_int(sym_exact_div(analysis_sym(edit_model(edit)), before, after), &factor)) {
        result->counts[to] = emit_with_number(edit, "Mul", x->counts[from], (double)factor);
    } else if (!before || before != after) {
        /* Sizes that fit the real elements need not fit the padded ones. */
        int64_t divisor = 0;
        if (!expr_int(after, &divisor) || divisor < 1 ||
            !sym_exact_div(analysis_sym(edit_model(edit)), volume_of(x->whole, 0, rank), after)) {
            return false;
        }
        Tensor *leading = scalar_volume(edit, x->whole, 0, from);
        Tensor *each =
            edit_binary(edit, "Mul", leading, scalar_volume(edit, x->whole, from + 1, rank));
        Tensor *elements = edit_binary(edit, "Mul", x->counts[from], each);
        result->counts[to] = edit_binary(edit, "Div", elements, edit_int64(edit, divisor));
    }
    const Expr *rows = volume_of(x->whole, 0, from);
    if (!rows || rows != volume_of(result->whole, 0, to)) {
        refill_rows(step, from, to);
    }
    return true;
}

/* Expand and ConstantOfShape. */
bool carry_expand(Step *step)
{
    Edit *edit = step->edit;
    size_t list = step->node->input_count - 1;
    int length = 0;
    Tensor *bounds = bounds_in_list(&step->inputs[list], &length);
    Padded *x = &step->inputs[0];
    int rank = list > 0 ? padded_rank(x) : 0;
    if (!bounds || rank < 0) {
        return false;
    }
    /* A tensor of the wanted shape, to broadcast with. Only its shape is ever read. */
    Padded frame = {edit_binary(edit, "Expand", edit_scalar(edit, ONNXSURG_FLOAT, 0), bounds)};
    Tensor *plain_frame = frame.whole;
    for (int axis = 0; axis < length; axis++) {
        frame.counts[axis] = count_in_list(step, list, axis);
    }
    int result_rank = rank > length ? rank : length;
    for (int back = 1; back <= result_rank; back++) {
        PaddedAxis axes[2];
        size_t count = 0;
        if (back <= rank) {
            axes[count++] = (PaddedAxis){x, rank - back};
        }
        if (back <= length) {
            axes[count++] = (PaddedAxis){&frame, length - back};
        }
        step->outputs[0].counts[result_rank - back] = align_axes(edit, axes, count, true);
    }
    step->inputs[list].whole =
        frame.whole == plain_frame ? bounds : edit_unary(edit, "Shape", frame.whole);
    step_copy(step);
    return true;
}

bool carry_range(Step *step)
{
    Edit *edit = step->edit;
    if (step->node->input_count < 3) {
        return false;
    }
    Padded *start = &step->inputs[0];
    Padded *limit = &step->inputs[1];
    if (start->is_size || !limit->bound ||
        !expr_is(tensor_element(node_input(step->node, 2), 0), 1)) {
        return false;
    }
    Tensor *span =
        edit_cast(edit, edit_binary(edit, "Sub", limit->whole, start->whole), ONNXSURG_INT64);
    step->outputs[0].counts[0] = emit_greater(edit, span, edit_int64(edit, 0));
    limit->whole = limit->bound;
    step_copy(step);
    return true;
}
