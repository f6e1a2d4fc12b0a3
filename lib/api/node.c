#include <onnxsurg/node.h>

#include "api/call.h"
#include "api/scope.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"

void onnxsurg_node_options_init(onnxsurg_node_options *options, size_t size)
{
    options_init(options, size);
}

/* NULL for the id 0, which stands for the end of the graph. */
static Status resolve_place(const Graph *graph, onnxsurg_node handle, Node **before)
{
    *before = NULL;
    if (handle.id != 0) {
        TRY(resolve_node(graph->model, handle, before));
        if ((*before)->graph != graph) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "node '%s' is not in graph '%s'",
                        node_label(*before), graph->name);
        }
    }
    return ONNXSURG_OK;
}

static Status check_operand_count(size_t count)
{
    if (count > LIMIT_OPERANDS) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "a node has at most %d inputs or outputs, not %zu",
                    LIMIT_OPERANDS, count);
    }
    return ONNXSURG_OK;
}

static Status check_operand_index(size_t index)
{
    return check_operand_count(index < SIZE_MAX ? index + 1 : index);
}

static Status check_node_name(const Graph *graph, Name name, const Node *self)
{
    const Node *other = name_size(name) > 0 ? model_nodes_named(graph->model, name) : NULL;
    for (; other; other = other->next_namesake) {
        if (other != self && other->graph == graph) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "graph '%s' already has a node named '%s'",
                        graph->name, name);
        }
    }
    return ONNXSURG_OK;
}

static Status intern_op(Model *model, const char *op, Name *name)
{
    if (!op || !*op) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "a node needs an op");
    }
    return intern(model, op, name);
}

static Status resolve_input(const Graph *graph, onnxsurg_tensor handle, Tensor **input)
{
    TRY(resolve_optional_tensor(graph->model, handle, input));
    return check_visible(*input, graph);
}

static Status resolve_new_output(const Graph *graph, onnxsurg_tensor handle, Tensor **output)
{
    TRY(resolve_optional_tensor(graph->model, handle, output));
    if (*output && tensor_is_defined(*output)) {
        return FAIL(ONNXSURG_ERROR_GRAPH,
                    "tensor '%s' is already an input, an initializer or a node's output",
                    (*output)->name);
    }
    return *output ? check_own(*output, graph) : ONNXSURG_OK;
}

static Status wire_inputs(Node *node, const onnxsurg_tensor *inputs)
{
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = NULL;
        TRY(resolve_input(node->graph, inputs[i], &input));
        node_set_input(node, i, input);
    }
    return ONNXSURG_OK;
}

/* A failure hands the caller's tensors back, so that they do not go with the node. */
static Status wire_outputs(Node *node, const onnxsurg_tensor *outputs)
{
    Status status = ONNXSURG_OK;
    for (size_t i = 0; i < node->output_count && status == ONNXSURG_OK; i++) {
        Tensor *output = NULL;
        status = resolve_new_output(node->graph, outputs[i], &output);
        node_set_output(node, i, status == ONNXSURG_OK ? output : NULL);
    }
    for (size_t i = 0; i < node->output_count && status != ONNXSURG_OK; i++) {
        node_set_output(node, i, NULL);
    }
    return status;
}

bool make_output(Node *node, size_t index)
{
    Model *model = node_model(node);
    const char *hint =
        arena_format(&model->arena, "%s_output_%zu", *node->name ? node->name : node->op, index);
    Tensor *output = hint ? tensor_new(node->graph, model_fresh_tensor_name(model, hint)) : NULL;
    if (!output ||
        (index >= node->output_count && node_resize_outputs(node, index + 1) != ONNXSURG_OK)) {
        return false;
    }
    node_set_output(node, index, output);
    return true;
}

static Status complete_spec(Graph *graph, const char *op, const onnxsurg_node_options *options,
                            NodeSpec *spec)
{
    Model *model = graph->model;
    spec->output_count = options->outputs || options->output_count > 0 ? options->output_count : 1;
    TRY(check_operand_count(spec->input_count));
    TRY(check_operand_count(spec->output_count));
    TRY(intern_op(model, op, &spec->op));
    TRY(intern(model, options->domain, &spec->domain));
    TRY(intern(model, options->overload, &spec->overload));
    spec->name =
        options->name ? model_name(model, options->name) : model_fresh_node_name(model, op);
    return spec->name ? check_node_name(graph, spec->name, NULL) : finish_failed(model);
}

Status onnxsurg_node_new(Model *model, onnxsurg_graph graph, const char *op,
                         const onnxsurg_tensor *inputs, size_t input_count,
                         const onnxsurg_node_options *options, onnxsurg_node *node)
{
    Graph *home = NULL;
    Node *before = NULL;
    NodeSpec spec = {.input_count = input_count};
    onnxsurg_node_options chosen;
    REQUIRE_ARRAY(inputs, input_count);
    REQUIRE(node);
    TRY(resolve_graph(model, graph, &home));
    TRY(options_read(options, &chosen, sizeof chosen));
    TRY(resolve_place(home, chosen.before, &before));
    TRY(complete_spec(home, op, &chosen, &spec));

    Node *made = node_new(home, before, &spec);
    if (!made) {
        return finish_failed(model);
    }
    Status status = inputs ? wire_inputs(made, inputs) : ONNXSURG_OK;
    if (status == ONNXSURG_OK && chosen.outputs) {
        status = wire_outputs(made, chosen.outputs);
    }
    for (size_t i = 0; status == ONNXSURG_OK && !chosen.outputs && i < made->output_count; i++) {
        status = make_output(made, i) ? ONNXSURG_OK : finish_failed(model);
    }
    if (status != ONNXSURG_OK) {
        node_remove(made);
        return status;
    }
    *node = node_handle(made);
    return ONNXSURG_OK;
}

static Status check_outputs_unused(const Node *node, size_t first)
{
    for (size_t i = first; i < node->output_count; i++) {
        TRY(check_unused(node->outputs[i]));
    }
    return ONNXSURG_OK;
}

Status onnxsurg_node_remove(Model *model, onnxsurg_node node)
{
    Node *self = NULL;
    TRY(resolve_node(model, node, &self));
    TRY(check_outputs_unused(self, 0));
    node_remove(self);
    return ONNXSURG_OK;
}

static Status check_can_leave_for(const Node *node, const Graph *graph)
{
    if (node->has_subgraphs) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "node '%s' has subgraphs, so it stays in its graph",
                    node_label(node));
    }
    for (size_t i = 0; i < node->input_count; i++) {
        TRY(check_visible(node_input(node, i), graph));
    }
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *output = node->outputs[i];
        if (output && output->output_count > 0) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "tensor '%s' is an output of its graph",
                        output->name);
        }
        if (output) {
            TRY(check_uses_within(output, graph, NULL));
            TRY(check_tensor_name(graph, output->name, output));
        }
    }
    return check_node_name(graph, node->name, node);
}

Status onnxsurg_node_move(Model *model, onnxsurg_node node, onnxsurg_graph graph,
                          onnxsurg_node before)
{
    Node *self = NULL;
    Graph *home = NULL;
    Node *place = NULL;
    TRY(resolve_node(model, node, &self));
    TRY(resolve_graph(model, graph, &home));
    TRY(resolve_place(home, before, &place));
    if (home != self->graph) {
        TRY(check_can_leave_for(self, home));
    }
    if (place != self) {
        node_move(self, home, place);
    }
    return ONNXSURG_OK;
}

Status onnxsurg_node_graph(const Model *model, onnxsurg_node node, onnxsurg_graph *graph)
{
    Node *self = NULL;
    REQUIRE(graph);
    TRY(resolve_node(model, node, &self));
    *graph = graph_handle(self->graph);
    return ONNXSURG_OK;
}

Status onnxsurg_node_next(const Model *model, onnxsurg_node node, onnxsurg_node *next)
{
    Node *self = NULL;
    REQUIRE(next);
    TRY(resolve_node(model, node, &self));
    *next = node_handle(self->next);
    return ONNXSURG_OK;
}

Status onnxsurg_node_previous(const Model *model, onnxsurg_node node, onnxsurg_node *previous)
{
    Node *self = NULL;
    REQUIRE(previous);
    TRY(resolve_node(model, node, &self));
    *previous = node_handle(self->previous);
    return ONNXSURG_OK;
}

bool onnxsurg_node_is(const Model *model, onnxsurg_node node, const char *op)
{
    Node *self = NULL;
    return op && node.id != 0 && resolve_node(model, node, &self) == ONNXSURG_OK &&
           node_is(self, op);
}

Status onnxsurg_node_name(const Model *model, onnxsurg_node node, const char **name)
{
    Node *self = NULL;
    REQUIRE(name);
    TRY(resolve_node(model, node, &self));
    *name = self->name;
    return ONNXSURG_OK;
}

Status onnxsurg_node_rename(Model *model, onnxsurg_node node, const char *name)
{
    Node *self = NULL;
    Name interned = NULL;
    REQUIRE(name);
    TRY(resolve_node(model, node, &self));
    TRY(intern(model, name, &interned));
    TRY(check_node_name(self->graph, interned, self));
    return finish(model, node_rename(self, interned));
}

Status onnxsurg_node_op(const Model *model, onnxsurg_node node, const char **op)
{
    Node *self = NULL;
    REQUIRE(op);
    TRY(resolve_node(model, node, &self));
    *op = self->op;
    return ONNXSURG_OK;
}

Status onnxsurg_node_domain(const Model *model, onnxsurg_node node, const char **domain)
{
    Node *self = NULL;
    REQUIRE(domain);
    TRY(resolve_node(model, node, &self));
    *domain = self->standard ? "" : self->domain;
    return ONNXSURG_OK;
}

Status onnxsurg_node_overload(const Model *model, onnxsurg_node node, const char **overload)
{
    Node *self = NULL;
    REQUIRE(overload);
    TRY(resolve_node(model, node, &self));
    *overload = self->overload;
    return ONNXSURG_OK;
}

Status onnxsurg_node_set_op(Model *model, onnxsurg_node node, const char *domain, const char *op)
{
    Node *self = NULL;
    Name new_domain = NULL;
    Name new_op = NULL;
    TRY(resolve_node(model, node, &self));
    TRY(intern(model, domain, &new_domain));
    TRY(intern_op(model, op, &new_op));
    node_set_op(self, new_domain, new_op);
    return ONNXSURG_OK;
}

Status onnxsurg_node_set_overload(Model *model, onnxsurg_node node, const char *overload)
{
    Node *self = NULL;
    Name interned = NULL;
    TRY(resolve_node(model, node, &self));
    TRY(intern(model, overload, &interned));
    self->overload = interned;
    node_invalidate(self);
    return ONNXSURG_OK;
}

Status onnxsurg_node_input_count(const Model *model, onnxsurg_node node, size_t *count)
{
    Node *self = NULL;
    REQUIRE(count);
    TRY(resolve_node(model, node, &self));
    *count = self->input_count;
    return ONNXSURG_OK;
}

Status onnxsurg_node_input(const Model *model, onnxsurg_node node, size_t index,
                           onnxsurg_tensor *tensor)
{
    Node *self = NULL;
    REQUIRE(tensor);
    TRY(resolve_node(model, node, &self));
    *tensor = tensor_handle(node_input(self, index));
    return ONNXSURG_OK;
}

Status onnxsurg_node_set_input(Model *model, onnxsurg_node node, size_t index,
                               onnxsurg_tensor tensor)
{
    Node *self = NULL;
    Tensor *input = NULL;
    TRY(resolve_node(model, node, &self));
    TRY(resolve_input(self->graph, tensor, &input));
    if (index >= self->input_count) {
        TRY(check_operand_index(index));
        TRY(finish(model, node_resize_inputs(self, index + 1)));
    }
    node_set_input(self, index, input);
    return ONNXSURG_OK;
}

Status onnxsurg_node_set_input_count(Model *model, onnxsurg_node node, size_t count)
{
    Node *self = NULL;
    TRY(resolve_node(model, node, &self));
    TRY(check_operand_count(count));
    return finish(model, node_resize_inputs(self, count));
}

Status onnxsurg_node_output_count(const Model *model, onnxsurg_node node, size_t *count)
{
    Node *self = NULL;
    REQUIRE(count);
    TRY(resolve_node(model, node, &self));
    *count = self->output_count;
    return ONNXSURG_OK;
}

Status onnxsurg_node_output(const Model *model, onnxsurg_node node, size_t index,
                            onnxsurg_tensor *tensor)
{
    Node *self = NULL;
    REQUIRE(tensor);
    TRY(resolve_node(model, node, &self));
    *tensor = tensor_handle(node_output(self, index));
    return ONNXSURG_OK;
}

Status onnxsurg_node_set_output(Model *model, onnxsurg_node node, size_t index,
                                onnxsurg_tensor tensor)
{
    Node *self = NULL;
    Tensor *output = NULL;
    TRY(resolve_node(model, node, &self));
    if (tensor.id != 0 && tensor.id == tensor_handle(node_output(self, index)).id) {
        return ONNXSURG_OK;
    }
    TRY(resolve_new_output(self->graph, tensor, &output));
    if (index >= self->output_count) {
        TRY(check_operand_index(index));
        TRY(finish(model, node_resize_outputs(self, index + 1)));
    }
    node_set_output(self, index, output);
    return ONNXSURG_OK;
}

Status onnxsurg_node_set_output_count(Model *model, onnxsurg_node node, size_t count)
{
    Node *self = NULL;
    TRY(resolve_node(model, node, &self));
    TRY(check_operand_count(count));
    TRY(check_outputs_unused(self, count));
    return finish(model, node_resize_outputs(self, count));
}
