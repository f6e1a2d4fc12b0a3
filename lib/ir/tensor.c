#include "ir/tensor.h"

#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/links.h"
#include "ir/model.h"
#include "ir/node.h"

Tensor *tensor_new(Graph *graph, Name name)
{
    if (!name || !named_objects_reserve(graph->model, name)) {
        return NULL;
    }
    Tensor *tensor = object_new(graph->model, OBJECT_TENSOR, sizeof *tensor);
    if (tensor) {
        tensor->name = name;
        graph_link_tensor(graph, tensor);
        tensor_link_name(tensor);
    }
    return tensor;
}

Tensor *tensor_new_constant(Graph *graph, const char *hint, const Data *data)
{
    Tensor *tensor = data ? tensor_new(graph, model_fresh_tensor_name(graph->model, hint)) : NULL;
    if (tensor) {
        tensor_set_initializer(tensor, data);
    }
    return tensor;
}

Tensor *tensor_new_cast(Tensor *source, DType dtype, Node *before, const char *hint)
{
    Model *model = source->graph->model;
    Name name = model_fresh_node_name(model, hint);
    Tensor *result =
        node_build(source->graph, before, "Cast", &source, 1, model_fresh_tensor_name(model, hint));
    if (result && (model->context.failure || node_rename(result->producer, name) != ONNXSURG_OK ||
                   node_set_int(result->producer, "to", dtype) != ONNXSURG_OK)) {
        node_remove(result->producer);
        return NULL;
    }
    return result;
}

void tensor_remove(Tensor *tensor)
{
    data_release(tensor->initializer.data);
    tensor->initializer.data = NULL;
    tensor->is_initializer = false;
    value_clear(&tensor->value);
    tensor_unlink_name(tensor);
    graph_unlink_tensor(tensor);
    tensor->object.removed = true;
    tensor->graph->model->edit_count++;
}

Status tensor_rename(Tensor *tensor, Name name)
{
    Model *model = tensor->graph->model;
    if (!name || !named_objects_reserve(model, name)) {
        return context_out_of_memory(&model->context);
    }
    tensor_unlink_name(tensor);
    tensor->name = name;
    tensor_link_name(tensor);
    model->edit_count++;
    return ONNXSURG_OK;
}

void tensor_move(Tensor *tensor, Graph *graph)
{
    tensor_unlink_name(tensor);
    graph_unlink_tensor(tensor);
    graph_link_tensor(graph, tensor);
    tensor_link_name(tensor);
    tensor_invalidate(tensor);
}

void tensor_set_initializer(Tensor *tensor, const Data *data)
{
    Data *previous = tensor->initializer.data;
    if (tensor->is_initializer && !previous) {
        /* The notes of an unreadable tensor hold its old contents. */
        tensor->initializer.notes = NULL;
        tensor->initializer.unloaded = NULL;
    }
    tensor->initializer.data = data_retain(data);
    tensor->is_initializer = data != NULL;
    tensor->sparse = (Bytes){0};
    data_release(previous);
    tensor_invalidate(tensor);
}

Status tensor_set_value_info(Tensor *tensor, const DeclaredType *type)
{
    Model *model = tensor->graph->model;
    Declaration *declaration = NULL;
    if (type) {
        declaration = arena_new(&model->arena, 1, sizeof *declaration);
        if (!declaration) {
            return context_out_of_memory(&model->context);
        }
        if (tensor->value_info) {
            *declaration = *tensor->value_info;
        }
        declaration->type = type;
    }
    tensor->value_info = declaration;
    tensor_invalidate(tensor);
    return ONNXSURG_OK;
}

const DeclaredType *tensor_declared_type(const Tensor *tensor)
{
    if (tensor->input && tensor->input->declaration.type) {
        return tensor->input->declaration.type;
    }
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        if (!use->node && use_port(use)->declaration.type) {
            return use_port(use)->declaration.type;
        }
    }
    return tensor->value_info ? tensor->value_info->type : tensor->initializer.unloaded;
}

bool tensor_is_interface(const Tensor *tensor)
{
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        if (!use->node && !use_port(use)->graph->owner) {
            return true;
        }
    }
    return false;
}

Tensor *model_find_port(const Model *model, Bytes name, bool is_input)
{
    Tensor *tensor =
        graph_tensors_named(model->graph, names_find(&model->names, name.data, name.size));
    for (; tensor && tensor->graph == model->graph; tensor = tensor->next_namesake) {
        if (is_input ? tensor->input != NULL : tensor_is_interface(tensor)) {
            return tensor;
        }
    }
    return NULL;
}

bool tensor_name_is_public(const Tensor *tensor)
{
    const Graph *graph = tensor->graph;
    if (graph_has_custom_owner(graph)) {
        return tensor->input || tensor_is_own_output(tensor);
    }
    return (tensor->input && !graph->owner) || tensor_is_interface(tensor);
}

bool tensor_is_own_output(const Tensor *tensor)
{
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        if (!use->node && use_graph(use) == tensor->graph) {
            return true;
        }
    }
    return false;
}

bool tensor_is_overridable(const Tensor *tensor)
{
    return tensor->is_initializer && tensor->input &&
           tensor->graph->model->ir_version >= FIRST_IR_WITH_PLAIN_WEIGHTS;
}

const Data *tensor_stored_data(const Tensor *tensor)
{
    if (!tensor) {
        return NULL;
    }
    if (tensor->is_initializer) {
        return tensor_is_overridable(tensor) ? NULL : tensor->initializer.data;
    }
    return node_is(tensor->producer, "Constant") ? node_data(tensor->producer, "value") : NULL;
}

Data *tensor_own_data(const Tensor *tensor)
{
    const Node *constant = tensor_made_by(tensor, "Constant");
    return constant ? constant_node_data(constant) : data_retain(tensor->initializer.data);
}

Node *tensor_sole_user(const Tensor *tensor)
{
    return tensor && tensor->use_count == 1 ? tensor->first_use->node : NULL;
}

Node *node_sole_reader(const Node *node)
{
    return node && node_output(node, 0) ? tensor_sole_user(node->outputs[0]) : NULL;
}

Node *tensor_made_by(const Tensor *tensor, const char *op)
{
    return tensor && node_is(tensor->producer, op) ? tensor->producer : NULL;
}
