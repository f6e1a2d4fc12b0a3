/* What onnxruntime's CPU provider asks beyond the standard. */
#include <inttypes.h>

#include "target/conditions.h"
#include "target/ort/kernels.h"
#include "target/tables.h"

static bool is_supplied(const Site *site)
{
    return node_callee(site->node) || target_has_plugin(site->target, site->node->op);
}

static bool op_not_registered(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    return !is_supplied(site) &&
           !ort_knows(ort_release(site->target->release), node->domain, node->op) &&
           site_blame(site, "it is an op of %s", node->standard ? "a later opset" : node->domain);
}

static bool kernel_missing(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    int64_t opset = graph_opset(node->graph, node->domain);
    if (is_supplied(site) || opset <= 0 || target_runs_node(site->target, node)) {
        return false;
    }
    if (!target_knows_op(site->target, node)) {
        return site_blame(site, "it has none for any type in opset %" PRId64, opset);
    }
    size_t named = node_schema(node) ? node_schema(node)->input_count : node->input_count;
    for (size_t i = 0; i < named; i++) {
        const Tensor *input = node_input(node, i);
        if (input && input->value.kind == TYPE_TENSOR) {
            site_blame(site, "%s is %s", input->name, dtype_name(input->value.dtype));
        }
    }
    return true;
}

static const Requirement ROWS[] = {
    {
        .name = "op-not-registered",
        .when = {{otherwise_valid}, {op_not_registered}},
        .demand = "does not know {op}",
        .advice = "Export it with standard ops, or register a custom op and pass --plugin.",
        .repairs = "lower",
        .messages = {"is not a registered function/op"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "kernel-missing",
        .when = {{otherwise_valid}, {kernel_missing}},
        .demand = "has no CPU kernel for {op} with these types",
        .advice = "Cast to a type that has a kernel. For double, --enable double_as_float does so.",
        .repairs = "logic_for_bools lower_integer_relu widen_types lower upgrade_opset "
                   "inner_double_as_float "
                   "double_as_float",
        .messages = {"Could not find an implementation for", "Failed to find kernel for"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "ort-rnn-layout",
        .ops = "LSTM GRU RNN",
        .when = {{attribute_outside, "layout"}},
        .demand = "does not run {op} with the batch first",
        .advice = "Transpose the inputs and outputs, and use layout 0.",
        .repairs = "lower_batch_first",
        .messages = {"Batchwise recurrent operations (layout == 1) are not supported"},
        .evidence = EVIDENCE_OBSERVED,
    },
};

const RequirementTable ORT_REQUIREMENTS = {RUNTIME_ORT, ROWS, COUNT_OF(ROWS)};
