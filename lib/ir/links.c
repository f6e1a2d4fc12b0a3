#include "ir/links.h"

#include <string.h>

#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"

/* Positions start far apart, so that an insertion seldom has to renumber. */
static const uint64_t APPEND_STEP = (uint64_t)1 << 30;
static const uint64_t INSERT_STEP = (uint64_t)1 << 16;

void *object_new(Model *model, ObjectKind kind, size_t size)
{
    if (model->objects.count >= UINT32_MAX) {
        context_latch(&model->context, FAIL(ONNXSURG_ERROR_LIMIT, "too many nodes and tensors"));
        return NULL;
    }
    Arena *arena = kind == OBJECT_TENSOR ? &model->tensor_arena : &model->node_arena;
    Object *object = arena_new(arena, 1, size);
    if (!object || !list_push(&model->context, &model->objects, object)) {
        return NULL;
    }
    object->id = (uint32_t)(model->objects.count - 1);
    object->kind = (uint8_t)kind;
    return object;
}

NamedObjects *named_objects(const Model *model, Name name)
{
    NamedObjects *named = model->by_name.items;
    return name_id(name) < model->by_name.count ? &named[name_id(name)] : NULL;
}

NamedObjects *named_objects_reserve(Model *model, Name name)
{
    while (model->by_name.count <= name_id(name)) {
        if (!array_push(&model->context, &model->by_name, sizeof(NamedObjects))) {
            return NULL;
        }
    }
    NamedObjects *named = named_objects(model, name);
    bool is_shared = named->tensors && name != model->empty_name;
    return !is_shared || map_reserve(&model->context, &model->scoped_names, 2) ? named : NULL;
}

/*
 * Sibling bodies often use the same names, so a name may have thousands of tensors. Those of one
 * graph stand together in its list, and `scoped_names` finds the first of them.
 */
static uint64_t scoped_key(const Graph *graph, Name name)
{
    return (uint64_t)graph->object.id << 32 | name_id(name);
}

/* A move to another graph reserves no room and cannot fail, so it may have to drop the index. */
static void set_first_in_graph(const Graph *graph, Name name, Tensor *tensor)
{
    Model *model = graph->model;
    if (name == model->empty_name || model->scoped_names_lost) {
        return;
    }
    Context own;
    context_init(&own, &model->context.allocator);
    model->scoped_names_lost =
        !map_put(&own, &model->scoped_names, scoped_key(graph, name), tensor);
}

Tensor *graph_tensors_named(const Graph *graph, Name name)
{
    const Model *model = graph->model;
    Tensor *tensor = model_tensors_named(model, name);
    if (tensor && tensor->next_namesake && name != model->empty_name && !model->scoped_names_lost) {
        return map_get(&model->scoped_names, scoped_key(graph, name));
    }
    while (tensor && tensor->graph != graph) {
        tensor = tensor->next_namesake;
    }
    return tensor;
}

void tensor_link_name(Tensor *tensor)
{
    Model *model = tensor->graph->model;
    NamedObjects *named = named_objects(model, tensor->name);
    Tensor *next = named->tensors;
    if (next && tensor->name != model->empty_name) {
        Tensor *in_graph = graph_tensors_named(tensor->graph, tensor->name);
        set_first_in_graph(next->graph, next->name, next);
        set_first_in_graph(tensor->graph, tensor->name, tensor);
        next = in_graph ? in_graph : next;
    }
    tensor->previous_namesake = next ? next->previous_namesake : NULL;
    tensor->next_namesake = next;
    *(tensor->previous_namesake ? &tensor->previous_namesake->next_namesake : &named->tensors) =
        tensor;
    if (next) {
        next->previous_namesake = tensor;
        model->has_had_namesakes = true;
    }
}

void tensor_unlink_name(Tensor *tensor)
{
    Graph *graph = tensor->graph;
    Tensor *next = tensor->next_namesake;
    if (map_get(&graph->model->scoped_names, scoped_key(graph, tensor->name)) == tensor) {
        set_first_in_graph(graph, tensor->name, next && next->graph == graph ? next : NULL);
    }
    if (tensor->previous_namesake) {
        tensor->previous_namesake->next_namesake = next;
    } else {
        named_objects(graph->model, tensor->name)->tensors = next;
    }
    if (next) {
        next->previous_namesake = tensor->previous_namesake;
    }
}

void tensors_index_names(Model *model)
{
    map_free(&model->context, &model->scoped_names);
    model->scoped_names_lost = false;
    const NamedObjects *named = model->by_name.items;
    for (size_t i = 0; i < model->by_name.count; i++) {
        Tensor *tensor = named[i].tensors;
        for (tensor = tensor && tensor->next_namesake ? tensor : NULL; tensor;
             tensor = tensor->next_namesake) {
            if (!tensor->previous_namesake || tensor->previous_namesake->graph != tensor->graph) {
                set_first_in_graph(tensor->graph, tensor->name, tensor);
            }
        }
    }
}

void node_link_name(Node *node)
{
    Model *model = node_model(node);
    node->previous_namesake = NULL;
    node->next_namesake = NULL;
    if (node->name == model->empty_name) {
        return;
    }
    NamedObjects *named = named_objects(model, node->name);
    node->next_namesake = named->nodes;
    if (named->nodes) {
        named->nodes->previous_namesake = node;
        model->has_had_namesakes = true;
    }
    named->nodes = node;
}

void node_unlink_name(Node *node)
{
    Model *model = node_model(node);
    if (node->previous_namesake) {
        node->previous_namesake->next_namesake = node->next_namesake;
    } else if (node->name != model->empty_name) {
        named_objects(model, node->name)->nodes = node->next_namesake;
    }
    if (node->next_namesake) {
        node->next_namesake->previous_namesake = node->previous_namesake;
    }
}

static void unlink_use(Use *use)
{
    Tensor *tensor = use->tensor;
    *(use->previous ? &use->previous->next : &tensor->first_use) = use->next;
    *(use->next ? &use->next->previous : &tensor->last_use) = use->previous;
    tensor->use_count--;
    tensor->output_count -= use->node == NULL;
}

void use_set(Use *use, Tensor *tensor)
{
    if (use->tensor) {
        unlink_use(use);
    }
    use->tensor = tensor;
    use->previous = tensor ? tensor->last_use : NULL;
    use->next = NULL;
    if (tensor) {
        *(tensor->last_use ? &tensor->last_use->next : &tensor->first_use) = use;
        tensor->last_use = use;
        tensor->use_count++;
        tensor->output_count += use->node == NULL;
    }
}

/*
 * Numbers a node that was just linked. Where there is no gap, the nodes after it are spread out
 * over the shortest stretch that is sparse enough, which costs O(log n) on average.
 */
static void place(Node *node)
{
    uint64_t base = node->previous ? node->previous->position : 0;
    uint64_t count = 1;
    Node *end = node->next;
    while (end && end->position - base <= count * count) {
        end = end->next;
        count++;
    }
    uint64_t step = end ? (end->position - base) / (count + 1) : APPEND_STEP;
    if (end && count == 1 && step > INSERT_STEP) {
        step = INSERT_STEP;
    }
    for (; node != end; node = node->next) {
        base += step;
        node->position = base;
    }
}

void graph_link_node(Graph *graph, Node *node, Node *before)
{
    node->graph = graph;
    node->next = before;
    node->previous = before ? before->previous : graph->last_node;
    *(node->previous ? &node->previous->next : &graph->first_node) = node;
    *(before ? &before->previous : &graph->last_node) = node;
    graph->node_count++;
    place(node);
}

/* The node keeps its own links, so that a walk can step off it. */
void graph_unlink_node(Node *node)
{
    Graph *graph = node->graph;
    *(node->previous ? &node->previous->next : &graph->first_node) = node->next;
    *(node->next ? &node->next->previous : &graph->last_node) = node->previous;
    graph->node_count--;
}

void graph_link_tensor(Graph *graph, Tensor *tensor)
{
    tensor->graph = graph;
    tensor->next = NULL;
    tensor->previous = graph->last_tensor;
    *(graph->last_tensor ? &graph->last_tensor->next : &graph->first_tensor) = tensor;
    graph->last_tensor = tensor;
}

void graph_unlink_tensor(Tensor *tensor)
{
    Graph *graph = tensor->graph;
    *(tensor->previous ? &tensor->previous->next : &graph->first_tensor) = tensor->next;
    *(tensor->next ? &tensor->next->previous : &graph->last_tensor) = tensor->previous;
}

void note_read_order(const Node *reader, const Tensor *tensor)
{
    const Node *producer = tensor ? tensor->producer : NULL;
    if (producer && reader) {
        const Node *outermost = node_within(reader, producer->graph);
        if (outermost && outermost->position <= producer->position) {
            node_model(producer)->order_stale = true;
        }
    }
}

void model_invalidate(Model *model)
{
    model->edit_count++;
    model->all_stale = true;
}

void node_invalidate(Node *node)
{
    Model *model = node_model(node);
    model->edit_count++;
    model->binder_changed = model->binder_changed || node->binds_sizes;
    node->stale = true;
    if (!model->all_stale && !node->queued_for_analysis) {
        node->queued_for_analysis = true;
        node->next_stale = model->first_stale;
        model->first_stale = node;
    }
}

void tensor_invalidate(Tensor *tensor)
{
    Model *model = tensor->graph->model;
    model->edit_count++;
    if (!model->all_stale && !tensor->queued_for_analysis) {
        tensor->queued_for_analysis = true;
        tensor->next_stale = model->first_stale_tensor;
        model->first_stale_tensor = tensor;
    }
}

void graph_invalidate(Graph *graph)
{
    graph->model->edit_count++;
    if (graph->owner) {
        node_invalidate(graph->owner);
    } else if (graph->function && graph->model->rewriting == 0) {
        model_invalidate(graph->model);
    }
}
