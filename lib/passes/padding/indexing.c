/* Ops that pick or place elements along a padded axis, or by padded indices. */
#include "analysis/ranges.h"
#include "base/checked.h"
#include "passes/padding/internal.h"

static const Expr *whole_dim(const Padded *x, int axis)
{
    return x->whole ? value_dim(&x->whole->value, axis) : NULL;
}

/* Adds `length` to each negative index, for the end of the axis is about to move. */
static void count_from_start(Step *step, Tensor *length)
{
    Edit *edit = step->edit;
    Padded *indices = &step->inputs[1];
    if (tensor_range(node_input(step->node, 1)).low < 0 && indices->whole) {
        DType dtype = indices->whole->value.dtype;
        Tensor *negative = emit_with_number(edit, "Less", indices->whole, 0);
        Tensor *wrapped = edit_binary(edit, "Add", indices->whole, edit_cast(edit, length, dtype));
        indices->whole = emit_where(edit, negative, wrapped, indices->whole);
    }
}

/* Whether an index of 0 in the padding finds an element on that axis of the data. */
static bool has_first_place(const Step *step, int axis)
{
    Sym *sym = analysis_sym(edit_model(step->edit));
    const Value *indices = &step->inputs[1].whole->value;
    const Expr *size = whole_dim(&step->inputs[0], axis);
    return !has_padding(&step->inputs[1]) || expr_lower_bound(size) > 0 ||
           sym_exact_div(sym, sym_product(sym, indices->dims, (size_t)indices->rank), size);
}

/* Gives those of some axes a spare place that may lack one. Returns a bit for each. */
static uint64_t add_first_places(Step *step, int first, int end)
{
    uint64_t added = 0;
    for (int axis = first; axis < end && !edit_failed(step->edit); axis++) {
        if (!has_first_place(step, axis)) {
            step->inputs[0].whole = with_spare_place(step->edit, step->inputs[0].whole, axis);
            added |= UINT64_C(1) << axis;
        }
    }
    return added;
}

/* GatherElements and ScatterElements need indices that are no longer than the data. */
static bool indices_fit_data(const Step *step, int along)
{
    Sym *sym = analysis_sym(edit_model(step->edit));
    const Padded *data = &step->inputs[0];
    const Padded *indices = &step->inputs[1];
    for (int axis = 0; axis < padded_rank(indices); axis++) {
        if (axis != along && indices->counts[axis] &&
            sym_less_equal(sym, whole_dim(indices, axis), whole_dim(data, axis)) != TRUTH_YES) {
            return false;
        }
    }
    return true;
}

/* The number of axes that each index tuple of a GatherND or ScatterND addresses, or -1. */
static int tuple_length(const Step *step)
{
    const Padded *data = &step->inputs[0];
    const Padded *indices = &step->inputs[1];
    int64_t length = value_static_dim(&indices->whole->value, -1);
    if (length < 1 || length > padded_rank(data) || indices->counts[padded_rank(indices) - 1] ||
        node_int(step->node, "batch_dims", 0) != 0) {
        return -1;
    }
    return (int)length;
}

/* The real lengths of the axes that an index tuple addresses. */
static Tensor *tuple_lengths(Edit *edit, const Padded *data, int tuple_axes)
{
    Tensor *lengths[LIMIT_RANK];
    for (int axis = 0; axis < tuple_axes; axis++) {
        lengths[axis] = emit_vector(edit, padded_length(edit, data, axis));
    }
    return tuple_axes == 1 ? lengths[0] : edit_concat(edit, lengths, (size_t)tuple_axes, 0);
}

/* Appends the counts of some axes to those of the result. */
static void pass_counts(Padded *result, int *next, const Padded *from, int first, int end)
{
    for (int axis = first; axis < end && *next < LIMIT_RANK; axis++) {
        result->counts[(*next)++] = from->counts[axis];
    }
}

bool carry_gather(Step *step)
{
    Edit *edit = step->edit;
    Padded *data = &step->inputs[0];
    Padded *indices = &step->inputs[1];
    Padded *result = &step->outputs[0];
    int rank = padded_rank(data);
    int index_rank = padded_rank(indices);
    int axis = 0;
    int next = 0;
    if (index_rank < 0 || !normalize_axis(node_int(step->node, "axis", 0), rank, &axis)) {
        return false;
    }
    if (node_is(step->node, "GatherND")) {
        int length = tuple_length(step);
        if (length < 0) {
            return false;
        }
        Tensor *lengths = tuple_lengths(edit, data, length);
        if (add_first_places(step, 0, length) != 0 || has_padding(data)) {
            count_from_start(step, lengths);
        }
        pass_counts(result, &next, indices, 0, index_rank - 1);
        pass_counts(result, &next, data, length, rank);
    } else {
        bool by_element = node_is(step->node, "GatherElements");
        if (by_element && !indices_fit_data(step, axis)) {
            return false;
        }
        Tensor *length = padded_length(edit, data, axis);
        if (add_first_places(step, axis, axis + 1) != 0 || data->counts[axis]) {
            count_from_start(step, length);
        }
        pass_counts(result, &next, data, 0, by_element ? 0 : axis);
        pass_counts(result, &next, indices, 0, index_rank);
        pass_counts(result, &next, data, axis + 1, by_element ? 0 : rank);
        result->zeroed = data->zeroed && !has_padding(indices);
    }
    fill_padding(edit, indices, -1, 0);
    step_copy(step);
    return true;
}

/* Aligns the updates with the indices, and with the axes of the data that tuples leave whole. */
static bool align_updates(Step *step, int tuple_axes)
{
    Padded *data = &step->inputs[0];
    Padded *indices = &step->inputs[1];
    Padded *updates = &step->inputs[2];
    int listed = padded_rank(indices) - (tuple_axes > 0);
    int whole_axes = tuple_axes > 0 ? padded_rank(data) - tuple_axes : 0;
    if (padded_rank(updates) != listed + whole_axes) {
        return false;
    }
    for (int axis = 0; axis < listed; axis++) {
        align_axes(step->edit, (PaddedAxis[]){{indices, axis}, {updates, axis}}, 2, false);
    }
    for (int i = 0; i < whole_axes; i++) {
        align_axes(step->edit, (PaddedAxis[]){{data, tuple_axes + i}, {updates, listed + i}}, 2,
                   false);
    }
    return !edit_failed(step->edit);
}

/* The index tuple (first, 0, 0...), or `first` itself where indices are no tuples. */
static Tensor *first_of_tuple(Edit *edit, Tensor *first, int tuple_axes)
{
    int64_t unit[LIMIT_RANK] = {1};
    return tuple_axes > 1
               ? edit_binary(edit, "Mul", first, edit_int64s(edit, unit, (size_t)tuple_axes))
               : first;
}

/* The updates of the padding go to a spare place, which is cut off again. */
bool carry_scatter(Step *step)
{
    Edit *edit = step->edit;
    Padded *data = &step->inputs[0];
    Padded *indices = &step->inputs[1];
    int axis = 0;
    if (step->node->input_count < 3 || padded_rank(indices) < 1 ||
        !normalize_axis(node_int(step->node, "axis", 0), padded_rank(data), &axis)) {
        return false;
    }
    int tuple_axes = node_is(step->node, "ScatterND") ? tuple_length(step) : 0;
    if (tuple_axes < 0 || !align_updates(step, tuple_axes) ||
        (tuple_axes == 0 && !indices_fit_data(step, axis))) {
        return false;
    }
    DType dtype = indices->whole->value.dtype;
    count_from_start(step, tuple_axes > 0 ? tuple_lengths(edit, data, tuple_axes)
                                          : padded_length(edit, data, axis));
    Tensor *real = real_places(edit, indices);
    uint64_t spares = 0;
    if (real) {
        Tensor *spare = first_of_tuple(edit, emit_size(edit, data->whole, axis), tuple_axes);
        indices->whole = emit_where(edit, real, indices->whole, edit_cast(edit, spare, dtype));
        data->whole = with_spare_place(edit, data->whole, axis);
        spares = UINT64_C(1) << axis | add_first_places(step, 1, tuple_axes);
    }
    step_copy(step);
    Padded *result = &step->outputs[0];
    for (int i = 0; i < padded_rank(result); i++) {
        if (spares >> i & 1) {
            result->whole = edit_slice(edit, result->whole, i, 0, -1);
        }
    }
    memcpy(result->counts, data->counts, sizeof data->counts);
    return true;
}

/* A start or an end of a Slice along one axis. */
typedef struct Limit {
    Tensor *value; /* A scalar. */
    bool from_data;
    bool is_known;
    int64_t number;
} Limit;

static Limit read_limit(Step *step, size_t input, size_t entry)
{
    const Tensor *original = node_input(step->node, input);
    const Expr *element = tensor_element(original, entry);
    Tensor *list = edit_cast(step->edit, step->inputs[input].whole, ONNXSURG_INT64);
    Limit limit = {edit_gather(step->edit, list, edit_int64(step->edit, (int64_t)entry), 0)};
    limit.from_data =
        (original->value.from_data || step->inputs[input].is_size) && size_depends_on_data(element);
    limit.is_known = expr_int(element, &limit.number);
    return limit;
}

/* Where the limit lies on an axis of that length. */
static Tensor *place_of(Edit *edit, Limit limit, Tensor *length)
{
    if (limit.is_known && limit.number >= 0) {
        return limit.number >= INT32_MAX ? length : emit_lesser(edit, limit.value, length);
    }
    return emit_slice_place(edit, limit.value, length);
}

static void slice_by_count(Edit *edit, Padded *x, int axis, Limit start, Limit end)
{
    Tensor *length = padded_length(edit, x, axis);
    Tensor *count = place_of(edit, end, length);
    Tensor *first = place_of(edit, start, length);
    if (!start.is_known || start.number != 0) {
        Tensor *left = edit_binary(edit, "Sub", count, first);
        count = emit_greater(edit, left, edit_int64(edit, 0));
    }
    if (start.is_known && start.number >= 0) {
        bool is_capped = end.is_known && end.number >= 0 && end.number < INT32_MAX;
        x->whole =
            edit_slice(edit, x->whole, axis, start.number, is_capped ? end.number : INT32_MAX);
    } else {
        Tensor *size = emit_size(edit, x->whole, axis);
        Tensor *places = edit_binary(edit, "Add", emit_places(edit, size), first);
        Tensor *last = emit_with_number(edit, "Sub", size, 1);
        x->whole = edit_gather(edit, x->whole, emit_lesser(edit, places, last), axis);
    }
    x->counts[axis] = count;
    x->zeroed = false;
}

static void take_every(Edit *edit, Padded *x, int axis, int64_t stride)
{
    Tensor *inputs[] = {x->whole, edit_int64s(edit, (int64_t[]){0}, 1),
                        edit_int64s(edit, (int64_t[]){INT32_MAX}, 1),
                        edit_int64s(edit, (int64_t[]){axis}, 1), edit_int64s(edit, &stride, 1)};
    x->whole = edit_op(edit, "Slice", inputs, COUNT_OF(inputs));
    Tensor *raised = edit_binary(edit, "Add", x->counts[axis], edit_int64(edit, stride - 1));
    x->counts[axis] = edit_binary(edit, "Div", raised, edit_int64(edit, stride));
}

bool carry_slice(Step *step)
{
    Edit *edit = step->edit;
    const Node *node = step->node;
    int64_t count = node_input(node, 2) ? value_static_dim(&node_input(node, 1)->value, 0) : -1;
    int64_t axes[LIMIT_RANK];
    int64_t steps[LIMIT_RANK];
    size_t listed = 0;
    for (int i = 0; i < LIMIT_RANK; i++) {
        axes[i] = i;
        steps[i] = 1;
    }
    if (count < 0 || count > LIMIT_RANK ||
        (node_input(node, 3) && !node_operand_ints(node, "axes", axes, LIMIT_RANK, &listed)) ||
        (node_input(node, 4) && !node_operand_ints(node, "steps", steps, LIMIT_RANK, &listed))) {
        return false;
    }
    Padded x = step->inputs[0];
    for (size_t i = 0; i < (size_t)count; i++) {
        Limit start = read_limit(step, 1, i);
        Limit end = read_limit(step, 2, i);
        int axis = 0;
        if (!normalize_axis(axes[i], padded_rank(&x), &axis)) {
            return false;
        }
        if (!x.counts[axis] && !start.from_data && !end.from_data) {
            Tensor *inputs[] = {x.whole, emit_vector(edit, start.value),
                                emit_vector(edit, end.value), edit_int64s(edit, &axes[i], 1),
                                edit_int64s(edit, &steps[i], 1)};
            x.whole = edit_op(edit, "Slice", inputs, COUNT_OF(inputs));
        } else if (steps[i] >= 1 && steps[i] < INT32_MAX) {
            slice_by_count(edit, &x, axis, start, end);
            if (steps[i] > 1) {
                take_every(edit, &x, axis, steps[i]);
            }
        } else {
            return false;
        }
    }
    x.is_size = false;
    step->outputs[0] = x;
    return true;
}

/* Along a padded axis, the real parts are moved together. */
static void close_gaps(Step *step, int axis)
{
    Edit *edit = step->edit;
    Padded *result = &step->outputs[0];
    Tensor *size = emit_size(edit, result->whole, axis);
    Tensor *places = emit_places(edit, size);
    Tensor *sources = places;
    Tensor *total = NULL;
    for (size_t i = 0; i < step->node->input_count; i++) {
        const Padded *part = &step->inputs[i];
        Tensor *length = padded_length(edit, part, axis);
        total = i == 0 ? length : edit_binary(edit, "Add", total, length);
        if (part->counts[axis] && i + 1 < step->node->input_count) {
            Tensor *gap = edit_binary(edit, "Sub", emit_size(edit, part->whole, axis), length);
            Tensor *is_before = edit_binary(edit, "Less", places, total);
            sources = emit_where(edit, is_before, sources, edit_binary(edit, "Add", sources, gap));
        }
    }
    if (sources != places) {
        sources = emit_lesser(edit, sources, emit_with_number(edit, "Sub", size, 1));
        result->whole = edit_gather(edit, result->whole, sources, axis);
    }
    result->counts[axis] = total;
}

bool carry_concat(Step *step)
{
    size_t count = step->node->input_count;
    int rank = padded_rank(&step->inputs[0]);
    int along = 0;
    PaddedAxis *axes = edit_scratch(step->edit, count, sizeof *axes);
    if (!axes || !normalize_axis(node_int(step->node, "axis", 0), rank, &along)) {
        return false;
    }
    bool has_gaps = false;
    for (int axis = 0; axis < rank; axis++) {
        for (size_t i = 0; i < count; i++) {
            axes[i] = (PaddedAxis){&step->inputs[i], axis};
            has_gaps |= step->inputs[i].counts[along] != NULL;
        }
        if (axis != along) {
            step->outputs[0].counts[axis] = align_axes(step->edit, axes, count, false);
        }
    }
    step_copy(step);
    if (has_gaps) {
        close_gaps(step, along);
    }
    return true;
}
