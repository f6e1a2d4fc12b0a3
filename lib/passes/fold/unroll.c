/* A Loop that runs a known number of times becomes copies of its body. */
#include "analysis/analysis.h"
#include "ir/attribute.h"
#include "ir/clone.h"
#include "ir/model.h"
#include "ir/prune.h"
#include "ops/control/lists.h"
#include "passes/fold/internal.h"

typedef struct Unrolling {
    Node *loop;
    Graph *body;
    Model *model;
    size_t trips;
    size_t state_count;
    Cloner weights;   /* The body's initializers, which all copies share. */
    Tensor **results; /* By output of the Loop, then by trip; a state has only its latest. */
} Unrolling;

/* -1 when unknown. */
static int64_t trip_count(const Node *loop, const Graph *body)
{
    int64_t trips;
    int64_t going = 1;
    if (!body || loop->input_count < FIRST_CARRIED_INPUT ||
        body->inputs.count != loop->input_count || body->outputs.count != loop->output_count + 1 ||
        loop->output_count < loop->input_count - FIRST_CARRIED_INPUT ||
        (node_input(loop, 1) && !tensor_scalar_int(node_input(loop, 1), &going))) {
        return -1;
    }
    if (!going) {
        return 0;
    }
    if (!tensor_scalar_int(node_input(loop, 0), &trips)) {
        return -1;
    }
    return trips <= 0 ? 0 : trips == 1 || loop_never_breaks(loop) ? trips : -1;
}

static Tensor **result_slot(const Unrolling *unrolling, size_t output, size_t trip)
{
    size_t place = output < unrolling->state_count ? 0 : trip;
    return &unrolling->results[output * (unrolling->trips + 1) + place];
}

/* As a node, which is legal in a function and under any IR version. */
static Tensor *scalar_for(const Unrolling *unrolling, size_t input, DType dtype, int64_t value)
{
    Model *model = unrolling->model;
    Graph *graph = unrolling->loop->graph;
    const Tensor *original = graph_input(unrolling->body, input);
    Name name = model_fresh_tensor_name(model, original->name);
    Data *data = loop_scalar(original, dtype, value);
    Tensor *tensor = node_build_constant(graph, unrolling->loop, data, name);
    data_release(data);
    return tensor;
}

static bool bind_inputs(Unrolling *unrolling, Cloner *cloner, size_t trip)
{
    const Graph *body = unrolling->body;
    bool bound = true;
    for (size_t i = 0; bound && i < body->inputs.count; i++) {
        Tensor *value = i == 0   ? scalar_for(unrolling, i, ONNXSURG_INT64, (int64_t)trip)
                        : i == 1 ? scalar_for(unrolling, i, ONNXSURG_BOOL, 1)
                                 : *result_slot(unrolling, i - FIRST_CARRIED_INPUT, trip);
        bound = value && cloner_bind(cloner, graph_input(body, i), value) == ONNXSURG_OK;
    }
    for (const Tensor *tensor = body->first_tensor; bound && tensor; tensor = tensor->next) {
        if (tensor->is_initializer && !tensor->input) {
            Tensor *shared =
                trip > 0 ? cloner_lookup(&unrolling->weights, tensor)
                         : clone_tensor(&unrolling->weights, tensor, unrolling->loop->graph);
            bound = shared && cloner_bind(cloner, tensor, shared) == ONNXSURG_OK;
        }
    }
    return bound;
}

static bool copy_body(Unrolling *unrolling, size_t trip)
{
    Node *loop = unrolling->loop;
    Cloner cloner;
    cloner_init(&cloner, unrolling->model);
    cloner.prefix = "";
    bool copied = bind_inputs(unrolling, &cloner, trip) &&
                  clone_contents(&cloner, unrolling->body, loop->graph, loop) == ONNXSURG_OK;
    for (size_t i = 0; copied && i < loop->output_count; i++) {
        Tensor *result = graph_output(unrolling->body, i + 1);
        Tensor *copy = cloner_lookup(&cloner, result);
        *result_slot(unrolling, i, trip) = copy ? copy : result;
    }
    cloner_free(&cloner);
    return copied;
}

static bool replace_outputs(const Unrolling *unrolling, Rewriter *rewriter)
{
    Node *loop = unrolling->loop;
    Edit *edit = rewriter_begin(rewriter, loop);
    for (size_t i = 0; i < loop->output_count; i++) {
        Tensor **items = result_slot(unrolling, i, 0);
        if (loop->outputs[i] && loop->outputs[i]->use_count > 0) {
            bool is_state = i < unrolling->state_count;
            edit_replace(edit, loop->outputs[i],
                         is_state ? items[0] : edit_stack(edit, items, unrolling->trips, 0));
        }
    }
    return edit_commit(edit);
}

/* Removes the copies that nothing reads: all of them, if the edit was refused. */
static void prune_copies(Model *model, size_t first_id)
{
    for (size_t id = model->objects.count; id-- > first_id;) {
        Object *object = model->objects.items[id];
        if (object && object->kind == OBJECT_TENSOR && !object->removed) {
            prune_from((Tensor *)object, NULL);
        }
    }
}

static size_t count_nodes(const Graph *graph)
{
    size_t count = 0;
    for (const Node *node = graph->first_node; node; node = walk_next(node, graph)) {
        count++;
    }
    return count;
}

/* One node draws new numbers on each trip, but each copy of it would start from the seed again. */
static bool may_draw_from_seed(const Graph *body)
{
    for (const Node *node = body->first_node; node; node = walk_next(node, body)) {
        if ((node_attribute(node, "seed") || node_callee(node)) && analysis_is_impure(node)) {
            return true;
        }
    }
    return false;
}

static bool unroll(Rewriter *rewriter, Node *loop, Graph *body, size_t trips)
{
    Model *model = rewriter_model(rewriter);
    size_t first_id = model->objects.count;
    Unrolling unrolling = {loop, body, model, trips, loop->input_count - FIRST_CARRIED_INPUT};
    for (size_t i = unrolling.state_count; trips == 0 && i < loop->output_count; i++) {
        if (loop->outputs[i] && loop->outputs[i]->use_count > 0) {
            return false;
        }
    }
    unrolling.results =
        memory_new(&model->context, loop->output_count, (trips + 1) * sizeof(Tensor *));
    cloner_init(&unrolling.weights, model);
    unrolling.weights.prefix = "";
    bool going = unrolling.results != NULL;
    for (size_t i = 0; going && i < unrolling.state_count; i++) {
        *result_slot(&unrolling, i, 0) = node_input(loop, FIRST_CARRIED_INPUT + i);
    }
    for (size_t trip = 0; going && trip < trips; trip++) {
        going = copy_body(&unrolling, trip);
    }
    going = going && replace_outputs(&unrolling, rewriter);
    prune_copies(model, first_id);
    cloner_free(&unrolling.weights);
    memory_free(&model->context, unrolling.results);
    context_latch(&model->context, analysis_update(model));
    return going;
}

bool loop_unroll(Rewriter *rewriter, Node *loop, size_t most_nodes)
{
    Graph *body = node_graph(loop, "body");
    int64_t trips = node_is(loop, "Loop") && !node_is_dead(loop) ? trip_count(loop, body) : -1;
    if (trips < 0 || rewriter_stopped(rewriter) ||
        (trips > 1 && (uint64_t)trips > most_nodes / (count_nodes(body) + 1))) {
        return false;
    }
    if (trips > 1 && may_draw_from_seed(body)) {
        return false;
    }
    return unroll(rewriter, loop, body, (size_t)trips);
}

static Status unroll_all(Rewriter *rewriter, size_t most_nodes)
{
    Model *model = rewriter_model(rewriter);
    List loops = {0};
    collect_owners(model, "Loop", &loops);
    for (size_t i = 0; i < loops.count; i++) {
        Node *loop = loops.items[i];
        if (!loop->object.removed) {
            loop_unroll(rewriter, loop, most_nodes);
        }
    }
    list_free(&model->context, &loops);
    return model->context.failure;
}

Status inline_short_loops(Rewriter *rewriter)
{
    return unroll_all(rewriter, 0);
}

Status unroll_loops(Rewriter *rewriter)
{
    return unroll_all(rewriter, LIMIT_UNROLLED_NODES);
}
