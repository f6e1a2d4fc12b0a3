/* Linear quantisation. */
#include <math.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/draft.h"
#include "ops/dtype_attribute.h"
#include "ops/families.h"
#include "ops/math/reals.h"
#include "tensor/cast.h"

/* Which scale and zero point belong to each element. */
typedef struct Granularity {
    Reals scales;
    Reals zeros;
    Lanes lanes;
    size_t block_size; /* 0 when there is one scale for each place along the axis. */
    size_t block_count;
} Granularity;

static bool read_blocks(const View *x, int axis, int64_t block_size, Granularity *granularity)
{
    Reals scales = granularity->scales;
    if (block_size < 1 || scales.rank != x->rank) {
        return false;
    }
    for (int i = 0; i < x->rank; i++) {
        int64_t size = x->dims[i];
        if (scales.dims[i] != (i == axis ? size / block_size + (size % block_size != 0) : size)) {
            return false;
        }
    }
    granularity->block_size = (size_t)block_size;
    granularity->block_count = (size_t)scales.dims[axis];
    return true;
}

static bool read_granularity(Evaluation *call, Granularity *granularity)
{
    const View *x = eval_input(call, 0);
    *granularity = (Granularity){.lanes = {1, 1, x->count}};
    Reals *scales = &granularity->scales;
    if (!reals_of_input(call, 1, scales) ||
        !(eval_input(call, 2)
              ? reals_of_input(call, 2, &granularity->zeros)
              : reals_new(call, scales->rank, scales->dims, 0, &granularity->zeros)) ||
        granularity->zeros.count != scales->count) {
        return false;
    }
    if (scales->count == 1) {
        return true;
    }
    int axis;
    if (!normalize_axis(node_int(call->node, "axis", 1), x->rank, &axis)) {
        return false;
    }
    granularity->lanes = lanes_of(x, axis, axis + 1);
    int64_t block_size = node_int(call->node, "block_size", 0);
    if (block_size != 0) {
        return read_blocks(x, axis, block_size, granularity);
    }
    return scales->rank == 1 && scales->dims[0] == x->dims[axis];
}

static size_t scale_index(const Granularity *granularity, size_t element)
{
    if (granularity->scales.count == 1) {
        return 0;
    }
    Lanes lanes = granularity->lanes;
    size_t row = element / lanes.inner;
    if (granularity->block_size == 0) {
        return row % lanes.length;
    }
    size_t block = row % lanes.length / granularity->block_size;
    return (row / lanes.length * granularity->block_count + block) * lanes.inner +
           element % lanes.inner;
}

static void infer_quantize(Inference *call)
{
    infer_same_shape(call);
    DType fallback = infer_input(call, 2) ? infer_dtype(call, 2) : ONNXSURG_UINT8;
    infer_set_dtype(call, 0, node_dtype(call->node, "output_dtype", fallback));
}

static bool evaluate_quantize(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    DType precision = node_dtype(call->node, "precision", eval_input(call, 1)->dtype);
    Rounding rounding = {.overflow = node_int(call->node, "saturate", 1) == 0};
    Granularity granularity;
    Output y;
    if (!dtype_is_float(precision) || !read_granularity(call, &granularity) ||
        !eval_output(call, 0, &y)) {
        return false;
    }
    precision = dtype_bits(precision) < 16 ? ONNXSURG_FLOAT : precision;
    for (size_t i = 0; i < y.count; i++) {
        size_t index = scale_index(&granularity, i);
        double zero = granularity.zeros.values[index];
        double scale = granularity.scales.values[index];
        double value = view_real(x, i);
        double quotient = round_to_dtype(precision, round_to_dtype(precision, value) /
                                                        round_to_dtype(precision, scale));
        if (dtype_is_float(y.dtype)) {
            quotient = eval_input(call, 2) && dtype_bits(y.dtype) < 8 ? quotient + zero : quotient;
            ((uint8_t *)y.elements)[i] = (uint8_t)narrow_float_encode(y.dtype, quotient, rounding);
            if (zero != 0 && dtype_bits(y.dtype) == 8) {
                return false;
            }
            continue;
        }
        /* onnxruntime divides in float32, whatever the precision should be. */
        double level = round_to_dtype(y.dtype, rint(quotient) + zero);
        bool is_disputed = isnan(quotient) ||
                           level != round_to_dtype(y.dtype, rint((float)(value / scale)) + zero);
        if (is_disputed && !call->must_answer) {
            return false;
        }
        element_set_int(y.dtype, y.elements, i, (int64_t)level);
    }
    return true;
}

static void infer_dequantize(Inference *call)
{
    infer_same_shape(call);
    DType fallback = call->version < 19 ? ONNXSURG_FLOAT : infer_dtype(call, 1);
    infer_set_dtype(call, 0, node_dtype(call->node, "output_dtype", fallback));
}

static bool evaluate_dequantize(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    Granularity granularity;
    Output y;
    if (!read_granularity(call, &granularity) || !eval_output(call, 0, &y)) {
        return false;
    }
    for (size_t done = 0; done < y.count; done += BLOCK_ELEMENTS) {
        double block[BLOCK_ELEMENTS];
        size_t count = block_length(done, y.count);
        load_reals(x->dtype, x->elements, done, count, block);
        for (size_t i = 0; i < count; i++) {
            size_t index = scale_index(&granularity, done + i);
            float level = (float)(block[i] - granularity.zeros.values[index]);
            block[i] = level * (float)granularity.scales.values[index];
        }
        if (!output_store(&y, done, count, block)) {
            return false;
        }
    }
    return true;
}

static void infer_dynamic_quantize(Inference *call)
{
    infer_same_shape(call);
    infer_shape(call, 1, 0);
    infer_shape(call, 2, 0);
}

static bool evaluate_dynamic_quantize(Evaluation *call)
{
    Reals x;
    if (!reals_of_input(call, 0, &x)) {
        return false;
    }
    double lowest = 0;
    double highest = 0;
    for (size_t i = 0; i < x.count; i++) {
        lowest = real_min(lowest, x.values[i]);
        highest = real_max(highest, x.values[i]);
    }
    double scale = (float)(highest - lowest) / 255.0F;
    if (scale == 0 || !isfinite(scale)) {
        return false;
    }
    double zero = round_to_dtype(ONNXSURG_UINT8, rint((float)(-lowest / scale)));
    for (size_t i = 0; i < x.count; i++) {
        x.values[i] = round_to_dtype(ONNXSURG_UINT8, rint((float)(x.values[i] / scale)) + zero);
    }
    return reals_emit(call, 0, x) && reals_emit(call, 1, (Reals){.count = 1, .values = &scale}) &&
           reals_emit(call, 2, (Reals){.count = 1, .values = &zero});
}

static bool map_quantization(AxisMap *map)
{
    const Tensor *scale = node_input(map->node, 1);
    size_t count = 0;
    if (scale && value_static_shape(&scale->value, NULL, &count) && count == 1) {
        return axes_keep(map, 0, 0);
    }
    bool known = scale && map_along_axis(map);
    bool in_blocks = node_int(map->node, "block_size", 0) != 0;
    for (size_t i = 1; known && in_blocks && i < map->node->input_count; i++) {
        known = axes_broadcast(map, i);
        map->inputs[i].broadcasts = false;
    }
    return known;
}

static void require_one_scale(Draft *draft)
{
    size_t count = 0;
    if (!value_static_shape(draft_value(draft, 1), NULL, &count) || count != 1) {
        draft_block(draft, NULL, "a scale for each channel needs opset 13");
    }
    draft_drop(draft, "axis");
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

static void drop_type_of_scale(Draft *draft)
{
    const char *name = strcmp(draft->op, "QuantizeLinear") == 0 ? "precision" : "output_dtype";
    if (draft_int(draft, name, -1) == draft_value(draft, 1)->dtype) {
        draft_drop(draft, name);
    }
}

static const OpChange dequantize_linear_changes[] = {
    {13, .down = require_one_scale}, {23, .down = drop_type_of_scale}, {0}};

static const OpChange quantize_linear_changes[] = {
    {13, .down = require_one_scale},
    {19, .down = draft_drop_saturate},
    {21, .down = state_type_by_zero_point},
    {23, .down = drop_type_of_scale},
    {0},
};

static const Op ops[] = {
    {"DequantizeLinear", infer_dequantize, evaluate_dequantize, OP_QUANTIZES,
     .map_axes = map_quantization, .changes = dequantize_linear_changes},
    {"DynamicQuantizeLinear", infer_dynamic_quantize, evaluate_dynamic_quantize, OP_QUANTIZES},
    {"QuantizeLinear", infer_quantize, evaluate_quantize, OP_QUANTIZES,
     .map_axes = map_quantization, .changes = quantize_linear_changes},
};

const OpFamily quantization_family = {"", ops, COUNT_OF(ops)};
