/*
 * A size that a tracer wrote as a number, though the inputs name it. Such a graph runs only at the
 * traced size. So the inputs get that size, and passes/batch frees it again all through the graph,
 * or refuses if that would mix samples.
 */
#include <inttypes.h>
#include <stdio.h>

#include "ir/declared.h"
#include "ir/model.h"
#include "passes/batch/batch.h"
#include "target/repairs/repairs.h"

/* An input, and what it declared. */
typedef struct Pinned {
    Port *port;
    const DeclaredType *type;
} Pinned;

/* -1 unless exactly one dimension has the name. */
static int axis_named(const DeclaredType *type, const char *name)
{
    int found = -1;
    for (int axis = 0; type && type->rank <= LIMIT_RANK && axis < type->rank; axis++) {
        if (type->dims[axis].name && strcmp(type->dims[axis].name, name) == 0) {
            if (found >= 0) {
                return -1;
            }
            found = axis;
        }
    }
    return found;
}

/* Gives the named dimension its traced size, and lists those inputs as BatchInput. */
static void pin_inputs(Model *model, ForcedSize forced, Array *pinned, Array *inputs)
{
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        Port *port = graph_input_port(model->graph, i);
        const DeclaredType *type = port->declaration.type;
        int axis = axis_named(type, forced.name);
        if (axis < 0) {
            continue;
        }
        DeclaredDim dims[LIMIT_RANK];
        memcpy(dims, type->dims, (size_t)type->rank * sizeof *dims);
        dims[axis] = (DeclaredDim){.has_value = true, .value = forced.value};
        const DeclaredType *fixed = declared_tensor(model, type->dtype, type->rank, dims);
        BatchInput *input = fixed ? array_push(&model->context, inputs, sizeof *input) : NULL;
        Pinned *entry = input ? array_push(&model->context, pinned, sizeof *entry) : NULL;
        if (entry) {
            *entry = (Pinned){port, type};
            *input = (BatchInput){port->use.tensor, axis};
            port_set_type(port, fixed);
        }
    }
    model_invalidate(model);
}

static void unpin_inputs(Model *model, const Array *pinned)
{
    const Pinned *entries = pinned->items;
    for (size_t i = 0; i < pinned->count; i++) {
        port_set_type(entries[i].port, entries[i].type);
    }
    model_invalidate(model);
}

static Status free_pinned(Model *model, const Array *inputs, const char *name)
{
    TRY(analysis_update(model));
    for (const Node *node = model->graph->first_node; node; node = node->next) {
        if (analysis_contradiction(node)) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "it does not run at the traced size either");
        }
    }
    return make_batch_dynamic(model, inputs, name, NULL);
}

/* Where the node's sizes cannot be solved for one name, it is most likely a batch of 1. */
static bool find_traced_size(const Node *node, ForcedSize *forced)
{
    const Graph *graph = node_model(node)->graph;
    if (analysis_forced_value(node, forced)) {
        return true;
    }
    const Symbol *batch =
        graph->inputs.count > 0 ? expr_symbol(value_dim(&graph_input(graph, 0)->value, 0)) : NULL;
    *forced = (ForcedSize){batch ? batch->name : NULL, 1};
    return batch && batch->kind == SYMBOL_NAMED;
}

static Status free_baked_size(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    const Violation *violation = pass_occasion(rewriter)->violation;
    ForcedSize forced;
    if (!find_traced_size(violation->node, &forced)) {
        return ONNXSURG_OK;
    }
    Array pinned = {0};
    Array inputs = {0};
    pin_inputs(model, forced, &pinned, &inputs);
    bool freed = pinned.count > 0 && !model->context.failure &&
                 free_pinned(model, &inputs, forced.name) == ONNXSURG_OK;
    unpin_inputs(model, &pinned);
    array_free(&model->context, &pinned);
    array_free(&model->context, &inputs);

    if (freed) {
        char message[MESSAGE_BYTES];
        snprintf(message, sizeof message, "%s was traced as %" PRId64 ", and now follows the input",
                 forced.name, forced.value);
        rewriter_record_named(rewriter, violation->label, message);
    }
    TRY(model->context.failure);
    return analysis_update(model);
}

static const Rewrite REPAIRS[] = {
    {"free_baked_size", "Let a traced size follow the input", .on_model = free_baked_size},
};

Status add_baked_size_repairs(RewriteSet *set)
{
    return rewrite_set_add(set, REPAIRS, COUNT_OF(REPAIRS));
}
