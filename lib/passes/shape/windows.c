/* Gathers whose indices only count: they take a window of the data, or all of it. */
#include "passes/shape/affine.h"
#include "passes/shape/layout.h"
#include "passes/shape/rewrites.h"

/* Indices past the end would have failed, so a Slice, which would stop there, takes the same. */
static Tensor *emit_window(SizeBuilder *builder, Tensor *x, int axis, const Expr *start,
                           const Expr *count)
{
    Edit *edit = builder->edit;
    Sym *sym = edit_sym(edit);
    const Expr *size = x ? value_dim(&x->value, axis) : NULL;
    const Expr *end = sym_add(sym, start, count);
    if (!size || !end || (expr_is(start, 0) && count == size)) {
        return size && end ? x : NULL;
    }
    size_t operand_count = 0;
    const Expr *const *operands = expr_operands(end, &operand_count);
    if (expr_kind(end) == EXPR_MIN && operand_count == 2 && operands[1] == size) {
        end = operands[0];
    }
    Tensor *inputs[] = {
        x,
        size_builder_emit(builder, 1, &(Dims){1, {start}}, 1),
        size_builder_emit(builder, 1, &(Dims){1, {end}}, 1),
        edit_int64s(edit, (const int64_t[]){axis}, 1),
    };
    if (!inputs[1] || !inputs[2] || expr_lower_bound(end) < 0 || edit_opset(edit) < 10) {
        return NULL;
    }
    return edit_op(edit, "Slice", inputs, COUNT_OF(inputs));
}

/* Returns where `axis` ends up. */
static int drop_unit_axes(Dims *dims, int axis)
{
    int kept = 0;
    int place = 0;
    for (int i = 0; i < dims->count; i++) {
        place = i == axis ? kept : place;
        if (i == axis || !expr_is(dims->at[i], 1)) {
            dims->at[kept++] = dims->at[i];
        }
    }
    dims->count = kept;
    return place;
}

/*
 * The indices' shape, with the last axis that counts made as long as the rows that they step
 * through. Returns that axis, or -1 when they do not walk through `size` elements in order.
 */
static int row_shape(Sym *sym, const Affine *indices, const Expr *size, Dims *rows)
{
    *rows = indices->dims;
    int last = -1;
    const Expr *covered = NULL;
    for (int i = rows->count - 1; i >= 0; i--) {
        if (expr_is(rows->at[i], 1)) {
            continue;
        }
        if (last < 0) {
            last = i;
            rows->at[i] = size;
            continue;
        }
        if (!covered) {
            covered = rows->at[last] = indices->strides[i];
        }
        if (indices->strides[i] != covered || !size_is_positive(rows->at[i]) ||
            !expr_is(indices->base, 0)) {
            return -1;
        }
        covered = sym_mul(sym, covered, rows->at[i]);
    }
    bool in_order =
        last >= 0 && expr_is(indices->strides[last], 1) && (!covered || covered == size);
    return in_order && expr_lower_bound(indices->base) >= 0 ? last : -1;
}

static Tensor *gather_window(SizeBuilder *builder, const Node *node)
{
    Edit *edit = builder->edit;
    Tensor *data = node_input(node, 0);
    Affine indices;
    Dims rows;
    Dims view;
    int axis = 0;
    if (!node_axis(node, &axis) || !tensor_dims(node_output(node, 0), &view) ||
        !tensor_affine(builder, node_input(node, 1), &indices)) {
        return NULL;
    }
    int last = row_shape(edit_sym(edit), &indices, value_dim(&data->value, axis), &rows);
    if (last < 0) {
        return NULL;
    }
    view.at[axis + last] = rows.at[last];
    Tensor *source = node_reshapes(data->producer) ? node_input(data->producer, 0) : data;

    /* A weight takes its final shape for free. Else that comes last, where it may be merged. */
    Dims lean = view;
    bool is_own_weight = data->value.data && data->use_count == 1;
    int cut = is_own_weight ? axis + last : drop_unit_axes(&lean, axis + last);
    Tensor *window = emit_window(builder, reshape_by_constant(edit, source, &lean), cut,
                                 indices.base, indices.dims.at[last]);
    view.at[axis + last] = window ? value_dim(&window->value, cut) : NULL;
    return view.at[axis + last] ? reshape_by_constant(edit, window, &view) : NULL;
}

/* The axis along which it counts 0, 1, 2...; its rank when it is all 0; else -1. */
static int counting_axis(const Affine *index)
{
    int found = index->dims.count;
    for (int i = 0; i < index->dims.count; i++) {
        if (expr_is(index->strides[i], 0)) {
            continue;
        }
        if (found < i || !expr_is(index->strides[i], 1)) {
            return -1;
        }
        found = i;
    }
    return expr_is(index->base, 0) ? found : -1;
}

/* Index tuples that are a Concat of one counter for each axis of the data. */
static Tensor *gather_nd_window(SizeBuilder *builder, const Node *node)
{
    const Node *concat = tensor_made_by(node_input(node, 1), "Concat");
    Tensor *x = node_input(node, 0);
    Dims to;
    int joined = 0;
    if (!concat || node_int(node, "batch_dims", 0) != 0 || !node_axis(concat, &joined) ||
        joined != value_rank(&concat->outputs[0]->value) - 1 ||
        !tensor_dims(node_output(node, 0), &to)) {
        return NULL;
    }
    /* Without a tuple, no index is ever checked against the size of its axis. */
    bool has_tuples = size_is_positive(sym_product(edit_sym(builder->edit), to.at, (size_t)joined));
    int next = 0;
    for (size_t i = 0; x && i < concat->input_count; i++) {
        Affine index;
        if (!tensor_affine(builder, node_input(concat, i), &index) ||
            !expr_is(index.dims.at[joined], 1)) {
            return NULL;
        }
        int axis = counting_axis(&index);
        const Expr *count = sym_int(edit_sym(builder->edit), 1);
        if (axis < joined) {
            while (next < axis && expr_is(to.at[next], 1)) {
                next++;
            }
            if (next++ != axis) {
                return NULL;
            }
            count = to.at[axis];
        }
        Tensor *whole = x;
        x = emit_window(builder, x, (int)i, index.base, count);
        if (x != whole && !has_tuples) {
            return NULL;
        }
        if (x && axis < joined) {
            to.at[axis] = value_dim(&x->value, (int64_t)i);
        }
    }
    while (next < joined && expr_is(to.at[next], 1)) {
        next++;
    }
    return next == joined ? reshape_by_constant(builder->edit, x, &to) : NULL;
}

void gather_to_window(Edit *edit, Node *node)
{
    const Value *indices = &node_input(node, 1)->value;
    if (indices->from_data || value_rank(indices) < 1 || node_input(node, 0)->value.elements) {
        return;
    }
    SizeBuilder builder;
    size_builder_init(&builder, edit);
    Tensor *window =
        node_is(node, "Gather") ? gather_window(&builder, node) : gather_nd_window(&builder, node);
    size_builder_free(&builder);
    if (window) {
        edit_replace(edit, node->outputs[0], window);
        require_gain(edit);
    }
}
