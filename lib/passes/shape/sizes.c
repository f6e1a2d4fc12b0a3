/*
 * Rebuilds the shape arithmetic of each graph from its symbolic values. The nodes that do the
 * graph's real work are taken in order, and each size that they read is made anew, from the shapes
 * of tensors before them. The result replaces the old arithmetic only if it is smaller.
 */
#include "passes/shape/rewrites.h"
#include "passes/shape/size_builder.h"

/* What it costs to read a tensor's shape. A new reader may keep a runtime from fusing its nodes. */
enum {
    COST_OF_INPUT = 0,
    COST_OF_READ_BEFORE = 1,
    COST_OF_SHARED = 2,
    COST_OF_UNSHARED = 2 * SIZE_NODE_COST + 3,
    COST_OF_UNNEEDED = 4 * SIZE_NODE_COST
};

typedef struct Rebuild {
    Graph *graph;
    const bool *needed; /* By node id: it does more than help to compute sizes. */
    SizeBuilder builder;
    bool keeps_old; /* Some size could not be rebuilt, or a dead node may read it. */
} Rebuild;

/* True for sizes that are computed, and known as expressions. */
static bool is_rebuilt(const Tensor *tensor)
{
    Dims sizes;
    return tensor && tensor->producer && tensor->value.elements && !tensor->value.data &&
           tensor_sizes(tensor, &sizes);
}

static size_t needed_readers(const Tensor *tensor, const bool *needed, bool *escapes)
{
    size_t count = 0;
    *escapes = false;
    for (const Use *use = tensor->first_use; use; use = use->next) {
        bool outside = !use->node || use->node->graph != tensor->graph;
        *escapes |= outside;
        count += outside || needed[use->node->object.id];
    }
    return count;
}

/* Marks the nodes that remain when all sizes are rebuilt. False when there is nothing to rebuild.
 */
static bool mark_needed(const Graph *graph, bool *needed)
{
    bool has_sizes = false;
    for (const Node *node = graph->last_node; node; node = node->previous) {
        bool is_needed = false;
        for (size_t i = 0; i < node->output_count; i++) {
            const Tensor *output = node->outputs[i];
            bool escapes = false;
            if (output && needed_readers(output, needed, &escapes) > 0) {
                bool rebuilt = !escapes && is_rebuilt(output);
                has_sizes |= rebuilt;
                is_needed |= !rebuilt;
            }
        }
        needed[node->object.id] = is_needed;
    }
    return has_sizes;
}

static void offer_result(Rebuild *rebuild, Tensor *tensor)
{
    bool escapes = false;
    bool shared = needed_readers(tensor, rebuild->needed, &escapes) > 1;
    size_builder_offer_shape(&rebuild->builder, tensor, shared ? COST_OF_SHARED : COST_OF_UNSHARED);
    if (!tensor->value.data) {
        size_builder_offer_sizes(&rebuild->builder, tensor);
    }
}

/* What the old arithmetic read, the new may read too. */
static void offer_operands(Rebuild *rebuild, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        if (!input) {
            continue;
        }
        bool local = input->producer && input->graph == rebuild->graph;
        if (node_has_trait(node, OP_READS_SHAPE)) {
            bool stays = !local || rebuild->needed[input->producer->object.id];
            size_builder_offer_shape(&rebuild->builder, input,
                                     stays ? COST_OF_READ_BEFORE : COST_OF_UNNEEDED);
        } else if (!local) {
            size_builder_offer_sizes(&rebuild->builder, input);
        }
    }
    size_builder_offer_formula(&rebuild->builder, node);
}

static void offer_node(Rebuild *rebuild, const Node *node)
{
    if (!rebuild->needed[node->object.id]) {
        offer_operands(rebuild, node);
        return;
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            offer_result(rebuild, node->outputs[i]);
        }
    }
}

static void rebuild_operand(Rebuild *rebuild, Node *node, size_t index)
{
    Edit *edit = rebuild->builder.edit;
    Tensor *old = node_input(node, index);
    Dims given;
    Dims from;
    Dims to;
    Dims choices[TARGET_CHOICES];
    size_t count = 1;
    tensor_sizes(old, &given);
    choices[0] = given;
    bool is_target = index == 1 && old->value.rank == 1;
    if (is_target && node_is(node, "Reshape") && tensor_dims(node_output(node, 0), &to)) {
        count = reshape_targets(edit_sym(edit), &node_input(node, 0)->value, &to, &given,
                                node_int(node, "allowzero", 0) != 0, choices);
    } else if (is_target && node_is(node, "Expand") && tensor_dims(node_input(node, 0), &from) &&
               tensor_dims(node_output(node, 0), &to)) {
        count += expand_targets(edit_sym(edit), &from, &to, choices + 1);
    }
    Tensor *made = size_builder_emit(&rebuild->builder, old->value.rank, choices, count);
    if (!made) {
        rebuild->keeps_old = true;
        size_builder_offer_sizes(&rebuild->builder, old);
    } else if (made != old) {
        edit_rewire(edit, node, index, made);
    }
}

/* Returns how many of the old nodes read the shape of a computed tensor. */
static size_t rebuild_nodes(Rebuild *rebuild, Node **nodes, size_t count)
{
    size_t inner_reads = 0;
    for (size_t i = 0; i < rebuild->graph->inputs.count; i++) {
        size_builder_offer_shape(&rebuild->builder, graph_input(rebuild->graph, i), COST_OF_INPUT);
    }
    for (size_t n = 0, offered = 0; n < count; n++) {
        Node *node = nodes[n];
        if (!rebuild->needed[node->object.id]) {
            rebuild->keeps_old |= node_is_dead(node);
            inner_reads += node_has_trait(node, OP_READS_SHAPE) && node_input(node, 0) &&
                           node_input(node, 0)->producer;
            continue;
        }
        for (size_t i = 0; i < node->input_count && node_input(node, 0); i++) {
            const Tensor *input = node_input(node, i);
            if (is_rebuilt(input) && input->graph == rebuild->graph &&
                !rebuild->needed[input->producer->object.id]) {
                /* Only now, so that nothing after the last reader of a size is offered. */
                for (; offered < n; offered++) {
                    offer_node(rebuild, nodes[offered]);
                }
                rebuild_operand(rebuild, node, i);
            }
        }
    }
    return inner_reads;
}

/* False when the new arithmetic was better, but was refused. */
static bool rebuild_graph(Rewriter *rewriter, Graph *graph, const bool *needed, bool slices_shape)
{
    Edit *edit = rewriter_begin(rewriter, graph->first_node);
    Rebuild rebuild = {graph, needed};
    size_builder_init(&rebuild.builder, edit);
    rebuild.builder.slices_shape = slices_shape;

    Node **nodes = edit_scratch(edit, graph->node_count, sizeof *nodes);
    size_t count = 0;
    for (Node *node = graph->first_node; nodes && node; node = node->next) {
        nodes[count++] = node;
    }
    size_t old_reads = rebuild_nodes(&rebuild, nodes, count);
    int gain = edit_gain(edit);
    bool replaces_all = !rebuild.keeps_old && rebuild.builder.dearest_read < COST_OF_UNNEEDED;
    bool better =
        gain > 0 || (gain == 0 && replaces_all && rebuild.builder.inner_reads < old_reads);
    bool failed = edit_failed(edit);
    if (better) {
        edit_describe(edit, "Rebuild the shape arithmetic in %d fewer nodes", gain);
    } else {
        edit_refuse(edit, "the shape arithmetic would be no smaller");
    }
    size_builder_free(&rebuild.builder);
    return edit_commit(edit) || !(better || failed);
}

static bool has_sliced_shape(const Graph *graph)
{
    for (const Node *node = graph->first_node; node; node = node->next) {
        if (node_is(node, "Shape") && (node_int(node, "start", 0) || node_attribute(node, "end"))) {
            return true;
        }
    }
    return false;
}

Status rebuild_sizes(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    Array needed = {0};
    Status status = ONNXSURG_OK;
    for (Graph *graph = model_next_graph(model, NULL); graph && !rewriter_stopped(rewriter);
         graph = model_next_graph(model, graph)) {
        status = analysis_update(model);
        if (status != ONNXSURG_OK ||
            !array_reserve(&model->context, &needed, model->objects.count, sizeof(bool))) {
            break;
        }
        if (!mark_needed(graph, needed.items)) {
            continue;
        }
        /* TensorRT 8 ignores Shape's `start` and `end`: they stay out of a graph that has none. */
        if (!has_sliced_shape(graph) || !rebuild_graph(rewriter, graph, needed.items, true)) {
            rebuild_graph(rewriter, graph, needed.items, false);
        }
    }
    array_free(&model->context, &needed);
    return status;
}
