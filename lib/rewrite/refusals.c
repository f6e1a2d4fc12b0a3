/* Where a rule matched and its replacement was refused. */
#include "ir/model.h"
#include "rewrite/state.h"

typedef struct Refusal {
    Node *node;
    const char *rule;
    Name reason;
} Refusal;

void refusals_note(Rewriter *rewriter, Node *node)
{
    Model *model = rewriter->model;
    const char *rule = rewriter->current->name;
    uint64_t key = hash_string(rule, node->object.id);
    Refusal *refusal = map_get(&rewriter->refusals_by_place, key);
    if (!refusal) {
        refusal = arena_new(&model->arena, 1, sizeof *refusal);
        if (!refusal || !map_put(&model->context, &rewriter->refusals_by_place, key, refusal) ||
            !list_push(&model->context, &rewriter->refusals, refusal)) {
            return;
        }
    }
    *refusal = (Refusal){node, rule, model_name(model, rewriter_refusal(rewriter))};
}

static Status report_refusal(Rewriter *rewriter, const Refusal *refusal)
{
    Model *model = rewriter->model;
    Text message = {.context = &model->context};
    text_format(&message, "%s matched, but its replacement was refused", refusal->rule);
    Finding finding = {
        .rule = "rewrite-refused",
        .severity = SEVERITY_WARNING,
        .node = node_label(refusal->node),
        .op = refusal->node->op,
        .message = text_string(&message),
        .cause = refusal->reason,
        .node_handle.id = object_handle(model, &refusal->node->object),
    };
    Status status = report_add_finding(&model->context, rewriter->options.report, &finding);
    text_free(&message);
    return status;
}

Status refusals_report(Rewriter *rewriter)
{
    Context *context = &rewriter->model->context;
    for (size_t i = 0; i < rewriter->refusals.count && !context->failure; i++) {
        const Refusal *refusal = rewriter->refusals.items[i];
        if (!refusal->node->object.removed) {
            report_refusal(rewriter, refusal);
        }
    }
    list_free(context, &rewriter->refusals);
    map_free(context, &rewriter->refusals_by_place);
    return context->failure;
}
