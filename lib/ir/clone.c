#include "ir/clone.h"

#include "ir/attribute.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/prune.h"
#include "ir/tensor.h"

/* Its address stands for an omitted operand in the map, where NULL means unbound. */
static const char omitted;

void cloner_init(Cloner *cloner, Model *model)
{
    *cloner = (Cloner){.model = model};
}

void cloner_free(Cloner *cloner)
{
    map_free(&cloner->model->context, &cloner->tensors);
}

Status cloner_bind(Cloner *cloner, const Tensor *original, Tensor *copy)
{
    Context *context = &cloner->model->context;
    void *stand_in = copy ? (void *)copy : (void *)&omitted;
    if (!map_put(context, &cloner->tensors, pointer_key(original), stand_in)) {
        return context_out_of_memory(context);
    }
    return ONNXSURG_OK;
}

static bool is_bound(const Cloner *cloner, const Tensor *original)
{
    return map_get(&cloner->tensors, pointer_key(original)) != NULL;
}

Tensor *cloner_lookup(const Cloner *cloner, const Tensor *original)
{
    void *stand_in = map_get(&cloner->tensors, pointer_key(original));
    return stand_in == &omitted ? NULL : stand_in;
}

/* The steps below latch their failures; each entry point looks at the latch once, at its end. */
static bool has_failed(const Cloner *cloner)
{
    return cloner->model->context.failure != ONNXSURG_OK;
}

static const Notes *own_notes(Cloner *cloner, const Model *source, const Notes *notes)
{
    const Notes *copy = NULL;
    if (source == cloner->model) {
        return notes;
    }
    notes_copy(cloner->model, notes, &copy);
    return copy;
}

Declaration clone_declaration(Cloner *cloner, const Model *source, Declaration declaration)
{
    if (source != cloner->model) {
        declaration.type = declared_copy(cloner->model, declaration.type);
        declaration.denoted = declared_copy(cloner->model, declaration.denoted);
    }
    declaration.notes = own_notes(cloner, source, declaration.notes);
    return declaration;
}

static Name own_name(Cloner *cloner, Name name, Name (*fresh)(Model *model, const char *hint))
{
    if (!cloner->prefix || name[0] == '\0') {
        return model_import_name(cloner->model, name);
    }
    Text hint = {.context = &cloner->model->context};
    text_format(&hint, "%s%s", cloner->prefix, name);
    Name result = hint.failed ? NULL : fresh(cloner->model, text_string(&hint));
    text_free(&hint);
    return result;
}

Tensor *clone_tensor(Cloner *cloner, const Tensor *original, Graph *graph)
{
    Arena *arena = &cloner->model->arena;
    const Model *source = original->graph->model;
    Tensor *copy = tensor_new(graph, own_name(cloner, original->name, model_fresh_tensor_name));
    if (!copy) {
        return NULL;
    }
    if (original->is_initializer) {
        tensor_set_initializer(copy, original->initializer.data);
        copy->is_initializer = true;
        copy->initializer.notes = own_notes(cloner, source, original->initializer.notes);
        copy->initializer.unloaded = declared_copy(cloner->model, original->initializer.unloaded);
    }
    if (!cloner->prefix) {
        copy->annotated_name = model_import_name(cloner->model, original->annotated_name);
        copy->is_quantization_parameter = original->is_quantization_parameter;
    }
    if (original->sparse.size > 0) {
        const char *bytes = arena_copy(arena, original->sparse.data, original->sparse.size, 1);
        copy->sparse = (Bytes){bytes, original->sparse.size};
    }
    if (original->value_info) {
        Declaration declaration = clone_declaration(cloner, source, *original->value_info);
        declaration.order = cloner->prefix ? 0 : declaration.order;
        copy->value_info = arena_copy(arena, &declaration, 1, sizeof declaration);
    }
    if (has_failed(cloner) || cloner_bind(cloner, original, copy) != ONNXSURG_OK) {
        tensor_remove(copy);
        return NULL;
    }
    return copy;
}

static Tensor *stand_in_for_read(Cloner *cloner, Tensor *original)
{
    if (!original || is_bound(cloner, original)) {
        return original ? cloner_lookup(cloner, original) : NULL;
    }
    if (original->graph->model == cloner->model) {
        return original;
    }
    return clone_tensor(cloner, original, cloner->model->graph);
}

/* Points `attribute` at values that belong to the cloner's model. The lists are scratch. */
static void own_values(Cloner *cloner, const Model *source, Attribute *attribute, Arena *scratch)
{
    AttributeKind kind = attribute->kind;
    size_t count = attribute->count;
    if (kind == ATTRIBUTE_GRAPH || kind == ATTRIBUTE_GRAPHS) {
        Graph **graphs = arena_new(scratch, count, sizeof *graphs);
        for (size_t i = 0; graphs && i < count; i++) {
            graphs[i] = clone_graph(cloner, attribute->graphs[i]);
        }
        attribute->graphs = graphs;
    } else if (kind == ATTRIBUTE_TENSOR || kind == ATTRIBUTE_TENSORS) {
        Stored *tensors = arena_copy(scratch, attribute->tensors, count, sizeof *tensors);
        for (size_t i = 0; tensors && i < count; i++) {
            tensors[i].name = model_import_name(cloner->model, tensors[i].name);
            tensors[i].notes = own_notes(cloner, source, tensors[i].notes);
            tensors[i].unloaded = declared_copy(cloner->model, tensors[i].unloaded);
        }
        attribute->tensors = tensors;
    } else if (kind == ATTRIBUTE_TYPE || kind == ATTRIBUTE_TYPES) {
        const DeclaredType **types = arena_new(scratch, count, sizeof *types);
        for (size_t i = 0; types && i < count; i++) {
            types[i] = declared_copy(cloner->model, attribute->types[i]);
        }
        attribute->types = types;
    }
}

static void clone_attribute(Cloner *cloner, const Model *source, const Attribute *original,
                            Node *node)
{
    const Node *call = cloner->call;
    const Attribute *value = original;
    if (original->reference && call) {
        value = call_attribute(call, cloner->callee, original->reference);
        if (!value) {
            return;
        }
        /* References within the caller's value belong to the function around the call. */
        cloner->call = NULL;
    }
    Arena scratch = {.context = &cloner->model->context};
    Attribute copy = *value;
    copy.name = model_import_name(cloner->model, original->name);
    copy.reference = model_import_name(cloner->model, value->reference);
    copy.notes = own_notes(cloner, source, value->notes);
    own_values(cloner, source, &copy, &scratch);
    if (!has_failed(cloner)) {
        context_latch(&cloner->model->context, node_append_attribute(node, &copy));
    }
    arena_free(&scratch);
    cloner->call = call;
}

void clone_attributes(Cloner *cloner, const Node *original, Node *copy)
{
    for (size_t i = 0; i < original->attribute_count && !has_failed(cloner); i++) {
        clone_attribute(cloner, node_model(original), &original->attributes[i], copy);
    }
}

static void clone_operands(Cloner *cloner, const Node *original, Node *copy)
{
    for (size_t i = 0; i < original->input_count; i++) {
        node_set_input(copy, i, stand_in_for_read(cloner, node_input(original, i)));
    }
    for (size_t i = 0; i < original->output_count; i++) {
        const Tensor *output = original->outputs[i];
        Tensor *stand_in = output ? cloner_lookup(cloner, output) : NULL;
        if (output && (!stand_in || tensor_is_defined(stand_in))) {
            stand_in = clone_tensor(cloner, output, copy->graph);
        }
        node_set_output(copy, i, stand_in);
    }
}

Node *clone_node(Cloner *cloner, const Node *original, Graph *graph, Node *before)
{
    Model *model = cloner->model;
    size_t mark = model->objects.count;
    NodeSpec spec = {
        .op = model_import_name(model, original->op),
        .domain = model_import_name(model, original->domain),
        .overload = model_import_name(model, original->overload),
        .name = own_name(cloner, original->name, model_fresh_node_name),
        .input_count = original->input_count,
        .output_count = original->output_count,
    };
    Node *copy = has_failed(cloner) ? NULL : node_new(graph, before, &spec);
    if (!copy) {
        return NULL;
    }
    copy->notes = own_notes(cloner, node_model(original), original->notes);
    clone_operands(cloner, original, copy);
    clone_attributes(cloner, original, copy);
    if (has_failed(cloner)) {
        model_discard_since(model, mark);
        return NULL;
    }
    return copy;
}

Status clone_contents(Cloner *cloner, const Graph *original, Graph *graph, Node *before)
{
    size_t mark = cloner->model->objects.count;
    const Tensor *tensor = original->first_tensor;
    for (; tensor && !has_failed(cloner); tensor = tensor->next) {
        if (!is_bound(cloner, tensor)) {
            clone_tensor(cloner, tensor, graph);
        }
    }
    for (const Node *node = original->first_node; node && !has_failed(cloner); node = node->next) {
        clone_node(cloner, node, graph, before);
    }
    if (has_failed(cloner)) {
        model_discard_since(cloner->model, mark);
    }
    return cloner->model->context.failure;
}

static void clone_ports(Cloner *cloner, const List *ports, Graph *graph,
                        Port *(*add)(Graph *graph, Tensor *tensor, const DeclaredType *type))
{
    for (size_t i = 0; i < ports->count && !has_failed(cloner); i++) {
        const Port *port = ports->items[i];
        Tensor *tensor = stand_in_for_read(cloner, port->use.tensor);
        if (!tensor && !has_failed(cloner)) {
            /* A subgraph returns an operand that the call omits. */
            tensor = clone_tensor(cloner, port->use.tensor, graph);
        }
        Port *copy = tensor ? add(graph, tensor, NULL) : NULL;
        if (copy) {
            copy->declaration = clone_declaration(cloner, port->graph->model, port->declaration);
        }
    }
}

Status clone_into_graph(Cloner *cloner, const Graph *original, Graph *graph)
{
    /* An earlier copy of this graph has its own tensors. */
    for (const Tensor *tensor = original->first_tensor; tensor; tensor = tensor->next) {
        map_put(&cloner->model->context, &cloner->tensors, pointer_key(tensor), NULL);
    }
    TRY(clone_contents(cloner, original, graph, NULL));
    clone_ports(cloner, &original->inputs, graph, graph_add_input);
    clone_ports(cloner, &original->outputs, graph, graph_add_output);
    Name name = model_import_name(cloner->model, original->name);
    graph->name = name ? name : graph->name;
    graph->notes = own_notes(cloner, original->model, original->notes);
    return cloner->model->context.failure;
}

Graph *clone_graph(Cloner *cloner, const Graph *original)
{
    Graph *graph = graph_new(cloner->model, NULL);
    if (graph && clone_into_graph(cloner, original, graph) != ONNXSURG_OK) {
        graph_discard(graph);
        return NULL;
    }
    return graph;
}
