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

static bool pads_reach_kernel(Site *site, const Condition *condition)
{
    (void)condition;
    const int64_t *kernel;
    const int64_t *pads;
    size_t axis_count;
    size_t pad_count;
    if (!node_ints(site->node, "kernel_shape", &kernel, &axis_count) ||
        !node_ints(site->node, "pads", &pads, &pad_count) || pad_count != 2 * axis_count) {
        return false;
    }
    for (size_t i = 0; i < pad_count; i++) {
        if (pads[i] >= kernel[i % axis_count]) {
            return site_blame(site, "it pads by %" PRId64 " for a kernel of %" PRId64, pads[i],
                              kernel[i % axis_count]);
        }
    }
    return false;
}

static bool is_resized(const Site *site, int axis)
{
    const Expr *before = value_dim(&node_input(site->node, 0)->value, axis);
    const Expr *after = value_dim(&site->node->outputs[0]->value, axis);
    return sym_equal(analysis_sym(site->model), before, after) == TRUTH_NO;
}

/* It interpolates matrices and volumes, and images with their channels first or last. */
static bool resizes_other_axes(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    int rank = input && node_output(site->node, 0) ? value_rank(&input->value) : -1;
    bool cubic = strcmp(node_string(site->node, "mode", ""), "cubic") == 0;
    bool refused = false;
    if (rank == 4) {
        refused = is_resized(site, 0) || (is_resized(site, 1) && is_resized(site, 3));
    } else if (rank == 5 && !cubic) {
        refused = is_resized(site, 0) || is_resized(site, 1);
    } else if (rank != 2 && (rank != 3 || cubic)) {
        for (int axis = 0; axis < rank; axis++) {
            refused |= is_resized(site, axis);
        }
    }
    return refused && site_blame(site, "%s becomes %s", site_value_text(site, &input->value),
                                 site_value_text(site, &site->node->outputs[0]->value));
}

static const Requirement ROWS[] = {
    {
        .name = "op-not-registered",
        .when = {{otherwise_valid}, {op_not_registered}},
        .demand = "does not know {op}",
        .advice =
            "Export it with standard ops, or register a custom op and pass --plugin. " SPLIT_ADVICE,
        .repairs = "lower",
        .messages = {"is not a registered function/op"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "kernel-missing",
        .when = {{otherwise_valid}, {kernel_missing}},
        .demand = "has no CPU kernel for {op} with these types",
        .advice = "Cast to a type that has a kernel. For double, --enable double_as_float does "
                  "so. " SPLIT_ADVICE,
        .repairs =
            "logic_for_bools lower_integer_relu widen_types lower upgrade_opset downgrade_opset "
            "inner_double_as_float "
            "double_as_float",
        .messages = {"Could not find an implementation for", "Failed to find kernel for"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "ort-mod-float",
        .ops = "Mod",
        .when = {{opset_at_most, .high = 27},
                 {is_floored_mod},
                 {type_is, .types = TYPES_FLOAT_DOUBLE | TYPES_HALF}},
        .demand = "takes floats in {op} only with fmod = 1, before opset 28",
        .advice = "Use fmod = 1, and add the divisor where the signs differ.",
        .repairs = "lower",
        .messages = {"fmod attribute must be true for float"},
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
    {
        .name = "ort-conv-same-dilated",
        .ops = "Conv",
        .when = {{attribute_among, "auto_pad", "SAME_UPPER SAME_LOWER"},
                 {attribute_outside, "dilations", .low = 1, .high = 1}},
        .demand = "cannot work out the padding of a dilated {op}",
        .advice = "Give the pads in place of auto_pad.",
        .repairs = "explicit_pads",
        .messages = {"Dilation not supported for AutoPadType::SAME_UPPER"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "ort-conv-padded-twice",
        .ops = "Conv ConvTranspose",
        .when = {{attribute_outside, "auto_pad", "NOTSET"}, {attribute_set, "pads"}},
        .demand = "takes either auto_pad or pads on {op}",
        .advice = "Remove the one that is not meant.",
        .repairs = "explicit_pads",
        .messages = {"has both 'auto_pad' and 'pads' attributes"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "ort-pool-pads",
        .ops = "MaxPool AveragePool LpPool",
        .when = {{pads_reach_kernel}},
        .demand = "needs {op} to pad by less than its kernel",
        .advice = "Pad with a node of its own.",
        .repairs = "separate_pads pool_with_slices",
        .messages = {"Pad should be smaller than kernel"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "ort-resize-axes",
        .ops = "Resize",
        .when = {{attribute_among, "mode", "linear cubic"}, {resizes_other_axes}},
        .demand = "does not interpolate along these axes in {op}",
        .advice = "Reshape to [N, C, H, W], or fix the sizes with --input-shape.",
        .repairs = "resize_with_gathers",
        .messages = {"scale values being 1"},
        .evidence = EVIDENCE_OBSERVED,
    },
};

const RequirementTable ORT_REQUIREMENTS = {RUNTIME_ORT, ROWS, COUNT_OF(ROWS)};
