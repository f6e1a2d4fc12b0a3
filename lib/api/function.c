#include <onnxsurg/function.h>

#include "api/call.h"
#include "ir/attribute.h"
#include "ir/clone.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"

static Status resolve_function(const Model *model, onnxsurg_graph body, Function **function)
{
    Graph *graph = NULL;
    TRY(resolve_graph(model, body, &graph));
    if (!graph->function) {
        return FAIL(ONNXSURG_ERROR_HANDLE, "graph '%s' is not the body of a function", graph->name);
    }
    *function = graph->function;
    return ONNXSURG_OK;
}

size_t onnxsurg_model_function_count(const Model *model)
{
    return model ? model->functions.count : 0;
}

Status onnxsurg_model_function(const Model *model, size_t index, onnxsurg_graph *body)
{
    REQUIRE(model);
    REQUIRE(body);
    TRY(check_index(index, model->functions.count, "function"));

    const Function *function = model->functions.items[index];
    *body = graph_handle(function->body);
    return ONNXSURG_OK;
}

Status onnxsurg_node_callee(Model *model, onnxsurg_node node, onnxsurg_graph *body)
{
    Node *self = NULL;
    REQUIRE(body);
    TRY(resolve_node(model, node, &self));

    const Function *function = node_callee(self);
    TRY(finish(model, ONNXSURG_OK));
    *body = graph_handle(function ? function->body : NULL);
    return ONNXSURG_OK;
}

typedef struct Identity {
    Name domain;
    Name name;
    Name overload;
} Identity;

/* Interns the names, and checks that no function but `self`, which may be NULL, has them. */
static Status claim_identity(Model *model, const Function *self, Identity *identity)
{
    TRY(intern(model, identity->domain, &identity->domain));
    TRY(intern(model, identity->name, &identity->name));
    TRY(intern(model, identity->overload, &identity->overload));
    for (size_t i = 0; i < model->functions.count; i++) {
        const Function *other = model->functions.items[i];
        if (other != self && other->name == identity->name &&
            other->overload == identity->overload &&
            domains_equal(other->domain, identity->domain)) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "domain '%s' already has a function '%s'",
                        identity->domain, identity->name);
        }
    }
    return ONNXSURG_OK;
}

Status onnxsurg_function_new(Model *model, const char *domain, const char *name,
                             const char *overload, onnxsurg_graph *body)
{
    Identity own = {domain, name, overload};
    REQUIRE(model);
    REQUIRE(name);
    REQUIRE(body);
    TRY(claim_identity(model, NULL, &own));

    Function *function = model_add_function(model, own.domain, own.name, own.overload);
    if (!function) {
        return finish_failed(model);
    }
    if (function_import_opsets(function, &model->opsets) != ONNXSURG_OK) {
        model_remove_function(model, function);
        return finish_failed(model);
    }
    *body = graph_handle(function->body);
    return ONNXSURG_OK;
}

Status onnxsurg_function_copy(Model *model, const Model *source, onnxsurg_graph original,
                              onnxsurg_graph *body)
{
    Function *function = NULL;
    REQUIRE(model);
    REQUIRE(body);
    TRY(resolve_function(source, original, &function));
    TRY(claim_identity(model, NULL,
                       &(Identity){function->domain, function->name, function->overload}));

    const Function *copy = clone_function(model, function);
    if (!copy) {
        return finish_failed(model);
    }
    *body = graph_handle(copy->body);
    return ONNXSURG_OK;
}

Status onnxsurg_function_remove(Model *model, onnxsurg_graph body)
{
    Function *function = NULL;
    TRY(resolve_function(model, body, &function));
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (node_callee(node) == function && graph_function(node->graph) != function) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "function '%s' is still called by node '%s'",
                        function->name, node_label(node));
        }
    }
    TRY(finish(model, ONNXSURG_OK));
    model_remove_function(model, function);
    return finish(model, ONNXSURG_OK);
}

Status onnxsurg_function_identity(const Model *model, onnxsurg_graph body, const char **domain,
                                  const char **name, const char **overload)
{
    Function *function = NULL;
    REQUIRE(domain);
    REQUIRE(name);
    REQUIRE(overload);
    TRY(resolve_function(model, body, &function));
    *domain = or_empty(function->domain);
    *name = or_empty(function->name);
    *overload = or_empty(function->overload);
    return ONNXSURG_OK;
}

Status onnxsurg_function_rename(Model *model, onnxsurg_graph body, const char *domain,
                                const char *name, const char *overload)
{
    Function *function = NULL;
    Identity own = {domain, name, overload};
    TRY(resolve_function(model, body, &function));
    if (!name || !*name) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "a function needs a name");
    }
    TRY(claim_identity(model, function, &own));
    return finish(model, function_rename(function, own.domain, own.name, own.overload));
}

Status onnxsurg_function_parameter_count(const Model *model, onnxsurg_graph body, size_t *count)
{
    Function *function = NULL;
    REQUIRE(count);
    TRY(resolve_function(model, body, &function));
    *count = function->parameters.count;
    return ONNXSURG_OK;
}

Status onnxsurg_function_parameter(const Model *model, onnxsurg_graph body, size_t index,
                                   const char **name)
{
    Function *function = NULL;
    REQUIRE(name);
    TRY(resolve_function(model, body, &function));
    TRY(check_index(index, function->parameters.count, "parameter"));
    *name = function->parameters.items[index];
    return ONNXSURG_OK;
}

Status onnxsurg_function_add_parameter(Model *model, onnxsurg_graph body, const char *name)
{
    Function *function = NULL;
    Name own_name = NULL;
    REQUIRE(name);
    TRY(resolve_function(model, body, &function));
    TRY(intern(model, name, &own_name));

    bool taken = node_attribute(function->defaults, name) != NULL;
    for (size_t i = 0; i < function->parameters.count; i++) {
        taken = taken || function->parameters.items[i] == own_name;
    }
    if (taken) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "function '%s' already has a parameter '%s'",
                    function->name, name);
    }
    list_push(&model->context, &function->parameters, (void *)own_name);
    return finish(model, ONNXSURG_OK);
}

Status onnxsurg_function_defaults(const Model *model, onnxsurg_graph body, onnxsurg_node *defaults)
{
    Function *function = NULL;
    REQUIRE(defaults);
    TRY(resolve_function(model, body, &function));
    *defaults = node_handle(function->defaults);
    return ONNXSURG_OK;
}
