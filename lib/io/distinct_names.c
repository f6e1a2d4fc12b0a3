/* Reads the model as a file's reader would, and renames a tensor where that would go wrong. */
#include "io/scope.h"
#include "io/writable.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"

static bool has_namesake(const Tensor *tensor)
{
    return tensor->next_namesake || tensor->previous_namesake;
}

/* A fresh name is unique in the whole model, so the scope need not know of it. */
static Status rename_apart(Tensor *tensor)
{
    const char *hint = tensor->name[0] ? tensor->name : "unnamed";
    Name name = model_fresh_tensor_name(tensor->graph->model, hint);
    return name ? tensor_rename(tensor, name) : ONNXSURG_ERROR_MEMORY;
}

static Status define(Scope *scope, Tensor *tensor)
{
    if (tensor && tensor->name == scope->model->empty_name && tensor->use_count > 0) {
        return rename_apart(tensor);
    }
    if (!tensor || !has_namesake(tensor)) {
        return ONNXSURG_OK;
    }
    Tensor *earlier = scope_lookup(scope, tensor->name);
    if (!earlier || earlier->name != tensor->name) {
        return scope_bind(scope, tensor);
    }
    /* An input or initializer of a subgraph may hide an outer name; a node's output may not. */
    bool may_hide = earlier->graph != tensor->graph && (tensor->input || tensor->is_initializer);
    if (!may_hide && !tensor_name_is_public(tensor)) {
        return rename_apart(tensor);
    }
    if (!may_hide && !tensor_name_is_public(earlier)) {
        TRY(rename_apart(earlier));
    }
    return scope_bind(scope, tensor);
}

/* Makes a hidden tensor that must keep its name readable again. */
static Status uncover(Scope *scope, Tensor *tensor)
{
    for (const Graph *graph = scope->graph; graph; graph = graph_parent(graph)) {
        Tensor *next = NULL;
        for (Tensor *other = graph_tensors_named(graph, tensor->name);
             other && other->graph == graph; other = next) {
            next = other->next_namesake;
            if (other == tensor) {
                continue;
            }
            if (graph == tensor->graph && tensor_name_is_public(other)) {
                return FAIL(ONNXSURG_ERROR_GRAPH,
                            "two different inputs or outputs are named %s; rename one",
                            tensor->name);
            }
            TRY(rename_apart(other));
        }
        if (graph == tensor->graph) {
            break;
        }
    }
    return scope_bind(scope, tensor);
}

static Status check_read(Scope *scope, Tensor *tensor)
{
    if (!tensor) {
        return ONNXSURG_OK;
    }
    if (tensor->graph != scope->graph && !graph_encloses(tensor->graph, scope->graph)) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "tensor %s is read outside the graph that makes it",
                    tensor->name);
    }
    if (!has_namesake(tensor) || scope_lookup(scope, tensor->name) == tensor) {
        return ONNXSURG_OK;
    }
    return tensor_name_is_public(tensor) ? uncover(scope, tensor) : rename_apart(tensor);
}

static Status check_graph(Scope *scope, Graph *graph);

static Status check_node(Scope *scope, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        TRY(check_read(scope, node->inputs[i].tensor));
    }
    for (Graph *subgraph = NULL; (subgraph = node_next_subgraph(node, subgraph));) {
        TRY(check_graph(scope, subgraph));
    }
    for (size_t i = 0; i < node->output_count; i++) {
        TRY(define(scope, node->outputs[i]));
    }
    return ONNXSURG_OK;
}

static Status check_graph(Scope *scope, Graph *graph)
{
    ScopeMark mark;
    TRY(scope_enter(scope, graph, &mark));
    /* An undefined tensor claims its name too, or it would come to mean another. */
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (!tensor->producer && (tensor_is_defined(tensor) || tensor->use_count > 0)) {
            TRY(define(scope, tensor));
        }
    }
    for (const Node *node = graph->first_node; node; node = node->next) {
        TRY(check_node(scope, node));
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        TRY(check_read(scope, graph_output(graph, i)));
    }
    scope_leave(scope, mark);
    return ONNXSURG_OK;
}

Status model_make_names_distinct(Model *model)
{
    Scope scope;
    scope_init(&scope, model);
    Status status = check_graph(&scope, model->graph);
    for (size_t i = 0; status == ONNXSURG_OK && i < model->functions.count; i++) {
        const Function *function = model->functions.items[i];
        status = check_graph(&scope, function->body);
    }
    scope_free(&scope);
    return status;
}
