#include "passes/precision/precision.h"

#include "analysis/fragile.h"
#include "ir/invariants.h"
#include "ir/model.h"
#include "ir/prune.h"
#include "ir/snapshot.h"
#include "passes/housekeeping.h"
#include "passes/opset/convert.h"
#include "passes/precision/half.h"
#include "rewrite/rewriter.h"

/* A CastLike would follow its second operand into the other type, whatever its readers need. */
static Status name_cast_targets(Model *model)
{
    List operands = {0};
    Name cast = model_name(model, "Cast");
    Status status = analysis_update(model);
    for (Node *node = model_first_node(model); node && !status; node = model_next_node(node)) {
        Tensor *like = node_is(node, "CastLike") ? node_input(node, 1) : NULL;
        if (like && like->value.dtype && list_push(&model->context, &operands, like)) {
            status = node_set_int(node, "to", like->value.dtype);
            if (status == ONNXSURG_OK) {
                node_set_op(node, node->domain, cast);
                status = node_resize_inputs(node, 1);
            }
        }
    }
    for (Tensor *like; (like = list_pop(&operands));) {
        prune_from(like, NULL);
    }
    list_free(&model->context, &operands);
    return status;
}

static void warn_of_ports(const Plan *plan)
{
    const Graph *graph = plan->model->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        if (plan_has(plan, input, MARK_OLD_TYPE) && tensor_is_overridable(input)) {
            plan_warn(plan, NULL, "overridable-initializer",
                      "An initializer that is an input too keeps its type", input,
                      "if nothing feeds it, run `onnxsurg fold --freeze-initializers` first");
        }
    }
    for (size_t i = 0; plan->options->convert_io && i < graph->outputs.count; i++) {
        const Use *use = &graph_output_port(graph, i)->use;
        if (plan_has(plan, use->tensor, MARK_OLD_TYPE) &&
            plan_demand_of_use(plan, use) == DEMAND_OLD) {
            plan_warn(plan, NULL, "output-not-converted",
                      "An output keeps its type, because its values might not fit the new one",
                      use->tensor, "`onnxsurg edit` can cast it all the same");
        }
    }
}

static Status report_changes(const Plan *plan)
{
    const char *rule = plan->to == ONNXSURG_FLOAT16    ? "to_float16"
                       : plan->to == ONNXSURG_BFLOAT16 ? "to_bfloat16"
                       : plan->to == ONNXSURG_INT32    ? "to_int32"
                                                       : "to_float32";
    for (size_t i = 0; plan->report && i < plan->nodes.count; i++) {
        const Node *node = plan->nodes.items[i];
        Reason reason = plan->reasons[node->object.id];
        Change change = {0, rule, node_label(node), node->op, "Change the precision of a node"};
        if (reason != KEPT_NOT) {
            change.rule = "keep_float32";
            change.message = reason_text(reason);
        }
        if (plan_has(plan, node, MARK_CONVERTS) ||
            (reason != KEPT_NOT && dtype_is_half(plan->to))) {
            TRY(report_add_change(&plan->model->context, plan->report, &change));
        }
    }
    return plan->model->context.failure;
}

static Status convert(Plan *plan)
{
    TRY(plan_init(plan));
    if (dtype_is_half(plan->to)) {
        TRY(plan_for_half(plan));
    } else if (plan->to == ONNXSURG_INT32) {
        plan_for_int32(plan);
    }
    warn_of_ports(plan);
    TRY(report_changes(plan));
    TRY(plan_apply(plan));
    return model_check_after_pass(plan->model, "the change of precision");
}

static Status convert_from(DType from, Plan plan)
{
    plan.from = from;
    Status status = convert(&plan);
    plan_free(&plan);
    return status;
}

/* The first opset in which the node's op gives bfloat16; 0 when there is none. */
static int64_t opset_for_bfloat16(const Node *node)
{
    size_t count = 0;
    const Schema *versions = schema_versions("", node->op, &count);
    for (size_t i = 0; i < count; i++) {
        if (schema_output_allows(&versions[i], 0, ONNXSURG_BFLOAT16)) {
            return versions[i].since_version;
        }
    }
    return 0;
}

/* MatMul takes bfloat16 from opset 13 on, and Conv from 22. */
static Status make_room_for_bfloat16(const Plan *plan)
{
    Model *model = plan->model;
    int64_t own = graph_opset(model->graph, "");
    int64_t needed = 13;
    TRY(analysis_update(model));
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        int64_t opset = node->standard && node_is_layer(node) ? opset_for_bfloat16(node) : 0;
        needed = opset > needed ? opset : needed;
    }
    if (needed <= own) {
        return ONNXSURG_OK;
    }
    if (!plan->options->keep_opset) {
        return convert_model(model, needed, 0, plan->report);
    }
    return own >= 13 ? ONNXSURG_OK
                     : FAIL(ONNXSURG_ERROR_UNSUPPORTED, "bfloat16 needs opset 13 or later");
}

static Status convert_all(Plan plan)
{
    /* A function's body has no types of its own: each call may need other casts. */
    if (plan.model->functions.count > 0) {
        TRY(model_run_pass(plan.model, &pass_inline_functions, plan.report));
    }
    TRY(plan.to == ONNXSURG_BFLOAT16 ? make_room_for_bfloat16(&plan) : ONNXSURG_OK);
    TRY(name_cast_targets(plan.model));
    if (plan.to == ONNXSURG_FLOAT) {
        TRY(convert_from(ONNXSURG_BFLOAT16, plan));
        return convert_from(ONNXSURG_FLOAT16, plan);
    }
    return convert_from(plan.to == ONNXSURG_INT32 ? ONNXSURG_INT64 : ONNXSURG_FLOAT, plan);
}

Status convert_precision(Model *model, DType to, const PrecisionOptions *options, Report *report)
{
    Plan plan = {.model = model, .to = to, .options = options, .report = report};
    if (!dtype_is_half(to) && to != ONNXSURG_FLOAT && to != ONNXSURG_INT32) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "a model can be converted to float16, bfloat16, float or int32, not to %s",
                    dtype_name(to));
    }
    if (graph_opset(model->graph, "") == 0) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "only the standard's own operators change precision, and the model imports "
                    "no opset of them");
    }
    if (graph_opset(model->graph, "") < 6) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "a change of precision needs opset 6 or later: convert the opset first");
    }
    Snapshot *before = snapshot_take(model);
    return before ? snapshot_end(before, convert_all(plan)) : ONNXSURG_ERROR_MEMORY;
}
