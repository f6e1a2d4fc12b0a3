/* The shapes of Resize and Upsample. */
#include "ops/nn/resize.h"

#include <math.h>
#include <string.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"
#include "ops/operands.h"

enum {
    SIZES_INPUT = 3,

    /* Scales this simple do not round while the scaled size, times the denominator, is below 2^24.
     */
    EXACT_FACTOR = 1024,
    EXACT_NUMERATOR = 64,
    EXACT_DENOMINATOR = 1024
};

int resize_axes(const Node *node, int rank, int axes[LIMIT_RANK])
{
    const int64_t *listed = NULL;
    size_t count = 0;
    if (!node_ints(node, "axes", &listed, &count) || count == 0) {
        for (int axis = 0; axis < rank; axis++) {
            axes[axis] = axis;
        }
        return rank;
    }
    bool seen[LIMIT_RANK] = {false};
    for (size_t i = 0; i < count; i++) {
        int axis = 0;
        if (!normalize_axis(listed[i], rank, &axis) || seen[axis]) {
            return -1;
        }
        seen[axis] = true;
        axes[i] = axis;
    }
    return (int)count;
}

bool resize_common_scale(const Node *node, const int64_t *from, const int64_t *to, int count,
                         float *scale)
{
    const char *policy = node_string(node, "keep_aspect_ratio_policy", "stretch");
    if (strcmp(policy, "stretch") == 0) {
        return false;
    }
    bool not_larger = strcmp(policy, "not_larger") == 0;
    *scale = not_larger ? INFINITY : 0;
    for (int i = 0; i < count; i++) {
        float own = (float)to[i] / (float)from[i];
        *scale = not_larger ? fminf(*scale, own) : fmaxf(*scale, own);
    }
    return true;
}

static const Expr *whole_size(Inference *call, float size)
{
    return size >= 0 && size < 0x1p62F ? sym_int(call->sym, (int64_t)size) : NULL;
}

/*
 * A scale such as 1/300 is no float32. But where the size is a multiple of 300 and the scale is not
 * too far below, the product still rounds to the exact quotient.
 */
static const Expr *shrunk_size(Inference *call, const Expr *size, float scale)
{
    double factor = round(1 / (double)scale);
    double error = (double)scale * factor - 1;
    if (factor < 2 || factor > EXACT_DENOMINATOR || error <= -0x1p-25 || error > 0x1p-24) {
        return NULL;
    }
    return sym_exact_div(call->sym, size, sym_int(call->sym, (int64_t)factor));
}

/* Runtimes round the product to float32 before they drop its fraction. */
static const Expr *scaled_size(Inference *call, const Expr *size, float scale)
{
    int64_t number = 0;
    if (scale == 1) {
        return size;
    }
    if (expr_int(size, &number)) {
        return whole_size(call, (float)number * scale);
    }
    for (int denominator = 1; denominator <= EXACT_DENOMINATOR; denominator *= 2) {
        int most = denominator == 1 ? EXACT_FACTOR : EXACT_NUMERATOR;
        float numerator = scale * (float)denominator;
        if (numerator >= 1 && numerator <= (float)most && numerator == floorf(numerator)) {
            return sym_floor_div(call->sym, sym_mul_int(call->sym, size, (int64_t)numerator),
                                 sym_int(call->sym, denominator));
        }
    }
    return shrunk_size(call, size, scale);
}

/* False unless that scale is a known number. */
static bool read_scale(Inference *call, size_t input, size_t index, float *scale)
{
    const float *listed = NULL;
    size_t count = 0;
    if (node_floats(call->node, "scales", &listed, &count)) {
        *scale = index < count ? listed[index] : 0;
        return index < count;
    }
    const Value *scales = infer_input(call, input);
    View view;
    if (scales && scales->data) {
        bool known = view_of(call->context, scales->data, &view) && index < view.count;
        *scale = known ? (float)view_real(&view, index) : 0;
        return known;
    }
    const Element *elements = infer_elements(call, input, &count);
    int64_t numerator = 0;
    int64_t denominator = 1;
    if (!elements || index >= count || !expr_int(elements[index].value, &numerator) ||
        (elements[index].divisor && !expr_int(elements[index].divisor, &denominator))) {
        return false;
    }
    *scale = (float)((double)numerator / (double)denominator);
    return true;
}

static void apply_scales(Inference *call, size_t input, const int *axes, int count,
                         const Expr **dims)
{
    /* The specification scales the cropped region, onnxruntime the whole input. */
    if (attribute_is(call, "coordinate_transformation_mode", "", "tf_crop_and_resize")) {
        return;
    }
    for (int i = 0; i < count; i++) {
        float scale = 0;
        if (!read_scale(call, input, (size_t)i, &scale)) {
            continue;
        }
        if (!(scale > 0)) {
            infer_contradiction(call, "a scale must be positive, but is %g", (double)scale);
            return;
        }
        dims[axes[i]] = scaled_size(call, infer_dim(call, 0, axes[i]), scale);
    }
}

static void apply_sizes(Inference *call, const int *axes, int count, const Expr **dims)
{
    bool stretches = attribute_is(call, "keep_aspect_ratio_policy", "stretch", "stretch");
    int64_t from[LIMIT_RANK] = {0};
    int64_t to[LIMIT_RANK] = {0};
    bool all_numbers = true;
    for (int i = 0; i < count; i++) {
        const Expr *size = infer_element(call, SIZES_INPUT, (size_t)i);
        if (expr_upper_bound(size) < 0) {
            infer_contradiction(call, "a size cannot be %s", infer_expr_text(call, size));
            return;
        }
        if (!size && !infer_input(call, SIZES_INPUT)->from_data &&
            expr_lower_bound(infer_dim(call, 0, axes[i])) > 0) {
            /* No runtime resizes something to nothing. */
            Symbol positive = {.kind = SYMBOL_OPAQUE, .min = 1, .max = INT64_MAX};
            size = call->host->symbol(call, 0, axes[i], &positive);
        }
        dims[axes[i]] = stretches ? size : NULL;
        all_numbers &= expr_int(size, &to[i]) && expr_int(infer_dim(call, 0, axes[i]), &from[i]);
    }
    float scale = 0;
    if (all_numbers && resize_common_scale(call->node, from, to, count, &scale)) {
        for (int i = 0; i < count; i++) {
            dims[axes[i]] = whole_size(call, roundf(scale * (float)from[i]));
        }
    }
}

static bool is_given(const Inference *call, size_t input)
{
    return infer_input(call, input) && !expr_is(infer_dim(call, input, 0), 0);
}

static void infer_resize(Inference *call)
{
    size_t scales = call->version >= 11 ? 2 : 1;
    bool by_sizes = is_given(call, SIZES_INPUT);
    size_t operand = by_sizes ? SIZES_INPUT : scales;
    int64_t length = value_static_dim(infer_input(call, operand), 0);
    int rank = infer_rank(call, 0);
    if (rank < 0 && length > 0 && length <= LIMIT_RANK && !node_attribute(call->node, "axes")) {
        rank = (int)length;
    }
    const Expr **dims = rank >= 0 ? infer_shape(call, 0, rank) : NULL;
    if (!dims) {
        return;
    }
    int axes[LIMIT_RANK];
    int count = resize_axes(call->node, rank, axes);
    if (count < 0) {
        infer_contradiction(call, "axes repeats an axis or names one beyond rank %d", rank);
        return;
    }
    if (length >= 0 && length != count) {
        infer_contradiction(call, "%d axes are resized, but %s is %s", count,
                            by_sizes ? "sizes" : "scales",
                            infer_value_text(call, infer_input(call, operand)));
        return;
    }
    for (int axis = 0; axis < rank; axis++) {
        dims[axis] = infer_dim(call, 0, axis);
    }
    for (int i = 0; i < count; i++) {
        dims[axes[i]] = NULL;
    }
    if (by_sizes) {
        apply_sizes(call, axes, count, dims);
    } else {
        apply_scales(call, scales, axes, count, dims);
    }
}

bool resize_scales(const Node *node, View *scales)
{
    const float *listed = NULL;
    size_t count = 0;
    if (node_floats(node, "scales", &listed, &count)) {
        *scales = (View){ONNXSURG_FLOAT, sizeof *listed, .count = count, .elements = listed};
        return true;
    }
    const Tensor *input = node_input(node, node->input_count > 2 ? 2 : 1);
    const Data *data = input ? input->value.data : NULL;
    return data && data->count <= LIMIT_RANK && dtype_is_float(data->dtype) &&
           tensor_view(input, scales);
}

static bool scale_is_one(const Node *node, int entry)
{
    View scales;
    return resize_scales(node, &scales) && (size_t)entry < scales.count &&
           view_real(&scales, (size_t)entry) == 1;
}

/* A size that is listed ties the axis to it, even where it is the input's. */
static bool map_resize(AxisMap *map)
{
    const char *coordinates = node_string(map->node, "coordinate_transformation_mode", "");
    bool shifts = strncmp(coordinates, "tf_", 3) == 0;
    uint64_t mixed = 0;
    for (int axis = 0; axis < map->inputs[0].rank; axis++) {
        int entry = axes_entry(map->node, axis);
        mixed |= (uint64_t)(entry != -1 && (shifts || !scale_is_one(map->node, entry))) << axis;
    }
    return axes_keep(map, 0, mixed);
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

static void upsample_to_resize(Draft *draft)
{
    draft_rename_op(draft, "Resize");
}

static void resize_to_upsample(Draft *draft)
{
    if (!draft_lies_within(draft, 1, 1, INT32_MAX)) {
        draft_block(
            draft, "",
            "before opset 10 there is only Upsample, whose scales must be known to be at least 1");
    }
    draft_rename_op(draft, "Upsample");
}

/* Opset 10 rounds down where it enlarges, and up where it shrinks. */
static const char *implied_rounding(Draft *draft, size_t scales)
{
    if (draft_lies_within(draft, scales, 1, INT32_MAX)) {
        return "floor";
    }
    return draft_lies_within(draft, scales, 0, 1) ? "ceil" : NULL;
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

static void omit_unused_resize_inputs(Draft *draft)
{
    if (draft_string_is(draft, "coordinate_transformation_mode", "", "tf_half_pixel_for_nn")) {
        draft_block(draft, "resize_from_centres",
                    "the coordinates tf_half_pixel_for_nn end with opset 12");
    }
    draft_omit_empty_list(draft, 1);
    draft_omit_empty_list(draft, 2);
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

static void require_plain_resize(Draft *draft)
{
    if (draft_attribute(draft, "axes") ||
        !draft_string_is(draft, "keep_aspect_ratio_policy", "stretch", "stretch")) {
        draft_block(draft, "resize_every_axis",
                    "Resize has no axes or keep_aspect_ratio_policy before opset 18");
    }
}

static void block_symmetric_coordinates(Draft *draft)
{
    draft_block_value(draft, "coordinate_transformation_mode", "half_pixel_symmetric", "");
}

static const OpChange resize_changes[] = {
    {10, .down = resize_to_upsample},
    {11, state_coordinates, imply_coordinates},
    {13, omit_unused_resize_inputs, supply_unused_resize_inputs},
    {18, .down = require_plain_resize},
    {19, .down = block_symmetric_coordinates},
    {0},
};

static const OpChange upsample_changes[] = {
    {7, .up = scales_to_list}, {10, .up = upsample_to_resize}, {0}};

static const Op ops[] = {
    {"Resize", infer_resize, evaluate_resize, OP_STEPS, .map_axes = map_resize,
     .changes = resize_changes},
    {"Upsample", infer_resize, evaluate_resize, OP_STEPS, .map_axes = map_resize,
     .changes = upsample_changes},
};

const OpFamily resize_family = {"", ops, COUNT_OF(ops)};
