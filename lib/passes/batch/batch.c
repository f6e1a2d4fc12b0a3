#include "passes/batch/batch.h"

#include <inttypes.h>

#include "base/checked.h"
#include "ir/declared.h"
#include "ir/model.h"
#include "ir/order.h"
#include "ir/prune.h"
#include "passes/batch/tracker.h"

/* A port, and what it will declare. */
typedef struct Redeclaration {
    Port *port;
    const DeclaredType *type;
} Redeclaration;

static Status start_input(Tracker *tracker, Tensor *input, int axis)
{
    int64_t size = value_static_dim(&input->value, axis);
    if (size < 1) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "axis %d of input '%s' has no fixed size to free",
                    axis, input->name);
    }
    if (tracker->size && size != tracker->fixed) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "input '%s' has a batch of %" PRId64 ", but an earlier one has %" PRId64,
                    input->name, size, tracker->fixed);
    }
    if (!tracker->size) {
        tracker->fixed = size;
        tracker->size = emit_item(tracker, emit_op(tracker, "Shape", input, NULL), axis);
    }
    Layout layout = {axis, sym_int(tracker->sym, 1), sym_int(tracker->sym, 1)};
    TRY(tracker->model->context.failure);
    return set_layout(tracker, input, &layout, axis);
}

static Status start_inputs(Tracker *tracker, const Array *inputs)
{
    const Graph *graph = tracker->model->graph;
    const BatchInput *chosen = inputs->items;
    for (size_t i = 0; i < inputs->count; i++) {
        Tensor *input = chosen[i].tensor;
        int axis = 0;
        if (!normalize_axis(chosen[i].axis, value_rank(&input->value), &axis)) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "input '%s' has no axis %d", input->name,
                        chosen[i].axis);
        }
        TRY(start_input(tracker, input, axis));
    }
    for (size_t i = 0; inputs->count == 0 && i < graph->inputs.count; i++) {
        Tensor *input = graph_input(graph, i);
        if (!input->is_initializer && value_rank(&input->value) > 0 &&
            (!tracker->size || value_static_dim(&input->value, 0) == tracker->fixed)) {
            TRY(start_input(tracker, input, 0));
        }
    }
    if (!tracker->size) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "no input has a shape with a batch in it");
    }
    return ONNXSURG_OK;
}

/* "batch", "4*batch", or NULL where the size also depends on other dimensions. */
static Name dim_text(Tracker *tracker, const Layout *layout, const char *dim_name)
{
    int64_t per_sample = 0;
    if (!expr_int(sym_mul(tracker->sym, layout->slower, layout->faster), &per_sample)) {
        return NULL;
    }
    if (per_sample != 1) {
        dim_name = arena_format(&tracker->arena, "%" PRId64 "*%s", per_sample, dim_name);
    }
    return model_name(tracker->model, dim_name);
}

static Status redeclare_ports(Tracker *tracker, const List *ports, const char *dim_name,
                              Array *redeclarations)
{
    Model *model = tracker->model;
    for (size_t i = 0; i < ports->count; i++) {
        Port *port = ports->items[i];
        const Layout *layout = layout_of(tracker, port->use.tensor);
        const DeclaredType *type = port->declaration.type;
        if (!layout || !type || type->rank <= layout->axis || type->rank > LIMIT_RANK) {
            continue;
        }
        DeclaredDim dims[LIMIT_RANK];
        memcpy(dims, type->dims, (size_t)type->rank * sizeof *dims);
        dims[layout->axis] = (DeclaredDim){.name = dim_text(tracker, layout, dim_name)};
        array_append(&model->context, redeclarations,
                     &(Redeclaration){port, declared_tensor(model, type->dtype, type->rank, dims)},
                     sizeof(Redeclaration));
    }
    return model->context.failure;
}

static Status report_rewirings(Tracker *tracker, Report *report)
{
    const Rewiring *rewirings = tracker->rewirings.items;
    for (size_t i = 0; report && i < tracker->rewirings.count; i++) {
        Change change = {
            .number = report->changes.count + 1,
            .rule = "dynamic_batch",
            .node = node_label(rewirings[i].cause),
            .op = rewirings[i].cause->op,
            .message = "Rewrite what held the fixed batch size",
        };
        TRY(report_add_change(&tracker->model->context, report, &change));
    }
    return ONNXSURG_OK;
}

/* Both names are borne already, so this allocates nothing. */
static void replace_output(Port *port, Tensor *tensor)
{
    Tensor *previous = port->use.tensor;
    Name name = previous->name;
    graph_set_output(port->graph, port->use.index, tensor);
    tensor_rename(previous, tensor->name);
    tensor_rename(tensor, name);
}

/* A Shape that is an output should tell the batch that was really fed. */
static void apply_rewiring(const Rewiring *rewiring)
{
    if (rewiring->node) {
        node_set_input(rewiring->node, rewiring->index, rewiring->tensor);
    } else if (rewiring->port) {
        replace_output(rewiring->port, rewiring->tensor);
    } else if (node_has_trait(rewiring->cause, OP_READS_SHAPE)) {
        tensor_replace_node_uses(rewiring->original, rewiring->tensor);
    } else {
        tensor_replace(rewiring->original, rewiring->tensor);
    }
}

/* Nothing here can fail. */
static void apply(Tracker *tracker, const Array *redeclarations)
{
    Model *model = tracker->model;
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (layout_of(tracker, tensor)) {
                tensor_set_value_info(tensor, NULL);
            }
        }
    }
    const Redeclaration *changes = redeclarations->items;
    for (size_t i = 0; i < redeclarations->count; i++) {
        port_set_type(changes[i].port, changes[i].type);
    }
    /* Inputs first, so that a replacement also reaches those that were just set. */
    const Rewiring *rewirings = tracker->rewirings.items;
    for (int replacing = 0; replacing <= 1; replacing++) {
        for (size_t i = 0; i < tracker->rewirings.count; i++) {
            if ((rewirings[i].node == NULL) == replacing) {
                apply_rewiring(&rewirings[i]);
            }
        }
    }
}

static Status prepare(Tracker *tracker, const Array *inputs, const char *dim_name,
                      Array *redeclarations)
{
    Model *model = tracker->model;
    TRY(start_inputs(tracker, inputs));
    TRY(follow_graph(tracker, model->graph));
    for (size_t i = 0; tracker->may_move && i < model->graph->outputs.count; i++) {
        TRY(stack_output(tracker, graph_output_port(model->graph, i)));
    }
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        TRY(redeclare_ports(tracker, &graph->inputs, dim_name, redeclarations));
        TRY(redeclare_ports(tracker, &graph->outputs, dim_name, redeclarations));
    }
    return ONNXSURG_OK;
}

static Status check_name_is_free(const Model *model, const char *dim_name)
{
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        const Tensor *input = graph_input(model->graph, i);
        const DeclaredType *type = input->input->declaration.type;
        for (int axis = 0; type && axis < type->rank; axis++) {
            if (type->dims[axis].name && strcmp(type->dims[axis].name, dim_name) == 0) {
                return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                            "input '%s' already has a dynamic dimension called '%s'", input->name,
                            dim_name);
            }
        }
    }
    return ONNXSURG_OK;
}

Status make_batch_dynamic(Model *model, const Array *inputs, const char *dim_name, BatchMoves moves,
                          Report *report)
{
    TRY(check_name_is_free(model, dim_name));
    TRY(model_sort(model));
    TRY(analysis_update(model));
    if (!model->graph->first_node) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "the graph has no nodes");
    }
    size_t mark = model->objects.count;
    Tracker tracker = {.model = model,
                       .may_move = moves == BATCH_MOVES,
                       .sym = analysis_sym(model),
                       .at = model->graph->first_node};
    arena_init(&tracker.arena, &model->context);
    Array redeclarations = {0};

    Status status = prepare(&tracker, inputs, dim_name, &redeclarations);
    if (status == ONNXSURG_OK) {
        status = report_rewirings(&tracker, report);
    }
    if (status == ONNXSURG_OK) {
        apply(&tracker, &redeclarations);
        status = model_prune(model, NULL);
    } else {
        model_discard_since(model, mark);
    }
    array_free(&model->context, &redeclarations);
    array_free(&model->context, &tracker.rewirings);
    map_free(&model->context, &tracker.layouts);
    arena_free(&tracker.arena);
    return status;
}
