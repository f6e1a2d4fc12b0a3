/*
 * The fewest casts. Heavy nodes are in half precision and kept ones are not; the others may go
 * either way. A tensor costs one cast unless its maker and its readers agree, so the best choice is
 * a minimum cut, with two vertices for each tensor and an edge of capacity 1 between them.
 */
#include "analysis/fragile.h"
#include "passes/precision/half.h"

enum {
    LARGEST_SMALL_TABLE = 256,
    LONGEST_CHANNEL_VECTOR = 1 << 16,
    UNLIMITED = INT32_MAX / 2
};

/* Edges come in pairs: the one at `index ^ 1` runs the other way. Index 0 means none. */
typedef struct Edge {
    size_t to;
    size_t next;
    int32_t room;
} Edge;

typedef struct Vertex {
    size_t first_edge;
    size_t search; /* The last one that came here, and by which edge. */
    size_t came_by;
    bool is_source;  /* Tied to the old type. */
    bool is_sink;    /* Tied to the new one. */
    bool is_cut_off; /* No sink can be reached from it, so it belongs to the old type. */
} Vertex;

typedef struct Network {
    Plan *plan;
    Vertex *vertices; /* Two for each object id; a node uses its first. */
    size_t *queue;
    Array edges;
    size_t searches;
} Network;

/* A scale or a bias for each channel is none. */
static bool is_large_weight(const Data *data)
{
    bool is_vector = false;
    for (int axis = 0; axis < data->rank; axis++) {
        is_vector |= (size_t)data->dims[axis] == data->count;
    }
    return data->count > (is_vector ? LONGEST_CHANNEL_VECTOR : LARGEST_SMALL_TABLE);
}

bool is_heavy(const Plan *plan, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (plan_has(plan, input, MARK_CONSTANT) && plan_has(plan, input, MARK_OLD_TYPE) &&
            is_large_weight(input->value.data)) {
            return true;
        }
    }
    return node_is_layer(node) || !node->standard;
}

static bool is_free(const Plan *plan, const Node *node)
{
    return plan_has(plan, node, MARK_CONVERTS) && !node->has_subgraphs &&
           !plan_has(plan, node, MARK_HEAVY);
}

static size_t vertex_of(const Object *object)
{
    return 2 * (size_t)object->id;
}

static void add_edge(Network *network, size_t from, size_t to, int32_t room)
{
    size_t ends[] = {from, to};
    for (size_t side = 0; side < 2; side++) {
        Edge *edge = array_push(&network->plan->model->context, &network->edges, sizeof *edge);
        if (edge) {
            Vertex *start = &network->vertices[ends[side]];
            *edge = (Edge){ends[1 - side], start->first_edge, side == 0 ? room : 0};
            start->first_edge = network->edges.count - 1;
        }
    }
}

/* Ties a maker or a reader to the tensor whose first vertex is `entry`. */
static void tie(Network *network, size_t entry, const Node *node, bool is_new)
{
    if (is_new && is_free(network->plan, node)) {
        add_edge(network, vertex_of(&node->object), entry, UNLIMITED);
        add_edge(network, entry + 1, vertex_of(&node->object), UNLIMITED);
    } else if (is_new) {
        network->vertices[entry + 1].is_sink = true;
    } else {
        network->vertices[entry].is_source = true;
    }
}

/* The casts at the model's own ends do not count, or a model without a layer would not change. */
static void add_tensor(Network *network, const Tensor *tensor)
{
    const Plan *plan = network->plan;
    size_t entry = vertex_of(&tensor->object);
    bool is_new = plan_makes_new(plan, tensor);
    add_edge(network, entry, entry + 1, 1);
    if (is_new || tensor->producer || tensor->graph->owner) {
        tie(network, entry, tensor->producer, is_new);
    }
    for (const Use *use = tensor->first_use; use; use = use->next) {
        Demand demand = plan_demand_of_use(plan, use);
        bool is_own_end = !use->node && !use_graph(use)->owner && demand == DEMAND_OLD;
        if (demand != DEMAND_EITHER && !is_own_end) {
            tie(network, entry, use->node, demand == DEMAND_NEW);
        }
    }
}

static void push_flow(Network *network, size_t source, size_t sink)
{
    Edge *edges = network->edges.items;
    for (size_t at = sink; at != source; at = edges[network->vertices[at].came_by ^ 1].to) {
        edges[network->vertices[at].came_by].room--;
        edges[network->vertices[at].came_by ^ 1].room++;
    }
}

/* The nearest sink. If there is none, what was searched is cut off for good, and the result is 0.
 */
static size_t find_sink(Network *network, size_t source)
{
    const Edge *edges = network->edges.items;
    Vertex *vertices = network->vertices;
    size_t count = 1;
    network->queue[0] = source;
    vertices[source].search = ++network->searches;
    for (size_t next = 0; next < count; next++) {
        size_t at = network->queue[next];
        if (vertices[at].is_sink) {
            return at;
        }
        for (size_t i = vertices[at].first_edge; i != 0; i = edges[i].next) {
            Vertex *neighbour = &vertices[edges[i].to];
            if (edges[i].room > 0 && neighbour->search != network->searches &&
                !neighbour->is_cut_off) {
                neighbour->search = network->searches;
                neighbour->came_by = i;
                network->queue[count++] = edges[i].to;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        vertices[network->queue[i]].is_cut_off = true;
    }
    return 0;
}

static void build_network(Network *network)
{
    Plan *plan = network->plan;
    for (size_t i = 0; i < plan->nodes.count; i++) {
        plan_set(plan, plan->nodes.items[i], MARK_HEAVY, is_heavy(plan, plan->nodes.items[i]));
    }
    for (int unused = 0; unused < 2; unused++) {
        array_push(&plan->model->context, &network->edges, sizeof(Edge));
    }
    for (size_t id = 0; id < plan->object_count && !plan->model->context.failure; id++) {
        const Tensor *tensor = plan->model->objects.items[id];
        if (plan_has(plan, tensor, MARK_OLD_TYPE) && !plan_has(plan, tensor, MARK_CONSTANT)) {
            add_tensor(network, tensor);
        }
    }
}

static void cut_network(Network *network)
{
    for (size_t at = 0; at < 2 * network->plan->object_count; at++) {
        const Vertex *vertex = &network->vertices[at];
        while (vertex->is_source && !vertex->is_cut_off) {
            size_t sink = find_sink(network, at);
            if (sink != 0) {
                push_flow(network, at, sink);
            }
        }
    }
}

static bool is_old(const Network *network, const Node *node)
{
    return !plan_has(network->plan, node, MARK_CONVERTS) ||
           network->vertices[vertex_of(&node->object)].is_cut_off;
}

/* Where the casts are as many either way, a formula that began in the old type ends in it. */
static bool continues_formula(const Network *network, const Node *node)
{
    const Plan *plan = network->plan;
    for (size_t i = 0; is_free(plan, node) && !node_only_selects(node) && i < node->input_count;
         i++) {
        const Tensor *input = node_input(node, i);
        if (plan_has(plan, input, MARK_OLD_TYPE) && !plan_has(plan, input, MARK_CONSTANT) &&
            plan_input_converts(plan, node, i) && input->producer &&
            is_old(network, input->producer)) {
            return true;
        }
    }
    return false;
}

static void settle_nodes(Network *network)
{
    const List *nodes = &network->plan->nodes;
    for (size_t i = 0; i < nodes->count; i++) {
        const Node *node = nodes->items[i];
        if (!is_old(network, node) && continues_formula(network, node)) {
            find_sink(network, vertex_of(&node->object));
        }
    }
    for (size_t i = 0; i < nodes->count; i++) {
        if (is_old(network, nodes->items[i])) {
            plan_keep(network->plan, nodes->items[i], KEPT_FOR_FEWER_CASTS);
        }
    }
}

void keep_to_save_casts(Plan *plan)
{
    Context *context = &plan->model->context;
    size_t count = 2 * plan->object_count;
    Network network = {plan, memory_new(context, count, sizeof(Vertex)),
                       memory_new(context, count, sizeof(size_t))};
    if (!context->failure) {
        build_network(&network);
    }
    if (!context->failure) {
        cut_network(&network);
        settle_nodes(&network);
    }
    array_free(context, &network.edges);
    memory_free(context, network.vertices);
    memory_free(context, network.queue);
}
