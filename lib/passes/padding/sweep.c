/*
 * One edit goes through a graph in order, and carries each node that reads padded tensors. Where
 * that fails, the sources of those tensors are left as they are, and the sweep starts again.
 */
#include "base/words.h"
#include "ir/declared.h"
#include "ir/model.h"
#include "passes/padding/internal.h"
#include "passes/padding/padding.h"

enum {
    SOURCE_BITS = 64 /* Sources past these share a bit, which bounds the number of sweeps. */
};

typedef struct Sweep {
    Padding padding;
    Graph *graph;
    bool pads_outputs;
    uint64_t barred;
    Map source_bits; /* A uint64_t by node id, the same in every sweep. */
    size_t source_count;

    Map count_sources; /* A uint64_t by the id of a count. */
    uint64_t blamed;   /* The sources of what could not be carried. */
    size_t sources_padded;
    List count_outputs; /* Tensor: each holds the place of a count until the commit. */
} Sweep;

static const struct {
    const char *ops;
    bool (*carry)(Step *step);
} CARRIERS[] = {
    {"Shape Size", carry_shape},
    {"Gather GatherElements GatherND", carry_gather},
    {"ScatterElements ScatterND", carry_scatter},
    {"Slice", carry_slice},
    {"Concat", carry_concat},
    {"Reshape Flatten", carry_reshape},
    {"Expand ConstantOfShape", carry_expand},
    {"Range", carry_range},
    {"TopK", carry_top_k},
};

static bool carry_node(Sweep *sweep, const Node *node);

static Padded stand_in(const Padding *padding, Tensor *tensor)
{
    const Padded *known = tensor ? map_get(&padding->tensors, tensor->object.id) : NULL;
    return known ? *known : (Padded){tensor};
}

bool step_init(Step *step, Padding *padding, const Node *node)
{
    Edit *edit = padding->edit;
    *step = (Step){padding, edit, node, edit_scratch(edit, node->input_count + 1, sizeof(Padded)),
                   edit_scratch(edit, node->output_count + 1, sizeof(Padded))};
    for (size_t i = 0; step->inputs && i < node->input_count; i++) {
        step->inputs[i] = stand_in(padding, node_input(node, i));
    }
    return !edit_failed(edit);
}

static void remember(Sweep *sweep, const Tensor *original, Padded padded)
{
    Edit *edit = sweep->padding.edit;
    Padded *kept = edit_scratch(edit, 1, sizeof *kept);
    if (kept) {
        *kept = padded;
        map_put(&edit_model(edit)->context, &sweep->padding.tensors, original->object.id, kept);
    }
}

/* What analysis knows of the original: equal sizes share a count, and a fixed size needs none. */
static void settle_counts(Padding *padding, const Tensor *original, Padded *padded)
{
    for (int axis = 0; axis < padded_rank(padded); axis++) {
        const Expr *size = padded->counts[axis] ? value_dim(&original->value, axis) : NULL;
        Tensor *known = size ? map_get(&padding->counts, expr_id(size)) : NULL;
        int64_t fixed = 0;
        if (expr_int(size, &fixed)) {
            padded->whole = edit_slice(padding->edit, padded->whole, axis, 0, fixed);
            padded->counts[axis] = NULL;
        } else if (known) {
            padded->counts[axis] = known;
        } else if (size && original->graph == padded->whole->graph) {
            map_put(&edit_model(padding->edit)->context, &padding->counts, expr_id(size),
                    padded->counts[axis]);
        }
    }
}

static bool is_free_of_counts(const Tensor *original, const Padded *size)
{
    size_t count = 0;
    bool is_free = size->bound && value_static_shape(&original->value, NULL, &count);
    for (size_t i = 0; is_free && i < count; i++) {
        const Expr *element = tensor_element(original, i);
        is_free = element && element == tensor_element(size->bound, i);
    }
    return is_free;
}

/* A source whose count has dropped out is no longer among those of a tensor. */
static uint64_t sources_of_counts(Sweep *sweep, const Padded *padded, uint64_t of_new_counts)
{
    Edit *edit = sweep->padding.edit;
    uint64_t sources = 0;
    for (int axis = 0; axis < padded_rank(padded); axis++) {
        const Tensor *count = padded->counts[axis];
        uint64_t *known = count ? map_get(&sweep->count_sources, count->object.id) : NULL;
        if (count && !known && (known = edit_scratch(edit, 1, sizeof *known))) {
            *known = of_new_counts;
            map_put(&edit_model(edit)->context, &sweep->count_sources, count->object.id, known);
        }
        sources |= known ? *known : 0;
    }
    return sources;
}

static bool record_outputs(Sweep *sweep, const Step *step, uint64_t sources)
{
    for (size_t i = 0; i < step->node->output_count; i++) {
        Tensor *original = step->node->outputs[i];
        Padded result = step->outputs[i];
        if (!original) {
            continue;
        }
        if (!result.whole || (has_padding(&result) && padded_rank(&result) < 1) ||
            (result.whole->producer && analysis_contradiction(result.whole->producer))) {
            return false;
        }
        settle_counts(&sweep->padding, original, &result);
        if (result.is_size && is_free_of_counts(original, &result)) {
            result = (Padded){result.bound};
        }
        result.sources = result.is_size ? sources : sources_of_counts(sweep, &result, sources);
        remember(sweep, original, result);
        if (!has_padding(&result) && original->graph == sweep->graph) {
            edit_replace(step->edit, original, result.whole);
        }
    }
    return true;
}

/* ---- The guard that torchvision puts around NonMaxSuppression. ---- */

static bool gives_nothing(const Graph *branch)
{
    const Value *result = branch->outputs.count == 1 ? &graph_output(branch, 0)->value : NULL;
    return value_rank(result) == 1 && value_static_dim(result, 0) == 0;
}

/* The branch will also run where it was not taken, so no element may make it fail. */
static bool cannot_fail(const Node *node)
{
    const Op *op = analysis_op(node);
    if (node_is(node, "Gather")) {
        return node_input(node, 0) && node_input(node, 1) && node_input(node, 1)->value.data &&
               value_static_dim(&node_input(node, 0)->value, node_int(node, "axis", 0)) > 0;
    }
    if (op_has(op, OP_ELEMENTWISE)) {
        return !words_contain("Div Mod Pow", node->op);
    }
    return node->standard && words_contain("Constant Identity NonMaxSuppression ReduceMax Slice "
                                           "Squeeze Transpose Unsqueeze",
                                           node->op);
}

static bool hoist_node(Sweep *sweep, const Node *node)
{
    Edit *edit = sweep->padding.edit;
    const Tensor *result = node_output(node, 0);
    if (!result || !cannot_fail(node) || analysis_contradiction(node) || !carry_node(sweep, node)) {
        return false;
    }
    Step step;
    if (result->value.data) {
        remember(sweep, result, (Padded){edit_constant(edit, result->value.data)});
    } else if (!map_get(&sweep->padding.tensors, result->object.id) &&
               step_init(&step, &sweep->padding, node)) {
        step_copy(&step);
        return record_outputs(sweep, &step, 0);
    }
    return true;
}

/* An If that gives an empty list when a count is 0 becomes its other branch, with a count of 0. */
static bool carry_guard(Sweep *sweep, Step *step)
{
    Edit *edit = step->edit;
    const Graph *yes = node_graph(step->node, "then_branch");
    const Graph *no = node_graph(step->node, "else_branch");
    if (!yes || !no || !step->inputs[0].is_size || gives_nothing(yes) == gives_nothing(no)) {
        return false;
    }
    const Graph *branch = gives_nothing(yes) ? no : yes;
    for (const Tensor *tensor = branch->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->is_initializer) {
            remember(sweep, tensor, (Padded){edit_constant(edit, tensor->value.data)});
        }
    }
    for (const Node *node = branch->first_node; node; node = node->next) {
        if (!hoist_node(sweep, node)) {
            return false;
        }
    }
    Padded *result = &step->outputs[0];
    *result =
        stand_in(&sweep->padding, branch->outputs.count == 1 ? graph_output(branch, 0) : NULL);
    if (padded_rank(result) != 1 || result->is_size) {
        return false;
    }
    Tensor *condition = edit_reshape(edit, step->inputs[0].whole, NULL, 0);
    Tensor *length = padded_length(edit, result, 0);
    Tensor *zero = edit_int64(edit, 0);
    result->counts[0] = branch == yes ? emit_where(edit, condition, length, zero)
                                      : emit_where(edit, condition, zero, length);
    result->zeroed = false;
    return true;
}

/* ---- The sweep. ---- */

/* What carry_suppression() leaves: a Concat, cut to the length of what it appends. */
static bool is_padded_already(const Node *node)
{
    const Node *concat = tensor_sole_user(node->outputs[0]);
    const Node *cut = node_is(concat, "Concat") && node_output(concat, 0)
                          ? tensor_sole_user(concat->outputs[0])
                          : NULL;
    return node_is(cut, "Slice") && node_output(cut, 0) && node_input(concat, 1) &&
           value_same_shape(&cut->outputs[0]->value, &node_input(concat, 1)->value);
}

static bool is_source(const Padding *padding, const Node *node)
{
    if (!node->standard || !node_output(node, 0) || !node_input(node, 0)) {
        return false;
    }
    if (node_is(node, "Slice")) {
        for (size_t i = 1; i <= 2 && node_input(node, i); i++) {
            Tensor *limit = node_input(node, i);
            if (limit->value.from_data && !limit->input && !stand_in(padding, limit).is_size) {
                return true;
            }
        }
        return false;
    }
    return node_is(node, "NonZero") ||
           (node_is(node, "NonMaxSuppression") && !is_padded_already(node));
}

/* The sources of what the node reads, its subgraphs included. */
static uint64_t sources_read(Sweep *sweep, const Node *node, bool *reads_padding)
{
    List reads = {0};
    uint64_t sources = 0;
    node_collect_reads(node, &reads);
    for (Tensor *tensor; (tensor = list_pop(&reads));) {
        const Padded *known = map_get(&sweep->padding.tensors, tensor->object.id);
        if (known) {
            sources |= known->sources;
            *reads_padding |= has_padding(known);
        }
    }
    list_free(&node_model(node)->context, &reads);
    return sources;
}

static bool has_small_outputs(const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        size_t count = 0;
        const Tensor *output = node->outputs[i];
        if (!output || !value_static_shape(&output->value, NULL, &count) ||
            count > 2 * LIMIT_RANK) {
            return false;
        }
    }
    return !node->has_subgraphs;
}

/* Whether a count that the node reads only enters the elements of its results. */
static bool takes_count_as_data(const Node *node)
{
    bool plain_sizes = true;
    for (size_t i = 0; i < node->output_count; i++) {
        const Value *value = node->outputs[i] ? &node->outputs[i]->value : NULL;
        plain_sizes &= !value || value->has_shape;
        for (int axis = 0; axis < value_rank(value); axis++) {
            plain_sizes &= !size_depends_on_data(value->dims[axis]);
        }
    }
    return plain_sizes || op_has(analysis_op(node), OP_ELEMENTWISE);
}

static bool dispatch(Sweep *sweep, Step *step, bool reads_padding)
{
    const Node *node = step->node;
    if (node_is(node, "If")) {
        return carry_guard(sweep, step);
    }
    if (node->has_subgraphs || node_has_references(node) || analysis_contradiction(node) ||
        !node_input(node, 0) || !node_output(node, 0)) {
        return false;
    }
    if (!reads_padding && has_small_outputs(node)) {
        return carry_size_arithmetic(step);
    }
    for (size_t i = 0; node->standard && i < COUNT_OF(CARRIERS); i++) {
        if (words_contain(CARRIERS[i].ops, node->op)) {
            return CARRIERS[i].carry(step);
        }
    }
    for (size_t i = 0; i < node->input_count; i++) {
        if (step->inputs[i].is_size && !op_has(analysis_op(node), OP_ELEMENTWISE)) {
            return false;
        }
    }
    return carry_by_axis_map(step);
}

static uint64_t source_bit(Sweep *sweep, const Node *node)
{
    Model *model = node_model(node);
    uint64_t *bit = map_get(&sweep->source_bits, node->object.id);
    if (!bit && (bit = arena_new(&model->arena, 1, sizeof *bit))) {
        *bit = UINT64_C(1) << sweep->source_count++ % SOURCE_BITS;
        map_put(&model->context, &sweep->source_bits, node->object.id, bit);
    }
    return bit ? *bit : 0;
}

static bool carry_source(Step *step)
{
    if (node_is(step->node, "Slice")) {
        return carry_slice(step);
    }
    return node_is(step->node, "NonZero") ? carry_nonzero(step, -1) : carry_suppression(step, -1);
}

static bool carry_node(Sweep *sweep, const Node *node)
{
    bool reads_padding = false;
    uint64_t sources = sources_read(sweep, node, &reads_padding);
    uint64_t own = 0;
    if (is_source(&sweep->padding, node)) {
        own = source_bit(sweep, node) & ~sweep->barred;
    }
    bool stays =
        sources == 0 || (!reads_padding && !has_small_outputs(node) && takes_count_as_data(node));
    if (!own && stays) {
        return true;
    }
    Step step;
    bool carried = step_init(&step, &sweep->padding, node) &&
                   (own ? carry_source(&step) : dispatch(sweep, &step, reads_padding));
    if (own) {
        sources = node_is(node, "Slice") ? sources | own : own;
        sweep->sources_padded++;
    } else if (carried && node->has_subgraphs) {
        sources |= step.outputs[0].sources;
    }
    if (carried && record_outputs(sweep, &step, sources) && !edit_failed(step.edit)) {
        return true;
    }
    sweep->blamed |= own ? own : sources;
    return false;
}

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

static void finish_outputs(Sweep *sweep)
{
    Edit *edit = sweep->padding.edit;
    for (size_t i = 0, end = sweep->graph->outputs.count; i < end; i++) {
        Tensor *output = graph_output(sweep->graph, i);
        Padded padded = stand_in(&sweep->padding, output);
        if (!has_padding(&padded)) {
            continue;
        }
        if (!sweep->pads_outputs) {
            sweep->blamed |= padded.sources;
            continue;
        }
        fill_padding(edit, &padded, -1, 0);
        edit_retypes(edit);
        edit_replace(edit, output, padded.whole);
        remember(sweep, output, (Padded){padded.whole});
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
    bool carried = true;
    for (size_t i = 0; carried && i < nodes->count; i++) {
        carried = carry_node(sweep, nodes->items[i]);
    }
    if (carried) {
        finish_outputs(sweep);
    }
    if (sweep->blamed || sweep->sources_padded == 0) {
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

static void pad_graph(Rewriter *rewriter, Graph *graph, bool pads_outputs)
{
    Context *context = &graph->model->context;
    Sweep sweep = {.graph = graph, .pads_outputs = pads_outputs};
    List nodes = {0};
    for (Node *node = graph->first_node; node; node = node->next) {
        if (nodes.count > 0 || is_source(&sweep.padding, node)) {
            list_push(context, &nodes, node);
        }
    }
    bool done = nodes.count == 0;
    while (!done) {
        done = try_sweep(&sweep, rewriter, &nodes);
    }
    map_free(context, &sweep.source_bits);
    list_free(context, &nodes);
}

Status pad_data_dependent(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (Graph *graph = model_next_graph(model, NULL); graph;
         graph = model_next_graph(model, graph)) {
        pad_graph(rewriter, graph, false);
    }
    return model->context.failure;
}

Status pad_to_upper_bound(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    pad_graph(rewriter, model->graph, true);
    return model->context.failure;
}
