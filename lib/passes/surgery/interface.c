#include "passes/surgery/interface.h"

#include <inttypes.h>

#include "analysis/analysis.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/prune.h"
#include "ir/tensor.h"
#include "passes/infer/annotate.h"

static Status refuse_tensor(const Tensor *tensor, const char *problem)
{
    return FAIL(ONNXSURG_ERROR_ARGUMENT, "'%s' %s", tensor->name, problem);
}

static Status check_in_main_graph(const Tensor *tensor)
{
    if (tensor->graph != tensor->graph->model->graph) {
        return refuse_tensor(tensor, "lies in a subgraph or function, out of the caller's reach");
    }
    return ONNXSURG_OK;
}

static Status check_is_input(const Tensor *tensor)
{
    TRY(check_in_main_graph(tensor));
    return tensor->input ? ONNXSURG_OK : refuse_tensor(tensor, "is not an input of the model");
}

static Status find_output_port(const Tensor *tensor, Port **port)
{
    for (const Use *use = tensor->first_use; use; use = use->next) {
        if (!use->node && use_graph(use) == tensor->graph->model->graph) {
            *port = use_port(use);
            return ONNXSURG_OK;
        }
    }
    return refuse_tensor(tensor, "is not an output of the model");
}

static Status inferred_type(Tensor *tensor, const DeclaredType **type)
{
    Model *model = tensor->graph->model;
    TRY(analysis_update(model));
    const Value *value = &tensor->value;
    if (value->kind == TYPE_UNKNOWN || (value->kind == TYPE_TENSOR && !value->dtype)) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "the type of '%s' cannot be inferred",
                    tensor->name);
    }
    *type = declared_from_value(model, value, tensor_declared_type(tensor));
    return model->context.failure;
}

Status interface_add_output(Tensor *tensor)
{
    const DeclaredType *type = NULL;
    TRY(check_in_main_graph(tensor));
    if (tensor_is_interface(tensor)) {
        return ONNXSURG_OK;
    }
    TRY(inferred_type(tensor, &type));
    if (!graph_add_output(tensor->graph, tensor, type)) {
        return context_out_of_memory(&tensor->graph->model->context);
    }
    return tensor_set_value_info(tensor, NULL);
}

Status interface_remove_output(Tensor *output)
{
    Port *port = NULL;
    TRY(find_output_port(output, &port));
    if (port->graph->outputs.count == 1) {
        return refuse_tensor(output, "is the only output: add another first");
    }
    graph_remove_output(port->graph, port->use.index);
    prune_from(output, NULL);
    return ONNXSURG_OK;
}

Status interface_add_input(Tensor *tensor)
{
    Model *model = tensor->graph->model;
    const DeclaredType *type = NULL;
    TRY(check_in_main_graph(tensor));
    if (tensor->input) {
        return ONNXSURG_OK;
    }
    if (tensor_is_interface(tensor)) {
        return refuse_tensor(tensor, "is an output, so it would only hand back what it was fed");
    }
    TRY(inferred_type(tensor, &type));

    /* The producer may have other results, so it keeps a tensor to write to. */
    Node *producer = tensor->producer;
    Tensor *unread = NULL;
    if (producer) {
        unread = tensor_new(tensor->graph, model_fresh_tensor_name(model, tensor->name));
    }
    if ((producer && !unread) || !graph_add_input(tensor->graph, tensor, type)) {
        prune_from(unread, NULL);
        return context_out_of_memory(&model->context);
    }
    if (producer) {
        node_set_output(producer, tensor->output_index, unread);
        prune_from(unread, NULL);
    }
    tensor_set_initializer(tensor, NULL);
    return tensor_set_value_info(tensor, NULL);
}

Status interface_remove_input(Tensor *input)
{
    TRY(check_is_input(input));
    if (input->first_use && !input->is_initializer) {
        const Node *reader = input->first_use->node;
        return FAIL(ONNXSURG_ERROR_GRAPH, "input '%s' is still read by %s: freeze it instead",
                    input->name, reader ? node_label(reader) : "an output");
    }
    graph_remove_input(input->graph, input->input->use.index);
    prune_from(input, NULL);
    return ONNXSURG_OK;
}

static Status check_fits(const Tensor *input, const Data *data)
{
    const DeclaredType *type = input->input->declaration.type;
    if (!type || type->kind == TYPE_UNKNOWN) {
        return ONNXSURG_OK;
    }
    if (type->kind != TYPE_TENSOR || type->dtype != data->dtype) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "input '%s' is %s, but the value is %s", input->name,
                    type->kind == TYPE_TENSOR ? dtype_name(type->dtype) : "no tensor",
                    dtype_name(data->dtype));
    }
    return check_input_shape(input, data) == ONNXSURG_OK ? ONNXSURG_OK : ONNXSURG_ERROR_ARGUMENT;
}

Status interface_freeze_input(Tensor *input, const Data *data)
{
    TRY(check_is_input(input));
    TRY(check_fits(input, data));
    tensor_set_initializer(input, data);
    return interface_remove_input(input);
}

static Status check_castable(const Graph *graph, DType from, DType to)
{
    const Schema *schema = schema_find("", "Cast", graph_opset(graph, ""));
    if (!schema || schema->since_version == 1 || !schema_input_allows(schema, 0, from) ||
        !schema_output_allows(schema, 0, to)) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "opset %" PRId64 " has no Cast from %s to %s",
                    graph_opset(graph, ""), dtype_name(from), dtype_name(to));
    }
    return ONNXSURG_OK;
}

static Status cast_port(Tensor *source, DType dtype, Node *before, Tensor **result)
{
    Model *model = source->graph->model;
    const char *hint = arena_format(&model->arena, "%s/Cast", source->name);
    *result = tensor_new_cast(source, dtype, before, hint);
    return *result ? ONNXSURG_OK : context_out_of_memory(&model->context);
}

static Status retyped(Tensor *tensor, const Port *port, DType dtype, const DeclaredType **type)
{
    Model *model = tensor->graph->model;
    TRY(analysis_update(model));
    if (tensor->value.kind != TYPE_TENSOR || !tensor->value.dtype) {
        return refuse_tensor(tensor, "is not a tensor of a known type");
    }
    if (tensor->input && (tensor->is_initializer || tensor->output_count > 0)) {
        return refuse_tensor(tensor, "is an input that has a default or is an output too");
    }
    *type = declared_with_dtype(model, port->declaration.type, dtype);
    return model->context.failure;
}

Status interface_cast_input(Tensor *input, DType dtype)
{
    const DeclaredType *type = NULL;
    Tensor *inner = NULL;
    TRY(check_is_input(input));
    TRY(retyped(input, input->input, dtype, &type));
    DType original = input->value.dtype;
    if (original == dtype) {
        return ONNXSURG_OK;
    }
    TRY(check_castable(input->graph, dtype, original));
    TRY(cast_port(input, original, input->graph->first_node, &inner));
    tensor_replace_node_uses(input, inner);
    port_set_type(input->input, type);
    prune_from(inner, NULL);
    return tensor_set_value_info(input, NULL);
}

Status interface_cast_output(Tensor *output, DType dtype)
{
    const DeclaredType *type = NULL;
    Port *port = NULL;
    Tensor *outer = NULL;
    TRY(find_output_port(output, &port));
    TRY(retyped(output, port, dtype, &type));
    if (output->value.dtype == dtype) {
        return ONNXSURG_OK;
    }
    TRY(check_castable(output->graph, output->value.dtype, dtype));
    TRY(cast_port(output, dtype, NULL, &outer));

    /* Both names are borne already, so the swap cannot fail. */
    Name name = output->name;
    tensor_rename(output, outer->name);
    tensor_rename(outer, name);
    while (find_output_port(output, &port) == ONNXSURG_OK) {
        graph_set_output(port->graph, port->use.index, outer);
        port_set_type(port, type);
    }
    return ONNXSURG_OK;
}

typedef struct Renaming {
    Name old_name;
    Name new_name;
    bool found;
} Renaming;

static Name rename_dim(void *user, Name name, bool in_input)
{
    (void)in_input;
    Renaming *renaming = user;
    renaming->found |= name == renaming->old_name;
    return name == renaming->old_name ? renaming->new_name : name;
}

Status interface_rename_dim(Model *model, const char *old_name, const char *new_name)
{
    Renaming renaming = {model_name(model, old_name), model_name(model, new_name)};
    TRY(model->context.failure);
    TRY(model_rename_dims(model, rename_dim, &renaming));
    return renaming.found ? analysis_copy_may_be_empty(model, renaming.old_name, renaming.new_name)
                          : FAIL(ONNXSURG_ERROR_NOT_FOUND, "no dimension is called '%s'", old_name);
}
