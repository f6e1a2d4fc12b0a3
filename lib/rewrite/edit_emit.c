/* New nodes and constants. They have no names until the commit. */
#include "ir/clone.h"
#include "ir/model.h"
#include "rewrite/state.h"

Emitted *edit_find_emitted(const Edit *edit, const Node *node)
{
    Emitted *emitted = edit->emitted.items;
    for (size_t i = edit->emitted.count; i-- > 0;) {
        if (emitted[i].node == node) {
            return &emitted[i];
        }
    }
    return NULL;
}

/* The node to insert ahead of, so that `inputs` come first. */
static Node *place_after(Node *before, const Graph *graph, Tensor *input)
{
    Node *producer = input ? input->producer : NULL;
    if (before && producer && producer->graph == graph && producer->position >= before->position) {
        return producer->next;
    }
    return before;
}

static bool make_room(Edit *edit)
{
    return !edit_failed(edit) && array_reserve(edit->context, &edit->emitted, 1, sizeof(Emitted));
}

static Emitted *adopt(Edit *edit, Node *node)
{
    if (!edit_require(edit, node != NULL) && !node) {
        return NULL;
    }
    Emitted *emitted = array_push(edit->context, &edit->emitted, sizeof *emitted);
    emitted->node = node;
    return emitted;
}

static bool is_visible(Edit *edit, const Tensor *tensor)
{
    if (tensor && !graph_encloses(tensor->graph, edit->anchor->graph)) {
        edit_refuse(edit, "%s cannot be seen from the graph of the new nodes", tensor->name);
    }
    return !edit_failed(edit);
}

Node *edit_custom_node(Edit *edit, const char *domain, int64_t version, const char *op,
                       Tensor *const *inputs, size_t input_count)
{
    if (!make_room(edit)) {
        return NULL;
    }
    Graph *graph = edit->anchor->graph;
    Node *before = edit->anchor;
    for (size_t i = 0; i < input_count; i++) {
        if (!is_visible(edit, inputs[i])) {
            return NULL;
        }
        before = place_after(before, graph, inputs[i]);
    }
    NodeSpec spec = {.op = model_name(edit->model, op),
                     .domain = model_name(edit->model, domain),
                     .input_count = input_count,
                     .inputs = inputs};
    Emitted *emitted = adopt(edit, edit_failed(edit) ? NULL : node_new(graph, before, &spec));
    if (!emitted) {
        return NULL;
    }
    emitted->import_version = version;
    Node *node = emitted->node;
    edit_outputs(edit, node, 1);
    return edit_failed(edit) ? NULL : node;
}

Node *edit_node(Edit *edit, const char *op, Tensor *const *inputs, size_t input_count)
{
    return edit_custom_node(edit, NULL, 0, op, inputs, input_count);
}

static Node *copy_with_subgraphs(Edit *edit, const Node *original)
{
    Graph *graph = edit->anchor->graph;
    if (!edit_require(edit, original == edit->anchor) || !make_room(edit)) {
        return NULL;
    }
    Cloner cloner;
    cloner_init(&cloner, edit->model);
    Emitted *emitted = adopt(edit, clone_node(&cloner, original, graph, edit->anchor));
    cloner_free(&cloner);
    if (!emitted) {
        return NULL;
    }
    Node *node = emitted->node;
    edit_require(edit, node_rename(node, edit->model->empty_name) == ONNXSURG_OK);
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            node->outputs[i]->value_info = NULL;
            edit_require(edit, !tensor_rename(node->outputs[i], edit->model->empty_name));
        }
    }
    return node;
}

static Node *copy_plain(Edit *edit, const Node *original)
{
    int64_t version = node_schema(original) ? 0 : 1;
    Node *node = edit_custom_node(edit, original->domain, version, original->op, NULL, 0);
    if (!node || !edit_require(edit, !node_resize_inputs(node, original->input_count))) {
        return NULL;
    }
    node->overload = original->overload;
    for (size_t i = 0; i < original->input_count; i++) {
        edit_input(edit, node, i, original->inputs[i].tensor);
    }
    for (size_t i = 0; i < original->attribute_count; i++) {
        edit_attribute(edit, node, &original->attributes[i]);
    }
    edit_outputs(edit, node, original->output_count);
    for (size_t i = 0; i < original->output_count && !edit_failed(edit); i++) {
        Tensor *unwanted = original->outputs[i] ? NULL : node->outputs[i];
        if (unwanted) {
            node_set_output(node, i, NULL);
            tensor_remove(unwanted);
        }
    }
    return node;
}

Node *edit_copy(Edit *edit, const Node *original)
{
    Node *node =
        original->has_subgraphs ? copy_with_subgraphs(edit, original) : copy_plain(edit, original);
    edit_inherit(edit, node, original);
    return edit_failed(edit) ? NULL : node;
}

void edit_inherit(Edit *edit, Node *node, const Node *original)
{
    Emitted *emitted = edit_find_emitted(edit, node);
    if (edit_require(edit, emitted != NULL)) {
        emitted->origin = original;
    }
}

void edit_input(Edit *edit, Node *node, size_t index, Tensor *tensor)
{
    if (!edit_require(edit, node != NULL) || !is_visible(edit, tensor)) {
        return;
    }
    if (index >= node->input_count &&
        (!tensor || !edit_require(edit, !node_resize_inputs(node, index + 1)))) {
        return;
    }
    Node *before = place_after(node, node->graph, tensor);
    if (before != node) {
        node_move(node, node->graph, before);
    }
    node_set_input(node, index, tensor);
}

void edit_outputs(Edit *edit, Node *node, size_t count)
{
    if (!node || edit_failed(edit)) {
        edit_require(edit, node != NULL);
        return;
    }
    size_t first = node->output_count;
    if (!edit_require(edit, !node_resize_outputs(node, count))) {
        return;
    }
    for (size_t i = first; i < count; i++) {
        Tensor *output = tensor_new(node->graph, edit->model->empty_name);
        if (!output) {
            return;
        }
        node_set_output(node, i, output);
    }
}

/* After a failure the values may be missing too. */
static bool takes_attributes(const Edit *edit, const Node *node)
{
    return node && !edit_failed(edit);
}

void edit_int(Edit *edit, Node *node, const char *name, int64_t value)
{
    edit_require(edit, takes_attributes(edit, node) && !node_set_int(node, name, value));
}

void edit_float(Edit *edit, Node *node, const char *name, float value)
{
    edit_require(edit, takes_attributes(edit, node) && !node_set_float(node, name, value));
}

void edit_string(Edit *edit, Node *node, const char *name, const char *value)
{
    edit_require(edit, takes_attributes(edit, node) && !node_set_string(node, name, value));
}

void edit_ints(Edit *edit, Node *node, const char *name, const int64_t *values, size_t count)
{
    edit_require(edit, takes_attributes(edit, node) && !node_set_ints(node, name, values, count));
}

void edit_floats(Edit *edit, Node *node, const char *name, const float *values, size_t count)
{
    edit_require(edit, takes_attributes(edit, node) && !node_set_floats(node, name, values, count));
}

void edit_tensor_attribute(Edit *edit, Node *node, const char *name, const Data *data)
{
    edit_require(edit, takes_attributes(edit, node) && data && !node_set_data(node, name, data));
}

void edit_attribute(Edit *edit, Node *node, const Attribute *attribute)
{
    if (attribute && (attribute->kind == ATTRIBUTE_GRAPH || attribute->kind == ATTRIBUTE_GRAPHS)) {
        edit_refuse(edit, "the subgraph %s cannot be passed to another node", attribute->name);
        return;
    }
    edit_require(edit,
                 takes_attributes(edit, node) && attribute && !node_set_attribute(node, attribute));
}

/* Computes a node on constants, unless its results would be much larger than they are. */
static void compute(Node *node)
{
    uint64_t limit = LIMIT_EMITTED_FOLD_BYTES;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node->inputs[i].tensor;
        if (input && !input->value.data) {
            return;
        }
        if (input) {
            const Tensor *output = node_output(node, 0);
            size_t item_size = output ? dtype_size(output->value.dtype) : 0;
            limit += input->value.data->count * item_size;
        }
    }
    analysis_compute(node, limit);
}

static bool fold(Node *node)
{
    const Op *op = analysis_op(node);
    if (!op || (op->traits & (OP_RANDOM | OP_QUANTIZES)) || node->has_subgraphs) {
        return false;
    }
    if (!node_results_are_constant(node)) {
        compute(node);
    }
    return node_results_are_constant(node);
}

Tensor *edit_finish(Edit *edit, Node *node)
{
    if (!edit_require(edit, node != NULL)) {
        return NULL;
    }
    edit_fit_operands(edit, node);
    size_t count = node->output_count;
    Tensor **results = edit_scratch(edit, count, sizeof *results);
    if (!edit_require(edit, !edit_failed(edit) && !analysis_update(edit->model))) {
        return NULL;
    }
    bool folded = fold(node);
    for (size_t i = 0; i < count; i++) {
        Tensor *output = node->outputs[i];
        results[i] = folded && output ? edit_constant(edit, output->value.data) : output;
    }
    Emitted *emitted = edit_find_emitted(edit, node);
    if (!edit_require(edit, emitted != NULL)) {
        return NULL;
    }
    emitted->results = results;
    emitted->result_count = count;
    if (folded) {
        node_remove(node);
    }
    return count > 0 ? results[0] : NULL;
}

Tensor *edit_result(Edit *edit, const Node *node, size_t index)
{
    const Emitted *emitted = edit_find_emitted(edit, node);
    if (!edit_require(edit, emitted && index < emitted->result_count && emitted->results[index])) {
        return NULL;
    }
    return emitted->results[index];
}

static Tensor *constant_node(Edit *edit, const Data *data)
{
    Node *node = edit_node(edit, "Constant", NULL, 0);
    edit_tensor_attribute(edit, node, "value", data);
    return edit_failed(edit) ? NULL : node->outputs[0];
}

static Tensor *initializer(Edit *edit, const Data *data)
{
    /* Before IR version 4 an initializer is an input too, which only the main graph can take. */
    Graph *graph = edit->model->ir_version < 4 ? edit->model->graph : edit->anchor->graph;
    if (!list_reserve(edit->context, &edit->constants, 1)) {
        return NULL;
    }
    Tensor *tensor = tensor_new(graph, edit->model->empty_name);
    if (tensor) {
        list_push(edit->context, &edit->constants, tensor);
        tensor_set_initializer(tensor, data);
    }
    return tensor;
}

Tensor *edit_constant(Edit *edit, const Data *data)
{
    if (!edit_require(edit, data != NULL)) {
        return NULL;
    }
    bool in_function = graph_function(edit->anchor->graph) != NULL;
    Tensor *tensor = in_function ? constant_node(edit, data) : initializer(edit, data);
    return edit_require(edit, tensor && !analysis_update(edit->model)) ? tensor : NULL;
}
