/* What analysis found wrong. */
#include "analysis/state.h"

static const Remark *remark_at(const Node *node)
{
    const Analysis *analysis = node_model(node)->analysis;
    return analysis ? map_get(&analysis->remarks, node->object.id) : NULL;
}

const char *analysis_contradiction(const Node *node)
{
    const Remark *remark = remark_at(node);
    return remark && remark->kind != REMARK_FORCED_SIZE ? remark->message : NULL;
}

const char *analysis_forced_size(const Node *node)
{
    const Remark *remark = remark_at(node);
    return remark && remark->kind == REMARK_FORCED_SIZE ? remark->message : NULL;
}

bool analysis_forced_value(const Node *node, ForcedSize *forced)
{
    const Remark *remark = remark_at(node);
    *forced = remark ? remark->forced : (ForcedSize){0};
    return forced->name != NULL;
}

static bool never_runs(const Graph *graph)
{
    for (; graph->owner; graph = graph->owner->graph) {
        double condition = 0;
        if (node_is(graph->owner, "If") &&
            tensor_uniform(node_input(graph->owner, 0), &condition) &&
            graph == node_graph(graph->owner, condition != 0 ? "else_branch" : "then_branch")) {
            return true;
        }
    }
    return false;
}

Status analysis_report_contradictions(Model *model, Report *report)
{
    static const Finding kinds[] = {
        [REMARK_TYPES] = {.rule = "type-mismatch", .message = "the types of the inputs disagree"},
        [REMARK_SHAPES] = {.rule = "shape-mismatch", .message = "the operands do not fit the op"},
        [REMARK_FORCED_SIZE] = {.rule = "dynamic-size-fixed",
                                .message = "a dynamic input dimension is fixed inside the graph"},
    };
    TRY(analysis_update(model));
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        const Remark *remark = remark_at(node);
        if (!remark || (remark->kind != REMARK_TYPES && never_runs(node->graph))) {
            continue;
        }
        bool is_certain =
            remark->kind == REMARK_TYPES || (remark->kind == REMARK_SHAPES && !node->graph->owner);
        Finding finding = kinds[remark->kind];
        finding.severity = is_certain ? SEVERITY_ERROR : SEVERITY_WARNING;
        finding.node = node_label(node);
        finding.op = node->op;
        finding.cause = remark->message;
        finding.node_handle.id = object_handle(model, &node->object);
        TRY(report_add_finding(&model->context, report, &finding));
    }
    return ONNXSURG_OK;
}
