/* Which tensor of the first model feeds which input of the second, and whether they fit. */
#include <string.h>

#include "base/map.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/tensor.h"
#include "passes/parts/merge.h"

static Tensor *find_port(const Model *model, const char *name, bool is_input)
{
    return model_find_port(model, (Bytes){name, strlen(name)}, is_input);
}

static void list_ports(const Model *model, bool is_input, Text *text)
{
    const List *ports = is_input ? &model->graph->inputs : &model->graph->outputs;
    size_t start = text->size;
    for (size_t i = 0; i < ports->count; i++) {
        const Tensor *tensor = ((const Port *)ports->items[i])->use.tensor;
        if (!is_input || tensor_is_fed(tensor)) {
            text_format(text, "%s'%s'", text->size > start ? ", " : "", tensor->name);
        }
    }
    text_add(text, text->size > start ? "" : "none");
}

static Status fail_with_ports(Model *first, const Model *second, const char *problem,
                              const char *name)
{
    Text ports = {.context = &first->context};
    text_add(&ports, "the first model's outputs are ");
    list_ports(first, false, &ports);
    text_add(&ports, ", and the second's inputs are ");
    list_ports(second, true, &ports);
    error_set("%s%s%s%s; %s", problem, name ? " '" : "", name ? name : "", name ? "'" : "",
              text_string(&ports));
    text_free(&ports);
    return ONNXSURG_ERROR_NOT_FOUND;
}

static bool may_fit(const Value *a, const Value *b)
{
    if (!a || !b || a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN) {
        return true;
    }
    if (a->kind != b->kind || (a->dtype && b->dtype && a->dtype != b->dtype)) {
        return false;
    }
    if (a->has_shape && b->has_shape && a->rank != b->rank) {
        return false;
    }
    for (int axis = 0; axis < value_rank(a); axis++) {
        int64_t ours = value_static_dim(a, axis);
        int64_t theirs = value_static_dim(b, axis);
        if (ours >= 0 && theirs >= 0 && ours != theirs) {
            return false;
        }
    }
    return may_fit(a->inner, b->inner);
}

static Status add_connection(Array *connections, Connection connection)
{
    Model *model = connection.source->graph->model;
    Context *context = &model->context;
    if (!may_fit(&connection.source->value, &connection.input->value)) {
        return FAIL(
            ONNXSURG_ERROR_GRAPH, "'%s' is %s, but the second model's input '%s' is %s%s",
            connection.source->name, value_to_string(&connection.source->value, &model->arena),
            connection.input->name, value_to_string(&connection.input->value, &model->arena),
            connection.is_shared_input ? "; ask for separate inputs" : "");
    }
    array_append(context, connections, &connection, sizeof connection);
    return context->failure;
}

static Status join_as_asked(Model *first, Model *second, const onnxsurg_connection *connection,
                            Map *joined, Array *connections)
{
    Tensor *output = find_port(first, connection->output, false);
    Tensor *input = find_port(second, connection->input, true);
    if (!output || !input) {
        return fail_with_ports(first, second, output ? "there is no input" : "there is no output",
                               output ? connection->input : connection->output);
    }
    if (map_get(joined, input->object.id)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the input '%s' is connected twice", input->name);
    }
    map_put(&first->context, joined, input->object.id, input);
    return add_connection(connections, (Connection){output, input});
}

static Status join_by_name(Model *first, Model *second, bool to_inputs, Map *joined,
                           Array *connections)
{
    for (size_t i = 0; i < second->graph->inputs.count; i++) {
        Tensor *input = graph_input(second->graph, i);
        Tensor *source = find_port(first, input->name, to_inputs);
        if (source && tensor_is_fed(input) && !map_get(joined, input->object.id) &&
            (!to_inputs || tensor_is_fed(source))) {
            map_put(&first->context, joined, input->object.id, input);
            TRY(add_connection(connections, (Connection){source, input, to_inputs}));
        }
    }
    return ONNXSURG_OK;
}

static Status join_only_pair(Model *first, Model *second, Map *joined, Array *connections)
{
    const Tensor *only = NULL;
    size_t count = 0;
    for (size_t i = 0; i < second->graph->inputs.count; i++) {
        if (tensor_is_fed(graph_input(second->graph, i))) {
            only = graph_input(second->graph, i);
            count++;
        }
    }
    if (count != 1 || first->graph->outputs.count != 1) {
        return fail_with_ports(first, second, "say which output to connect to which input", NULL);
    }
    onnxsurg_connection connection = {graph_output(first->graph, 0)->name, only->name};
    return join_as_asked(first, second, &connection, joined, connections);
}

static Status join_all(Model *first, Model *second, const onnxsurg_merge_options *options,
                       Map *joined, Array *connections)
{
    for (size_t i = 0; i < options->connection_count; i++) {
        TRY(join_as_asked(first, second, &options->connections[i], joined, connections));
    }
    if (connections->count == 0) {
        TRY(join_by_name(first, second, false, joined, connections));
    }
    if (connections->count == 0) {
        TRY(join_only_pair(first, second, joined, connections));
    }
    return options->separate_inputs ? ONNXSURG_OK
                                    : join_by_name(first, second, true, joined, connections);
}

Status find_connections(Model *first, Model *second, const onnxsurg_merge_options *options,
                        Array *connections)
{
    Map joined = {0};
    Status status = join_all(first, second, options, &joined, connections);
    map_free(&first->context, &joined);
    return status;
}
