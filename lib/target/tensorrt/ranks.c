/* The ranks and static shapes that TensorRT needs. */
#include <inttypes.h>

#include "target/conditions.h"
#include "target/tables.h"
#include "target/tensorrt/parser.h"

static bool output_rank_above(Site *site, const Condition *condition)
{
    for (size_t i = 0; i < site->node->output_count; i++) {
        const Tensor *output = site->node->outputs[i];
        if (output && value_rank(&output->value) > condition->high) {
            return site_blame(site, "%s has rank %d", output->name, output->value.rank);
        }
    }
    return false;
}

static bool ranks_differ(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *a = node_input(site->node, 0);
    const Tensor *b = node_input(site->node, 1);
    return a && b && a->value.has_shape && b->value.has_shape && a->value.rank != b->value.rank &&
           site_blame(site, "the inputs have ranks %d and %d", a->value.rank, b->value.rank);
}

static int64_t input_size(const Site *site, int64_t axis)
{
    const Tensor *input = node_input(site->node, 0);
    return input ? value_static_dim(&input->value, axis) : -1;
}

static bool split_uneven(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    int64_t size = input_size(site, node_int(node, "axis", 0));
    if (size < 0 || node->output_count == 0 || node_input(node, 1) ||
        node_attribute(node, "split")) {
        return false;
    }
    return (size_t)size % node->output_count != 0 &&
           site_blame(site, "it splits %" PRId64 " into %zu parts", size, node->output_count);
}

/* The input has rank 2 or less, and is not what the op should make of it. */
static bool flatten_changes_low_rank(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    int rank = input ? value_rank(&input->value) : -1;
    int64_t axis = node_int(site->node, "axis", 1);
    if (rank < 0 || rank > 2 || (rank == 2 && (axis == 1 || axis == -1))) {
        return false;
    }
    return site_blame(site, "%s has rank %d, and axis is %" PRId64, input->name, rank, axis);
}

static bool signal_complex(Site *site, const Condition *condition)
{
    (void)condition;
    return input_size(site, 2) == 2 && site_blame(site, "the signal's last dimension is 2");
}

static const Requirement ROWS[] = {
    {
        .name = "rank-above-8",
        .when = {{output_rank_above, .high = 8}},
        .demand = "has tensors of at most 8 dimensions",
        .advice = "Merge axes that stay together.",
        .repairs = "merge_axes",
        .messages = {"rank greater than Dims::MAX_DIMS"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "conv-rank",
        .ops = "Conv ConvTranspose",
        .when = {{rank_outside, .low = 3, .high = 5}},
        .demand = "needs the input of {op} to have 3 to 5 dimensions",
        .advice = "Convolve over at most three axes at a time.",
        .messages = {"(kernelSize).nbDims == 2", "econvolution"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "pool-rank",
        .ops = "MaxPool AveragePool",
        .when = {{rank_outside, .low = 3, .high = 5}},
        .demand = "needs the input of {op} to have 3 to 5 dimensions",
        .advice = "Pool over at most three axes at a time.",
        .repairs = "pool_with_slices",
        .messages = {"kernel_shape misaligns"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "instancenorm-rank",
        .ops = "InstanceNormalization",
        .until = RELEASE(8, 6),
        .when = {{rank_outside, .low = 3, .high = 5}},
        .demand = "needs the input of {op} to have 3 to 5 dimensions",
        .advice = "Reshape to [N, C, -1], and back.",
        .repairs = "normalize_in_3d",
        .messages = {"InstanceNormalization on 3D, 4D, or 5D"},
    },
    {
        .name = "instancenorm-rank-native",
        .ops = "InstanceNormalization",
        .since = RELEASE(10, 0),
        .when = {{rank_outside, .low = 3, .high = 8}},
        .demand = "needs the input of {op} to have 3 to 8 dimensions",
        .advice = "Reshape to [N, C, -1], and back.",
        .repairs = "normalize_in_3d",
        .messages = {"should be at least 3D"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "groupnorm-rank",
        .ops = "GroupNormalization",
        .since = RELEASE(8, 6),
        .when = {{rank_outside, .low = 3, .high = 8}},
        .demand = "needs the input of {op} to have 3 to 8 dimensions",
        .advice = "Reshape to [N, C, -1], and back.",
        .repairs = "lower",
        .messages = {"should be at least 3D"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "depthspace-rank",
        .ops = "DepthToSpace SpaceToDepth",
        .when = {{rank_outside, .low = 4, .high = 4}},
        .demand = "needs the input of {op} to have 4 dimensions",
        .advice = "Use Reshape and Transpose.",
        .messages = {"NCHW format"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "gridsample-rank",
        .ops = "GridSample",
        .since = RELEASE(8, 5),
        .when = {{rank_outside, .low = 4, .high = 4}},
        .demand = "needs the input of {op} to have 4 dimensions",
        .advice = "Write the sampling with Gather.",
        .repairs = "lower",
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "trilu-rank",
        .ops = "Trilu",
        .since = RELEASE(8, 5),
        .until = RELEASE(8, 5),
        .when = {{rank_outside, .low = 2, .high = 3}},
        .demand = "needs the input of {op} to have 2 or 3 dimensions",
        .advice = "Use Where with a mask.",
        .repairs = "lower",
        .messages = {"must have 2 or 3 input dimensions"},
    },
    {
        .name = "deformconv-rank",
        .ops = "DeformConv",
        .since = RELEASE(10, 1),
        .when = {{rank_outside, .low = 3, .high = 4}},
        .demand = "needs the input of {op} to have 3 or 4 dimensions",
        .advice = "Supply a plugin.",
        .messages = {"DeformConv on 3D, or 4D"},
    },
    {
        .name = "attention-rank",
        .ops = "Attention",
        .since = RELEASE(10, 14),
        .when = {{rank_outside, .low = 4, .high = 4}},
        .demand = "needs the input of {op} to have 4 dimensions",
        .advice = "Split the heads with Reshape and Transpose.",
        .repairs = "lower",
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "tensorscatter-rank",
        .ops = "TensorScatter",
        .since = RELEASE(10, 15),
        .when = {{rank_outside, .low = 4, .high = 4}},
        .demand = "needs the input of {op} to have 4 dimensions",
        .advice = "Reshape to four axes, and back.",
        .messages = {"required to be 4D"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "expand-shape-rank",
        .ops = "Expand",
        .when = {{rank_outside, "shape", .low = 1, .high = 1}},
        .demand = "needs the shape of {op} to have one dimension",
        .advice = "Reshape it to a list.",
        .repairs = "flatten_shape_operand",
        .messages = {"shape tensor is required to be 1D"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "old-broadcast",
        .ops = "Add Sub Mul Div Pow And Or Xor Equal Greater Less PRelu",
        .when = {{opset_at_most, .high = 6}, {ranks_differ}},
        .demand = "cannot broadcast in {op} before opset 7",
        .advice = "Convert the model to opset 9 or later.",
        .repairs = "upgrade_opset",
        .messages = {"Pre-opset 7 broadcasting"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "split-uneven",
        .ops = "Split",
        .until = RELEASE(8, 6),
        .outcome = OUTCOME_MISREAD,
        .when = {{split_uneven}},
        .demand = "rounds every part of an uneven {op} down",
        .advice = "Give the sizes of the parts.",
        .repairs = "split_with_sizes",
    },
    {
        .name = "flatten-low-rank",
        .ops = "Flatten",
        .until = RELEASE(8, 2),
        .outcome = OUTCOME_MISREAD,
        .when = {{flatten_changes_low_rank}},
        .demand = "hands an input of rank 2 or less through {op} unchanged",
        .advice = "Use Reshape.",
        .repairs = "flatten_as_reshape",
    },
    {
        .name = "squeeze-dynamic",
        .ops = "Squeeze",
        .when = {{input_absent, "axes"}, {attribute_unset, "axes"}, {shape_dynamic}},
        .demand = "needs the axes of {op} when the shape is dynamic",
        .advice = "Name the axes: squeeze(dim), not squeeze(). Or fix the sizes with "
                  "--input-shape.",
        .messages = {"Cannot infer squeeze dimensions"},
    },
    {
        .name = "eyelike-dynamic",
        .ops = "EyeLike",
        .when = {{shape_dynamic}},
        .demand = "needs a static shape for {op}",
        .advice = "Compare two Ranges.",
        .repairs = "lower",
        .messages = {"Eyelike does not work for dynamically"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "reversesequence-dynamic",
        .ops = "ReverseSequence",
        .until = RELEASE(8, 5),
        .when = {{shape_dynamic, "sequence_lens"}},
        .demand = "needs a static batch for {op}",
        .advice = "Fix the batch with --input-shape.",
        .repairs = "lower",
        .messages = {"dynamic ReverseSequence lengths"},
    },
    {
        .name = "stft-complex",
        .ops = "STFT",
        .since = RELEASE(10, 5),
        .when = {{signal_complex}},
        .demand = "takes only real signals in {op}",
        .advice = "Transform the real and the imaginary part apart.",
        .messages = {"STFT on real-valued signals"},
        .evidence = EVIDENCE_OBSERVED,
    },
};

const RequirementTable TENSORRT_RANKS = {RUNTIME_TENSORRT, ROWS, COUNT_OF(ROWS)};
