/* Initializers that are inputs too: only defaults, until the user says otherwise. */
#include <stdio.h>

#include "ir/model.h"
#include "passes/fold/fold.h"

Status freeze_initializers(Model *model, Report *report)
{
    Graph *graph = model->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        if (report && tensor_is_overridable(input)) {
            Change change = {.number = 0,
                             .rule = "freeze_initializer",
                             .node = input->name,
                             .message = "Take an initializer off the list of inputs"};
            TRY(report_add_change(&model->context, report, &change));
        }
    }
    graph_remove_inputs_if(graph, tensor_is_overridable);
    model_invalidate(model);
    return ONNXSURG_OK;
}

/* An overridable operand of a node whose other operands are constant, or NULL. */
static const Tensor *blocker_of(const Node *node)
{
    const Tensor *blocker = NULL;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node->inputs[i].tensor;
        if (input && tensor_is_overridable(input)) {
            blocker = input;
        } else if (input && !input->value.data) {
            return NULL;
        }
    }
    return blocker;
}

Status report_overridable_initializers(Model *model, Report *report)
{
    const Node *first = NULL;
    size_t count = 0;
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        const Op *op = blocker_of(node) ? analysis_op(node) : NULL;
        if (op && !(op->traits & (OP_RANDOM | OP_QUANTIZES))) {
            first = first ? first : node;
            count++;
        }
    }
    if (!first) {
        return ONNXSURG_OK;
    }
    char cause[LIMIT_ERROR_BYTES];
    (void)snprintf(cause, sizeof cause, "%s is one such initializer; %zu %s only on them",
                   blocker_of(first)->name, count, count == 1 ? "node depends" : "nodes depend");
    Finding finding = {
        .rule = "overridable-initializer",
        .severity = SEVERITY_WARNING,
        .node = node_label(first),
        .op = first->op,
        .message =
            "Initializers that are inputs too may be fed at run time, so they are not folded",
        .cause = cause,
        .advice = "if nothing feeds them, add --freeze-initializers",
        .node_handle.id = object_handle(model, &first->object),
    };
    return report_add_finding(&model->context, report, &finding);
}
