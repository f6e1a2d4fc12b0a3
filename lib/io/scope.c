#include "io/scope.h"

#include "io/binary/wire.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"

typedef struct Binding {
    uint32_t name; /* name_id() */
    Tensor *tensor;
    Tensor *hidden;
} Binding;

void scope_init(Scope *scope, Model *model)
{
    *scope = (Scope){.model = model};
}

void scope_free(Scope *scope)
{
    list_free(&scope->model->context, &scope->meanings);
    array_free(&scope->model->context, &scope->bindings);
}

Status nesting_failure(const char *what)
{
    return FAIL(ONNXSURG_ERROR_LIMIT, "%s are nested deeper than the limit of %d", what,
                LIMIT_NESTING);
}

Status scope_enter(Scope *scope, Graph *graph, ScopeMark *mark)
{
    if (scope->depth > LIMIT_NESTING) {
        return nesting_failure("subgraphs");
    }
    *mark = (ScopeMark){scope->graph, scope->bindings.count};
    scope->graph = graph;
    scope->depth++;
    return ONNXSURG_OK;
}

void scope_leave(Scope *scope, ScopeMark mark)
{
    Binding *bindings = scope->bindings.items;
    size_t count = scope->bindings.count;
    for (size_t i = count; i > mark.binding_count; i--) {
        scope->meanings.items[bindings[i - 1].name] = bindings[i - 1].hidden;
    }
    scope->bindings.count = mark.binding_count;
    scope->graph = mark.outer;
    scope->depth--;
    for (size_t i = mark.binding_count; mark.outer && i < count; i++) {
        Binding binding = bindings[i];
        if (!tensor_is_defined(binding.tensor)) {
            tensor_move(binding.tensor, mark.outer);
            scope->meanings.items[binding.name] = binding.tensor;
            bindings[scope->bindings.count++] = binding;
        }
    }
}

Tensor *scope_lookup(const Scope *scope, Name name)
{
    uint32_t id = name_id(name);
    return id < scope->meanings.count ? scope->meanings.items[id] : NULL;
}

Status scope_bind(Scope *scope, Tensor *tensor)
{
    Context *context = &scope->model->context;
    uint32_t id = name_id(tensor->name);
    while (scope->meanings.count <= id) {
        if (!list_push(context, &scope->meanings, NULL)) {
            return ONNXSURG_ERROR_MEMORY;
        }
    }
    if (!array_append(context, &scope->bindings, &(Binding){id, tensor, scope->meanings.items[id]},
                      sizeof(Binding))) {
        return ONNXSURG_ERROR_MEMORY;
    }
    scope->meanings.items[id] = tensor;
    return ONNXSURG_OK;
}

static Tensor *new_bound_tensor(Scope *scope, Name name)
{
    Tensor *tensor = name ? tensor_new(scope->graph, name) : NULL;
    return tensor && scope_bind(scope, tensor) == ONNXSURG_OK ? tensor : NULL;
}

static Tensor *local_tensor(const Scope *scope, Name name)
{
    Tensor *tensor = name ? scope_lookup(scope, name) : NULL;
    return tensor && tensor->graph == scope->graph ? tensor : NULL;
}

static Tensor *tensor_to_read(Scope *scope, Name name)
{
    Tensor *tensor = name ? scope_lookup(scope, name) : NULL;
    return tensor ? tensor : new_bound_tensor(scope, name);
}

static Tensor *new_initializer(Scope *scope, Name name, const Stored *stored)
{
    Tensor *tensor = local_tensor(scope, name);
    if (tensor && !tensor->is_initializer) {
        /* Initializers are saved in the order of the graph's tensors. */
        tensor_move(tensor, scope->graph);
    } else {
        tensor = new_bound_tensor(scope, name);
    }
    if (tensor) {
        tensor_set_initializer(tensor, stored->data);
        tensor->is_initializer = true;
        tensor->initializer.notes = stored->notes;
        tensor->initializer.unloaded = stored->unloaded;
    }
    return tensor;
}

Status scope_add_initializer(Scope *scope, Name name, const Stored *stored)
{
    return new_initializer(scope, name, stored) ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}

Status scope_add_sparse(Scope *scope, Bytes encoded)
{
    Bytes text = sparse_tensor_name(encoded);
    Name name = names_intern(&scope->model->names, text.data, text.size);
    const char *copy = arena_string(&scope->model->arena, encoded.data, encoded.size);
    Tensor *tensor = copy ? new_initializer(scope, name, &(Stored){0}) : NULL;
    if (!tensor) {
        return ONNXSURG_ERROR_MEMORY;
    }
    tensor->sparse = (Bytes){copy, encoded.size};
    return ONNXSURG_OK;
}

static Declaration with_denotations(Declaration declaration)
{
    bool is_rich = declaration.type && declaration.type->encoded.size > 0;
    declaration.denoted = is_rich ? declaration.type : NULL;
    return declaration;
}

static Status declare(Port *port, const Declaration *declaration)
{
    if (!port) {
        return ONNXSURG_ERROR_MEMORY;
    }
    port->declaration = with_denotations(*declaration);
    return ONNXSURG_OK;
}

Status scope_add_input(Scope *scope, Name name, const Declaration *declaration)
{
    Tensor *tensor = local_tensor(scope, name);
    if (!tensor || tensor->input) {
        tensor = new_bound_tensor(scope, name);
    }
    return declare(tensor ? graph_add_input(scope->graph, tensor, NULL) : NULL, declaration);
}

Status scope_add_output(Scope *scope, Name name, const Declaration *declaration)
{
    Tensor *tensor = tensor_to_read(scope, name);
    return declare(tensor ? graph_add_output(scope->graph, tensor, NULL) : NULL, declaration);
}

Status scope_set_input(Scope *scope, Node *node, size_t index, Name name)
{
    if (name == scope->model->empty_name) {
        return ONNXSURG_OK;
    }
    Tensor *tensor = tensor_to_read(scope, name);
    if (!tensor) {
        return ONNXSURG_ERROR_MEMORY;
    }
    node_set_input(node, index, tensor);
    return ONNXSURG_OK;
}

static bool is_constant(const Tensor *tensor)
{
    return node_is(tensor->producer, "Constant") || (tensor->initializer.data && !tensor->input);
}

/*
 * onnxruntime makes initializers of Constant nodes, and the last of a name serves all its readers,
 * even those that come before it. The earlier value goes to a tensor that nothing reads.
 */
static Status override_constant(Tensor *tensor, Node *node, size_t index)
{
    Tensor *overridden = tensor_new(tensor->graph, tensor->name);
    if (!overridden) {
        return ONNXSURG_ERROR_MEMORY;
    }
    if (tensor->producer) {
        node_move(node, node->graph,
                  tensor->producer->next == node ? NULL : tensor->producer->next);
        node_set_output(tensor->producer, tensor->output_index, overridden);
    } else {
        tensor_set_initializer(overridden, tensor->initializer.data);
        tensor_set_initializer(tensor, NULL);
        node_move(node, node->graph, node->previous ? node->graph->first_node : NULL);
    }
    node_set_output(node, index, tensor);
    return ONNXSURG_OK;
}

Status scope_set_output(Scope *scope, Node *node, size_t index, Name name)
{
    if (name == scope->model->empty_name) {
        return ONNXSURG_OK;
    }
    Tensor *tensor = local_tensor(scope, name);
    if (tensor && is_constant(tensor) && tensor->producer != node && node_is(node, "Constant")) {
        return override_constant(tensor, node, index);
    }
    if (!tensor || tensor_is_defined(tensor)) {
        tensor = new_bound_tensor(scope, name);
    }
    if (!tensor) {
        return ONNXSURG_ERROR_MEMORY;
    }
    node_set_output(node, index, tensor);
    return ONNXSURG_OK;
}

Status scope_add_value_info(Scope *scope, Name name, const Declaration *declaration)
{
    Declaration denoted = with_denotations(*declaration);
    const Declaration *copy = arena_copy(&scope->model->arena, &denoted, 1, sizeof *copy);
    if (!copy || !name) {
        return ONNXSURG_ERROR_MEMORY;
    }
    /* Of several for one tensor the last counts, as in onnxruntime. */
    const Declaration *spare = copy;
    Tensor *tensor = local_tensor(scope, name);
    if (tensor && (tensor_is_defined(tensor) || scope->depth == 1)) {
        spare = tensor->value_info;
        tensor->value_info = copy;
    }
    if (spare) {
        Tensor *holder = tensor_new(scope->graph, name);
        if (!holder) {
            return ONNXSURG_ERROR_MEMORY;
        }
        holder->value_info = spare;
    }
    return ONNXSURG_OK;
}
