#include "passes/parts/merge.h"

#include "analysis/analysis.h"
#include "io/quantization_annotations.h"
#include "ir/clone.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/housekeeping.h"
#include "passes/infer/annotate.h"

typedef struct Merger {
    Model *merged; /* Starts as a copy of the first model. */
    Model *second; /* A copy too. */
    const onnxsurg_merge_options *options;
    Report *report;
    Array connections; /* Connection */
    Cloner cloner;
} Merger;

Status report_merge_change(Model *model, Report *report, const char *rule, const char *name,
                           const char *message)
{
    TRY(model->context.failure);
    return report_add_change(&model->context, report,
                             &(Change){.rule = rule, .node = name, .message = message});
}

static Status connect_connections(Merger *merger)
{
    Model *merged = merger->merged;
    Map consumed = {0};
    for (size_t i = 0; i < merger->connections.count; i++) {
        const Connection *connection = (const Connection *)merger->connections.items + i;
        cloner_bind(&merger->cloner, connection->input, connection->source);
        if (!connection->is_shared_input && !merger->options->keep_outputs) {
            map_put(&merged->context, &consumed, connection->source->object.id, connection->source);
        }
        const char *message = connection->is_shared_input
                                  ? arena_format(&merged->arena, "both models read the input '%s'",
                                                 connection->input->name)
                                  : arena_format(&merged->arena, "'%s' feeds '%s'",
                                                 connection->source->name, connection->input->name);
        report_merge_change(merged, merger->report,
                            connection->is_shared_input ? "share_input" : "connect",
                            connection->source->name, message);
    }
    for (size_t i = merged->graph->outputs.count; i > 0; i--) {
        const Port *port = graph_output_port(merged->graph, i - 1);
        Tensor *output = port->use.tensor;
        if (map_get(&consumed, output->object.id)) {
            /* Past an op that is not known, the declared type is all there is. */
            if (output->producer) {
                tensor_set_value_info(output, port->declaration.type);
            }
            graph_remove_output(merged->graph, i - 1);
        }
    }
    map_free(&merged->context, &consumed);
    return merged->context.failure;
}

/* Inner names give way later. Of two names that the outside knows, the second model's does. */
static Status make_port_name_distinct(Merger *merger, Tensor *tensor)
{
    Model *merged = merger->merged;
    Name name = tensor->name;
    for (Tensor *other = graph_tensors_named(merged->graph, name);
         other && other->graph == merged->graph; other = other->next_namesake) {
        if (other != tensor && tensor_name_is_public(other)) {
            TRY(tensor_rename(tensor, model_fresh_tensor_name(merged, name)));
            return report_merge_change(merged, merger->report, "rename", name,
                                       arena_format(&merged->arena,
                                                    "the second model's '%s' is now '%s'", name,
                                                    tensor->name));
        }
    }
    return ONNXSURG_OK;
}

static Status copy_port(Merger *merger, const Port *port, Tensor *copy, bool is_input)
{
    Model *merged = merger->merged;
    Declaration declaration = clone_declaration(&merger->cloner, merger->second, port->declaration);
    TRY(merged->context.failure);
    TRY(make_port_name_distinct(merger, copy));
    Port *added = (is_input ? graph_add_input : graph_add_output)(merged->graph, copy, NULL);
    if (added) {
        added->declaration = declaration;
    }
    return merged->context.failure;
}

static Status append_second(Merger *merger)
{
    const Graph *graph = merger->second->graph;
    uint32_t first_new_id = (uint32_t)merger->merged->objects.count;
    TRY(clone_contents(&merger->cloner, graph, merger->merged->graph, NULL));
    for (size_t i = 0; i < graph->inputs.count; i++) {
        Tensor *copy = cloner_lookup(&merger->cloner, graph_input(graph, i));
        if (copy->object.id >= first_new_id) {
            TRY(copy_port(merger, graph_input_port(graph, i), copy, true));
        }
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        Tensor *copy = cloner_lookup(&merger->cloner, graph_output(graph, i));
        if (copy->object.id < first_new_id) {
            /* An input that is handed straight out needs a tensor of its own for its name. */
            Name name = model_import_name(merger->merged, graph_output(graph, i)->name);
            copy = node_build(merger->merged->graph, NULL, "Identity", &copy, 1, name);
        }
        TRY(copy_port(merger, graph_output_port(graph, i), copy, false));
    }
    return ONNXSURG_OK;
}

static Status merge_copies(Merger *merger)
{
    Model *merged = merger->merged;
    TRY(unite_headers(merged, merger->second, merger->report));
    TRY(analysis_update(merged));
    TRY(analysis_update(merger->second));
    TRY(find_connections(merged, merger->second, merger->options, &merger->connections));
    TRY(separate_dim_names(merged, merger->second, &merger->connections));
    TRY(connect_connections(merger));
    TRY(move_functions(merged, merger->second));
    TRY(append_second(merger));
    TRY(model_run_pass(merged, &pass_unique_names, NULL));
    TRY(quantization_annotations_follow_renames(merged));
    TRY(quantization_annotations_copy(&merger->cloner, merger->second->graph, merged->graph));
    model_invalidate(merged);
    return annotate(merged, ANNOTATE_OUTPUTS);
}

Status models_merge(const Model *first, const Model *second, const onnxsurg_merge_options *options,
                    Report *report, Model **merged)
{
    Merger merger = {.options = options, .report = report};
    TRY(model_clone(first, &merger.merged));
    Context *context = &merger.merged->context;
    Status status = model_clone(second, &merger.second);
    if (status == ONNXSURG_OK) {
        cloner_init(&merger.cloner, merger.merged);
        status = context_finish(&merger.second->context, merge_copies(&merger));
        cloner_free(&merger.cloner);
    }
    status = context_finish(context, status);
    array_free(context, &merger.connections);
    model_free(merger.second);
    if (status == ONNXSURG_OK) {
        *merged = merger.merged;
    } else {
        model_free(merger.merged);
    }
    return status;
}
