/* Changes of meaning in opsets 7 to 12. */
#include <float.h>

#include "analysis/ranges.h"
#include "base/checked.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "passes/opset/versions.h"
#include "tensor/view.h"

static bool output_is_used(const Draft *draft, size_t index)
{
    const Tensor *output = node_output(draft->node, index);
    return output && output->use_count > 0;
}

/* Opset 6 lines the second operand up at `axis`; numpy lines it up at the end. */
static void to_numpy_broadcast(Draft *draft)
{
    int rank = value_rank(draft_value(draft, 0));
    int other = value_rank(draft_value(draft, 1));
    if (draft_int(draft, "broadcast", 0) != 0 && draft_attribute(draft, "axis") && other != 0) {
        int axis = 0;
        if (other < 0 || !normalize_axis(draft_int(draft, "axis", 0), rank, &axis) ||
            axis + other != rank) {
            draft_block(draft, "align_broadcast",
                        "it broadcasts from an axis, which opset 7 cannot");
        }
    }
    draft_drop(draft, "axis");
    draft_drop(draft, "broadcast");
}

static void drop_mode_hints(Draft *draft)
{
    draft_drop(draft, "is_test");
    draft_drop(draft, "output_sequence");
}

static void slope_to_numpy_broadcast(Draft *draft)
{
    const Value *slope = draft_value(draft, 1);
    int rank = value_rank(draft_value(draft, 0));
    if (value_rank(slope) == 1 && value_static_dim(slope, 0) != 1 && (rank < 0 || rank > 2)) {
        draft_block(draft, "align_slope",
                    "its slope is for each channel, but opset 7 broadcasts it from the end");
    }
}

static void scales_to_list(Draft *draft)
{
    const Node *node = draft->node;
    const float scales[] = {1, 1, node_float(node, "height_scale", 1),
                            node_float(node, "width_scale", 1)};
    const float *copy = arena_copy(&draft->arena, scales, COUNT_OF(scales), sizeof *scales);
    draft_drop(draft, "height_scale");
    draft_drop(draft, "width_scale");
    draft_set(draft, (Attribute){"scales", ATTRIBUTE_FLOATS, COUNT_OF(scales), .floats = copy});
    if (draft_string_is(draft, "mode", "", "bilinear")) {
        draft_set_string(draft, "mode", "linear");
    }
}

static void require_one_shape(Draft *draft)
{
    for (size_t i = 1; i < draft->input_count; i++) {
        if (!value_same_shape(draft_value(draft, 0), draft_value(draft, i))) {
            draft_block(draft, "lower_sum broadcast_operands",
                        "%s does not broadcast before opset 8", draft->op);
        }
    }
}

static void block_scan(Draft *draft)
{
    draft_block(draft, "", "Scan has a batch axis in opset 8, and none from opset 9");
}

static void require_no_mask(Draft *draft)
{
    if (output_is_used(draft, 1)) {
        draft_block(draft, "", "its mask is used, and the mask's type changes in opset 10");
    } else if (draft->output_count > 1) {
        draft->output_count = 1;
        draft->changed = true;
    }
}

/* False unless the input is a constant with no element outside these bounds. */
static bool lies_within(Draft *draft, size_t input, double least, double most)
{
    const Data *data = draft_data(draft, input);
    View view;
    bool within = data && data->dtype != ONNXSURG_STRING && view_of(draft->context, data, &view);
    for (size_t i = 0; within && i < view.count; i++) {
        within = view_real(&view, i) >= least && view_real(&view, i) <= most;
    }
    return within;
}

static void rename_op(Draft *draft, const char *op)
{
    draft->op = op;
    draft->changed = true;
}

static void drop_unit_steps(Draft *draft)
{
    if (draft_has_input(draft, 4) && !lies_within(draft, 4, 1, 1)) {
        draft_block(draft, "slice_by_gather", "Slice has no steps before opset 10");
    }
    draft_set_input(draft, 4, (DraftInput){0});
}

static void upsample_to_resize(Draft *draft)
{
    rename_op(draft, "Resize");
}

static void resize_to_upsample(Draft *draft)
{
    if (!lies_within(draft, 1, 1, INT32_MAX)) {
        draft_block(
            draft, "",
            "before opset 10 there is only Upsample, whose scales must be known to be at least 1");
    }
    rename_op(draft, "Upsample");
}

static void scatter_to_elements(Draft *draft)
{
    rename_op(draft, "ScatterElements");
}

/* Before opset 11 an axis cannot count from the end. */
static void count_axes_from_front(Draft *draft)
{
    const char *name = schema_attribute(draft->schema, "axes") ? "axes" : "axis";
    const Attribute *given = draft_attribute(draft, name);
    if (!given || (given->kind != ATTRIBUTE_INT && given->kind != ATTRIBUTE_INTS)) {
        return;
    }
    int64_t rank = value_rank(draft_value(draft, 0));
    if (rank >= 0 && (strcmp(draft->op, "Unsqueeze") == 0 || strcmp(draft->op, "OneHot") == 0)) {
        rank += (int64_t)given->count;
    }
    int64_t *axes = arena_copy(&draft->arena, given->ints, given->count, sizeof *axes);
    for (size_t i = 0; axes && i < given->count; i++) {
        if (axes[i] < 0 && rank < 0) {
            draft_block(draft, "",
                        "a negative axis needs opset 11, and the rank of its input is unknown");
        } else if (axes[i] < 0) {
            axes[i] += rank;
            draft_set(draft, (Attribute){name, given->kind, given->count, .ints = axes});
        }
    }
}

static void elements_to_scatter(Draft *draft)
{
    count_axes_from_front(draft);
    rename_op(draft, "Scatter");
}

static void count_slice_axes_from_front(Draft *draft)
{
    const Data *given = draft_data(draft, 3);
    int rank = value_rank(draft_value(draft, 0));
    View view;
    if (!given || lies_within(draft, 3, 0, LIMIT_RANK) || !dtype_is_integer(given->dtype) ||
        !view_of(draft->context, given, &view)) {
        return;
    }
    int64_t axes[LIMIT_RANK];
    for (size_t i = 0; i < view.count; i++) {
        int axis = 0;
        if (i >= LIMIT_RANK || !normalize_axis(view_int(&view, i), rank, &axis)) {
            draft_block(draft, "",
                        "a negative axis needs opset 11, and the rank of its input is unknown");
            return;
        }
        axes[i] = axis;
    }
    draft_set_constant(draft, 3,
                       data_from_ints(draft->context, view.dtype, view.rank, view.dims, axes));
}

static void always_sort(Draft *draft)
{
    draft_drop(draft, "sorted");
    count_axes_from_front(draft);
}

static void require_ordered_bounds(Draft *draft)
{
    double low = 0;
    double high = 0;
    if (draft_data(draft, 1) && draft_data(draft, 2) &&
        data_is_uniform(draft->context, draft_data(draft, 1), &low) &&
        data_is_uniform(draft->context, draft_data(draft, 2), &high) && low > high) {
        draft_block(draft, NULL, "its min exceeds its max, which needs opset 11");
    }
    bool is_open = !draft_has_input(draft, 1) || !draft_has_input(draft, 2);
    if (is_open && draft_value(draft, 0)->dtype == ONNXSURG_DOUBLE) {
        draft_block(draft, NULL, "a bound that is left out is the largest float before opset 11");
    }
}

/* From opset 11, a bound that is left out is the largest double. */
static void state_float_bounds(Draft *draft)
{
    if (draft_value(draft, 0)->dtype != ONNXSURG_DOUBLE) {
        return;
    }
    if (!draft_attribute(draft, "min")) {
        draft_set_float(draft, "min", -FLT_MAX);
    }
    if (!draft_attribute(draft, "max")) {
        draft_set_float(draft, "max", FLT_MAX);
    }
}

static void require_indices_from_front(Draft *draft)
{
    if (tensor_range(node_input(draft->node, 0)).low < 0) {
        draft_block(draft, "lower_one_hot", "a negative index selects nothing before opset 11");
    }
    count_axes_from_front(draft);
}

static void supply_bias(Draft *draft)
{
    DType dtype = draft_value(draft, 0)->dtype;
    if (!draft_has_input(draft, 2) && (dtype_is_float(dtype) || dtype_is_integer(dtype))) {
        draft_set_constant(
            draft, 2, data_from_ints(draft->context, dtype, 1, (int64_t[]){1}, (int64_t[]){0}));
    }
}

static void require_like_branches(Draft *draft)
{
    const Graph *first = node_graph(draft->node, "then_branch");
    const Graph *second = node_graph(draft->node, "else_branch");
    for (size_t i = 0; first && second && i < first->outputs.count && i < second->outputs.count;
         i++) {
        const Value *a = &graph_output(first, i)->value;
        const Value *b = &graph_output(second, i)->value;
        bool differ = a->has_shape && b->has_shape && a->rank != b->rank;
        for (int axis = 0; axis < value_rank(a); axis++) {
            int64_t sizes[] = {value_static_dim(a, axis), value_static_dim(b, axis)};
            differ |= sizes[0] >= 0 && sizes[1] >= 0 && sizes[0] != sizes[1];
        }
        if (differ) {
            draft_block(draft, NULL, "its branches give different shapes, which needs opset 11");
        }
    }
}

/* Opset 10 rounds down where it enlarges, and up where it shrinks. */
static const char *implied_rounding(Draft *draft, size_t scales)
{
    if (lies_within(draft, scales, 1, INT32_MAX)) {
        return "floor";
    }
    return lies_within(draft, scales, 0, 1) ? "ceil" : NULL;
}

static void state_coordinates(Draft *draft)
{
    if (draft_string_is(draft, "mode", "nearest", "nearest")) {
        const char *rounding =
            strcmp(draft->node->op, "Upsample") == 0 ? "floor" : implied_rounding(draft, 1);
        if (!rounding) {
            draft_block(draft, "resize_in_two_steps",
                        "how it rounds depends on whether each scale enlarges or shrinks");
            return;
        }
        draft_set_string(draft, "nearest_mode", rounding);
    }
    draft_set_string(draft, "coordinate_transformation_mode", "asymmetric");
    draft_set_input(draft, 2, draft->inputs[1]);
    draft_set_constant(draft, 1, data_new(draft->context, ONNXSURG_FLOAT, 1, (int64_t[]){0}));
}

static void imply_coordinates(Draft *draft)
{
    static const char *const implied[] = {"coordinate_transformation_mode", "nearest_mode",
                                          "cubic_coeff_a", "exclude_outside",
                                          "extrapolation_value"};
    const char *rounding = implied_rounding(draft, 2);
    bool nearest = draft_string_is(draft, "mode", "nearest", "nearest");
    if (draft_has_input(draft, 3) && value_static_dim(draft_value(draft, 3), 0) != 0) {
        draft_block(draft, "resize_by_scales", "Resize takes no sizes before opset 11");
    } else if (!draft_string_is(draft, implied[0], "half_pixel", "asymmetric") ||
               draft_string_is(draft, "mode", "", "cubic") ||
               (nearest && !(rounding && draft_string_is(draft, "nearest_mode", "", rounding)))) {
        draft_block(draft, "", "its mode, coordinates or rounding need opset 11");
    }
    for (size_t i = 0; i < COUNT_OF(implied); i++) {
        draft_drop(draft, implied[i]);
    }
    draft_set_input(draft, 1, draft->inputs[2]);
    draft_set_input(draft, 3, (DraftInput){0});
    draft_set_input(draft, 2, (DraftInput){0});
}

static void require_dense_value(Draft *draft)
{
    if (draft->attribute_count != 1 || !draft_attribute(draft, draft->attributes[0].name) ||
        draft->attributes[0].kind == ATTRIBUTE_TENSOR ||
        draft->attributes[0].kind == ATTRIBUTE_SPARSE_TENSOR) {
        return;
    }
    Stored *stored = arena_new(&draft->arena, 1, sizeof *stored);
    Data *data = stored ? constant_node_data(draft->node) : NULL;
    if (!data || !list_push(draft->context, &draft->made, data)) {
        data_release(data);
        return;
    }
    stored->data = data;
    draft_drop(draft, draft->attributes[0].name);
    draft_set(draft, (Attribute){"value", ATTRIBUTE_TENSOR, 1, .tensors = stored});
}

static void require_inference_mode(Draft *draft)
{
    if (draft_has_input(draft, 2) && !lies_within(draft, 2, 0, 0)) {
        draft_block(draft, "", "Dropout has no training mode before opset 12");
    } else if (output_is_used(draft, 1)) {
        draft_block(draft, "keep_everything",
                    "outside training its mask is undefined before opset 12");
    }
    /* Outside training, neither the ratio nor the seed has an effect. */
    draft_set_input(draft, 2, (DraftInput){0});
    draft_set_input(draft, 1, (DraftInput){0});
    draft_drop(draft, "seed");
}

const VersionChange early_changes[] = {
    {7, "Add And Div Equal Gemm Greater Less Mul Or Pow Sub Xor", .up = to_numpy_broadcast},
    {7, "BatchNormalization Dropout GRU LSTM RNN", .up = drop_mode_hints},
    {7, "PRelu", .up = slope_to_numpy_broadcast},
    {7, "Upsample", .up = scales_to_list},
    {8, "Max Mean Min Sum", .down = require_one_shape},
    {9, "Scan", block_scan, block_scan},
    {10, "Dropout", require_no_mask, require_no_mask},
    {10, "Resize", .down = resize_to_upsample},
    {10, "Slice", .down = drop_unit_steps},
    {10, "Upsample", .up = upsample_to_resize},
    {11,
     "ArgMax ArgMin Compress Concat Flatten Hardmax LogSoftmax ReduceL1 ReduceL2 "
     "ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum "
     "ReduceSumSquare Softmax Split Squeeze Unsqueeze",
     .down = count_axes_from_front},
    {11, "Clip", state_float_bounds, require_ordered_bounds},
    {11, "Gemm", .down = supply_bias},
    {11, "If", .down = require_like_branches},
    {11, "OneHot", .down = require_indices_from_front},
    {11, "Resize", state_coordinates, imply_coordinates},
    {11, "Scatter", .up = scatter_to_elements},
    {11, "ScatterElements", .down = elements_to_scatter},
    {11, "Slice", .down = count_slice_axes_from_front},
    {11, "TopK", .down = always_sort},
    {12, "Constant", .down = require_dense_value},
    {12, "Dropout", .down = require_inference_mode},
    {0},
};
