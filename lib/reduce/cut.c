/* Making a whole model out of any set of nodes. Tensors are traced back by their names. */
#include "analysis/analysis.h"
#include "ir/declared.h"
#include "ir/prune.h"
#include "passes/housekeeping.h"
#include "passes/infer/annotate.h"
#include "reduce/reducer.h"

enum {
    LOOP_OWN_INPUTS = 2, /* The trip count and the condition come before the states. */
    MOST_KEPT_INDICES = 4096
};

typedef struct Cutter {
    const Reducer *reducer;
    Model *base;
    Model *model;
    List new_outputs; /* Port. They get their types at the end. */
} Cutter;

static const Tensor *in_base(const Cutter *cutter, const Tensor *tensor)
{
    return model_find_tensor(cutter->base, tensor->name);
}

/* What analysis or the file says. The sample fills in a missing rank, and with `sizes` all. */
static const DeclaredType *type_of(const Cutter *cutter, const Tensor *tensor, bool sizes)
{
    Model *model = cutter->model;
    const Tensor *original = in_base(cutter, tensor);
    const Data *data = arrays_find(cutter->reducer->sample, tensor->name);
    if (data && sizes) {
        return declared_of_data(model, data);
    }
    const DeclaredDim unknown[LIMIT_RANK] = {{0}};
    const DeclaredType *hint = original ? tensor_declared_type(original) : NULL;
    hint = data ? declared_tensor(model, data->dtype, data->rank, unknown)
                : declared_copy(model, hint);
    return original ? declared_from_value(model, &original->value, hint) : hint;
}

/* ---- Dropping nodes. ---- */

/* What is left of the bodies takes the owner's place. */
static void hoist_bodies(Node *owner)
{
    for (Graph *body = NULL; (body = node_next_subgraph(owner, body));) {
        while (body->outputs.count > 0) {
            graph_remove_output(body, body->outputs.count - 1);
        }
        while (body->inputs.count > 0) {
            graph_remove_input(body, body->inputs.count - 1);
        }
        while (body->first_node) {
            node_move(body->first_node, owner->graph, owner);
        }
        while (body->first_tensor) {
            tensor_move(body->first_tensor, owner->graph);
        }
    }
}

static bool is_unread_constant(const Cutter *cutter, const Node *node)
{
    const Tensor *original = node_output(node, 0) ? in_base(cutter, node->outputs[0]) : NULL;
    return node_is_dead(node) && original && original->first_use && !original->value.from_data;
}

static void drop_nodes(const Cutter *cutter, const List *nodes, const uint8_t *roles)
{
    for (size_t i = nodes->count; i-- > 0;) {
        Node *node = nodes->items[i];
        if (roles[i] == NODE_DROPPED ||
            (roles[i] == NODE_KEPT && is_unread_constant(cutter, node))) {
            hoist_bodies(node);
            node_remove(node);
        }
    }
}

/* ---- The outputs of graphs. ---- */

static bool is_cut(const Graph *graph, size_t output)
{
    return output < graph->outputs.count && !tensor_is_defined(graph_output(graph, output));
}

/* A result whose readers have all gone, or the first result of a node that has no other use. */
static bool is_dangling(const Cutter *cutter, const Tensor *tensor)
{
    if (!tensor || tensor->first_use) {
        return false;
    }
    const Tensor *original = in_base(cutter, tensor);
    return !original || original->first_use || node_is_dead(tensor->producer);
}

static void remove_node_output(Node *node, size_t index)
{
    if (index >= node->output_count) {
        return;
    }
    node_set_output(node, index, NULL);
    for (; index + 1 < node->output_count; index++) {
        Tensor *next = node->outputs[index + 1];
        node_set_output(node, index + 1, NULL);
        node_set_output(node, index, next);
    }
    node_resize_outputs(node, index);
}

static Tensor *zeros(Graph *graph, const char *name, DType dtype, int rank)
{
    int64_t ones[LIMIT_RANK];
    for (int axis = 0; axis < rank; axis++) {
        ones[axis] = 1;
    }
    Data *data = data_from_ints(&graph->model->context, dtype, rank, ones, (int64_t[]){0});
    Tensor *tensor = tensor_new_constant(graph, name, data);
    data_release(data);
    return tensor;
}

static void add_output(Cutter *cutter, Graph *graph, Tensor *tensor)
{
    Port *port = tensor ? graph_add_output(graph, tensor, NULL) : NULL;
    if (port) {
        list_push(&cutter->model->context, &cutter->new_outputs, port);
    }
}

/* A dangling result of a body becomes one more result of its owner. Another branch gives zeros for
 * it. */
static void return_from_body(Cutter *cutter, Tensor *tensor)
{
    Node *owner = tensor->graph->owner;
    const DeclaredType *type = type_of(cutter, tensor, false);
    if (!type || type->kind != TYPE_TENSOR || !dtype_is_known(type->dtype) ||
        type->dtype == ONNXSURG_STRING || type->rank > LIMIT_RANK) {
        return;
    }
    for (Graph *body = NULL; (body = node_next_subgraph(owner, body));) {
        int rank = type->rank < 0 ? 0 : type->rank;
        add_output(cutter, body,
                   body == tensor->graph ? tensor : zeros(body, "zeros", type->dtype, rank));
    }
    Tensor *result = tensor_new(owner->graph, model_fresh_tensor_name(cutter->model, tensor->name));
    if (result && node_resize_outputs(owner, owner->output_count + 1) == ONNXSURG_OK) {
        node_set_output(owner, owner->output_count - 1, result);
    }
}

static void expose_dangling_results(Cutter *cutter, Graph *graph)
{
    for (Node *node = graph->first_node; node; node = node->next) {
        for (size_t i = 0; i < node->output_count; i++) {
            if (is_dangling(cutter, node->outputs[i]) && graph->owner) {
                return_from_body(cutter, node->outputs[i]);
            } else if (is_dangling(cutter, node->outputs[i])) {
                add_output(cutter, graph, node->outputs[i]);
            }
        }
    }
}

/* A state that is no longer updated keeps its first value, and a cut condition ends the loop. */
static void trim_loop(Node *loop, Graph *body)
{
    for (size_t output = body->outputs.count; output-- > 1;) {
        if (!is_cut(body, output)) {
            continue;
        }
        size_t state = output - 1 + LOOP_OWN_INPUTS;
        if (node_input(loop, state) && state < body->inputs.count) {
            tensor_replace_node_uses(graph_input(body, state), node_input(loop, state));
            graph_remove_input(body, state);
            for (; state + 1 < loop->input_count; state++) {
                node_set_input(loop, state, node_input(loop, state + 1));
            }
            node_resize_inputs(loop, state);
        }
        graph_remove_output(body, output);
        remove_node_output(loop, output - 1);
    }
    Tensor *stop = is_cut(body, 0) ? zeros(body, "goes_on", ONNXSURG_BOOL, 0) : NULL;
    if (stop) {
        graph_set_output(body, 0, stop);
    }
}

static void trim_branches(Node *node, Graph *yes, Graph *no)
{
    for (size_t output = yes->outputs.count; output-- > 0;) {
        if (is_cut(yes, output) && is_cut(no, output)) {
            graph_remove_output(yes, output);
            graph_remove_output(no, output);
            remove_node_output(node, output);
        }
    }
}

static void close_bodies(Cutter *cutter, Node *owner)
{
    if (node_is(owner, "Loop") && node_graph(owner, "body")) {
        trim_loop(owner, node_graph(owner, "body"));
    } else if (node_graph(owner, "then_branch") && node_graph(owner, "else_branch")) {
        trim_branches(owner, node_graph(owner, "then_branch"), node_graph(owner, "else_branch"));
    }
    for (Graph *body = NULL; (body = node_next_subgraph(owner, body));) {
        /* What stands in for it will lie outside, and a body cannot return that directly. */
        for (size_t i = 0; i < body->outputs.count; i++) {
            Tensor *cut = is_cut(body, i) ? graph_output(body, i) : NULL;
            Tensor *copy = cut ? graph_add_identity(body, cut, cut->name) : NULL;
            if (copy) {
                graph_set_output(body, i, copy);
            }
        }
        expose_dangling_results(cutter, body);
    }
    if (owner->output_count == 0) {
        node_remove(owner);
    }
}

/* ---- What stands in for the tensors that were cut. ---- */

/* Constants and sizes keep their values. So do indices, which would not be valid if made up. */
static const Data *value_to_keep(const Cutter *cutter, const Tensor *tensor)
{
    const Tensor *original = in_base(cutter, tensor);
    const Data *data = arrays_find(cutter->reducer->sample, tensor->name);
    if (original && original->value.data) {
        return original->value.data;
    }
    bool is_index = data && dtype_is_integer(data->dtype) && dtype_bits(data->dtype) >= 32 &&
                    data->count <= MOST_KEPT_INDICES;
    return is_index || (original && !original->value.from_data) ? data : NULL;
}

static void stand_in(const Cutter *cutter, Tensor *tensor)
{
    Model *model = cutter->model;
    const Tensor *original = in_base(cutter, tensor);
    if (original && !tensor_is_defined(original)) {
        return; /* That may be the failure. */
    }
    const Data *data = value_to_keep(cutter, tensor);
    const DeclaredType *type = type_of(cutter, tensor, cutter->reducer->pinned);
    tensor_set_value_info(tensor, NULL);
    if (data) {
        tensor_set_initializer(tensor, data);
        return;
    }
    if (!type || (type->kind == TYPE_TENSOR && type->dtype == ONNXSURG_UNDEFINED)) {
        type = declared_with_dtype(model, type, ONNXSURG_FLOAT);
    }
    if (tensor->graph != model->graph) {
        tensor_move(tensor, model->graph);
    }
    graph_add_input(model->graph, tensor, type);
}

static void stand_in_for_all(const Cutter *cutter)
{
    Model *model = cutter->model;
    for (Node *node = model->graph->first_node; node; node = walk_next(node, model->graph)) {
        for (size_t i = 0; i < node->input_count; i++) {
            if (node_input(node, i) && !tensor_is_defined(node_input(node, i))) {
                stand_in(cutter, node_input(node, i));
            }
        }
    }
}

/* With no node left, the model only hands a number through. */
static void add_trivial_node(Cutter *cutter)
{
    Model *model = cutter->model;
    const DeclaredDim one = {true, 1};
    Tensor *input = tensor_new(model->graph, model_fresh_tensor_name(model, "x"));
    if (input &&
        graph_add_input(model->graph, input, declared_tensor(model, ONNXSURG_FLOAT, 1, &one))) {
        add_output(cutter, model->graph, graph_add_identity(model->graph, input, input->name));
    }
}

static bool is_unused(const Tensor *input)
{
    return !input->first_use;
}

Status drop_unused(Model *model)
{
    TRY(model_prune(model, NULL));
    graph_remove_inputs_if(model->graph, is_unused);
    TRY(model_prune(model, NULL));
    TRY(model_run_pass(model, &pass_unused_functions, NULL));
    return model_run_pass(model, &pass_unused_imports, NULL);
}

static Status cut(Cutter *cutter, const List *nodes, const uint8_t *roles)
{
    Model *model = cutter->model;
    TRY(model->context.failure);
    drop_nodes(cutter, nodes, roles);
    for (size_t i = nodes->count; i-- > 0;) {
        Node *node = nodes->items[i];
        if (!node->object.removed && node->has_subgraphs) {
            close_bodies(cutter, node);
        }
    }
    for (size_t i = model->graph->outputs.count; i-- > 0;) {
        if (is_cut(model->graph, i)) {
            graph_remove_output(model->graph, i);
        }
    }
    expose_dangling_results(cutter, model->graph);
    stand_in_for_all(cutter);
    if (model->graph->outputs.count == 0) {
        add_trivial_node(cutter);
    }
    TRY(drop_unused(model));
    TRY(analysis_describe(model));
    for (size_t i = 0; i < cutter->new_outputs.count; i++) {
        Port *port = cutter->new_outputs.items[i];
        const Tensor *tensor = port->use.tensor;
        if (tensor && graph_in_use(port->graph)) {
            port_set_type(
                port, declared_from_value(model, &tensor->value, type_of(cutter, tensor, false)));
        }
    }
    return model->context.failure;
}

Status cut_model(const Reducer *reducer, Model *base, const uint8_t *roles, Model *copy)
{
    Cutter cutter = {reducer, base, copy};
    List nodes = {0};
    for (Node *node = copy->graph->first_node; node; node = walk_next(node, copy->graph)) {
        list_push(&copy->context, &nodes, node);
    }
    Status status = cut(&cutter, &nodes, roles);
    list_free(&copy->context, &nodes);
    list_free(&copy->context, &cutter.new_outputs);
    return status;
}
