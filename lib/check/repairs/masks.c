/*
 * Indexing by a mask, which exporters write with NonZero, where the result's shape does not depend
 * on the mask after all:
 *
 *     x[m] = f(y[m])   is   Where(m, f(y), x)
 *     sum(f(y[m]))     is   sum(Where(m, f(y), 0))
 */
#include "target/masks.h"
#include "analysis/failure.h"
#include "base/words.h"
#include "check/repairs/repairs.h"
#include "passes/lower/emit.h"
#include "passes/padding/padding.h"
#include "rewrite/queries.h"
#include "target/standard/assignments.h"

typedef struct Selection {
    Edit *edit;
    Tensor *mask;       /* Its shape is the first dimensions of `whole`. */
    const Value *whole; /* The shape of what is selected from; NULL until that is met. */
    int indexed_rank;   /* The axes that the gathers take together as one; 0 until one is met. */
    int steps_left;
} Selection;

static Tensor *before_gather(Selection *selection, const Node *gather)
{
    Tensor *source = node_input(gather, 0);
    Tensor *mask = mask_of_indices(node_input(gather, 1));
    if (!source || !mask || mask_unrepeated(mask) != selection->mask ||
        node_int(gather, "batch_dims", 0) != 0 ||
        !starts_with_shape(&source->value, &mask->value)) {
        return NULL;
    }
    selection->whole = selection->whole ? selection->whole : &source->value;
    if (!value_same_shape(&source->value, selection->whole) ||
        (selection->indexed_rank && selection->indexed_rank != mask->value.rank)) {
        return NULL;
    }
    selection->indexed_rank = mask->value.rank;
    return source;
}

static bool is_selected(const Tensor *tensor)
{
    return value_rank(&tensor->value) < 0 ||
           expr_find_symbol(value_dim(&tensor->value, 0), SYMBOL_DATA_DEPENDENT);
}

/* It will see the elements outside the mask too, so it must not be able to fail on them. */
static bool is_harmless(const Node *node)
{
    return node_has_trait(node, OP_ELEMENTWISE) && node_takes_any_elements(node) &&
           !node_attribute(node, "broadcast");
}

/* An operand that is the same for each selected row. */
static bool is_common(const Selection *selection, const Tensor *tensor)
{
    size_t count = 0;
    const Value *value = &tensor->value;
    if (value_static_shape(value, NULL, &count) && count == 1 && value->rank <= 1) {
        return true;
    }
    return selection->indexed_rank > 0 && broadcasts_into(value, selection->whole) &&
           value->rank <= selection->whole->rank - selection->indexed_rank;
}

/* The same computation on every element, selected or not. NULL when there is none. */
static Tensor *unselected(Selection *selection, Tensor *tensor)
{
    const Node *node = tensor->producer;
    if (!node || tensor != node->outputs[0] || selection->steps_left-- <= 0) {
        return NULL;
    }
    if (node_is(node, "GatherND")) {
        return before_gather(selection, node);
    }
    if (!is_harmless(node)) {
        return NULL;
    }
    Node *copy = edit_copy(selection->edit, node);
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        if (input && is_selected(input)) {
            Tensor *whole = unselected(selection, input);
            if (!whole) {
                return NULL;
            }
            edit_input(selection->edit, copy, i, whole);
        }
    }
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (input && !is_selected(input) && !is_common(selection, input)) {
            return NULL;
        }
    }
    return edit_finish(selection->edit, copy);
}

static Tensor *choose(const Selection *selection, Tensor *chosen, Tensor *otherwise)
{
    Edit *edit = selection->edit;
    Tensor *mask = edit_cast(edit, selection->mask, ONNXSURG_BOOL);
    int64_t axes[LIMIT_RANK];
    size_t count = 0;
    for (int axis = selection->mask->value.rank; axis < selection->whole->rank; axis++) {
        axes[count++] = axis;
    }
    return emit_where(edit, emit_unsqueeze(edit, mask, axes, count), chosen, otherwise);
}

/* The mask that `mask` expands to the shape of `x`, if it has as many axes; else NULL. */
static Tensor *expanded_to(const Tensor *mask, const Tensor *x)
{
    const Node *expand = tensor_made_by(mask, "Expand");
    Tensor *source = expand ? node_input(expand, 0) : NULL;
    int rank = value_rank(&x->value);
    if (!source || rank < 1 || value_rank(&source->value) != rank || mask->value.rank != rank) {
        return NULL;
    }
    for (int axis = 0; axis < rank; axis++) {
        const Expr *size = tensor_element(node_input(expand, 1), (size_t)axis);
        if (!size || size != x->value.dims[axis]) {
            return NULL;
        }
    }
    return source;
}

static Tensor *cut_like(Edit *edit, Tensor *tensor, Tensor *x)
{
    static const int64_t ORIGIN[LIMIT_RANK] = {0};
    Tensor *inputs[] = {tensor, edit_int64s(edit, ORIGIN, (size_t)x->value.rank),
                        edit_unary(edit, "Shape", x)};
    return edit_op(edit, "Slice", inputs, COUNT_OF(inputs));
}

/*
 * For a mask that is not known to have the shape of `x`. The scatter fails if a true place is
 * repeated, for lack of updates, or lies outside `x`. So what lies outside may be cut off.
 */
static void assign_within_bounds(Edit *edit, const Node *scatter, Tensor *mask)
{
    Tensor *x = node_input(scatter, 0);
    Selection selection = {edit, mask_unrepeated(mask), &mask->value, 0, LIMIT_MASK_NODES};
    Tensor *rows = masked_scatter_source(node_input(scatter, 2), node_input(scatter, 1));
    Tensor *whole = rows && is_selected(rows) ? unselected(&selection, rows) : NULL;
    if (whole) {
        Tensor *inputs[] = {cut_like(edit, edit_cast(edit, mask, ONNXSURG_BOOL), x),
                            cut_like(edit, whole, x), x};
        edit_replace(edit, scatter->outputs[0], edit_op(edit, "Where", inputs, COUNT_OF(inputs)));
    }
}

static void assign_with_where(Edit *edit, const Node *scatter, Tensor *mask)
{
    Tensor *x = node_input(scatter, 0);
    Tensor *updates = node_input(scatter, 2);
    if (!x || !updates || strcmp(node_string(scatter, "reduction", "none"), "none") != 0) {
        return;
    }
    if (!starts_with_shape(&x->value, &mask->value)) {
        if (expanded_to(mask, x)) {
            assign_within_bounds(edit, scatter, expanded_to(mask, x));
        }
        return;
    }
    Selection selection = {edit, mask_unrepeated(mask), &x->value, 0, LIMIT_MASK_NODES};
    const Node *fill = tensor_made_by(updates, "Expand");
    Tensor *whole = NULL;
    if (fill) {
        selection.indexed_rank = mask->value.rank;
        whole = is_common(&selection, node_input(fill, 0)) ? node_input(fill, 0) : NULL;
    } else if (mask->value.rank == x->value.rank) {
        Tensor *rows = masked_scatter_source(updates, node_input(scatter, 1));
        whole = rows && is_selected(rows) ? unselected(&selection, rows) : NULL;
    } else {
        selection.indexed_rank = mask->value.rank;
        whole = is_selected(updates) ? unselected(&selection, updates) : NULL;
    }
    if (whole) {
        edit_replace(edit, scatter->outputs[0], choose(&selection, whole, x));
    }
}

static bool sums_everything(const Node *node)
{
    return node_is(node, "ReduceSum") && !node_input(node, 1) && !node_attribute(node, "axes") &&
           node_int(node, "noop_with_empty_axes", 0) == 0 && node_int(node, "keepdims", 1) == 0 &&
           node_output(node, 0);
}

/* A mean is left alone: runtimes disagree on the mean of nothing. */
static void sum_with_where(Edit *edit, const Node *gather, Tensor *mask)
{
    Tensor *rows = gather->outputs[0];
    const Node *reader = tensor_sole_user(rows);
    for (int i = 0; reader && i < LIMIT_MASK_NODES && node_output(reader, 0) && is_harmless(reader);
         i++) {
        rows = reader->outputs[0];
        reader = tensor_sole_user(rows);
    }
    Selection selection = {edit, mask_unrepeated(mask), NULL, 0, LIMIT_MASK_NODES};
    Tensor *whole = sums_everything(reader) ? unselected(&selection, rows) : NULL;
    if (whole) {
        Tensor *zero = edit_scalar(edit, rows->value.dtype, 0);
        Tensor *terms = choose(&selection, whole, zero);
        edit_replace(edit, reader->outputs[0], emit_reduction(edit, "ReduceSum", terms, NULL, 0));
    }
}

static void mask_as_where(Edit *edit, Node *search)
{
    const Use *use = node_output(search, 0) ? search->outputs[0]->first_use : NULL;
    for (; use; use = use->next) {
        Tensor *indices = use->node ? node_output(use->node, 0) : NULL;
        Tensor *mask = indices ? mask_of_indices(indices) : NULL;
        for (const Use *read = mask ? indices->first_use : NULL; read; read = read->next) {
            const Node *reader = read->node;
            if (!reader || read->index != 1 || reader->graph != search->graph ||
                !node_output(reader, 0) || analysis_contradiction(reader)) {
                continue;
            }
            if (node_is(reader, "ScatterND")) {
                assign_with_where(edit, reader, mask);
            } else if (node_is(reader, "GatherND")) {
                sum_with_where(edit, reader, mask);
            }
        }
    }
}

/* Where is cheaper than padding, and no count can pass a Loop. So the first repairs go ahead. */
enum {
    AHEAD_OF_PADDING = 2
};

/* Padding would supply the rows that such an assignment lacks, and so hide its fault. */
static bool has_faulty_assignment(const Model *model)
{
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        Tensor *values = NULL;
        if (assignment_fault(node, &values) != FAULT_NONE) {
            return true;
        }
    }
    return false;
}

static Status pad_the_rest(Rewriter *rewriter, PaddedOutputs outputs)
{
    const Node *node = pass_repair_context(rewriter)->violation->node;
    if (!node || !node->standard ||
        !words_contain("NonZero NonMaxSuppression Slice If", node->op) ||
        has_faulty_assignment(rewriter_model(rewriter))) {
        return ONNXSURG_OK;
    }
    const Rewrite *current = rewriter_current(rewriter);
    TRY(rewriter_run_table(rewriter, MASK_REPAIRS, AHEAD_OF_PADDING));
    rewriter_set_current(rewriter, current);
    return pad_data_dependent(rewriter, outputs);
}

static Status pad_inside(Rewriter *rewriter)
{
    return pad_the_rest(rewriter, OUTPUTS_NOT_PADDED);
}

static Status pad_until_outputs(Rewriter *rewriter)
{
    return pad_the_rest(rewriter, OUTPUTS_CUT);
}

static Status pad_outputs_too(Rewriter *rewriter)
{
    return pad_the_rest(rewriter, OUTPUTS_PADDED);
}

const Rewrite MASK_REPAIRS[] = {
    {"mask_as_where", "Assign or sum under a mask with Where", "NonZero", mask_as_where,
     .flags = REWRITE_ROUNDS},
    {"lower_pasting_loop", "Paste all resized masks at once, by sampling them at each pixel",
     "Loop", lower_pasting_loop, .flags = REWRITE_ROUNDS},
    {"pad_data_dependent", "Carry a size that depends on the data at its bound, with a count",
     .on_model = pad_inside, .flags = REWRITE_ROUNDS},
    {"pad_until_outputs", "Pad past the If around an NMS, and cut the outputs to their counts",
     .on_model = pad_until_outputs, .flags = REWRITE_ROUNDS},
    {"pad_to_upper_bound", "Pad outputs whose size depends on the data with zeros, and add counts",
     .on_model = pad_outputs_too, .flags = REWRITE_CHANGES_RESULTS},
    {NULL},
};
