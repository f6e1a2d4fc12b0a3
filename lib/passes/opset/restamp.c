#include "passes/opset/restamp.h"

#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/prune.h"
#include "ir/tensor.h"
#include "passes/opset/versions.h"

/* A node's new form waits beside it, without outputs, until all that can fail is done. */
typedef struct Replacement {
    Node *original;
    Node *successor;
} Replacement;

typedef struct Restamping {
    Model *model;
    Draft draft;
    Array replacements; /* Replacement */
    List constants; /* Tensor: new ones, and the originals' inputs, which may fall out of use. */
} Restamping;

/* Functions have no initializers, and before IR version 4 each would be an input too. */
static Tensor *new_constant(Node *reader, const char *hint, const Data *data)
{
    Model *model = node_model(reader);
    Graph *graph = reader->graph;
    if (!graph_function(graph) && model->ir_version >= 4) {
        return tensor_new_constant(graph, hint, data);
    }
    return node_build_constant(graph, reader, data, model_fresh_tensor_name(model, hint));
}

static Status fill_successor(Restamping *work, Node *successor)
{
    Model *model = work->model;
    Draft *draft = &work->draft;
    for (size_t i = 0; i < draft->attribute_count; i++) {
        Attribute attribute = draft->attributes[i];
        attribute.name = model_name(model, attribute.name);
        TRY(attribute.name ? node_append_attribute(successor, &attribute) : ONNXSURG_ERROR_MEMORY);
    }
    for (size_t i = 0; i < draft->input_count; i++) {
        Tensor *input = draft->inputs[i].tensor;
        if (draft->inputs[i].data) {
            const char *hint = arena_format(&draft->arena, "%s_%s", node_label(draft->node),
                                            schema_input(draft->schema, i)->name);
            bool has_room = hint && list_reserve(&model->context, &work->constants, 1);
            input = has_room ? new_constant(successor, hint, draft->inputs[i].data) : NULL;
            if (!input) {
                return ONNXSURG_ERROR_MEMORY;
            }
            list_push(&model->context, &work->constants, input);
        }
        node_set_input(successor, i, input);
    }
    return ONNXSURG_OK;
}

static Status add_replacement(Restamping *work, Node *node)
{
    Model *model = work->model;
    const Draft *draft = &work->draft;
    NodeSpec spec = {model_name(model, draft->op), node->domain,       node->overload, node->name,
                     draft->input_count,           draft->output_count};
    bool has_room =
        spec.op && array_reserve(&model->context, &work->replacements, 1, sizeof(Replacement));
    Node *successor = has_room ? node_new(node->graph, node, &spec) : NULL;
    if (!successor) {
        return ONNXSURG_ERROR_MEMORY;
    }
    successor->notes = node->notes;
    *(Replacement *)array_push(&model->context, &work->replacements, sizeof(Replacement)) =
        (Replacement){node, successor};
    return fill_successor(work, successor);
}

static Status prepare(Restamping *work, int64_t goal)
{
    Model *model = work->model;
    size_t inputs = 0;
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (!node->standard) {
            continue;
        }
        if (!draft_node(&work->draft, node, goal)) {
            return ONNXSURG_ERROR_MEMORY;
        }
        if (work->draft.changed && !node->has_subgraphs) {
            TRY(add_replacement(work, node));
            inputs += node->input_count;
        }
    }
    bool has_room = list_reserve(&model->context, &work->constants, inputs);
    return has_room ? model->context.failure : ONNXSURG_ERROR_MEMORY;
}

static void swap_in(Restamping *work, const Replacement *replacement)
{
    Node *original = replacement->original;
    for (size_t i = 0; i < replacement->successor->output_count; i++) {
        Tensor *output = original->outputs[i];
        node_set_output(original, i, NULL);
        node_set_output(replacement->successor, i, output);
    }
    for (size_t i = 0; i < original->input_count; i++) {
        if (node_input(original, i)) {
            list_push(&work->model->context, &work->constants, node_input(original, i));
        }
    }
    node_remove(original);
}

/* Changing a version that is there allocates nothing. */
static void set_stamps(Model *model, int64_t goal)
{
    (void)opsets_set(model, &model->opsets, "", goal);
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *function = model->functions.items[i];
        if (opsets_version(&function->opsets, "") > 0) {
            (void)opsets_set(model, &function->opsets, "", goal);
        }
    }
}

Status restamp(Model *model, int64_t goal)
{
    Restamping work = {.model = model};
    draft_init(&work.draft, &model->context);
    Status status = prepare(&work, goal);

    const Replacement *replacements = work.replacements.items;
    for (size_t i = 0; i < work.replacements.count; i++) {
        if (status == ONNXSURG_OK) {
            swap_in(&work, &replacements[i]);
        } else {
            node_remove(replacements[i].successor);
        }
    }
    if (status == ONNXSURG_OK) {
        set_stamps(model, goal);
    }
    for (Tensor *tensor; (tensor = list_pop(&work.constants));) {
        if (!tensor->object.removed) {
            prune_from(tensor, NULL);
        }
    }
    draft_free(&work.draft);
    array_free(&model->context, &work.replacements);
    list_free(&model->context, &work.constants);
    return status;
}
