/* A model's local functions. */
#include "ir/graph.h"
#include "ir/links.h"
#include "ir/model.h"
#include "ir/node.h"

static uint64_t function_key(Name domain, Name name, Name overload)
{
    uint32_t ids[] = {name_id(domain), name_id(name), name_id(overload)};
    return hash_bytes(ids, sizeof ids, 0);
}

static uint64_t key_of(const Function *function)
{
    return function_key(function->domain, function->name, function->overload);
}

void functions_unindex(Model *model)
{
    for (size_t i = 0; i < model->functions.count; i++) {
        map_put(&model->context, &model->function_index, key_of(model->functions.items[i]), NULL);
    }
}

void functions_index(Model *model)
{
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *function = model->functions.items[i];
        map_put(&model->context, &model->function_index, key_of(function), function);
    }
}

/* Holds the defaults. It is an object only so that the model releases their data. */
static Node *new_defaults(Model *model, Graph *body, Name name)
{
    Node *node = object_new(model, OBJECT_NODE, sizeof *node);
    if (node) {
        node->object.removed = true;
        node->graph = body;
        node->op = name;
        node->domain = model->empty_name;
        node->overload = model->empty_name;
        node->name = model->empty_name;
    }
    return node;
}

Function *model_add_function(Model *model, Name domain, Name name, Name overload)
{
    Context *context = &model->context;
    Function *function = arena_new(&model->arena, 1, sizeof *function);
    if (!function || !name || !list_reserve(context, &model->functions, 1)) {
        return NULL;
    }
    function->domain = domain ? domain : model->empty_name;
    function->name = name;
    function->overload = overload ? overload : model->empty_name;
    function->body = graph_new(model, name);
    if (!function->body) {
        return NULL;
    }
    function->defaults = new_defaults(model, function->body, name);
    if (!function->defaults ||
        !map_put(context, &model->function_index, key_of(function), function)) {
        graph_discard(function->body);
        return NULL;
    }
    function->body->function = function;
    function->index = model->functions.count;
    list_push(context, &model->functions, function);
    model_invalidate(model);
    return function;
}

void model_remove_function(Model *model, Function *function)
{
    Context *context = &model->context;
    if (map_get(&model->function_index, key_of(function)) == function) {
        map_put(context, &model->function_index, key_of(function), NULL);
    }
    list_remove_at(&model->functions, function->index);
    for (size_t i = function->index; i < model->functions.count; i++) {
        Function *later = model->functions.items[i];
        later->index = i;
    }
    model_invalidate(model);
    function->body->function = NULL;
    graph_discard(function->body);
    array_free(context, &function->opsets);
    list_free(context, &function->parameters);
}

Status function_rename(Function *function, Name domain, Name name, Name overload)
{
    Model *model = function->body->model;
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        TRY(node_callee(node) == function ? graph_import_domain(node->graph, domain) : ONNXSURG_OK);
    }
    if (!map_reserve(&model->context, &model->function_index, 1)) {
        return ONNXSURG_ERROR_MEMORY;
    }
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (node_callee(node) == function) {
            node_set_op(node, domain, name);
            node->overload = overload;
        }
    }
    functions_unindex(model);
    function->domain = domain;
    function->name = name;
    function->overload = overload;
    function->body->name = name;
    function->defaults->op = name;
    functions_index(model);
    model_invalidate(model);
    return ONNXSURG_OK;
}

Function *node_callee(const Node *node)
{
    const Map *index = &node_model(node)->function_index;
    if (index->count == 0) {
        return NULL;
    }
    return map_get(index, function_key(node->domain, node->op, node->overload));
}
