/* Other input shapes for a model that may have the old ones baked in. */
#include "analysis/analysis.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/snapshot.h"
#include "passes/batch/batch.h"
#include "passes/infer/input_shapes.h"

/* No model has such a dimension of its own. */
static const char TRIAL_BATCH[] = "onnxsurg.batch";

static const char ADVICE[] = "export it again at this size, or with dynamic axes";

/* The model before the change. The maps go by object id. */
typedef struct Resizing {
    Model *model;
    const char *text;
    Map types;          /* The DeclaredType of each input. */
    Map contradictions; /* Of the nodes that were in trouble already. */
    Map batched;        /* The outputs whose first size was the first input's, a fixed one. */
    bool lost_batch;    /* One of those has kept that size, and the input has not. */
} Resizing;

static int64_t fixed_size(const DeclaredType *type, int axis)
{
    return type && axis < type->rank && type->dims[axis].has_value ? type->dims[axis].value : -1;
}

static int64_t old_size(const Resizing *resizing, const Tensor *input, int axis)
{
    return fixed_size(map_get(&resizing->types, input->object.id), axis);
}

/* Only the main graph counts, for a subgraph may never run. */
static Status check_nodes(const Resizing *resizing)
{
    TRY(analysis_update(resizing->model));
    for (const Node *node = resizing->model->graph->first_node; node; node = node->next) {
        const char *contradiction = analysis_contradiction(node);
        if (contradiction && !node_is_dead(node) &&
            !map_get(&resizing->contradictions, node->object.id)) {
            return FAIL(ONNXSURG_ERROR_GRAPH,
                        "the model has another input size baked in, at '%s' (%s): %s; %s",
                        node_label(node), node->op, contradiction, ADVICE);
        }
    }
    return ONNXSURG_OK;
}

/* A Reshape to [-1, ...] takes a larger image for more images, and one to [1, -1] the reverse. */
static Status check_batches(Resizing *resizing)
{
    const Graph *graph = resizing->model->graph;
    const Tensor *input = graph_input(graph, 0);
    int64_t before = old_size(resizing, input, 0);
    bool is_same = value_static_dim(&input->value, 0) == before;
    for (size_t i = 0; i < graph->outputs.count; i++) {
        const Tensor *output = graph_output(graph, i);
        int64_t batch = value_static_dim(&output->value, 0);
        if (!map_get(&resizing->batched, output->object.id)) {
            continue;
        }
        resizing->lost_batch |= !is_same && batch == before;
        if (is_same && batch >= 0 && batch != before) {
            return FAIL(
                ONNXSURG_ERROR_GRAPH,
                "the model has another input size baked in, which changes the batch of '%s'; %s",
                output->name, ADVICE);
        }
    }
    return ONNXSURG_OK;
}

/* Gives each size that has become dynamic a number: its old one, times `halves` / 2. */
static Status probe(Resizing *resizing, int64_t halves)
{
    Model *model = resizing->model;
    Snapshot *before = snapshot_take(model);
    TRY(model->context.failure);
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        Port *port = graph_input_port(model->graph, i);
        const DeclaredType *type = port->declaration.type;
        DeclaredDim dims[LIMIT_RANK];
        if (!type || type->kind != TYPE_TENSOR || type->rank < 1 || type->rank > LIMIT_RANK) {
            continue;
        }
        for (int axis = 0; axis < type->rank; axis++) {
            int64_t old = old_size(resizing, port->use.tensor, axis);
            bool is_freed = old > 0 && old < INT32_MAX && fixed_size(type, axis) < 0;
            dims[axis] =
                is_freed ? (DeclaredDim){true, old > 1 ? old * halves / 2 : 2} : type->dims[axis];
        }
        port_set_type(port, declared_tensor(model, type->dtype, type->rank, dims));
    }
    Status status = check_nodes(resizing);
    status = status == ONNXSURG_OK ? check_batches(resizing) : status;
    snapshot_restore(before);
    return status;
}

/* A table of positions may end at the old size, and a stride may not divide half of it. */
static Status try_shapes(Resizing *resizing)
{
    TRY(set_input_shapes(resizing->model, resizing->text));
    Status status = probe(resizing, 4);
    return status == ONNXSURG_ERROR_GRAPH ? probe(resizing, 1) : status;
}

static bool changes_only_batches(const Resizing *resizing)
{
    const Graph *graph = resizing->model->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const DeclaredType *type = graph_input_port(graph, i)->declaration.type;
        for (int axis = 0; type && axis < type->rank; axis++) {
            int64_t old = old_size(resizing, graph_input(graph, i), axis);
            bool is_left_over =
                type->dims[axis].name && strcmp(type->dims[axis].name, TRIAL_BATCH) == 0;
            if (is_left_over || (axis > 0 && old >= 0 && fixed_size(type, axis) != old)) {
                return false;
            }
        }
    }
    return true;
}

static Status try_with_free_batch(Resizing *resizing)
{
    TRY(make_batch_dynamic(resizing->model, &(Array){0}, TRIAL_BATCH, BATCH_MOVES, NULL));
    TRY(try_shapes(resizing));
    return changes_only_batches(resizing)
               ? ONNXSURG_OK
               : FAIL(ONNXSURG_ERROR_GRAPH, "more than the batch changes");
}

static Status try_or_undo(Resizing *resizing, Status (*attempt)(Resizing *resizing))
{
    Snapshot *before = snapshot_take(resizing->model);
    return before ? snapshot_end(before, attempt(resizing)) : ONNXSURG_ERROR_MEMORY;
}

static Status try_keeping_batch(Resizing *resizing)
{
    TRY(try_shapes(resizing));
    return resizing->lost_batch ? FAIL(ONNXSURG_ERROR_GRAPH, "an output has lost its batch")
                                : ONNXSURG_OK;
}

static void remember_model(Resizing *resizing)
{
    Context *context = &resizing->model->context;
    const Graph *graph = resizing->model->graph;
    int64_t batch = value_static_dim(&graph_input(graph, 0)->value, 0);
    for (size_t i = 0; i < graph->inputs.count; i++) {
        map_put(context, &resizing->types, graph_input(graph, i)->object.id,
                (void *)graph_input_port(graph, i)->declaration.type);
    }
    for (const Node *node = graph->first_node; node; node = node->next) {
        map_put(context, &resizing->contradictions, node->object.id,
                (void *)analysis_contradiction(node));
    }
    for (size_t i = 0;
         value_rank(&graph_input(graph, 0)->value) > 1 && batch > 0 && i < graph->outputs.count;
         i++) {
        Tensor *output = graph_output(graph, i);
        bool is_batched =
            value_rank(&output->value) > 1 && value_static_dim(&output->value, 0) == batch;
        map_put(context, &resizing->batched, output->object.id, is_batched ? output : NULL);
    }
}

Status resize_inputs(Model *model, const char *text)
{
    if (model->graph->inputs.count == 0) {
        return set_input_shapes(model, text);
    }
    Resizing resizing = {model, text};
    TRY(analysis_update(model));
    remember_model(&resizing);
    Status status = try_or_undo(&resizing, try_keeping_batch);
    if (status == ONNXSURG_ERROR_GRAPH) {
        /* An output that keeps its batch may be meant to, so without a repair that is let pass. */
        bool is_repaired = try_or_undo(&resizing, try_with_free_batch) == ONNXSURG_OK;
        status = is_repaired ? ONNXSURG_OK : try_or_undo(&resizing, try_shapes);
    }
    map_free(&model->context, &resizing.types);
    map_free(&model->context, &resizing.contradictions);
    map_free(&model->context, &resizing.batched);
    return status;
}
