#include <onnxsurg/graph.h>

#include <inttypes.h>
#include <string.h>

#include "api/call.h"
#include "api/scope.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/tensor.h"

Status onnxsurg_graph_name(const Model *model, onnxsurg_graph graph, const char **name)
{
    Graph *self = NULL;
    REQUIRE(name);
    TRY(resolve_graph(model, graph, &self));
    *name = or_empty(self->name);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_rename(Model *model, onnxsurg_graph graph, const char *name)
{
    Graph *self = NULL;
    Name interned = NULL;
    REQUIRE(name);
    TRY(resolve_graph(model, graph, &self));
    TRY(intern(model, name, &interned));
    self->name = interned;
    return ONNXSURG_OK;
}

Status onnxsurg_graph_owner(const Model *model, onnxsurg_graph graph, onnxsurg_node *owner)
{
    Graph *self = NULL;
    REQUIRE(owner);
    TRY(resolve_graph(model, graph, &self));
    *owner = node_handle(self->owner);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_node_count(const Model *model, onnxsurg_graph graph, size_t *count)
{
    Graph *self = NULL;
    REQUIRE(count);
    TRY(resolve_graph(model, graph, &self));
    *count = self->node_count;
    return ONNXSURG_OK;
}

Status onnxsurg_graph_first_node(const Model *model, onnxsurg_graph graph, onnxsurg_node *node)
{
    Graph *self = NULL;
    REQUIRE(node);
    TRY(resolve_graph(model, graph, &self));
    *node = node_handle(self->first_node);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_last_node(const Model *model, onnxsurg_graph graph, onnxsurg_node *node)
{
    Graph *self = NULL;
    REQUIRE(node);
    TRY(resolve_graph(model, graph, &self));
    *node = node_handle(self->last_node);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_first_tensor(const Model *model, onnxsurg_graph graph,
                                   onnxsurg_tensor *tensor)
{
    Graph *self = NULL;
    REQUIRE(tensor);
    TRY(resolve_graph(model, graph, &self));
    *tensor = tensor_handle(self->first_tensor);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_find_tensor(const Model *model, onnxsurg_graph graph, const char *name,
                                  onnxsurg_tensor *tensor)
{
    Graph *self = NULL;
    REQUIRE(tensor);
    TRY(resolve_graph(model, graph, &self));
    REQUIRE(name);

    Name known = names_find(&model->names, name, strlen(name));
    *tensor = tensor_handle(known ? graph_find_tensor(self, known) : NULL);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_input_count(const Model *model, onnxsurg_graph graph, size_t *count)
{
    Graph *self = NULL;
    REQUIRE(count);
    TRY(resolve_graph(model, graph, &self));
    *count = self->inputs.count;
    return ONNXSURG_OK;
}

Status onnxsurg_graph_input(const Model *model, onnxsurg_graph graph, size_t index,
                            onnxsurg_tensor *tensor)
{
    Graph *self = NULL;
    REQUIRE(tensor);
    TRY(resolve_graph(model, graph, &self));
    TRY(check_index(index, self->inputs.count, "input"));
    *tensor = tensor_handle(graph_input(self, index));
    return ONNXSURG_OK;
}

/* A port says it all, except in a function, whose ports are bare names. */
static Status drop_value_info(Tensor *tensor)
{
    Graph *graph = tensor->graph;
    return graph->function ? ONNXSURG_OK
                           : finish(graph->model, tensor_set_value_info(tensor, NULL));
}

Status onnxsurg_graph_add_input(Model *model, onnxsurg_graph graph, onnxsurg_tensor tensor)
{
    Graph *self = NULL;
    Tensor *input = NULL;
    const DeclaredType *type = NULL;
    TRY(resolve_graph(model, graph, &self));
    TRY(resolve_tensor(model, tensor, &input));
    TRY(check_own(input, self));
    if (input->producer || input->input) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "tensor '%s' %s", input->name,
                    input->input ? "is an input already" : "is made by a node");
    }
    TRY(stated_type(input, &type));
    if (!graph_add_input(self, input, type)) {
        return finish_failed(model);
    }
    return drop_value_info(input);
}

/* Lets the tensor of a port that is about to go keep its type. */
static Status keep_type(const Port *port)
{
    Tensor *tensor = port->use.tensor;
    bool last_port = tensor->output_count + (tensor->input != NULL) == 1;
    if (!last_port || tensor->is_initializer || !port->declaration.type) {
        return ONNXSURG_OK;
    }
    return finish(port->graph->model, tensor_set_value_info(tensor, port->declaration.type));
}

static Status move_port(Graph *graph, List *ports, size_t from, size_t to, const char *what)
{
    TRY(check_index(from, ports->count, what));
    TRY(check_index(to, ports->count, what));
    graph_move_port(graph, ports, from, to);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_remove_input(Model *model, onnxsurg_graph graph, size_t index)
{
    Graph *self = NULL;
    TRY(resolve_graph(model, graph, &self));
    TRY(check_index(index, self->inputs.count, "input"));
    TRY(keep_type(graph_input_port(self, index)));
    graph_remove_input(self, index);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_move_input(Model *model, onnxsurg_graph graph, size_t from, size_t to)
{
    Graph *self = NULL;
    TRY(resolve_graph(model, graph, &self));
    return move_port(self, &self->inputs, from, to, "input");
}

Status onnxsurg_graph_output_count(const Model *model, onnxsurg_graph graph, size_t *count)
{
    Graph *self = NULL;
    REQUIRE(count);
    TRY(resolve_graph(model, graph, &self));
    *count = self->outputs.count;
    return ONNXSURG_OK;
}

Status onnxsurg_graph_output(const Model *model, onnxsurg_graph graph, size_t index,
                             onnxsurg_tensor *tensor)
{
    Graph *self = NULL;
    REQUIRE(tensor);
    TRY(resolve_graph(model, graph, &self));
    TRY(check_index(index, self->outputs.count, "output"));
    *tensor = tensor_handle(graph_output(self, index));
    return ONNXSURG_OK;
}

Status onnxsurg_graph_add_output(Model *model, onnxsurg_graph graph, onnxsurg_tensor tensor)
{
    Graph *self = NULL;
    Tensor *output = NULL;
    const DeclaredType *type = NULL;
    TRY(resolve_graph(model, graph, &self));
    TRY(resolve_tensor(model, tensor, &output));
    TRY(check_own(output, self));
    TRY(stated_type(output, &type));
    if (!graph_add_output(self, output, type)) {
        return finish_failed(model);
    }
    return drop_value_info(output);
}

Status onnxsurg_graph_set_output(Model *model, onnxsurg_graph graph, size_t index,
                                 onnxsurg_tensor tensor)
{
    Graph *self = NULL;
    Tensor *output = NULL;
    const DeclaredType *type = NULL;
    TRY(resolve_graph(model, graph, &self));
    TRY(check_index(index, self->outputs.count, "output"));
    TRY(resolve_tensor(model, tensor, &output));
    TRY(check_own(output, self));
    TRY(stated_type(output, &type));
    TRY(keep_type(graph_output_port(self, index)));
    graph_set_output(self, index, output);
    if (type) {
        port_set_type(graph_output_port(self, index), type);
    }
    return drop_value_info(output);
}

Status onnxsurg_graph_remove_output(Model *model, onnxsurg_graph graph, size_t index)
{
    Graph *self = NULL;
    TRY(resolve_graph(model, graph, &self));
    TRY(check_index(index, self->outputs.count, "output"));
    TRY(keep_type(graph_output_port(self, index)));
    graph_remove_output(self, index);
    return ONNXSURG_OK;
}

Status onnxsurg_graph_move_output(Model *model, onnxsurg_graph graph, size_t from, size_t to)
{
    Graph *self = NULL;
    TRY(resolve_graph(model, graph, &self));
    return move_port(self, &self->outputs, from, to, "output");
}

Status onnxsurg_graph_opset_count(const Model *model, onnxsurg_graph graph, size_t *count)
{
    Graph *self = NULL;
    REQUIRE(count);
    TRY(resolve_graph(model, graph, &self));
    *count = graph_opsets(self)->count;
    return ONNXSURG_OK;
}

Status onnxsurg_graph_opset(const Model *model, onnxsurg_graph graph, size_t index,
                            const char **domain, int64_t *version)
{
    Graph *self = NULL;
    REQUIRE(version);
    TRY(resolve_graph(model, graph, &self));
    REQUIRE(domain);
    TRY(check_index(index, graph_opsets(self)->count, "opset import"));

    const Opset *opsets = graph_opsets(self)->items;
    *domain = domain_is_default(or_empty(opsets[index].domain)) ? "" : opsets[index].domain;
    *version = opsets[index].version;
    return ONNXSURG_OK;
}

Status onnxsurg_graph_set_opset(Model *model, onnxsurg_graph graph, const char *domain,
                                int64_t version)
{
    Graph *self = NULL;
    TRY(resolve_graph(model, graph, &self));
    if (version < 0) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "there is no opset %" PRId64, version);
    }
    return finish(model, opsets_set(model, graph_opsets(self), or_empty(domain), version));
}
