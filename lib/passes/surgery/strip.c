#include "passes/surgery/strip.h"

#include "ir/graph.h"

typedef struct Stripper {
    Model *model;
    bool docs;
    bool metadata;
} Stripper;

static void strip(const Stripper *stripper, const Notes **notes)
{
    const Notes *old = *notes;
    if (!old || !((stripper->docs && old->doc) || (stripper->metadata && old->metadata_count))) {
        return;
    }
    Notes *copy = arena_copy(&stripper->model->arena, old, 1, sizeof *old);
    if (copy) {
        copy->doc = stripper->docs ? NULL : old->doc;
        copy->metadata_count = stripper->metadata ? 0 : old->metadata_count;
        *notes = copy;
    }
}

static void strip_node(const Stripper *stripper, Node *node)
{
    strip(stripper, &node->notes);
    for (size_t i = 0; i < node->attribute_count; i++) {
        Attribute *attribute = &node->attributes[i];
        strip(stripper, &attribute->notes);
        bool holds_tensors =
            attribute->kind == ATTRIBUTE_TENSOR || attribute->kind == ATTRIBUTE_TENSORS;
        for (size_t j = 0; holds_tensors && j < attribute->count; j++) {
            /* Each attribute has a list of its own. */
            strip(stripper, &((Stored *)attribute->tensors)[j].notes);
        }
    }
}

static void strip_tensor(const Stripper *stripper, Tensor *tensor)
{
    strip(stripper, &tensor->initializer.notes);
    if (tensor->value_info && tensor->value_info->notes) {
        Arena *arena = &stripper->model->arena;
        Declaration *copy = arena_copy(arena, tensor->value_info, 1, sizeof *copy);
        if (copy) {
            strip(stripper, &copy->notes);
            tensor->value_info = copy;
        }
    }
}

static void strip_graph(const Stripper *stripper, Graph *graph)
{
    strip(stripper, &graph->notes);
    if (graph->function) {
        strip(stripper, &graph->function->notes);
        strip_node(stripper, graph->function->defaults);
    }
    for (size_t i = 0; i < graph->inputs.count; i++) {
        strip(stripper, &graph_input_port(graph, i)->declaration.notes);
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        strip(stripper, &graph_output_port(graph, i)->declaration.notes);
    }
    for (Node *node = graph->first_node; node; node = node->next) {
        strip_node(stripper, node);
    }
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        strip_tensor(stripper, tensor);
    }
}

Status strip_notes(Model *model, bool docs, bool metadata)
{
    Stripper stripper = {model, docs, metadata};
    strip(&stripper, &model->notes);
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        strip_graph(&stripper, graph);
    }
    return model->context.failure;
}
