#include "passes/shape/dims.h"

#include "base/checked.h"

bool tensor_dims(const Tensor *tensor, Dims *dims)
{
    if (!tensor || !tensor->value.has_shape) {
        return false;
    }
    dims->count = tensor->value.rank;
    for (int i = 0; i < dims->count; i++) {
        dims->at[i] = tensor->value.dims[i];
        if (!dims->at[i]) {
            return false;
        }
    }
    return true;
}

bool tensor_sizes(const Tensor *tensor, Dims *sizes)
{
    size_t count = 0;
    if (!tensor || tensor->value.dtype != ONNXSURG_INT64 || value_rank(&tensor->value) > 1 ||
        !value_static_shape(&tensor->value, NULL, &count) || count > LIMIT_RANK) {
        return false;
    }
    sizes->count = (int)count;
    for (size_t i = 0; i < count; i++) {
        sizes->at[i] = tensor_element(tensor, i);
        if (!sizes->at[i]) {
            return false;
        }
    }
    return true;
}

bool dims_equal(const Dims *a, const Dims *b)
{
    return a->count == b->count && memcmp(a->at, b->at, (size_t)a->count * sizeof *a->at) == 0;
}

bool dims_numbers(const Dims *dims, int64_t *numbers)
{
    for (int i = 0; i < dims->count; i++) {
        if (!expr_int(dims->at[i], &numbers[i])) {
            return false;
        }
    }
    return true;
}

bool size_is_positive(const Expr *size)
{
    return expr_lower_bound(size) > 0;
}

bool size_is_number(const Expr *size)
{
    return size && expr_kind(size) == EXPR_INT;
}

bool dims_can_infer(const Dims *dims, int axis)
{
    for (int i = 0; i < dims->count; i++) {
        if (i != axis && !size_is_positive(dims->at[i])) {
            return false;
        }
    }
    return true;
}

bool node_axis(const Node *node, int *axis)
{
    const Tensor *input = node_input(node, 0);
    return input && normalize_axis(node_int(node, "axis", 0), value_rank(&input->value), axis);
}

bool node_is_elementwise(const Node *node)
{
    /* Before opset 7, a second operand is lined up by `axis`, or with PRelu's channels. */
    if (node->input_count > 1 && graph_opset(node->graph, "") < 7 &&
        (node_attribute(node, "broadcast") || node_has_trait(node, OP_ONE_WAY))) {
        return false;
    }
    const Op *op = analysis_op(node);
    return op && node->standard && node->output_count == 1 && (op->traits & OP_ELEMENTWISE) &&
           !(op->traits & OP_QUANTIZES) && !op_is_random(op, node);
}

Sym *edit_sym(const Edit *edit)
{
    return analysis_sym(edit_model(edit));
}

/* A target of numbers: 0 copies the input's size on the same axis, and one -1 takes the rest. */
static bool constant_target(const Value *from, const Dims *to, int64_t *target)
{
    bool has_wildcard = false;
    for (int i = 0; i < to->count; i++) {
        if (expr_int(to->at[i], &target[i]) && target[i] > 0) {
            continue;
        }
        if (value_dim(from, i) == to->at[i]) {
            target[i] = 0;
        } else if (!has_wildcard && !size_is_number(to->at[i]) && dims_can_infer(to, i)) {
            target[i] = -1;
            has_wildcard = true;
        } else {
            return false;
        }
    }
    return true;
}

/* The axes of size 1 that `longer` has over `shorter`. False when it differs in more than those. */
static bool extra_unit_axes(const Dims *shorter, const Dims *longer, int64_t *axes, size_t *count)
{
    int matched = 0;
    *count = 0;
    for (int i = 0; i < longer->count; i++) {
        if (matched < shorter->count && shorter->at[matched] == longer->at[i]) {
            matched++;
        } else if (expr_is(longer->at[i], 1)) {
            axes[(*count)++] = i;
        } else {
            return false;
        }
    }
    return matched == shorter->count;
}

static Tensor *flatten_to(Edit *edit, Tensor *x, const Dims *from, const Dims *to)
{
    Sym *sym = edit_sym(edit);
    for (int axis = 1; to->count == 2 && axis < from->count; axis++) {
        if (sym_product(sym, from->at, (size_t)axis) == to->at[0] &&
            sym_product(sym, from->at + axis, (size_t)(from->count - axis)) == to->at[1]) {
            Node *flatten = edit_node(edit, "Flatten", &x, 1);
            edit_int(edit, flatten, "axis", axis);
            return edit_finish(edit, flatten);
        }
    }
    return NULL;
}

Tensor *reshape_by_constant(Edit *edit, Tensor *x, const Dims *to)
{
    Dims from;
    int64_t numbers[LIMIT_RANK];
    size_t count = 0;
    bool known = tensor_dims(x, &from);
    if (!x || (known && dims_equal(&from, to))) {
        return x;
    }
    if (known && extra_unit_axes(&from, to, numbers, &count)) {
        return edit_with_ints(edit, "Unsqueeze", x, "axes", numbers, count);
    }
    if (known && extra_unit_axes(to, &from, numbers, &count)) {
        return edit_with_ints(edit, "Squeeze", x, "axes", numbers, count);
    }
    if (constant_target(&x->value, to, numbers)) {
        return edit_reshape(edit, x, numbers, (size_t)to->count);
    }
    return known ? flatten_to(edit, x, &from, to) : NULL;
}

void require_gain(Edit *edit)
{
    if (edit_gain(edit) <= 0) {
        edit_refuse(edit, "it would not save a node");
    }
}

void require_no_loss(Edit *edit)
{
    if (edit_gain(edit) < 0) {
        edit_refuse(edit, "it would need more shape arithmetic than it saves");
    }
}
