/* Changes of meaning from opset 13 on. */
#include "analysis/analysis.h"
#include "base/checked.h"
#include "ir/attribute.h"
#include "ir/node.h"
#include "passes/opset/versions.h"
#include "rewrite/edit.h"

/* Before opset 13 these ops work on all axes from `axis` on; from 13, on that one axis. */
static void require_last_axis(Draft *draft, int64_t fallback, const char *remedy)
{
    const Value *input = draft_value(draft, 0);
    int64_t stated = draft_int(draft, "axis", fallback);
    int axis = 0;
    bool same = stated == -1 || normalize_axis(stated, value_rank(input), &axis);
    for (int later = axis + 1; same && stated != -1 && later < input->rank; later++) {
        same = expr_is(input->dims[later], 1);
    }
    if (!same) {
        draft_block(draft, remedy,
                    "its axis is not known to be the last, and the meaning of any other changes in "
                    "opset 13");
    } else if (!draft_attribute(draft, "axis")) {
        draft_set_int(draft, "axis", stated);
    }
}

static void to_one_axis(Draft *draft)
{
    require_last_axis(draft, 1, "softmax_on_matrix");
}

static void to_trailing_axes(Draft *draft)
{
    require_last_axis(draft, -1, "softmax_on_last_axis");
}

static void require_one_scale(Draft *draft)
{
    size_t count = 0;
    if (!value_static_shape(draft_value(draft, 1), NULL, &count) || count != 1) {
        draft_block(draft, NULL, "a scale for each channel needs opset 13");
    }
    draft_drop(draft, "axis");
}

static bool is_empty_list(const Draft *draft, size_t input)
{
    const Data *data = draft_data(draft, input);
    return data ? data->count == 0 : value_static_dim(draft_value(draft, input), 0) == 0;
}

static void omit_empty_list(Draft *draft, size_t input)
{
    if (is_empty_list(draft, input)) {
        draft_set_input(draft, input, (DraftInput){0});
    }
}

static void omit_empty_second_input(Draft *draft)
{
    omit_empty_list(draft, 1);
}

/* An empty list in an attribute meant the same as none. */
static void drop_empty_attribute(Draft *draft)
{
    const char *name = strcmp(draft->op, "Split") == 0 ? "split" : "axes";
    const Attribute *list = draft_attribute(draft, name);
    if (list && list->count == 0) {
        draft_drop(draft, name);
    }
}

static void require_reduction(Draft *draft)
{
    omit_empty_list(draft, 1);
    if (!draft_has_input(draft, 1) && draft_int(draft, "noop_with_empty_axes", 0) != 0) {
        draft_block(draft, "reduce_over_nothing", "it reduces over no axis, which needs opset %d",
                    draft->schema->since_version);
    }
    draft_drop(draft, "noop_with_empty_axes");
}

static void omit_unused_resize_inputs(Draft *draft)
{
    if (draft_string_is(draft, "coordinate_transformation_mode", "", "tf_half_pixel_for_nn")) {
        draft_block(draft, "resize_from_centres",
                    "the coordinates tf_half_pixel_for_nn end with opset 12");
    }
    omit_empty_list(draft, 1);
    omit_empty_list(draft, 2);
}

static void supply_unused_resize_inputs(Draft *draft)
{
    for (size_t input = 1; input <= 2; input++) {
        if (!draft_has_input(draft, input)) {
            draft_set_constant(draft, input,
                               data_new(draft->context, ONNXSURG_FLOAT, 1, (int64_t[]){0}));
        }
    }
}

static void require_one_output(Draft *draft)
{
    for (size_t i = 1; i < draft->output_count; i++) {
        if (node_output(draft->node, i)) {
            draft_block(draft, "", "it is in training mode, whose outputs change in opset 14");
        }
    }
    draft->changed |= draft->output_count > 1;
    draft->output_count = 1;
}

static void drop_allowzero(Draft *draft)
{
    const Tensor *x = node_input(draft->node, 0);
    const Tensor *target = node_input(draft->node, 1);
    if (draft_int(draft, "allowzero", 0) != 0 && x && target &&
        !reshape_takes_zeros_literally(x, target)) {
        draft_block(draft, "reshape_without_zero",
                    "its target may hold a real 0, which needs opset 14");
    }
    draft_drop(draft, "allowzero");
}

static void state_roi_coordinates(Draft *draft)
{
    draft_set_string(draft, "coordinate_transformation_mode", "output_half_pixel");
}

static void imply_roi_coordinates(Draft *draft)
{
    if (!draft_string_is(draft, "coordinate_transformation_mode", "half_pixel",
                         "output_half_pixel")) {
        draft_block(draft, "", "the coordinates half_pixel need opset 16");
    }
    draft_drop(draft, "coordinate_transformation_mode");
}

static void block_value(Draft *draft, const char *name, const char *value, const char *remedies)
{
    if (draft_string_is(draft, name, "", value)) {
        draft_block(draft, remedies, "its %s, %s, needs opset %d", name, value,
                    draft->schema->since_version);
    }
}

static void block_extreme_reductions(Draft *draft)
{
    block_value(draft, "reduction", "max", "");
    block_value(draft, "reduction", "min", "");
}

static void block_mean_reduction(Draft *draft)
{
    block_value(draft, "reduction", "mean", "");
}

static void block_guarded_division(Draft *draft)
{
    draft_block(draft, NULL, "runtimes leave out its epsilon before opset 29");
}

static void require_plain_resize(Draft *draft)
{
    if (draft_attribute(draft, "axes") ||
        !draft_string_is(draft, "keep_aspect_ratio_policy", "stretch", "stretch")) {
        draft_block(draft, "resize_all_axes",
                    "Resize has no axes or keep_aspect_ratio_policy before opset 18");
    }
}

static void state_output_count(Draft *draft)
{
    omit_empty_list(draft, 1);
    if (!draft_has_input(draft, 1)) {
        draft_set_int(draft, "num_outputs", (int64_t)draft->output_count);
    }
}

/* From opset 18, the last part may be smaller. */
static void require_equal_parts(Draft *draft)
{
    Sym *sym = analysis_sym(node_model(draft->node));
    const Expr *size = value_dim(draft_value(draft, 0), draft_int(draft, "axis", 0));
    if (!draft_has_input(draft, 1) && draft->output_count > 1 &&
        !sym_exact_div(sym, size, sym_int(sym, (int64_t)draft->output_count))) {
        draft_block(draft, "split_by_sizes",
                    "its parts may be unequal, which num_outputs of opset 18 allows");
    }
    draft_drop(draft, "num_outputs");
}

/* These two bear only on types that the older version lacks. */
static void drop_saturate(Draft *draft)
{
    draft_drop(draft, "saturate");
}

static void drop_stash_type(Draft *draft)
{
    draft_drop(draft, "stash_type");
}

static void block_wrap(Draft *draft)
{
    block_value(draft, "mode", "wrap", NULL);
}

static void block_symmetric_coordinates(Draft *draft)
{
    block_value(draft, "coordinate_transformation_mode", "half_pixel_symmetric", "");
}

static void state_first_signal_axis(Draft *draft)
{
    int64_t axis = draft_int(draft, "axis", 1);
    draft_drop(draft, "axis");
    draft_set_constant(draft, 2, data_from_ints(draft->context, ONNXSURG_INT64, 0, NULL, &axis));
}

static void state_last_signal_axis(Draft *draft)
{
    if (!draft_has_input(draft, 2)) {
        draft_set_int(draft, "axis", -2);
    }
}

static void rename_mode(Draft *draft, const char *from, const char *to)
{
    if (draft_string_is(draft, "mode", "", from)) {
        draft_set_string(draft, "mode", to);
    }
}

static void to_modes_of_any_rank(Draft *draft)
{
    rename_mode(draft, "bilinear", "linear");
    rename_mode(draft, "bicubic", "cubic");
}

static void to_modes_of_images(Draft *draft)
{
    if (value_rank(draft_value(draft, 0)) != 4 && value_rank(draft_value(draft, 1)) != 4) {
        draft_block(draft, NULL, "GridSample takes only images of rank 4 before opset 20");
    }
    rename_mode(draft, "linear", "bilinear");
    rename_mode(draft, "cubic", "bicubic");
}

/* Opset 21 wants the scale and the bias for each channel, not for each group. */
static void repeat_for_channels(Draft *draft)
{
    int64_t groups = draft_int(draft, "num_groups", 0);
    int64_t channels = value_static_dim(draft_value(draft, 0), 1);
    for (size_t input = 1; input <= 2 && groups != channels; input++) {
        const Data *given = draft_data(draft, input);
        const char *values = given ? data_elements(draft->context, given) : NULL;
        if (!values || groups <= 0 || channels <= 0 || channels > LIMIT_CONVERTED_CHANNELS ||
            channels % groups != 0 || given->count != (size_t)groups ||
            !dtype_is_float(given->dtype)) {
            draft_block(
                draft, NULL,
                "its scale and bias are for each group, but for each channel from opset 21");
            return;
        }
        Data *repeated = data_new(draft->context, given->dtype, 1, &channels);
        size_t size = dtype_size(given->dtype);
        for (size_t i = 0; repeated && i < (size_t)channels; i++) {
            memcpy((char *)data_fill_pointer(repeated) + i * size,
                   values + i / (size_t)(channels / groups) * size, size);
        }
        draft_set_constant(draft, input, repeated);
    }
}

static void block_group_norm(Draft *draft)
{
    draft_block(draft, NULL, "GroupNormalization is missing or deprecated before opset 21");
}

static void state_type_by_zero_point(Draft *draft)
{
    DType dtype = (DType)draft_int(draft, "output_dtype", ONNXSURG_UNDEFINED);
    size_t count = 0;
    int64_t dims[LIMIT_RANK];
    const Value *scale = draft_value(draft, 1);
    if (!draft_has_input(draft, 2) && dtype != ONNXSURG_UNDEFINED && dtype != ONNXSURG_UINT8) {
        if (dtype != ONNXSURG_INT8 || scale->rank > 1 || !value_static_shape(scale, dims, &count) ||
            count > LIMIT_CONVERTED_CHANNELS) {
            return;
        }
        Data *zeros = data_new(draft->context, dtype, scale->rank, dims);
        if (zeros) {
            memset(data_fill_pointer(zeros), 0, count);
        }
        draft_set_constant(draft, 2, zeros);
    }
    draft_drop(draft, "output_dtype");
}

static int64_t listed_or(Draft *draft, const char *name, size_t index, int64_t fallback)
{
    const Attribute *list = draft_attribute(draft, name);
    bool given = list && list->kind == ATTRIBUTE_INTS && index < list->count;
    return given && list->ints[index] >= 0 && list->ints[index] <= INT32_MAX ? list->ints[index]
                                                                             : fallback;
}

/*
 * Opset 22 drops a last window that would start in the padding. Runtimes always did, but onnx's
 * checker counts it in older opsets. Where rounding down gives the same sizes, that is said
 * instead.
 */
static void avoid_dropped_window(Draft *draft)
{
    const Value *input = draft_value(draft, 0);
    const Tensor *result = node_output(draft->node, 0);
    bool same = result && value_rank(input) > 2 && draft_int(draft, "ceil_mode", 0) != 0;
    bool drops = false;
    for (int axis = 2; same && axis < input->rank; axis++) {
        size_t i = (size_t)axis - 2;
        int64_t size = value_static_dim(input, axis);
        int64_t stride = listed_or(draft, "strides", i, 1);
        int64_t slack =
            listed_or(draft, "pads", i, 0) +
            listed_or(draft, "pads", i + (size_t)input->rank - 2, 0) -
            (listed_or(draft, "kernel_shape", i, 1) - 1) * listed_or(draft, "dilations", i, 1) - 1;
        same = size >= 0 && size <= INT32_MAX && stride > 0 && size + slack >= 0 &&
               (size + slack) / stride + 1 == value_static_dim(&result->value, axis);
        drops |= same && (size + slack) % stride != 0;
    }
    if (same && drops) {
        draft_drop(draft, "ceil_mode");
    }
}

static void drop_type_of_scale(Draft *draft)
{
    const char *name = strcmp(draft->op, "QuantizeLinear") == 0 ? "precision" : "output_dtype";
    if (draft_int(draft, name, -1) == draft_value(draft, 1)->dtype) {
        draft_drop(draft, name);
    }
}

/* Opset 24 saturates an infinity, where earlier ones give NaN. */
static void block_saturated_infinity(Draft *draft)
{
    const Tensor *result = node_output(draft->node, 0);
    DType dtype = result ? result->value.dtype : ONNXSURG_UNDEFINED;
    if ((dtype == ONNXSURG_FLOAT8E4M3FNUZ || dtype == ONNXSURG_FLOAT8E5M2FNUZ) &&
        draft_int(draft, "saturate", 1) != 0) {
        draft_block(draft, "", "what an infinity becomes in %s changes in opset 24",
                    dtype_name(dtype));
    }
    draft_drop(draft, "round_mode");
}

static void require_whole_mask(Draft *draft)
{
    Sym *sym = analysis_sym(node_model(draft->node));
    const Expr *keys = value_dim(draft_value(draft, 1), -2);
    if (draft_has_input(draft, 4)) {
        keys = sym_add(sym, keys, value_dim(draft_value(draft, 4), 2));
    }
    if (draft_has_input(draft, 3) &&
        sym_equal(sym, keys, value_dim(draft_value(draft, 3), -1)) != TRUTH_YES) {
        draft_block(draft, NULL, "its mask may be shorter than its keys, which needs opset 24");
    }
}

/* A mask with one column holds for all keys in opset 23, and hides all but the first in 24. */
static void block_broadcast_mask(Draft *draft)
{
    bool one_key = value_static_dim(draft_value(draft, 1), -2) == 1 && !draft_has_input(draft, 4);
    if (value_static_dim(draft_value(draft, 3), -1) == 1 && !one_key) {
        draft_block(draft, NULL, "its mask is broadcast along the keys, but padded from opset 24");
    }
}

static void block_floored_float_mod(Draft *draft)
{
    if (draft_int(draft, "fmod", 0) == 0 && dtype_is_float(draft_value(draft, 0)->dtype)) {
        draft_block(draft, NULL, "a Mod of floats needs fmod = 1 before opset 28");
    }
}

static void require_matrix(Draft *draft)
{
    if (value_rank(draft_value(draft, 0)) != 2) {
        draft_block(draft, NULL,
                    "its first operand is not known to be a matrix, as it must be before opset 29");
    }
}

/* Opset 29 rounds the window's coefficients to two places, unless they are given. */
static const float hamming_alpha = 25.0F / 46;
static const float hamming_beta = 21.0F / 46;

static void state_coefficients(Draft *draft)
{
    draft_set_float(draft, "alpha", hamming_alpha);
    draft_set_float(draft, "beta", hamming_beta);
}

static void imply_coefficients(Draft *draft)
{
    if (node_float(draft->node, "alpha", 0) != hamming_alpha ||
        node_float(draft->node, "beta", 0) != hamming_beta) {
        draft_block(draft, "",
                    "its coefficients are not 25/46 and 21/46, as they are before opset 29");
    }
    draft_drop(draft, "alpha");
    draft_drop(draft, "beta");
}

const VersionChange late_changes[] = {
    {13, "DequantizeLinear QuantizeLinear", .down = require_one_scale},
    {13, "Hardmax LogSoftmax Softmax", to_one_axis, to_trailing_axes},
    {13, "ReduceSum", drop_empty_attribute, require_reduction},
    {13, "Resize", omit_unused_resize_inputs, supply_unused_resize_inputs},
    {13, "Split Squeeze", drop_empty_attribute, omit_empty_second_input},
    {14, "BatchNormalization", require_one_output, require_one_output},
    {14, "Reshape", .down = drop_allowzero},
    {16, "RoiAlign", state_roi_coordinates, imply_roi_coordinates},
    {18,
     "ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "
     "ReduceSumSquare",
     drop_empty_attribute, require_reduction},
    {18, "Resize", .down = require_plain_resize},
    {18, "ScatterElements ScatterND", .down = block_extreme_reductions},
    {18, "Split", state_output_count, require_equal_parts},
    {19, "Cast CastLike QuantizeLinear", .down = drop_saturate},
    {19, "Pad", .down = block_wrap},
    {19, "Resize", .down = block_symmetric_coordinates},
    {20, "DFT", state_first_signal_axis, state_last_signal_axis},
    {20, "GridSample", to_modes_of_any_rank, to_modes_of_images},
    {21, "GroupNormalization", repeat_for_channels, block_group_norm},
    {21, "QuantizeLinear", .down = state_type_by_zero_point},
    {22, "AveragePool LpPool MaxPool", .down = avoid_dropped_window},
    {23, "DequantizeLinear QuantizeLinear", .down = drop_type_of_scale},
    {24, "Attention", block_broadcast_mask, require_whole_mask},
    {24, "Cast CastLike", block_saturated_infinity, block_saturated_infinity},
    {27, "Range", .down = drop_stash_type},
    {28, "Mod", .down = block_floored_float_mod},
    {29, "Gemm", .down = require_matrix},
    {29, "HammingWindow", state_coefficients, imply_coefficients},
    {29, "MeanVarianceNormalization", .down = block_guarded_division},
    {29, "ScatterElements ScatterND", .down = block_mean_reduction},
    {0},
};
