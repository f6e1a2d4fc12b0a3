/* Removes the local functions that nothing calls, and the imports that no node needs. */
#include "ir/model.h"
#include "passes/housekeeping.h"

static void find_calls(const Graph *root, Map *called, List *pending)
{
    Context *context = &root->model->context;
    for (const Node *node = root->first_node; node; node = walk_next(node, root)) {
        Function *callee = node_callee(node);
        if (callee && !map_get(called, pointer_key(callee)) &&
            map_put(context, called, pointer_key(callee), callee)) {
            list_push(context, pending, callee);
        }
    }
}

static Status unused_functions(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    if (model->functions.count == 0) {
        return ONNXSURG_OK;
    }
    Map called = {0};
    List pending = {0};
    find_calls(model->graph, &called, &pending);
    for (const Function *function; (function = list_pop(&pending));) {
        find_calls(function->body, &called, &pending);
        const Node *defaults = function->defaults;
        for (const Graph *graph = defaults ? node_next_subgraph(defaults, NULL) : NULL; graph;
             graph = node_next_subgraph(defaults, graph)) {
            find_calls(graph, &called, &pending);
        }
    }
    for (size_t i = model->functions.count; i-- > 0;) {
        Function *function = model->functions.items[i];
        if (!map_get(&called, pointer_key(function)) &&
            rewriter_record_named(rewriter, function->name, pass_unused_functions.summary)) {
            model_remove_function(model, function);
        }
    }
    map_free(&model->context, &called);
    list_free(&model->context, &pending);
    return ONNXSURG_OK;
}

const Rewrite pass_unused_functions = {
    .name = "unused_functions",
    .summary = "Remove a local function that nothing calls",
    .on_model = unused_functions,
    .flags = REWRITE_STRUCTURAL,
};

static void find_domains(Model *model, Map *used)
{
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (!node->standard) {
            map_put(&model->context, used, name_id(node->domain), model);
        }
    }
    for (size_t i = 0; i < model->functions.count; i++) {
        const Function *function = model->functions.items[i];
        map_put(&model->context, used, name_id(function->domain), model);
    }
}

static Status unused_imports(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    if (model->opsets.count < 2) {
        return ONNXSURG_OK;
    }
    Map used = {0};
    find_domains(model, &used);
    Status status = ONNXSURG_OK;
    for (size_t i = model->opsets.count; i-- > 0 && status == ONNXSURG_OK;) {
        Name domain =
            i < model->opsets.count ? ((const Opset *)model->opsets.items)[i].domain : NULL;
        if (domain && !domain_is_default(domain) && !map_get(&used, name_id(domain)) &&
            rewriter_record_named(rewriter, domain, NULL)) {
            status = opsets_set(model, &model->opsets, domain, 0);
        }
    }
    map_free(&model->context, &used);
    return status;
}

const Rewrite pass_unused_imports = {
    .name = "unused_imports",
    .summary = "Remove the import of a domain that no node uses",
    .on_model = unused_imports,
    .flags = REWRITE_STRUCTURAL,
};
