/* If nodes, above all those that PyTorch writes for squeeze() of a dynamic axis. */
#include "base/words.h"
#include "check/repairs/repairs.h"
#include "ir/model.h"
#include "rewrite/queries.h"

static Status rename_branch_outputs(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        const Graph *yes = node_is(node, "If") ? node_graph(node, "then_branch") : NULL;
        const Graph *no = yes ? node_graph(node, "else_branch") : NULL;
        for (size_t i = 0; no && i < no->outputs.count && i < yes->outputs.count; i++) {
            Tensor *output = graph_output(no, i);
            if (output->name == graph_output(yes, i)->name && output->graph == no &&
                rewriter_record(rewriter, node, NULL)) {
                TRY(tensor_rename(output, model_fresh_tensor_name(model, output->name)));
            }
        }
    }
    return model->context.failure;
}

/* The one rank with which the reader can run, or -1. */
static int rank_needed_by(const Use *use)
{
    const Node *reader = use->node;
    const int64_t *perm = NULL;
    size_t count = 0;
    if (node_is(reader, "Transpose") && node_ints(reader, "perm", &perm, &count)) {
        return count <= LIMIT_RANK ? (int)count : -1;
    }
    if (node_is(reader, "Concat")) {
        const Tensor *other = node_input(reader, use->index == 0);
        return other ? value_rank(&other->value) : -1;
    }
    if (use->index != 0 || !reader->standard) {
        return -1;
    }
    if (words_contain("Conv ConvTranspose", reader->op) && node_input(reader, 1)) {
        return value_rank(&node_input(reader, 1)->value);
    }
    if (words_contain("LSTM GRU RNN", reader->op)) {
        return 3;
    }
    return node_is(reader, "Gemm") && graph_opset(reader->graph, "") < 29 ? 2 : -1;
}

static int rank_needed(const Tensor *tensor)
{
    for (int step = 0; tensor && step < LIMIT_RANK_SEARCH_NODES; step++) {
        const Tensor *next = NULL;
        for (const Use *use = tensor->first_use; use; use = use->next) {
            const Node *reader = use->node;
            if (!reader || reader->graph != tensor->graph) {
                continue;
            }
            if (rank_needed_by(use) >= 0) {
                return rank_needed_by(use);
            }
            const Op *op = analysis_op(reader);
            if (op && (op->traits & OP_ELEMENTWISE) && reader->input_count == 1) {
                next = node_output(reader, 0);
            }
        }
        tensor = next;
    }
    return -1;
}

/* Only one branch leads to a run that succeeds, so the condition may as well be constant. */
static void squeeze_without_if(Edit *edit, Node *node)
{
    const Graph *yes = node_graph(node, "then_branch");
    const Graph *no = node_graph(node, "else_branch");
    for (size_t i = 0; !analysis_contradiction(node) && i < node->output_count; i++) {
        int needed = rank_needed(node->outputs[i]);
        int yes_rank = value_rank(&graph_output(yes, i)->value);
        int no_rank = value_rank(&graph_output(no, i)->value);
        if (yes_rank >= 0 && no_rank >= 0 && (yes_rank == needed) != (no_rank == needed)) {
            edit_describe(edit, "Keep the branch that gives rank %d, as later nodes need", needed);
            edit_rewire(edit, node, 0, edit_scalar(edit, ONNXSURG_BOOL, yes_rank == needed));
            return;
        }
    }
}

static const Expr *element_count(Sym *sym, const Value *value)
{
    const Expr *dims[LIMIT_RANK];
    int rank = value_rank(value);
    for (int axis = 0; axis < rank; axis++) {
        dims[axis] = value_dim(value, axis);
    }
    return rank < 0 ? NULL : sym_product(sym, dims, (size_t)rank);
}

/* Each size of the result is a number or stands in the target, and the sizes suit the input. */
static bool reshape_always_fits(Sym *sym, const Node *node)
{
    const Value *result = &node->outputs[0]->value;
    const Tensor *target = node_input(node, 1);
    for (int axis = 0; target && axis < value_rank(result); axis++) {
        if (value_static_dim(result, axis) < 0 &&
            value_dim(result, axis) != tensor_element(target, (size_t)axis)) {
            return false;
        }
    }
    const Expr *count = target && value_rank(result) > 0 ? element_count(sym, result) : NULL;
    return count && count == element_count(sym, &node_input(node, 0)->value);
}

static bool elementwise_cannot_fail(const Node *node)
{
    const Tensor *result = node->outputs[0];
    if (node_has_trait(node, OP_DIVIDES) && !dtype_is_float(result->value.dtype)) {
        return false;
    }
    bool some_is_whole = false;
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (input && !broadcasts_into(&input->value, &result->value)) {
            return false;
        }
        some_is_whole |= input && value_same_shape(&input->value, &result->value);
    }
    return some_is_whole;
}

/* Whether the node gives a result on any data, so that it may run where it did not. */
static bool cannot_fail(Sym *sym, const Node *node)
{
    const Tensor *result = node->output_count == 1 ? node->outputs[0] : NULL;
    if (!result || !node_input(node, 0) || !node->standard || node_has_references(node) ||
        analysis_contradiction(node) || result->value.dtype == ONNXSURG_STRING) {
        return false;
    }
    if (node_is(node, "Reshape")) {
        return reshape_always_fits(sym, node);
    }
    if (node_is(node, "Concat")) {
        return value_rank(&result->value) == 1;
    }
    if (words_contain("Identity Shape Transpose Unsqueeze", node->op)) {
        const Tensor *axes = node_input(node, 1);
        return value_rank(&node_input(node, 0)->value) >= 0 && (!axes || axes->is_initializer);
    }
    return node_has_trait(node, OP_ELEMENTWISE) && elementwise_cannot_fail(node);
}

static Tensor *hoisted(Edit *edit, const Graph *branch, const Map *copies, Tensor *tensor)
{
    if (!tensor || tensor->graph != branch) {
        return tensor;
    }
    return tensor->is_initializer ? edit_constant(edit, tensor->initializer.data)
                                  : map_get(copies, tensor->object.id);
}

/* Spells the sizes out, since a -1 beside a size of 0 would fail. */
static Tensor *hoist_reshape(Edit *edit, const Node *node, const Map *copies)
{
    const Value *result = &node->outputs[0]->value;
    Tensor *target = hoisted(edit, node->graph, copies, node_input(node, 1));
    Tensor *sizes[LIMIT_RANK];
    for (int axis = 0; axis < value_rank(result); axis++) {
        int64_t size = value_static_dim(result, axis);
        sizes[axis] =
            size >= 0 ? edit_int64s(edit, &size, 1) : edit_slice(edit, target, 0, axis, axis + 1);
    }
    return edit_reshape_to(edit, hoisted(edit, node->graph, copies, node_input(node, 0)), sizes,
                           (size_t)value_rank(result));
}

static Tensor *hoist_node(Edit *edit, const Node *node, const Map *copies)
{
    Node *copy = edit_node(edit, node->op, NULL, 0);
    for (size_t i = 0; i < node->input_count; i++) {
        edit_input(edit, copy, i, hoisted(edit, node->graph, copies, node_input(node, i)));
    }
    for (size_t i = 0; i < node->attribute_count; i++) {
        edit_attribute(edit, copy, &node->attributes[i]);
    }
    return edit_finish(edit, copy);
}

static void hoist_branch(Edit *edit, const Graph *branch, Map *copies)
{
    Model *model = edit_model(edit);
    for (const Node *node = branch->first_node; node; node = node->next) {
        if (!cannot_fail(analysis_sym(model), node)) {
            edit_refuse(edit, "%s may fail where its branch is not taken", node_label(node));
            return;
        }
        Tensor *copy = node_is(node, "Reshape") ? hoist_reshape(edit, node, copies)
                                                : hoist_node(edit, node, copies);
        map_put(&model->context, copies, node->outputs[0]->object.id, copy);
    }
}

static void branches_as_where(Edit *edit, Node *node)
{
    const Graph *yes = node_graph(node, "then_branch");
    const Graph *no = node_graph(node, "else_branch");
    if (analysis_contradiction(node)) {
        return;
    }
    Map copies = {0};
    hoist_branch(edit, yes, &copies);
    hoist_branch(edit, no, &copies);
    Tensor *condition = node_input(node, 0);
    condition =
        value_rank(&condition->value) == 0 ? condition : edit_unary(edit, "Squeeze", condition);
    for (size_t i = 0; i < node->output_count && !edit_failed(edit); i++) {
        Tensor *inputs[] = {condition, hoisted(edit, yes, &copies, graph_output(yes, i)),
                            hoisted(edit, no, &copies, graph_output(no, i))};
        if (!inputs[1] || !inputs[2] || !value_same_shape(&inputs[1]->value, &inputs[2]->value)) {
            edit_refuse(edit, "the branches may give different shapes");
        } else if (node->outputs[i]) {
            edit_replace(edit, node->outputs[i], edit_op(edit, "Where", inputs, COUNT_OF(inputs)));
        }
    }
    map_free(&edit_model(edit)->context, &copies);
}

static const Rewrite REPAIRS[] = {
    {"branches_as_where", "Compute both branches, which cannot fail, and choose with Where", "If",
     branches_as_where},
    {"rename_branch_outputs", "Give the branches' outputs names of their own",
     .on_model = rename_branch_outputs},
    {"squeeze_without_if", "Keep the only branch whose rank the later nodes take", "If",
     squeeze_without_if},
};

Status add_branch_repairs(RewriteSet *set)
{
    return rewrite_set_add(set, REPAIRS, COUNT_OF(REPAIRS));
}
