#include "passes/verify/runnable.h"

#include "ir/clone.h"
#include "ir/model.h"
#include "passes/housekeeping.h"
#include "passes/lower/lower.h"
#include "run/run.h"

/* Einsum has a kernel, but only one for small constants. */
static bool wants_lowering(const Node *node)
{
    return !node_is_dead(node) && (!run_knows(node) || node_is(node, "Einsum"));
}

static bool any_wants_lowering(const Model *model)
{
    const Node *node = model_first_node(model);
    while (node && !wants_lowering(node)) {
        node = model_next_node(node);
    }
    return node != NULL;
}

static Status lower_node(Rewriter *rewriter, const RewriteSet *set, Node *node)
{
    bool applied = false;
    for (size_t i = 0; i < set->rewrites.count && !applied; i++) {
        const Rewrite *rewrite = set->rewrites.items[i];
        if (rewrite->at_node && rewrite_is_default(rewrite) && rewrite_is_for(rewrite, node)) {
            TRY(rewriter_apply(rewriter, set, rewrite->name, node, &applied));
        }
    }
    return ONNXSURG_OK;
}

/* A lowering's new nodes have their turn in the next round. */
static Status lower_all(Rewriter *rewriter, const RewriteSet *set)
{
    const List *objects = &rewriter_model(rewriter)->objects;
    size_t id = 0;
    for (int round = 0; round < LIMIT_CONVERSION_ROUNDS; round++) {
        for (size_t end = objects->count; id < end; id++) {
            const Object *object = objects->items[id];
            if (object->kind == OBJECT_NODE && !object->removed &&
                wants_lowering(objects->items[id])) {
                TRY(lower_node(rewriter, set, objects->items[id]));
            }
        }
    }
    return ONNXSURG_OK;
}

Status make_runnable(Model *model)
{
    if (model->functions.count > 0) {
        TRY(model_run_pass(model, &pass_inline_functions, NULL));
    }
    TRY(analysis_update(model));
    if (!any_wants_lowering(model)) {
        return model->context.failure;
    }
    RewriteSet set;
    rewrite_set_init(&set, &model->context);
    Rewriter *rewriter = rewriter_new(model, NULL);
    Status status = rewriter ? lowerings_add(&set) : ONNXSURG_ERROR_MEMORY;
    status = status == ONNXSURG_OK ? lower_all(rewriter, &set) : status;
    rewriter_free(rewriter);
    rewrite_set_free(&set);
    return status;
}

Status copy_to_run(const Model *model, Model **copy)
{
    TRY(model_clone(model, copy));
    Status status = context_finish(&(*copy)->context, analysis_inherit(*copy, model));
    if (status != ONNXSURG_OK) {
        model_free(*copy);
        *copy = NULL;
    }
    return status;
}

bool expose_tensor(Model *model, const char *name)
{
    Tensor *tensor = model_find_tensor(model, name);
    if (!tensor || tensor->graph != model->graph) {
        return false;
    }
    if (!tensor_is_own_output(tensor)) {
        graph_add_output(model->graph, tensor, NULL);
    }
    return true;
}
