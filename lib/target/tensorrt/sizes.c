/*
 * Sizes that depend on data, and tensors that are very large. TensorRT's builder decides on these,
 * and its source is closed: most rows are warnings, and their repairs may or may not help.
 */
#include <inttypes.h>

#include "base/checked.h"
#include "target/conditions.h"
#include "target/tables.h"
#include "target/tensorrt/parser.h"

static bool trace_size(Site *site, const Condition *condition)
{
    (void)condition;
    Reach reach = parser_reach(site->survey->parser, site->node);
    site_blame(site, "a size that depends on the data starts here");
    if (reach.node_count > 0) {
        site_blame(site, "it reaches %zu node%s, from %s on", reach.node_count,
                   reach.node_count == 1 ? "" : "s", node_label(reach.first_node));
    }
    if (reach.graph_output) {
        site_blame(site, "it shapes the output %s", reach.graph_output->name);
    }
    return true;
}

static bool depends_on_data(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    /* TensorRT takes a short list of integers among the inputs as a shape. */
    const Value *value = &input->value;
    bool shape_input = input->input && dtype_is_integer(value->dtype) && value_rank(value) <= 1;
    return value->from_data && !shape_input &&
           site_blame(site, "%s is computed from elements, not from shapes", input->name);
}

static bool from_data(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, depends_on_data);
}

/* The least that the tensor can hold; INT64_MAX when that overflows. */
static int64_t least_volume(const Value *value)
{
    int64_t volume = 1;
    for (int axis = 0; axis < value_rank(value); axis++) {
        const Expr *size = value_dim(value, axis);
        int64_t least = size ? expr_lower_bound(size) : 0;
        if (least <= 0) {
            return 0;
        }
        if (!checked_multiply(volume, least, &volume)) {
            volume = INT64_MAX;
        }
    }
    return volume;
}

static bool blame_volume(Site *site, const Tensor *tensor)
{
    double gibibytes = (double)least_volume(&tensor->value) *
                       (double)dtype_size(tensor->value.dtype) / (double)(1 << 30);
    return site_blame(site, "%s is %s: %" PRId64 " elements, %.2f GiB", tensor->name,
                      site_value_text(site, &tensor->value), least_volume(&tensor->value),
                      gibibytes);
}

static bool volume_past_int32(Site *site, const Condition *condition)
{
    (void)condition;
    return least_volume(&site->tensor->value) > INT32_MAX && blame_volume(site, site->tensor);
}

/* PyTorch writes GroupNorm as Reshape, InstanceNormalization, Reshape. */
static bool normalizes_reshaped_volume(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *reshape = tensor_made_by(node_input(site->node, 0), "Reshape");
    const Tensor *volume = reshape ? node_input(reshape, 0) : NULL;
    return volume && value_rank(&volume->value) == 5 && blame_volume(site, volume);
}

static const Requirement ROWS[] = {
    {
        .name = "data-dependent-shape",
        .ops = "NonZero NonMaxSuppression",
        .since = RELEASE(8, 5),
        .outcome = OUTCOME_RISKY,
        .when = {{trace_size}},
        .demand = "may fail to build where the result of {op} sets the size of other tensors",
        .advice = "Use Where in place of masks, or cut the graph here with extract --split-at. "
                  "--enable pad_to_upper_bound and nms_plugin change the results, and may help.",
        .repairs = "mask_as_where nms_plugin pad_to_upper_bound",
        .messages = {"ForeignNode does not support data-dependent shape",
                     "has no runners that implement it", "NonZero plugin creator"},
        .evidence = EVIDENCE_REPORTS,
    },
    {
        .name = "nms-padded",
        .ops = "NonMaxSuppression",
        .until = RELEASE(8, 4),
        .outcome = OUTCOME_RISKY,
        .demand = "pads the result of {op} to a fixed number of rows",
        .advice = "Ignore the padding, and set a real limit on the boxes. --enable nms_plugin "
                  "limits them to the boxes that there are. " SPLIT_ADVICE,
        .repairs = "nms_plugin",
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "topk-k-from-data",
        .ops = "TopK",
        .since = RELEASE(8, 6),
        .outcome = OUTCOME_RISKY,
        .when = {{from_data, "K"}, {trace_size}},
        .demand = "may fail to build when K of {op} depends on the data",
        .advice = "Use a constant K.",
        .messages = {"ForeignNode does not support data-dependent shape"},
        .evidence = EVIDENCE_REPORTS,
    },
    {
        .name = "shape-from-data",
        .ops = "Reshape Expand Tile Pad Split Range Slice Resize",
        .outcome = OUTCOME_RISKY,
        .when = {{from_data, "shape repeats pads split start limit starts ends sizes"},
                 {trace_size}},
        .demand = "may fail to build when the shape of {op} depends on the data",
        .advice = "Use a constant upper bound and a mask, or cut the graph here.",
        .messages = {"Assertion !isInFlight"},
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "fill-shape-from-data",
        .ops = "ConstantOfShape",
        .outcome = OUTCOME_RISKY,
        .when = {{from_data}, {trace_size}},
        .demand = "may fail to build when the shape of {op} depends on the data",
        .advice = "Use a constant upper bound and a mask, or cut the graph here.",
        .messages = {"Assertion !isInFlight"},
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "onehot-depth-from-data",
        .ops = "OneHot",
        .since = RELEASE(8, 5),
        .when = {{from_data, "depth"}},
        .demand = "needs a depth for {op} that does not depend on the data",
        .advice = "Pass num_classes to one_hot().",
        .messages = {"dynamic depth input"},
    },
    {
        .name = "tensor-too-large",
        .scope = SCOPE_TENSOR,
        .until = RELEASE(8, 6),
        .when = {{volume_past_int32}},
        .demand = "has tensors of fewer than 2^31 elements",
        .advice = "Use a smaller input, or work on it in tiles.",
        .messages = {"exceeds (2^31)-1"},
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "tensor-very-large",
        .scope = SCOPE_TENSOR,
        .since = RELEASE(10, 0),
        .outcome = OUTCOME_RISKY,
        .when = {{volume_past_int32}},
        .demand = "takes 2^31 elements or more in some layers only",
        .advice = "Use a smaller input, or work on it in tiles.",
        .messages = {"exceeds (2^31)-1"},
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "groupnorm-3d",
        .ops = "InstanceNormalization",
        .since = RELEASE(8, 6),
        .until = RELEASE(8, 6),
        .outcome = OUTCOME_RISKY,
        .when = {{normalizes_reshaped_volume}},
        .demand = "has been seen to fail on GroupNorm over a 3-D volume, most likely for lack of"
                  " memory",
        .advice = "Allow a larger workspace, or use a smaller input. --enable "
                  "groupnorm_without_instancenorm may help.",
        .repairs = "groupnorm_without_instancenorm",
        .messages = {"Could not find any implementation for node"},
        .evidence = EVIDENCE_REPORTS,
    },
};

const RequirementTable TENSORRT_SIZES = {RUNTIME_TENSORRT, ROWS, COUNT_OF(ROWS)};
