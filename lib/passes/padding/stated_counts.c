/* A count that the user states makes a result's size a constant. */
#include <inttypes.h>

#include "ir/model.h"
#include "passes/padding/internal.h"
#include "passes/padding/padding.h"

static const Rewrite STATE_COUNT = {"state_count", "Give a result the size that the user states",
                                    .flags = REWRITE_CHANGES_RESULTS};

static bool is_named(const Node *node, const char *name)
{
    const Tensor *result = node_output(node, 0);
    return strcmp(node->name, name) == 0 || (result && strcmp(result->name, name) == 0);
}

static Status find_node(Model *model, StatedCount stated, Node **found)
{
    Node *node = model_first_node(model);
    while (node && (*stated.node == '\0' || !is_named(node, stated.node))) {
        node = model_next_node(node);
    }
    if (!node) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "cannot state a count: no node is called '%s'",
                    stated.node);
    }
    if (!node_has_trait(node, OP_SEARCHES) || !node_input(node, 0) || !node_output(node, 0)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "cannot state a count for '%s': it is a %s, not a NonZero or NonMaxSuppression",
                    stated.node, node->op);
    }
    if (stated.count < 0 || stated.count >= INT32_MAX) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "cannot state a count for '%s': %" PRId64 " is not between 0 and 2^31 - 2",
                    stated.node, stated.count);
    }
    int axis = node_is(node, "NonZero") ? 1 : 0;
    int64_t most = expr_upper_bound(value_dim(&node->outputs[0]->value, axis));
    if (stated.count > most) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "cannot state a count of %" PRId64 " for '%s': it finds at most %" PRId64,
                    stated.count, stated.node, most);
    }
    *found = node;
    return ONNXSURG_OK;
}

static Status state_count(Rewriter *rewriter, StatedCount stated)
{
    Model *model = rewriter_model(rewriter);
    Node *node = NULL;
    TRY(find_node(model, stated, &node));
    Edit *edit = rewriter_begin(rewriter, node);
    Padding padding = {edit};
    Step step;
    if (step_init(&step, &padding, node) &&
        (node_is(node, "NonZero") ? carry_nonzero(&step, stated.count)
                                  : carry_suppression(&step, stated.count))) {
        edit_retypes(edit);
        edit_describe(edit, "%s always finds %" PRId64, node->op, stated.count);
        edit_replace(edit, node->outputs[0], step.outputs[0].whole);
    } else {
        edit_refuse(edit, "the rank of its input is unknown");
    }
    bool is_dead = node_is_dead(node);
    if (edit_commit(edit) || is_dead || model->context.failure != ONNXSURG_OK) {
        return model->context.failure;
    }
    return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "cannot state a count for '%s': %s", stated.node,
                rewriter_refusal(rewriter));
}

static Status check_counts(Model *model, const StatedCount *counts, size_t count)
{
    TRY(analysis_update(model));
    for (size_t i = 0; i < count; i++) {
        if (!counts || !counts[i].node) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "a count in the options names no node");
        }
        Node *node = NULL;
        TRY(find_node(model, counts[i], &node));
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (is_named(node, counts[earlier].node)) {
                return FAIL(ONNXSURG_ERROR_ARGUMENT, "the count of '%s' is stated twice",
                            counts[i].node);
            }
        }
    }
    return ONNXSURG_OK;
}

Status state_counts(Model *model, const StatedCount *counts, size_t count, Report *report)
{
    if (count == 0) {
        return ONNXSURG_OK;
    }
    TRY(check_counts(model, counts, count));
    Rewriter *rewriter = rewriter_new(model, &(RewriteOptions){.report = report});
    Status status = rewriter ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
    for (size_t i = 0; status == ONNXSURG_OK && i < count; i++) {
        rewriter_set_current(rewriter, &STATE_COUNT);
        status = state_count(rewriter, counts[i]);
    }
    rewriter_free(rewriter);
    model_invalidate(model);
    return status;
}
