#include "ir/node.h"

#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/links.h"
#include "ir/model.h"
#include "ir/tensor.h"

static Use *new_uses(Model *model, size_t count)
{
    Use *uses = arena_new(&model->arena, count, sizeof *uses);
    for (size_t i = 0; uses && i < count; i++) {
        uses[i].index = i;
    }
    return uses;
}

Node *node_new(Graph *graph, Node *before, const NodeSpec *spec)
{
    Model *model = graph->model;
    Name name = spec->name ? spec->name : model->empty_name;
    Use *inputs = new_uses(model, spec->input_count);
    Tensor **outputs = arena_new(&model->arena, spec->output_count, sizeof *outputs);
    if (!spec->op || !inputs || !outputs || !named_objects_reserve(model, name)) {
        return NULL;
    }
    Node *node = object_new(model, OBJECT_NODE, sizeof *node);
    if (!node) {
        return NULL;
    }
    node->name = name;
    node->overload = spec->overload ? spec->overload : model->empty_name;
    node->inputs = inputs;
    node->input_count = spec->input_count;
    node->input_capacity = spec->input_count;
    node->outputs = outputs;
    node->output_count = spec->output_count;
    node->output_capacity = spec->output_count;
    for (size_t i = 0; i < node->input_count; i++) {
        inputs[i].node = node;
    }
    graph_link_node(graph, node, before);
    node_link_name(node);
    node_set_op(node, spec->domain, spec->op);
    for (size_t i = 0; spec->inputs && i < node->input_count; i++) {
        node_set_input(node, i, spec->inputs[i]);
    }
    return node;
}

Tensor *node_build(Graph *graph, Node *before, const char *op, Tensor *const *inputs,
                   size_t input_count, Name result)
{
    NodeSpec spec = {model_name(graph->model, op), .input_count = input_count, .output_count = 1,
                     .inputs = inputs};
    Tensor *tensor = result ? tensor_new(graph, result) : NULL;
    Node *node = tensor ? node_new(graph, before, &spec) : NULL;
    if (node) {
        node_set_output(node, 0, tensor);
    } else if (tensor) {
        tensor_remove(tensor);
    }
    return node ? tensor : NULL;
}

Tensor *node_build_constant(Graph *graph, Node *before, const Data *data, Name result)
{
    Tensor *tensor = data ? node_build(graph, before, "Constant", NULL, 0, result) : NULL;
    if (tensor && node_set_data(tensor->producer, "value", data) != ONNXSURG_OK) {
        node_remove(tensor->producer);
        return NULL;
    }
    return tensor;
}

static void drop_outputs(Node *node, size_t first)
{
    for (size_t i = first; i < node->output_count; i++) {
        Tensor *tensor = node->outputs[i];
        node_set_output(node, i, NULL);
        if (tensor && !tensor->first_use) {
            tensor_remove(tensor);
        }
    }
}

void node_remove(Node *node)
{
    node_invalidate(node);
    for (size_t i = 0; i < node->attribute_count; i++) {
        attribute_release(&node->attributes[i]);
    }
    node->attribute_count = 0;
    node->has_subgraphs = false;
    for (size_t i = 0; i < node->input_count; i++) {
        use_set(&node->inputs[i], NULL);
    }
    drop_outputs(node, 0);
    node_unlink_name(node);
    graph_unlink_node(node);
    node->object.removed = true;
}

void node_become_initializer(Node *constant)
{
    Tensor *tensor = constant->outputs[0];
    tensor->initializer = (Stored){data_retain(tensor->value.data)};
    tensor->is_initializer = true;
    tensor->value_info = NULL;
    tensor->producer = NULL;
    constant->outputs[0] = NULL;
    graph_unlink_tensor(tensor);
    graph_link_tensor(tensor->graph, tensor);
    node_remove(constant);
}

static void note_readers_order(const Tensor *tensor)
{
    for (const Use *use = tensor->first_use; use; use = use->next) {
        note_read_order(use->node ? use->node : use_graph(use)->owner, tensor);
    }
}

static void move_output(Tensor *tensor, Graph *graph)
{
    if (tensor->graph != graph) {
        tensor_unlink_name(tensor);
        graph_unlink_tensor(tensor);
        graph_link_tensor(graph, tensor);
        tensor_link_name(tensor);
    }
    note_readers_order(tensor);
}

void node_move(Node *node, Graph *graph, Node *before)
{
    Model *model = graph->model;
    if (node == before) {
        return;
    }
    if (graph_opsets(node->graph) != graph_opsets(graph)) {
        model->schema_epoch++;
    }
    graph_unlink_node(node);
    graph_link_node(graph, node, before);
    for (size_t i = 0; i < node->input_count; i++) {
        note_read_order(node, node_input(node, i));
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            move_output(node->outputs[i], graph);
        }
    }
    model->order_stale = model->order_stale || node->has_subgraphs;
    node_invalidate(node);
}

Status node_rename(Node *node, Name name)
{
    Model *model = node_model(node);
    if (!name || !named_objects_reserve(model, name)) {
        return context_out_of_memory(&model->context);
    }
    node_unlink_name(node);
    node->name = name;
    node_link_name(node);
    model->edit_count++;
    return ONNXSURG_OK;
}

void node_set_op(Node *node, Name domain, Name op)
{
    node->domain = domain ? domain : node_model(node)->empty_name;
    node->op = op;
    node->standard = domain_is_default(domain);
    node->schema_epoch = 0;
    node->knows_row = false;
    node_invalidate(node);
}

static size_t grown_capacity(size_t capacity, size_t count)
{
    return count > 2 * capacity ? count : 2 * capacity;
}

Status node_resize_inputs(Node *node, size_t count)
{
    Model *model = node_model(node);
    if (count > node->input_capacity) {
        size_t capacity = grown_capacity(node->input_capacity, count);
        Use *uses = new_uses(model, capacity);
        if (!uses) {
            return context_out_of_memory(&model->context);
        }
        for (size_t i = 0; i < capacity; i++) {
            uses[i].node = node;
        }
        for (size_t i = 0; i < node->input_count; i++) {
            use_set(&uses[i], node->inputs[i].tensor);
            use_set(&node->inputs[i], NULL);
        }
        node->inputs = uses;
        node->input_capacity = capacity;
    }
    for (size_t i = count; i < node->input_count; i++) {
        use_set(&node->inputs[i], NULL);
    }
    node->input_count = count;
    node_invalidate(node);
    return ONNXSURG_OK;
}

Status node_resize_outputs(Node *node, size_t count)
{
    Model *model = node_model(node);
    if (count > node->output_capacity) {
        size_t capacity = grown_capacity(node->output_capacity, count);
        Tensor **outputs = arena_new(&model->arena, capacity, sizeof *outputs);
        if (!outputs) {
            return context_out_of_memory(&model->context);
        }
        memcpy(outputs, node->outputs, node->output_count * sizeof *outputs);
        node->outputs = outputs;
        node->output_capacity = capacity;
    }
    drop_outputs(node, count);
    node->output_count = count;
    node_invalidate(node);
    return ONNXSURG_OK;
}

void node_set_input(Node *node, size_t index, Tensor *tensor)
{
    use_set(&node->inputs[index], tensor);
    note_read_order(node, tensor);
    node_invalidate(node);
}

void use_redirect(Use *use, Tensor *tensor, bool alike)
{
    Node *node = use->node;
    bool stays_fresh = alike && !node->stale && !node->has_subgraphs;
    node_set_input(node, use->index, tensor);
    node->stale = !stays_fresh;
}

void node_set_output(Node *node, size_t index, Tensor *tensor)
{
    Tensor *previous = node->outputs[index];
    if (previous) {
        previous->producer = NULL;
        tensor_invalidate(previous);
    }
    node->outputs[index] = tensor;
    if (tensor) {
        tensor->producer = node;
        tensor->output_index = index;
        move_output(tensor, node->graph);
    }
    node_invalidate(node);
}

static const Schema *look_up_schema(const Node *node)
{
    int64_t opset = graph_opset(node->graph, node->domain);
    if (!node->standard) {
        return schema_find(node->domain, node->op, opset);
    }
    RecentSchema *recent = &node_model(node)->recent_schemas[name_id(node->op) % RECENT_SCHEMAS];
    if (recent->op != node->op || recent->opset != opset) {
        *recent = (RecentSchema){node->op, opset, schema_find("", node->op, opset)};
    }
    return recent->schema;
}

const Schema *node_find_schema(const Node *node)
{
    Node *cache = (Node *)node;
    cache->schema = look_up_schema(node);
    cache->schema_epoch = node_model(node)->schema_epoch;
    return node->schema;
}

const char *node_label(const Node *node)
{
    if (node->name[0] != '\0') {
        return node->name;
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            return node->outputs[i]->name;
        }
    }
    return node->op;
}
