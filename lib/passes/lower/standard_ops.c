/* Takes onnxruntime's own ops, and those that work on quantized values, apart with no target. */
#include "ir/model.h"
#include "passes/lower/lower.h"
#include "rewrite/rewriter.h"

/* They are standard, but few runtimes have them. */
static bool is_quantized_product(const Node *node)
{
    return node_has_trait(node, OP_QUANTIZES | OP_SUMS_LEVELS) && analysis_op(node)->cost;
}

/* They become forms of the pass, so that one call tries them all, and reports under its name. */
static Status add_lowerings(RewriteSet *set)
{
    TRY(lowerings_add(set));
    for (size_t i = 0; i < set->rewrites.count; i++) {
        Rewrite *form = arena_copy(&set->arena, set->rewrites.items[i], 1, sizeof *form);
        if (!form) {
            return set->context->failure;
        }
        form->name = pass_standard_ops.name;
        set->rewrites.items[i] = form;
    }
    return ONNXSURG_OK;
}

/* What a lowering leaves to another is done in the driver's next round. */
static Status standard_ops(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    List nodes = {0};
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (is_quantized_product(node) || (!node_schema(node) && !node_callee(node))) {
            list_push(&model->context, &nodes, node);
        }
    }
    RewriteSet set;
    rewrite_set_init(&set, &model->context);
    Status status = nodes.count > 0 ? add_lowerings(&set) : model->context.failure;
    for (size_t i = 0; i < nodes.count && status == ONNXSURG_OK; i++) {
        Node *node = nodes.items[i];
        bool applied = false;
        if (!node->object.removed && !rewriter_stopped(rewriter)) {
            status = rewriter_apply(rewriter, &set, pass_standard_ops.name, node, &applied);
        }
    }
    rewrite_set_free(&set);
    list_free(&model->context, &nodes);
    return status;
}

const Rewrite pass_standard_ops = {
    "standard_ops",
    "Write onnxruntime's own ops and the QLinear and integer ops with standard ones",
    .on_model = standard_ops, .flags = REWRITE_OPT_IN | REWRITE_ROUNDS};
