/*
 * Attention refuses empty tensors, and does not broadcast a batch of queries or keys. So the pass
 * takes sizes as the author meant them: an input that breaks that is refused by the runtime.
 */
#include "ir/model.h"
#include "passes/fuse/fuse.h"

enum {
    MASK_INPUT = 3,
    PAST_KEY_INPUT = 4,
    BLOCK_DEPTH = 8 /* Nodes between a Softmax and either of its MatMuls. */
};

static const Node *maker_through_elementwise(const Tensor *tensor, const char *op, int depth)
{
    const Node *node = tensor ? tensor->producer : NULL;
    if (!node || node_is(node, op)) {
        return node;
    }
    if (depth == 0 || !node_has_trait(node, OP_ELEMENTWISE | OP_RESHAPES)) {
        return NULL;
    }
    const Node *found = NULL;
    for (size_t i = 0; i < node->input_count && i < 3 && !found; i++) {
        found = maker_through_elementwise(node_input(node, i), op, depth - 1);
    }
    return found;
}

/* A block is a Softmax between two MatMuls. */
static bool ends_block(const Node *node)
{
    const Node *softmax =
        node_is(node, "MatMul")
            ? maker_through_elementwise(node_input(node, 0), "Softmax", BLOCK_DEPTH / 2)
            : NULL;
    return softmax && maker_through_elementwise(node_input(softmax, 0), "MatMul", BLOCK_DEPTH);
}

static bool has_block(const Model *model)
{
    const Node *node = model_first_node(model);
    while (node && !ends_block(node)) {
        node = model_next_node(node);
    }
    return node != NULL;
}

static Status assume_as_meant(Model *model)
{
    Assumptions meant = analysis_assumptions(model);
    meant.nonempty = true;
    meant.equal_names = true;
    return analysis_assume(model, &meant);
}

static Status run_rules(Rewriter *rewriter, const char *file)
{
    RewriteSet set;
    rewrite_set_init(&set, &rewriter_model(rewriter)->context);
    Status status = rewrite_set_add_builtin(&set, file);
    if (status == ONNXSURG_OK) {
        status = rewriter_run(rewriter, &set);
    }
    rewrite_set_free(&set);
    return status;
}

/* The standard broadcasts a mask's rows and columns, but onnxruntime wants them all. */
static void expand_mask(Edit *edit, Node *node)
{
    Tensor *mask = node_input(node, MASK_INPUT);
    Tensor *query = node_input(node, 0);
    Tensor *key = node_input(node, 1);
    Tensor *past = node_input(node, PAST_KEY_INPUT);
    const Expr *columns = value_dim(&key->value, 2);
    if (past) {
        columns = sym_add(analysis_sym(edit_model(edit)), columns, value_dim(&past->value, 2));
    }
    bool has_rows = value_dim(&mask->value, -2) == value_dim(&query->value, 2);
    bool has_columns = columns && value_dim(&mask->value, -1) == columns;
    if (has_rows && has_columns) {
        return;
    }
    Tensor *sizes[] = {edit_sizes(edit, query, 2, 3), edit_sizes(edit, key, 2, 3)};
    if (has_columns) {
        sizes[1] = edit_int64s(edit, (const int64_t[]){1}, 1);
    } else if (past) {
        sizes[1] = edit_binary(edit, "Add", sizes[1], edit_sizes(edit, past, 2, 3));
    }
    Tensor *target = edit_concat(edit, sizes, COUNT_OF(sizes), 0);
    edit_rewire(edit, node, MASK_INPUT, edit_binary(edit, "Expand", mask, target));
    edit_describe(edit, "Give the mask of Attention all its rows and columns");
}

static Status fuse_blocks(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    size_t first_new = model->objects.count;
    TRY(run_rules(rewriter, "attention_blocks"));
    TRY(run_rules(rewriter, "attention_operands"));
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (node->object.id >= first_new && node_is(node, "Attention") &&
            node_input(node, MASK_INPUT)) {
            Edit *edit = rewriter_begin(rewriter, node);
            expand_mask(edit, node);
            edit_commit(edit);
        }
    }
    return model->context.failure;
}

static Status fuse_attention(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    if (!has_block(model)) {
        return ONNXSURG_OK;
    }
    Assumptions granted = analysis_assumptions(model);
    TRY(assume_as_meant(model));
    Status status = fuse_blocks(rewriter);
    Status restored = analysis_assume(model, &granted);
    return status != ONNXSURG_OK ? status : restored;
}

const Rewrite pass_fuse_attention = {
    .name = "fuse_attention",
    .summary = "Recognise Attention, for inputs that are finite and not empty",
    .on_model = fuse_attention,
    .flags = REWRITE_CHANGES_RESULTS,
};

static Status explain_block(Rewriter *rewriter, const RewriteSet *set, Node *node, Report *report)
{
    Model *model = rewriter_model(rewriter);
    bool applies = false;
    TRY(rewriter_apply(rewriter, set, pass_fuse_attention.name, node, &applies));
    bool is_old = graph_opset(node->graph, "") < 23;
    Finding finding = {
        .rule = "attention-not-fused",
        .severity = SEVERITY_WARNING,
        .node = node_label(node),
        .op = node->op,
        .message = "an attention block is not fused",
        .cause = is_old ? "Attention needs opset 23" : rewriter_refusal(rewriter),
        .advice = is_old ? "add --opset 23" : NULL,
        .node_handle.id = object_handle(model, &node->object),
    };
    return report_add_finding(&model->context, applies ? NULL : report, &finding);
}

static Status explain_blocks(Rewriter *rewriter, const RewriteSet *set, Report *report)
{
    Model *model = rewriter_model(rewriter);
    size_t fused = 0;
    size_t left = 0;
    TRY(analysis_update(model));
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        fused += node_is(node, "Attention") || strcmp(node->op, "MultiHeadAttention") == 0;
        if (ends_block(node)) {
            left++;
            TRY(explain_block(rewriter, set, node, report));
        }
    }
    return report_add_hint(&model->context, report, "%zu of %zu attention blocks are fused", fused,
                           fused + left);
}

Status report_attention_blocks(Model *model, const RewriteOptions *options)
{
    RewriteOptions dry = *options;
    dry.report = NULL;
    dry.dry_run = true;
    dry.stops = false;
    Assumptions granted = analysis_assumptions(model);
    TRY(assume_as_meant(model));
    RewriteSet set;
    rewrite_set_init(&set, &model->context);
    Rewriter *rewriter = rewriter_new(model, &dry);
    Status status =
        rewriter ? rewrite_set_add_builtin(&set, "attention_blocks") : ONNXSURG_ERROR_MEMORY;
    if (status == ONNXSURG_OK) {
        status = explain_blocks(rewriter, &set, options->report);
    }
    rewriter_free(rewriter);
    rewrite_set_free(&set);
    Status restored = analysis_assume(model, &granted);
    return status != ONNXSURG_OK ? status : restored;
}
