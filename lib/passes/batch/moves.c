#include "passes/batch/moves.h"

enum {
    OPSET_WITH_ALLOWZERO = 14
};

void push_size(Tracker *tracker, Target *target, const Expr *size, Tensor *input, int axis,
               int64_t divisor)
{
    if (!expr_int(size, &target->known[target->count])) {
        Tensor *computed = emit_item(tracker, emit_op(tracker, "Shape", input, NULL), axis);
        const Layout *layout = layout_of(tracker, input);
        if (layout && axis == layout->axis) {
            Tensor *samples = emit_op(tracker, "Mul", tracker->size, emit_int(tracker, divisor));
            computed = emit_op(tracker, "Div", computed, samples);
        }
        target->computed[target->count] = computed;
    }
    target->may_be_empty |= expr_lower_bound(size) < 1;
    target->count++;
}

Tensor *emit_reshape(Tracker *tracker, Tensor *input, Target *target)
{
    Tensor **batch = &target->computed[target->batch_axis];
    if (target->may_be_empty) {
        Tensor *each = *batch ? *batch : emit_int(tracker, target->known[target->batch_axis]);
        *batch = emit_op(tracker, "Mul", tracker->size, each);
    } else {
        *batch = NULL;
        target->known[target->batch_axis] = -1;
    }
    bool is_constant = true;
    for (int i = 0; i < target->count; i++) {
        is_constant &= !target->computed[i];
    }
    if (is_constant) {
        Tensor *shape = emit_ints(tracker, target->known, (size_t)target->count);
        return emit_op(tracker, "Reshape", input, shape);
    }
    for (int i = 0; i < target->count; i++) {
        if (!target->computed[i]) {
            target->computed[i] = emit_int(tracker, target->known[i]);
        }
    }
    Tensor *shape = emit_concat(tracker, target->computed, (size_t)target->count);
    Tensor *result = emit_op(tracker, "Reshape", input, shape);
    if (result && target->may_be_empty && graph_opset(result->graph, "") >= OPSET_WITH_ALLOWZERO) {
        context_latch(&tracker->model->context, node_set_int(result->producer, "allowzero", 1));
    }
    return result;
}

/* Gives the samples their own axis, and moves it ahead of axis `goal`, which may be below 0. */
static Tensor *emit_moved(Tracker *tracker, Tensor *input, int goal)
{
    const Layout *layout = layout_of(tracker, input);
    int64_t slower = 1;
    int64_t faster = 1;
    expr_int(layout->slower, &slower);
    expr_int(layout->faster, &faster);
    Target apart = {0};
    int ahead_of = 0;
    for (int i = 0; i < input->value.rank; i++) {
        ahead_of = i == goal ? apart.count : ahead_of;
        if (i != layout->axis) {
            push_size(tracker, &apart, input->value.dims[i], input, i, 1);
            continue;
        }
        if (!expr_is(layout->slower, 1)) {
            push_size(tracker, &apart, layout->slower, input, i, faster);
        }
        apart.batch_axis = apart.count;
        apart.known[apart.count++] = 1;
        if (!expr_is(layout->faster, 1)) {
            push_size(tracker, &apart, layout->faster, input, i, slower);
        }
    }
    int64_t perm[LIMIT_RANK + 2];
    size_t count = 0;
    for (int i = 0; i < apart.count; i++) {
        if (i == ahead_of) {
            perm[count++] = apart.batch_axis;
        }
        if (i != apart.batch_axis) {
            perm[count++] = i;
        }
    }
    Tensor *moved = emit_op(tracker, "Transpose", emit_reshape(tracker, input, &apart), NULL);
    if (moved) {
        context_latch(&tracker->model->context,
                      node_set_ints(moved->producer, "perm", perm, count));
    }
    return moved;
}

bool can_relay(const Tracker *tracker, const Tensor *tensor)
{
    const Value *value = &tensor->value;
    for (int i = 0; i < value->rank; i++) {
        if (!value->dims[i]) {
            return false;
        }
    }
    const Layout *layout = layout_of(tracker, tensor);
    int64_t known = 0;
    return value->rank + 2 <= LIMIT_RANK &&
           (expr_int(layout->slower, &known) || expr_int(layout->faster, &known));
}

Tensor *emit_relaid(Tracker *tracker, Tensor *input, int rank, const Layout *wanted)
{
    const Expr **dims = arena_new(&tracker->arena, (size_t)rank, sizeof *dims);
    if (!dims) {
        return NULL;
    }
    int added = rank - input->value.rank;
    Target target = {.batch_axis = wanted->axis};
    for (int i = 0; i < rank; i++) {
        dims[i] = i < added ? sym_int(tracker->sym, 1) : input->value.dims[i - added];
        push_size(tracker, &target, dims[i], input, i - added, 1);
    }
    Value value = {TYPE_TENSOR, input->value.dtype, .has_shape = true, .rank = rank, .dims = dims};
    Layout unmoved = {.axis = wanted->axis};
    bool stays = fits_axis(tracker, input, &value, &unmoved) && same_layout(&unmoved, wanted, 0);
    Tensor *ordered = stays ? input : emit_moved(tracker, input, wanted->axis - added);
    Tensor *relaid = emit_reshape(tracker, ordered, &target);
    if (relaid) {
        relaid->value = value;
        set_layout(tracker, relaid, wanted, wanted->axis);
    }
    return relaid;
}

void forget_relaid(Tensor *relaid)
{
    if (relaid) {
        value_clear(&relaid->value);
    }
}

Layout stacked_layout(Tracker *tracker, const Tensor *tensor, int rank, int axis)
{
    const Expr *one = sym_int(tracker->sym, 1);
    int own_axis = axis - (rank - tensor->value.rank);
    return (Layout){axis, one, own_axis < 0 ? one : tensor->value.dims[own_axis], .guessed = true};
}
