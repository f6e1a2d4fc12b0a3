/*
 * One edit goes through a graph in order, and carries each node that reads padded tensors. Where
 * that fails, the sources of those tensors are left as they are, and the sweep starts again.
 */
#include "passes/padding/padding.h"

#include "ir/declared.h"
#include "passes/padding/sweep.h"

/* The edit can only replace what is there, so the new output starts as a constant. */
static void add_count_output(Sweep *sweep, const Tensor *output, Tensor *count)
{
    Edit *edit = sweep->padding.edit;
    Model *model = edit_model(edit);
    const char *name = arena_format(&model->arena, "%s_count", output->name);
    Data *zero = data_from_ints(&model->context, ONNXSURG_INT64, 0, NULL, (int64_t[]){0});
    const DeclaredType *type = declared_tensor(model, ONNXSURG_INT64, 0, NULL);
    bool has_room = name && zero && type && list_reserve(&model->context, &sweep->count_outputs, 1);
    Tensor *holder = has_room ? tensor_new_constant(sweep->graph, name, zero) : NULL;
    data_release(zero);
    if (holder && graph_add_output(sweep->graph, holder, type)) {
        list_push(&model->context, &sweep->count_outputs, holder);
        edit_replace(edit, holder, edit_unary(edit, "Identity", count));
    }
}

/* TensorRT takes a size from NonZero, but not from a count. */
static Tensor *real_part(Edit *edit, const Padded *padded)
{
    Tensor *result = padded->whole;
    for (int axis = 0; axis < padded_rank(padded); axis++) {
        if (padded->counts[axis]) {
            Tensor *places = emit_places(edit, emit_size(edit, result, axis));
            Tensor *real = edit_binary(edit, "Less", places, padded->counts[axis]);
            Tensor *found = edit_with_ints(edit, "Squeeze", edit_unary(edit, "NonZero", real),
                                           "axes", (int64_t[]){0}, 1);
            result = edit_gather(edit, result, found, axis);
        }
    }
    return result;
}

static void finish_outputs(Sweep *sweep)
{
    Edit *edit = sweep->padding.edit;
    for (size_t i = 0, end = sweep->graph->outputs.count; i < end; i++) {
        Tensor *output = graph_output(sweep->graph, i);
        Padded padded = padded_for(&sweep->padding, output);
        if (!has_padding(&padded)) {
            continue;
        }
        if (sweep->outputs == OUTPUTS_NOT_PADDED) {
            sweep->blamed |= padded.sources;
            continue;
        }
        if (sweep->outputs == OUTPUTS_CUT) {
            Tensor *real = real_part(edit, &padded);
            edit_replace(edit, output, real);
            sweep_remember(sweep, output, (Padded){real});
            continue;
        }
        fill_padding(edit, &padded, -1, 0);
        edit_retypes(edit);
        edit_replace(edit, output, padded.whole);
        sweep_remember(sweep, output, (Padded){padded.whole});
        for (int axis = 0; axis < padded_rank(&padded); axis++) {
            if (padded.counts[axis]) {
                add_count_output(sweep, output, padded.counts[axis]);
            }
        }
    }
}

/* True when the graph is done with. `nodes` are those that it had at the start. */
static bool try_sweep(Sweep *sweep, Rewriter *rewriter, const List *nodes)
{
    Context *context = &rewriter_model(rewriter)->context;
    Edit *edit = rewriter_begin(rewriter, nodes->items[0]);
    sweep->padding = (Padding){edit};
    sweep->blamed = 0;
    sweep->sources_padded = 0;
    sweep->removed_guard = false;
    bool carried = true;
    for (size_t i = 0; carried && i < nodes->count; i++) {
        carried = sweep_node(sweep, nodes->items[i]);
    }
    if (carried) {
        finish_outputs(sweep);
    }
    bool gains = sweep->outputs == OUTPUTS_CUT ? sweep->removed_guard : sweep->sources_padded > 0;
    if (sweep->blamed || !gains) {
        edit_refuse(edit, "a count reaches an output, or an op that cannot work on padding");
    }
    edit_describe(edit, "%zu size%s that the data decided now stay%s at the upper bound",
                  sweep->sources_padded, sweep->sources_padded == 1 ? "" : "s",
                  sweep->sources_padded == 1 ? "s" : "");
    bool committed = edit_commit(edit);
    for (Tensor *holder; !committed && (holder = list_pop(&sweep->count_outputs));) {
        graph_remove_output(sweep->graph, sweep->graph->outputs.count - 1);
        tensor_remove(holder);
    }
    list_free(context, &sweep->count_outputs);
    map_free(context, &sweep->padding.tensors);
    map_free(context, &sweep->padding.counts);
    map_free(context, &sweep->count_sources);
    bool learnt = (sweep->blamed & ~sweep->barred) != 0;
    sweep->barred |= sweep->blamed;
    return committed || !learnt || context->failure != ONNXSURG_OK;
}

static void pad_graph(Rewriter *rewriter, Graph *graph, PaddedOutputs outputs)
{
    Context *context = &graph->model->context;
    Sweep sweep = {.graph = graph, .outputs = outputs};
    List nodes = {0};
    bool may_gain = outputs != OUTPUTS_CUT;
    for (Node *node = graph->first_node; node; node = node->next) {
        if (nodes.count > 0 || is_size_source(&sweep.padding, node)) {
            list_push(context, &nodes, node);
            may_gain |= node->has_subgraphs;
        }
    }
    bool done = nodes.count == 0 || !may_gain;
    while (!done) {
        done = try_sweep(&sweep, rewriter, &nodes);
    }
    map_free(context, &sweep.source_bits);
    list_free(context, &nodes);
}

Status pad_data_dependent(Rewriter *rewriter, PaddedOutputs outputs)
{
    Model *model = rewriter_model(rewriter);
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        if (graph == model->graph || outputs == OUTPUTS_NOT_PADDED) {
            pad_graph(rewriter, graph, outputs);
        }
    }
    return model->context.failure;
}
