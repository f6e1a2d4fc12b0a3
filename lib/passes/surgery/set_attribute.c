#include "passes/surgery/set_attribute.h"

#include "analysis/analysis.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/infer/annotate.h"
#include "passes/surgery/typed_values.h"

static const Node *first_contradiction(const Model *model)
{
    const Node *node = model_first_node(model);
    while (node && !analysis_contradiction(node)) {
        node = model_next_node(node);
    }
    return node;
}

static void redeclare(Model *model, Tensor *tensor)
{
    if (!tensor->producer || graph_function(tensor->graph)) {
        return;
    }
    /* The old declaration is no hint: it is what may have gone stale. */
    const DeclaredType *type = NULL;
    if (tensor->value_info || tensor->output_count > 0) {
        type = declared_from_value(model, &tensor->value, NULL);
    }
    if (tensor->value_info) {
        tensor_set_value_info(tensor, type);
    }
    for (Use *use = tensor->first_use; use && type && type->rank >= 0; use = use->next) {
        if (!use->node) {
            port_set_type(use_port(use), type);
        }
    }
}

static Status follow_change(Model *model, bool was_sound)
{
    List changed = {0};
    Status status = analysis_update_tracking(model, &changed);
    const Node *broken = was_sound && status == ONNXSURG_OK ? first_contradiction(model) : NULL;
    if (broken) {
        status = FAIL(ONNXSURG_ERROR_GRAPH, "with that value, node '%s' (%s) fails: %s",
                      node_label(broken), broken->op, analysis_contradiction(broken));
    }
    for (size_t i = 0; status == ONNXSURG_OK && i < changed.count; i++) {
        redeclare(model, changed.items[i]);
    }
    list_free(&model->context, &changed);
    return status;
}

Status surgery_set_attribute(Node *node, const char *name, const char *text)
{
    Model *model = node_model(node);
    TRY(analysis_update(model));
    bool was_sound = first_contradiction(model) == NULL;
    const Attribute *present = node_attribute(node, name);
    Attribute old = present ? *present : (Attribute){0};
    if (old.kind == ATTRIBUTE_TENSOR || old.kind == ATTRIBUTE_TENSORS ||
        old.kind == ATTRIBUTE_GRAPH || old.kind == ATTRIBUTE_GRAPHS) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "attribute '%s' of '%s' cannot be given as text",
                    name, node_label(node));
    }
    TRY(typed_set_attribute(node, name, text));
    Status status = follow_change(model, was_sound);
    if (status != ONNXSURG_OK && present) {
        node_set_attribute(node, &old);
    } else if (status != ONNXSURG_OK) {
        node_remove_attribute(node, name);
    }
    return status;
}
