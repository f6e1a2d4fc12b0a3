/* Lists that a Loop carries, for targets that have no sequences. */
#include "check/repairs/lowering/lowering.h"
#include "ir/model.h"
#include "passes/fold/fold.h"
#include "passes/lower/internal.h"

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
