/* A list to which a Loop appends one item each round is what a scan output is. */
#include "base/checked.h"
#include "ir/declared.h"
#include "ops/control/lists.h"
#include "passes/fold/fold.h"
#include "passes/lower/internal.h"

/* The node that appends to carried value `index`, if that is all that the body does with it. */
static Node *sole_append(const Node *loop, size_t index)
{
    Node *insert = loop_list_insert(loop, index);
    bool appends = insert && insert == tensor_sole_user(node_input(insert, 0)) &&
                   !node_input(insert, 2) && insert->outputs[0] &&
                   insert->outputs[0]->use_count == 1;
    return appends ? insert : NULL;
}

static bool has_one_shape(const Value *item)
{
    for (int axis = 0; axis < item->rank; axis++) {
        const Expr *size = item->dims[axis];
        if (!size || expr_find_symbol(size, SYMBOL_OPAQUE) ||
            expr_find_symbol(size, SYMBOL_DATA_DEPENDENT)) {
            return false;
        }
    }
    return true;
}

static bool can_read_stack(const Tensor *list, const Value *item)
{
    bool stacked = false;
    for (const Use *use = list->first_use; use; use = use->next) {
        bool joins = node_is(use->node, "ConcatFromSequence");
        if (use->index != 0 ||
            !(joins || node_is(use->node, "SequenceAt") || node_is(use->node, "SequenceLength")) ||
            use->node->graph != list->graph || !node_output(use->node, 0)) {
            return false;
        }
        stacked |= joins && node_int(use->node, "new_axis", 0) != 0;
    }
    /* Stacking fails unless the items have one shape, so a valid run has that. */
    return list->use_count > 0 && item->has_shape && (stacked || has_one_shape(item));
}

/* Turns carried value `index` of a copied loop into its last scan output. */
static Status make_scan_output(Node *loop, size_t index, DType dtype)
{
    Graph *body = node_graph(loop, "body");
    Node *insert = sole_append(loop, index);
    Tensor *list = node_input(insert, 0);
    const DeclaredType *type = declared_tensor(node_model(loop), dtype, -1, NULL);
    size_t place = index + FIRST_CARRIED_OUTPUT;
    graph_set_output(body, place, node_input(insert, 1));
    port_set_type(graph_output_port(body, place), type && type->dtype ? type : NULL);
    graph_move_port(body, &body->outputs, place, body->outputs.count - 1);
    node_remove(insert);
    graph_remove_input(body, index + FIRST_CARRIED_INPUT);
    tensor_remove(list);

    for (size_t i = index + FIRST_CARRIED_INPUT; i + 1 < loop->input_count; i++) {
        node_set_input(loop, i, node_input(loop, i + 1));
    }
    Tensor *stack = loop->outputs[index];
    for (size_t i = index; i + 1 < loop->output_count; i++) {
        Tensor *next = loop->outputs[i + 1];
        node_set_output(loop, i + 1, NULL);
        node_set_output(loop, i, next);
    }
    node_set_output(loop, loop->output_count - 1, stack);
    return node_resize_inputs(loop, loop->input_count - 1);
}

static Tensor *join_items(Edit *edit, const Node *concat, Tensor *stack, int item_rank)
{
    bool new_axis = node_int(concat, "new_axis", 0) != 0;
    int axis = 0;
    if (item_rank >= LIMIT_RANK ||
        !normalize_axis(node_int(concat, "axis", 0), item_rank + new_axis, &axis)) {
        edit_refuse(edit, "the axis of ConcatFromSequence is out of range");
        return NULL;
    }
    int64_t perm[LIMIT_RANK];
    for (int i = 0; i <= item_rank; i++) {
        perm[i] = i == axis ? 0 : i + (i < axis);
    }
    Tensor *moved = emit_transpose(edit, stack, perm, (size_t)item_rank + 1);
    if (new_axis) {
        return moved;
    }
    Tensor *sizes[] = {edit_sizes(edit, moved, 0, axis), edit_volume(edit, moved, axis, axis + 2),
                       edit_sizes(edit, moved, axis + 2, item_rank + 1)};
    return edit_reshape_to(edit, moved, sizes, COUNT_OF(sizes));
}

static void replace_readers(Edit *edit, const Tensor *list, Tensor *stack, int item_rank)
{
    for (const Use *use = list->first_use; use; use = use->next) {
        const Node *reader = use->node;
        Tensor *result = NULL;
        if (node_is(reader, "ConcatFromSequence")) {
            result = join_items(edit, reader, stack, item_rank);
        } else if (node_is(reader, "SequenceAt")) {
            result = edit_gather(edit, stack, node_input(reader, 1), 0);
        } else {
            result = emit_size(edit, stack, 0);
        }
        edit_replace(edit, reader->outputs[0], result);
    }
}

static void lower_list(Edit *edit, Node *loop, size_t index, const Value *item)
{
    Node *copy = edit_copy(edit, loop);
    if (!copy || make_scan_output(copy, index, item->dtype) != ONNXSURG_OK) {
        return;
    }
    edit_finish(edit, copy);
    for (size_t i = 0; i < loop->output_count; i++) {
        if (i != index && loop->outputs[i]) {
            edit_replace(edit, loop->outputs[i], edit_result(edit, copy, i - (i > index)));
        }
    }
    Tensor *stack = edit_result(edit, copy, loop->output_count - 1);
    replace_readers(edit, loop->outputs[index], stack, item->rank);
}

void lower_loop_list(Edit *edit, Node *loop)
{
    for (size_t index = 0; index + FIRST_CARRIED_INPUT < loop->input_count; index++) {
        const Node *insert = sole_append(loop, index);
        const Value *item = insert ? &node_input(insert, 1)->value : NULL;
        if (item && loop->outputs[index] && can_read_stack(loop->outputs[index], item) &&
            tensor_made_by(node_input(loop, index + FIRST_CARRIED_INPUT), "SequenceEmpty")) {
            lower_list(edit, loop, index, item);
            return;
        }
    }
    edit_refuse(edit, "it builds no list from empty by appending one item of one shape each round");
}

static bool carries_sequence(const Node *node)
{
    for (size_t i = 0; node_is(node, "Loop") && i < node->input_count; i++) {
        if (node_input(node, i) && node_input(node, i)->value.kind == TYPE_SEQUENCE) {
            return true;
        }
    }
    return false;
}

/* The faults show at the sequence ops around the Loop, so this is a pass. */
Status loops_without_lists(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    List loops = {0};
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (carries_sequence(node) && !node_has_references(node)) {
            list_push(&model->context, &loops, node);
        }
    }
    for (Node *loop; (loop = list_pop(&loops)) != NULL;) {
        if (loop->object.removed) {
            continue;
        }
        Edit *edit = rewriter_begin(rewriter, loop);
        lower_loop_list(edit, loop);
        if (!edit_commit(edit)) {
            loop_unroll(rewriter, loop, LIMIT_UNROLLED_NODES);
        }
    }
    list_free(&model->context, &loops);
    return model->context.failure;
}
