/* The local function that some nodes become. Places with equal nodes share one. */
#include "ir/attribute.h"
#include "ir/clone.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/parts/fuse.h"

static Status add_constants(Cloner *cloner, const Node *node, Graph *body)
{
    Model *model = cloner->model;
    List reads = {0};
    node_collect_reads(node, &reads);
    for (size_t i = 0; i < reads.count && !model->context.failure; i++) {
        const Tensor *tensor = reads.items[i];
        if (!cloner_lookup(cloner, tensor)) {
            Data *data = tensor_own_data(tensor);
            Tensor *constant =
                data ? node_build_constant(body, NULL, data, model->empty_name) : NULL;
            (void)cloner_bind(cloner, tensor, constant);
            data_release(data);
        }
    }
    list_free(&model->context, &reads);
    return model->context.failure;
}

/* Names go by position, so that equal bodies have equal names. */
static Status fill_body(Cloner *cloner, const Fusion *fusion, const List *outputs, Graph *body)
{
    Model *model = cloner->model;
    for (size_t i = 0; i < fusion->inputs.count; i++) {
        Tensor *input = tensor_new(body, model_format_name(model, "input%zu", i));
        if (!input || !graph_add_input(body, input, NULL)) {
            return ONNXSURG_ERROR_MEMORY;
        }
        TRY(cloner_bind(cloner, fusion->inputs.items[i], input));
    }
    for (size_t i = 0; i < fusion->nodes.count; i++) {
        TRY(add_constants(cloner, fusion->nodes.items[i], body));
        Node *copy = clone_node(cloner, fusion->nodes.items[i], body, NULL);
        TRY(copy ? node_rename(copy, model->empty_name) : ONNXSURG_ERROR_MEMORY);
    }
    size_t number = 0;
    for (Tensor *tensor = body->first_tensor; tensor; tensor = tensor->next) {
        if (!tensor->input) {
            TRY(tensor_rename(tensor, model_format_name(model, "value%zu", number++)));
            TRY(tensor_set_value_info(tensor, NULL));
        }
    }
    for (size_t i = 0; i < outputs->count; i++) {
        graph_add_output(body, cloner_lookup(cloner, outputs->items[i]), NULL);
    }
    return model->context.failure;
}

static bool same_name(const Tensor *a, const Tensor *b)
{
    return a && b ? a->name == b->name : a == b;
}

static bool same_node(const Node *a, const Node *b)
{
    bool same = a->op == b->op && a->domain == b->domain && a->overload == b->overload &&
                a->input_count == b->input_count && a->output_count == b->output_count &&
                a->attribute_count == b->attribute_count;
    for (size_t i = 0; same && i < a->input_count; i++) {
        same = same_name(node_input(a, i), node_input(b, i));
    }
    for (size_t i = 0; same && i < a->output_count; i++) {
        same = same_name(a->outputs[i], b->outputs[i]);
    }
    for (size_t i = 0; same && i < a->attribute_count; i++) {
        const Attribute *other = node_attribute(b, a->attributes[i].name);
        same = other && attributes_equal(&node_model(a)->context, &a->attributes[i], other);
    }
    return same;
}

static bool same_body(const Graph *a, const Graph *b)
{
    bool same = a->node_count == b->node_count && a->inputs.count == b->inputs.count &&
                a->outputs.count == b->outputs.count && graph_opset(a, "") == graph_opset(b, "");
    for (size_t i = 0; same && i < a->inputs.count; i++) {
        same = same_name(graph_input(a, i), graph_input(b, i));
    }
    for (size_t i = 0; same && i < a->outputs.count; i++) {
        same = same_name(graph_output(a, i), graph_output(b, i));
    }
    for (const Node *x = a->first_node, *y = b->first_node; same && x; x = x->next, y = y->next) {
        same = same_node(x, y);
    }
    return same;
}

static Function *function_named(const Model *model, Name domain, Name name)
{
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *function = model->functions.items[i];
        if (function->name == name && domains_equal(function->domain, domain)) {
            return function;
        }
    }
    return NULL;
}

static Status fill_function(const Fusion *fusion, const List *outputs, Function *function)
{
    const Node *first = fusion->nodes.items[0];
    Model *model = node_model(first);
    TRY(function_import_opsets(function, graph_opsets(first->graph)));
    Cloner cloner;
    cloner_init(&cloner, model);
    Status status = fill_body(&cloner, fusion, outputs, function->body);
    cloner_free(&cloner);
    return status;
}

Status fusion_function(const Fusion *fusion, const List *outputs, Function **function)
{
    Model *model = node_model(fusion->nodes.items[0]);
    for (size_t i = 0; i < fusion->nodes.count; i++) {
        if (node_has_references(fusion->nodes.items[i])) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "'%s' takes an attribute from its function; inline the functions first",
                        node_label(fusion->nodes.items[i]));
        }
    }

    /* OP, OP_2 and so on are taken by places whose nodes differ. */
    List namesakes = {0};
    Name name = fusion->op;
    for (Function *taken; name && (taken = function_named(model, fusion->domain, name));) {
        list_push(&model->context, &namesakes, taken);
        name = model->context.failure
                   ? NULL
                   : model_format_name(model, "%s_%zu", fusion->op, namesakes.count + 1);
    }
    Function *made =
        name ? model_add_function(model, fusion->domain, name, model->empty_name) : NULL;
    Status status = made ? fill_function(fusion, outputs, made) : ONNXSURG_ERROR_MEMORY;
    *function = made;
    for (size_t i = 0; status == ONNXSURG_OK && *function == made && i < namesakes.count; i++) {
        Function *other = namesakes.items[i];
        *function = same_body(made->body, other->body) ? other : made;
    }
    if (made && (status != ONNXSURG_OK || *function != made)) {
        model_remove_function(model, made);
    }
    list_free(&model->context, &namesakes);
    return status;
}
