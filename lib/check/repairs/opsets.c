/* Repairs by conversion to another opset. */
#include <inttypes.h>
#include <stdio.h>

#include "check/repairs/repairs.h"
#include "ir/model.h"
#include "passes/opset/convert.h"

/* Whether every node of the domain means the same at the lower opset. */
static bool restamp_is_enough(const Model *model, const char *domain, int64_t opset)
{
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (domains_equal(node->domain, domain) &&
            node_schema(node) != schema_find(domain, node->op, opset)) {
            return false;
        }
    }
    return true;
}

static Status restamp_other_domains(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    const Opset *opsets = model->opsets.items;
    for (size_t i = 0; i < model->opsets.count; i++) {
        const char *domain = opsets[i].domain ? opsets[i].domain : "";
        int highest = target_max_opset(pass_repair_context(rewriter)->target, domain);
        if (domain_is_default(domain) || highest == 0 || opsets[i].version <= highest ||
            !restamp_is_enough(model, domain, highest)) {
            continue;
        }
        char message[MESSAGE_BYTES];
        snprintf(message, sizeof message, "%s %" PRId64 " becomes %d", domain, opsets[i].version,
                 highest);
        if (rewriter_record_named(rewriter, "", message)) {
            TRY(opsets_set(model, &model->opsets, domain, highest));
        }
    }
    return ONNXSURG_OK;
}

/* A conversion that cannot be made leaves the finding as it is. */
static Status try_conversion(Rewriter *rewriter, int64_t goal)
{
    Status status = convert_opset(rewriter, goal);
    return status == ONNXSURG_ERROR_UNSUPPORTED ? ONNXSURG_OK : status;
}

static bool runs_at(const Target *target, const Node *node, int64_t opset)
{
    const Schema *schema = schema_find(node->domain, node->op, opset);
    if (!schema || schema->deprecated) {
        return false;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        bool typed =
            input && input->value.kind == TYPE_TENSOR && input->value.dtype != ONNXSURG_UNDEFINED;
        if (typed && schema_input(schema, i) &&
            !schema_input_allows(schema, i, input->value.dtype)) {
            return false;
        }
    }
    return target_runs_node_in_opset(target, node, opset);
}

static Status downgrade_opset(Rewriter *rewriter)
{
    TRY(restamp_other_domains(rewriter));
    int64_t opset = opsets_version(&rewriter_model(rewriter)->opsets, "");
    const Target *target = pass_repair_context(rewriter)->target;
    int64_t goal = target_max_opset(target, "");

    /* For a node, it is the op's current version that the target misreads or has no kernel for. */
    const Node *node = pass_repair_context(rewriter)->violation->node;
    const Schema *schema = node ? node_schema(node) : NULL;
    if (schema && schema->since_version <= goal) {
        goal = schema->since_version - 1;
    }
    bool helps = goal > 0 && goal < opset && (!node || runs_at(target, node, goal));
    return helps ? try_conversion(rewriter, goal) : ONNXSURG_OK;
}

static Status upgrade_opset(Rewriter *rewriter)
{
    const Target *target = pass_repair_context(rewriter)->target;
    const Node *node = pass_repair_context(rewriter)->violation->node;
    int64_t opset = opsets_version(&rewriter_model(rewriter)->opsets, "");
    if (opset <= 0 || opset >= target_max_opset(target, "") || (node && !node->standard)) {
        return ONNXSURG_OK;
    }
    /* Runtimes have few kernels before opset 7, so a small step would only call for another. */
    for (int64_t goal = opset < 7 ? SAFE_OPSET : opset + 1; goal <= target_max_opset(target, "");
         goal++) {
        if (!node || runs_at(target, node, goal)) {
            return try_conversion(rewriter, goal);
        }
    }
    return ONNXSURG_OK;
}

const Rewrite OPSET_REPAIRS[] = {
    {"downgrade_opset", "Convert to an opset that the target knows", .on_model = downgrade_opset},
    {"upgrade_opset", "Convert to an opset that has the op and its types",
     .on_model = upgrade_opset},
    {NULL},
};
