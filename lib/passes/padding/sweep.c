/* Picks the way to carry each node, and keeps what stands for its results. */
#include "passes/padding/sweep.h"

#include "base/words.h"

enum {
    MOST_SIZES = 2 * LIMIT_RANK, /* In a list of sizes: Pad takes two for each axis. */
    SOURCE_BITS = 64 /* Sources past these share a bit, which bounds the number of sweeps. */
};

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
    {"NonZero", carry_kept_nonzero},
};

Padded padded_for(const Padding *padding, Tensor *tensor)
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
        step->inputs[i] = padded_for(padding, node_input(node, i));
    }
    return !edit_failed(edit);
}

void sweep_remember(Sweep *sweep, const Tensor *original, Padded padded)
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

/* At its bound a tensor may be too large to run, as all pairs of an image's pixels are. */
static bool is_too_large(const Padded *padded)
{
    size_t count = 0;
    return has_padding(padded) && value_static_shape(&padded->whole->value, NULL, &count) &&
           count > INT32_MAX;
}

bool sweep_record(Sweep *sweep, const Step *step, uint64_t sources)
{
    for (size_t i = 0; i < step->node->output_count; i++) {
        Tensor *original = step->node->outputs[i];
        Padded result = step->outputs[i];
        if (!original) {
            continue;
        }
        if (!result.whole || is_too_large(&result) ||
            (has_padding(&result) && padded_rank(&result) < 1) ||
            (result.whole->producer && analysis_contradiction(result.whole->producer))) {
            return false;
        }
        settle_counts(&sweep->padding, original, &result);
        if (result.is_size && is_free_of_counts(original, &result)) {
            result = (Padded){result.bound};
        }
        result.sources = result.is_size ? sources : sources_of_counts(sweep, &result, sources);
        sweep_remember(sweep, original, result);
        if (!has_padding(&result) && original->graph == sweep->graph) {
            edit_replace(step->edit, original, result.whole);
        }
    }
    return true;
}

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

bool is_size_source(const Padding *padding, const Node *node)
{
    if (!node->standard || !node_output(node, 0) || !node_input(node, 0)) {
        return false;
    }
    if (node_is(node, "Slice")) {
        for (size_t i = 1; i <= 2 && node_input(node, i); i++) {
            Tensor *limit = node_input(node, i);
            /* A limit that analysis can spell out is the size of an earlier source. */
            if (limit->value.from_data && !limit->input && !tensor_element(limit, 0) &&
                !padded_for(padding, limit).is_size) {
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
        if (!output || !value_static_shape(&output->value, NULL, &count) || count > MOST_SIZES) {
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
            plain_sizes &= !size_depends_on_data(value_dim(value, axis));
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

bool sweep_node(Sweep *sweep, const Node *node)
{
    bool reads_padding = false;
    uint64_t sources = sources_read(sweep, node, &reads_padding);
    uint64_t own = 0;
    if (is_size_source(&sweep->padding, node)) {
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
        sweep->removed_guard = true;
    }
    if (carried && sweep_record(sweep, &step, sources) && !edit_failed(step.edit)) {
        return true;
    }
    sweep->blamed |= own ? own : sources;
    return false;
}
