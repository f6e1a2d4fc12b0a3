/* Making part of an edit what a host's callback has added through the public API. */
#include "ir/order.h"
#include "rewrite/state.h"

static void adopt_node(Edit *edit, Node *node)
{
    Emitted *emitted = array_push(edit->context, &edit->emitted, sizeof *emitted);
    size_t versions = 0;
    schema_versions(node->domain, node->op, &versions);
    if (emitted) {
        *emitted = (Emitted){.node = node,
                             .import_version = !node->standard || versions == 0,
                             .results = node->outputs,
                             .result_count = node->output_count};
    }
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (input && !tensor_is_defined(input)) {
            edit_refuse(edit, "nothing makes %s", input->name);
        }
    }
}

static void check_callers_promise(Edit *edit)
{
    bool lost = edit->anchor->object.removed;
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        lost = lost || !replacements[i].original->producer ||
               !tensor_is_defined(replacements[i].replacement);
    }
    if (lost) {
        context_latch(edit->context,
                      FAIL(ONNXSURG_ERROR_GRAPH,
                           "the callback of %s removed a matched node, or gave a replacement that "
                           "nothing makes",
                           edit->rewriter->current->name));
    }
}

void edit_adopt_since(Edit *edit, size_t mark)
{
    Model *model = edit->model;
    for (size_t id = mark; id < model->objects.count; id++) {
        Object *object = model->objects.items[id];
        if (object->removed) {
            continue;
        }
        if (object->kind == OBJECT_NODE && ((Node *)object)->graph == edit->anchor->graph) {
            adopt_node(edit, (Node *)object);
        } else if (object->kind == OBJECT_TENSOR && ((Tensor *)object)->is_initializer &&
                   !((Tensor *)object)->input) {
            list_push(edit->context, &edit->constants, object);
        }
    }
    check_callers_promise(edit);
    if (!edit_failed(edit)) {
        context_latch(edit->context, model_sort(model));
        context_latch(edit->context, analysis_update(model));
    }
}
