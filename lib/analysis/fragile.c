#include "analysis/fragile.h"

#include "analysis/analysis.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "ops/axes.h"

/* A path from the node that magnifies an error to one at which that matters. */
typedef struct Path {
    Amplifier kind;
    bool (*starts)(const Node *node);
    bool (*ends)(const Node *node);
    bool fragile_to_end; /* Otherwise only up to the start. */
} Path;

static bool is_computed_float(const Tensor *tensor)
{
    return tensor && tensor->value.from_data && dtype_is_float(tensor->value.dtype);
}

/* A sum over a mask only counts, and is exact. */
static bool accumulates(const Node *node)
{
    if (!node_is(node, "CumSum")) {
        return false;
    }
    const Node *cast = tensor_made_by(node_input(node, 0), "Cast");
    return is_computed_float(node_input(cast ? cast : node, 0));
}

static bool is_quotient(const Tensor *tensor)
{
    const Node *product = tensor_made_by(tensor, "Mul");
    if (product) {
        return tensor_made_by(node_input(product, 0), "Reciprocal") ||
               tensor_made_by(node_input(product, 1), "Reciprocal");
    }
    return tensor_made_by(tensor, "Div");
}

static bool takes_angle(const Node *node)
{
    return node_is(node, "Atan") && is_computed_float(node_input(node, 0)) &&
           is_quotient(node_input(node, 0));
}

static bool rounds_to_integer(const Node *node)
{
    return node_is(node, "Cast") && is_computed_float(node_input(node, 0)) &&
           node_output(node, 0) && dtype_is_integer(node->outputs[0]->value.dtype);
}

static bool is_periodic(const Node *node)
{
    return node_has_trait(node, OP_PERIODIC);
}

static bool has_cost(const Node *node)
{
    return analysis_op(node) && analysis_op(node)->cost;
}

static bool is_range(const Node *node)
{
    return node_is(node, "Range");
}

static const Path PATHS[] = {
    {AMPLIFIER_PHASE, accumulates, is_periodic, .fragile_to_end = true},
    {AMPLIFIER_PHASE, takes_angle, has_cost},
    {AMPLIFIER_LENGTH, rounds_to_integer, is_range},
};

Node *fragile_tensor(const FragileSet *set, const Tensor *tensor)
{
    return tensor ? map_get(&set->amplifiers, tensor->object.id) : NULL;
}

Node *fragile_node(const FragileSet *set, const Node *node)
{
    return map_get(&set->amplifiers, node->object.id);
}

static void push_sources(Context *context, const Node *node, List *pending)
{
    for (size_t i = 0; i < node->input_count; i++) {
        list_push(context, pending, node_input(node, i));
    }
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        for (size_t j = 0; attribute->kind == ATTRIBUTE_GRAPH && j < attribute->count; j++) {
            const Graph *body = attribute->graphs[j];
            for (size_t k = 0; k < body->outputs.count; k++) {
                list_push(context, pending, graph_output(body, k));
            }
        }
    }
}

void fragile_add(FragileSet *set, Tensor *tensor, Node *amplifier)
{
    if (!tensor || !amplifier) {
        return;
    }
    Context *context = &tensor->graph->model->context;
    List pending = {0};
    list_push(context, &pending, tensor);
    while (pending.count > 0 && context->failure == ONNXSURG_OK) {
        tensor = list_pop(&pending);
        if (!tensor || !dtype_is_float(tensor->value.dtype) || fragile_tensor(set, tensor)) {
            continue;
        }
        const Node *source = tensor->input ? tensor->graph->owner : tensor->producer;
        if (source && !fragile_node(set, source)) {
            map_put(context, &set->amplifiers, source->object.id, amplifier);
            push_sources(context, source, &pending);
        }
        map_put(context, &set->amplifiers, tensor->object.id, amplifier);
    }
    list_free(context, &pending);
}

/* A walk along one kind of path, from all of its starts at once. */
typedef struct Walk {
    Context *context;
    Map origins;  /* The start that a tensor descends from, by the tensor's id. */
    List pending; /* Tensors whose readers are still to be seen. */
    List ended;   /* Tensors that are read at an end of the path. */
} Walk;

static Node *origin_of(const Walk *walk, const Tensor *tensor)
{
    return tensor ? map_get(&walk->origins, tensor->object.id) : NULL;
}

static void reach(Walk *walk, Tensor *tensor, Node *origin)
{
    if (tensor && tensor->value.dtype != ONNXSURG_BOOL && !origin_of(walk, tensor) &&
        map_put(walk->context, &walk->origins, tensor->object.id, origin)) {
        list_push(walk->context, &walk->pending, tensor);
    }
}

static bool only_scales(const AxisMap *map, int input)
{
    const Value *value = &node_input(map->node, (size_t)input)->value;
    for (int axis = 0; axis < value->rank; axis++) {
        if (axis_map_follow(map, (size_t)input, axis) < 0 &&
            !(axis_map_sums(map, (size_t)input, axis) && value_static_dim(value, axis) == 1)) {
            return false;
        }
    }
    return true;
}

bool node_is_layer(const Node *node)
{
    return has_cost(node) && !axis_map_passes(analysis_op(node), node, only_scales, 0);
}

/* Whether the node's results still are the phase, or the length, that it was given. */
static bool passes_on(const Node *node)
{
    const Op *op = analysis_op(node);
    return op && !(op->traits & OP_READS_SHAPE) && !node_is_layer(node);
}

/* The inputs of a Loop or Scan line up with those of its body from the end. */
static void enter_body(Walk *walk, const Use *use, Node *origin)
{
    const Graph *body = node_graph(use->node, "body");
    size_t from_end = use->node->input_count - use->index;
    if (body && from_end <= body->inputs.count) {
        reach(walk, graph_input(body, body->inputs.count - from_end), origin);
    }
}

/* A body's result is one of its owner's, and a state is also an input of the next turn. */
static void leave_body(Walk *walk, const Use *use, Node *origin)
{
    const Graph *body = use_port(use)->graph;
    const Node *owner = body->owner;
    size_t conditions = node_is(owner, "Loop");
    if (!owner || use->index < conditions) {
        return;
    }
    reach(walk, node_output(owner, use->index - conditions), origin);
    if (use->index + conditions < body->inputs.count) {
        reach(walk, graph_input(body, use->index + conditions), origin);
    }
}

static void follow_readers(Walk *walk, const Path *path, Tensor *tensor)
{
    Node *origin = origin_of(walk, tensor);
    for (const Use *use = tensor->first_use; use; use = use->next) {
        if (!use->node) {
            leave_body(walk, use, origin);
        } else if (use->node->has_subgraphs) {
            enter_body(walk, use, origin);
        } else if (path->ends(use->node)) {
            list_push(walk->context, &walk->ended, tensor);
        } else if (passes_on(use->node)) {
            for (size_t i = 0; i < use->node->output_count; i++) {
                reach(walk, use->node->outputs[i], origin);
            }
        }
    }
}

/* Back from the ends, since several starts may have met on the way to one. */
static void add_inputs_of_starts(FragileSet *set, Walk *walk, const Path *path)
{
    Map seen = {0};
    while (walk->ended.count > 0 && walk->context->failure == ONNXSURG_OK) {
        const Tensor *tensor = list_pop(&walk->ended);
        if (!origin_of(walk, tensor)) {
            continue;
        }
        Node *source = tensor->input ? tensor->graph->owner : tensor->producer;
        if (!source || map_get(&seen, source->object.id)) {
            continue;
        }
        map_put(walk->context, &seen, source->object.id, source);
        if (path->starts(source)) {
            fragile_add(set, node_input(source, 0), source);
        }
        push_sources(walk->context, source, &walk->ended);
    }
    map_free(walk->context, &seen);
}

static void follow_path(FragileSet *set, Model *model, const Path *path)
{
    Walk walk = {.context = &model->context};
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (path->starts(node)) {
            reach(&walk, node_output(node, 0), node);
        }
    }
    while (walk.pending.count > 0) {
        follow_readers(&walk, path, list_pop(&walk.pending));
    }
    if (path->fragile_to_end) {
        for (size_t i = 0; i < walk.ended.count; i++) {
            fragile_add(set, walk.ended.items[i], origin_of(&walk, walk.ended.items[i]));
        }
    } else {
        add_inputs_of_starts(set, &walk, path);
    }
    map_free(walk.context, &walk.origins);
    list_free(walk.context, &walk.pending);
    list_free(walk.context, &walk.ended);
}

void fragile_find(FragileSet *set, Model *model, unsigned amplifiers)
{
    fragile_free(set, &model->context);
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        if (amplifiers & PATHS[i].kind) {
            follow_path(set, model, &PATHS[i]);
        }
    }
}

void fragile_free(FragileSet *set, Context *context)
{
    map_free(context, &set->amplifiers);
}
