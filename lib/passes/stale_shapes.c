/*
 * A value_info that gives a number for a size that follows the inputs is left from an export at one
 * size. Runtimes believe it, and the simpler the graph, the further they carry that number.
 */
#include "analysis/analysis.h"
#include "ir/declared.h"
#include "passes/housekeeping.h"

static bool is_stale(const Tensor *tensor)
{
    const DeclaredType *type = tensor->value_info ? tensor->value_info->type : NULL;
    if (!type || type->kind != TYPE_TENSOR || type->rank != value_rank(&tensor->value)) {
        return false;
    }
    for (int axis = 0; axis < type->rank; axis++) {
        const Expr *size = value_dim(&tensor->value, axis);
        if (declared_size(type, axis) >= 0 && size &&
            (expr_find_symbol(size, SYMBOL_NAMED) || expr_find_symbol(size, SYMBOL_UNNAMED))) {
            return true;
        }
    }
    return false;
}

static Status drop_stale_shapes(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    TRY(analysis_update(model));
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (is_stale(tensor) && rewriter_record_named(rewriter, tensor->name, NULL)) {
                TRY(tensor_set_value_info(tensor, NULL));
            }
        }
    }
    return model->context.failure;
}

const Rewrite pass_stale_shapes = {
    .name = "stale_shapes",
    .summary = "Remove a value_info that gives a dynamic size as a number",
    .on_model = drop_stale_shapes,
};
