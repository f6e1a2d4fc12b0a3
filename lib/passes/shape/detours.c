/*
 * A reshape or transposition that undoes others further up, with ops between them that would work
 * as well without the detour: elementwise ops, and for a reshape of leading axes also those that
 * work only along the other axes, such as MatMul and Softmax. Those are redone in the final layout.
 */
#include "passes/shape/layout.h"
#include "passes/shape/rewrites.h"

/* Axes of a reshape's input and output that hold the same elements. Either run may be empty. */
typedef struct AxisGroup {
    int from_first;
    int from_end;
    int to_first;
    int to_end;
} AxisGroup;

typedef enum StepKind {
    STEP_KEEP, /* It broadcasts the same in both layouts. */
    STEP_MOVE, /* It is reshaped or transposed itself, which costs nothing for a constant. */
    STEP_UNDO, /* Its producer's input serves. */
    STEP_REDO  /* Its producer is copied. */
} StepKind;

typedef struct Step {
    Tensor *tensor;
    StepKind kind;
    Tensor *result;
} Step;

typedef struct Detour {
    Sym *sym;
    const Node *last;
    bool transposes;
    int64_t perm[LIMIT_RANK];
    Dims from;
    Dims to;
    AxisGroup groups[2 * LIMIT_RANK];
    int group_count;
    int tail; /* Trailing axes that a reshape leaves alone. */

    Step steps[LIMIT_DETOUR_TENSORS]; /* Each after those that it reads. */
    int step_count;
    int tries;
    int undone; /* Paths that have led to a change of layout. */
} Detour;

/* Grows a group backwards from its two last axes until both sides have the same size. */
static bool close_group(const Detour *detour, AxisGroup *group)
{
    const Expr *from = detour->from.at[--group->from_first];
    const Expr *to = detour->to.at[--group->to_first];
    while (from && to && from != to) {
        if (sym_exact_div(detour->sym, to, from) && group->from_first > 0) {
            from = sym_mul(detour->sym, from, detour->from.at[--group->from_first]);
        } else if (group->to_first > 0) {
            to = sym_mul(detour->sym, to, detour->to.at[--group->to_first]);
        } else {
            return false;
        }
    }
    return from && to;
}

static bool group_axes(Detour *detour)
{
    int i = detour->from.count;
    int j = detour->to.count;
    while (i > 0 && j > 0 && detour->from.at[i - 1] == detour->to.at[j - 1]) {
        i--;
        j--;
        detour->tail++;
    }
    while (i > 0 || j > 0) {
        AxisGroup group = {i, i, j, j};
        if (i > 0 && expr_is(detour->from.at[i - 1], 1)) {
            group.from_first--;
        } else if (j > 0 && expr_is(detour->to.at[j - 1], 1)) {
            group.to_first--;
        } else if (i == 0 || j == 0 || !close_group(detour, &group)) {
            return false;
        }
        detour->groups[detour->group_count++] = group;
        i = group.from_first;
        j = group.to_first;
    }
    return true;
}

/* The tensor's shape with leading axes of size 1, up to the rank of the detour. */
static bool padded_dims(const Detour *detour, const Tensor *tensor, Dims *dims)
{
    if (!tensor_dims(tensor, dims) || dims->count > detour->from.count) {
        return false;
    }
    int added = detour->from.count - dims->count;
    memmove(dims->at + added, dims->at, (size_t)dims->count * sizeof *dims->at);
    for (int i = 0; i < added; i++) {
        dims->at[i] = sym_int(detour->sym, 1);
    }
    dims->count += added;
    return true;
}

/* The shape that the tensor has in the final layout. False when it is broadcast across a group. */
static bool final_dims(const Detour *detour, const Tensor *tensor, Dims *final)
{
    Dims dims;
    if (!padded_dims(detour, tensor, &dims)) {
        return false;
    }
    *final = detour->to;
    for (int i = 0; detour->transposes && i < dims.count; i++) {
        final->at[i] = dims.at[detour->perm[i]];
    }
    for (int back = 1; back <= detour->tail; back++) {
        final->at[final->count - back] = dims.at[dims.count - back];
    }
    for (int g = 0; g < detour->group_count; g++) {
        const AxisGroup *group = &detour->groups[g];
        bool whole = true;
        bool single = true;
        for (int i = group->from_first; i < group->from_end; i++) {
            whole &= dims.at[i] == detour->from.at[i];
            single &= expr_is(dims.at[i], 1);
        }
        if (!whole && !single) {
            return false;
        }
        for (int i = group->to_first; !whole && i < group->to_end; i++) {
            final->at[i] = sym_int(detour->sym, 1);
        }
    }
    return true;
}

static bool can_undo(const Detour *detour, const Node *producer)
{
    int64_t perm[LIMIT_RANK];
    if (!detour->transposes) {
        return node_reshapes(producer) && node_input(producer, 0);
    }
    if (!node_is(producer, "Transpose") || !transpose_perm(producer, perm) ||
        node_input(producer, 0)->value.rank != detour->from.count) {
        return false;
    }
    for (int i = 0; i < detour->from.count; i++) {
        if (perm[detour->perm[i]] != i) {
            return false;
        }
    }
    return true;
}

static bool names_axis(const Node *node)
{
    return node_has_trait(node, OP_NORMALIZES) && node_schema(node) &&
           schema_attribute(node_schema(node), "axis");
}

/* Whether all axes of all inputs, but for the `tail` last ones, only broadcast to the result. */
static bool works_within_tail(const AxisMap *map, int tail)
{
    bool within = map->inputs[0].any_rank || names_axis(map->node);
    for (size_t i = 0; i < map->node->input_count; i++) {
        const Subscripts *term = &map->inputs[i];
        within &= term->rank >= 0;
        for (int back = tail + 1; back <= term->rank; back++) {
            within &= term->labels[term->rank - back] >= AXIS_ELLIPSIS &&
                      axis_map_follow(map, i, term->rank - back) == map->outputs[0].rank - back;
        }
    }
    return within;
}

static bool can_redo(const Detour *detour, const Node *node)
{
    int rank = detour->from.count;
    int64_t perm[LIMIT_RANK];
    int axis = 0;
    if (node->graph != detour->last->graph || node->output_count != 1 ||
        node_has_references(node) || node->outputs[0]->value.rank != rank ||
        analysis_contradiction(node)) {
        return false;
    }
    if (node_is(node, "Transpose") && transpose_perm(node, perm)) {
        while (axis < rank && perm[axis] == axis) {
            axis++;
        }
        return !detour->transposes && axis >= rank - detour->tail;
    }
    if (node_has_trait(node, OP_ELEMENTWISE)) {
        return node_is_elementwise(node);
    }
    return detour->tail > 0 && node->standard && !op_is_random(analysis_op(node), node) &&
           axis_map_passes(analysis_op(node), node, works_within_tail, detour->tail);
}

static const Step *find_step(const Detour *detour, const Tensor *tensor)
{
    for (int i = 0; i < detour->step_count; i++) {
        if (detour->steps[i].tensor == tensor) {
            return &detour->steps[i];
        }
    }
    return NULL;
}

static bool plan_tensor(Detour *detour, Tensor *tensor);

/* False, with the plan as it was, unless redoing the node gets to a change of layout. */
static bool plan_producer(Detour *detour, const Node *producer)
{
    int step_count = detour->step_count;
    int undone = detour->undone;
    bool possible =
        producer && ++detour->tries <= LIMIT_DETOUR_TENSORS && can_redo(detour, producer);
    for (size_t i = 0; possible && i < producer->input_count; i++) {
        possible = plan_tensor(detour, node_input(producer, i));
    }
    if (possible && detour->undone > undone) {
        return true;
    }
    detour->step_count = step_count;
    detour->undone = undone;
    return false;
}

static bool plan_tensor(Detour *detour, Tensor *tensor)
{
    Dims final;
    size_t count = 0;
    const Step *planned = find_step(detour, tensor);
    if (!tensor || planned) {
        detour->undone += planned && (planned->kind == STEP_UNDO || planned->kind == STEP_REDO);
        return true;
    }
    if (!final_dims(detour, tensor, &final)) {
        return false;
    }
    Step step = {tensor, STEP_REDO};
    bool single = value_static_shape(&tensor->value, NULL, &count) && count == 1;
    if (tensor->value.rank <= detour->tail || (single && tensor->value.rank <= detour->to.count)) {
        step.kind = STEP_KEEP;
    } else if (tensor->value.data) {
        /* A shared weight would be stored twice. */
        if (tensor->use_count > 1 && count > LIMIT_SYMBOLIC_ELEMENTS) {
            return false;
        }
        step.kind = STEP_MOVE;
    } else if (can_undo(detour, tensor->producer)) {
        step.kind = STEP_UNDO;
        detour->undone++;
    } else if (!plan_producer(detour, tensor->producer)) {
        if (!detour->transposes) {
            return false;
        }
        step.kind = STEP_MOVE;
    }
    if (detour->step_count == LIMIT_DETOUR_TENSORS) {
        return false;
    }
    detour->steps[detour->step_count++] = step;
    return true;
}

/* Whether only the last node, and nodes that the steps after `place` do away with, read that step.
 */
static bool loses_readers(const Detour *detour, int place, const bool *gone)
{
    const Tensor *tensor = detour->steps[place].tensor;
    size_t readers = place == detour->step_count - 1; /* That is the input of the last node. */
    for (int i = place + 1; i < detour->step_count; i++) {
        const Node *producer = detour->steps[i].tensor->producer;
        for (size_t k = 0; gone[i] && k < producer->input_count; k++) {
            readers += node_input(producer, k) == tensor;
        }
    }
    return readers >= tensor->use_count;
}

/* Most plans around a transposition save nothing, which shows without building their nodes. */
static bool may_gain(const Detour *detour)
{
    bool gone[LIMIT_DETOUR_TENSORS] = {false};
    int gain = 1;
    for (int i = detour->step_count - 1; detour->transposes && i >= 0; i--) {
        const Step *step = &detour->steps[i];
        if (step->kind == STEP_MOVE && step->tensor->value.data) {
            if (step->tensor->producer) {
                return true; /* Whatever computes that constant may go too. */
            }
        } else if (step->kind != STEP_KEEP) {
            gone[i] = step->kind != STEP_MOVE && loses_readers(detour, i, gone);
            gain += gone[i] - (step->kind != STEP_UNDO);
        }
    }
    return gain > 0;
}

static Tensor *redo(Edit *edit, const Detour *detour, const Node *node)
{
    Node *copy = edit_copy(edit, node);
    for (size_t i = 0; i < node->input_count; i++) {
        if (node_input(node, i)) {
            edit_input(edit, copy, i, find_step(detour, node_input(node, i))->result);
        }
    }
    int added = detour->to.count - detour->from.count;
    int64_t old[LIMIT_RANK];
    int axis = 0;
    if (names_axis(node) && node_axis(node, &axis)) {
        edit_int(edit, copy, "axis", axis + added);
    } else if (node_is(node, "Transpose") && transpose_perm(node, old)) {
        int64_t perm[LIMIT_RANK];
        for (int i = 0; i < detour->to.count; i++) {
            perm[i] = i < detour->to.count - detour->tail ? i : old[i - added] + added;
        }
        edit_ints(edit, copy, "perm", perm, (size_t)detour->to.count);
    }
    return edit_finish(edit, copy);
}

static Tensor *take_step(Edit *edit, const Detour *detour, const Step *step)
{
    Tensor *tensor = step->tensor;
    Dims dims;
    if (step->kind == STEP_KEEP) {
        return tensor;
    }
    if (step->kind == STEP_REDO) {
        return redo(edit, detour, tensor->producer);
    }
    Tensor *source = step->kind == STEP_UNDO ? node_input(tensor->producer, 0) : tensor;
    if (!detour->transposes) {
        return final_dims(detour, tensor, &dims) ? reshape_by_constant(edit, source, &dims) : NULL;
    }
    if (step->kind == STEP_UNDO || !padded_dims(detour, tensor, &dims)) {
        return source;
    }
    return edit_with_ints(edit, "Transpose", reshape_by_constant(edit, tensor, &dims), "perm",
                          detour->perm, (size_t)dims.count);
}

void drop_layout_detour(Edit *edit, Node *node)
{
    Tensor *input = node_input(node, 0);
    if (!input->producer || input->use_count != 1 || node_reshapes(input->producer)) {
        return;
    }
    Detour detour; /* Not zeroed as a whole, for it is large. */
    detour.sym = edit_sym(edit);
    detour.last = node;
    detour.transposes = node_is(node, "Transpose");
    detour.group_count = detour.tail = detour.step_count = detour.tries = detour.undone = 0;
    if (!tensor_dims(input, &detour.from) || !tensor_dims(node_output(node, 0), &detour.to) ||
        !(detour.transposes ? transpose_perm(node, detour.perm) : group_axes(&detour)) ||
        !plan_tensor(&detour, input) || detour.undone == 0 || !may_gain(&detour)) {
        return;
    }
    Tensor *result = NULL;
    for (int i = 0; i < detour.step_count; i++) {
        result = detour.steps[i].result = take_step(edit, &detour, &detour.steps[i]);
        if (!result) {
            return;
        }
    }
    if (result && value_same_shape(&result->value, &node->outputs[0]->value)) {
        edit_replace(edit, node->outputs[0], result);
        require_gain(edit);
    }
}

void elementwise_before_transpose(Edit *edit, Node *node)
{
    int64_t perm[LIMIT_RANK];
    int rank = common_input_perm(node, perm);
    if (rank < 0) {
        return;
    }
    Node *copy = edit_copy(edit, node);
    for (size_t i = 0; i < node->input_count; i++) {
        edit_input(edit, copy, i, node_input(node_input(node, i)->producer, 0));
    }
    Tensor *result = edit_finish(edit, copy);
    edit_replace(edit, node->outputs[0],
                 edit_with_ints(edit, "Transpose", result, "perm", perm, (size_t)rank));
    require_gain(edit);
}
