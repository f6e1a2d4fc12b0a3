/* onnxruntime's fused and quantized ops. They have no schema here, so the rules set types too. */
#include "ops/axes.h"
#include "ops/cost.h"
#include "ops/families.h"
#include "ops/math/matrix.h"
#include "ops/nn/sizes.h"

/* A row's variant is the input whose type the result has, where that is not the first. */
static void set_result_type(Inference *call)
{
    infer_set_dtype(call, 0, infer_dtype(call, (size_t)call->op->variant));
}

static void infer_like_input(Inference *call)
{
    set_like_input(call, 0, 0);
    set_result_type(call);
}

/* The first input's shape with another last size. */
static void set_last_size(Inference *call, size_t output, const Expr *size)
{
    infer_resized_axis(call, output, infer_rank(call, 0) - 1, size);
}

static void infer_skip_norm(Inference *call)
{
    set_like_input(call, 0, 0);
    set_like_input(call, 3, 0);
    for (size_t statistic = 1; statistic <= 2 && statistic < call->output_count; statistic++) {
        infer_set_dtype(call, statistic, ONNXSURG_FLOAT);
        set_last_size(call, statistic, sym_int(call->sym, 1));
    }
}

static void infer_skip_group_norm(Inference *call)
{
    set_like_input(call, 0, 0);
    set_like_input(call, 1, 0);
}

static void infer_embed_norm(Inference *call)
{
    const Expr *dims[] = {infer_dim(call, 0, 0), infer_dim(call, 0, 1), infer_dim(call, 2, 1)};
    for (size_t i = 0; i < call->output_count; i++) {
        bool is_mask_index = i == 1;
        infer_set_dtype(call, i, is_mask_index ? ONNXSURG_INT32 : infer_dtype(call, 2));
        set_dims(call, i, is_mask_index ? 1 : 3, dims);
    }
}

static void infer_split_gelu(Inference *call)
{
    set_result_type(call);
    set_last_size(call, 0, sym_floor_div(call->sym, infer_dim(call, 0, -1), sym_int(call->sym, 2)));
}

/* The weights are N by K. Only MatMulBnb4 can be told not to transpose them. */
static void infer_packed_matmul(Inference *call)
{
    bool transposes = node_int(call->node, "transB", 1) != 0;
    set_result_type(call);
    infer_equal(call, infer_dim(call, 0, -1), attribute_size(call, transposes ? "K" : "N"),
                "the inner sizes");
    set_last_size(call, 0, attribute_size(call, transposes ? "N" : "K"));
}

static void infer_quantized_matmul(Inference *call)
{
    set_result_type(call);
    if (infer_rank(call, 1) == 2) {
        set_last_size(call, 0, infer_dim(call, 1, 1));
    }
}

/* The shape that input 0 and another broadcast to, but for the `skipped` last axes. */
static const Expr **broadcast_pair(Inference *call, size_t other, int skipped)
{
    int left = infer_rank(call, 0);
    int right = infer_rank(call, other);
    int rank = left > right ? left : right;
    const Expr **dims = left >= 0 && right >= 0 ? infer_shape(call, 0, rank) : NULL;
    for (int back = skipped + 1; dims && back <= rank; back++) {
        const Expr *one = sym_int(call->sym, 1);
        dims[rank - back] =
            infer_broadcast_dim(call, back <= left ? infer_dim(call, 0, -back) : one,
                                back <= right ? infer_dim(call, other, -back) : one);
    }
    return dims;
}

/* A row's variant is the place of the second matrix. */
static void infer_gemm(Inference *call)
{
    enum {
        RESULT_ZERO_POINT = 8
    };
    size_t second = (size_t)call->op->variant;
    const Expr *rows = infer_dim(call, 0, node_int(call->node, "transA", 0) ? 1 : 0);
    const Expr *columns = infer_dim(call, second, node_int(call->node, "transB", 0) ? 0 : 1);
    set_dims(call, 0, 2, (const Expr *[]){rows, columns});
    DType plain = second == 1 ? infer_dtype(call, 0) : ONNXSURG_FLOAT;
    bool quantized = infer_input(call, RESULT_ZERO_POINT) != NULL;
    infer_set_dtype(call, 0, quantized ? infer_dtype(call, RESULT_ZERO_POINT) : plain);
}

static void infer_fused_matmul(Inference *call)
{
    set_result_type(call);
    int left = infer_rank(call, 0);
    int right = infer_rank(call, 1);
    if (left < 2 || right < 2 || node_int(call->node, "transBatchA", 0) ||
        node_int(call->node, "transBatchB", 0)) {
        return;
    }
    const Expr **dims = broadcast_pair(call, 1, 2);
    if (dims) {
        dims += (left > right ? left : right) - 2;
        dims[0] = infer_dim(call, 0, node_int(call->node, "transA", 0) ? -1 : -2);
        dims[1] = infer_dim(call, 1, node_int(call->node, "transB", 0) ? -2 : -1);
    }
}

static bool map_fused_matmul(AxisMap *map)
{
    const char *formulas[2][2] = {{"...mk,...kn->...mn", "...mk,...nk->...mn"},
                                  {"...km,...kn->...mn", "...km,...nk->...mn"}};
    return axes_by_formula(
        map,
        formulas[node_int(map->node, "transA", 0) != 0][node_int(map->node, "transB", 0) != 0]);
}

/* Each operand is followed by its scale and zero point. */
static void infer_quantized_binary(Inference *call)
{
    set_result_type(call);
    broadcast_pair(call, 3, 0);
}

static void infer_quantized_concat(Inference *call)
{
    enum {
        FIRST = 2,
        STEP = 3
    };
    set_result_type(call);
    int axis = 0;
    if (!infer_axis(call, node_int(call->node, "axis", 0), infer_rank(call, FIRST), &axis)) {
        return;
    }
    const Expr **dims = infer_shape_like(call, 0, infer_input(call, FIRST));
    for (size_t input = FIRST + STEP; dims && input < call->input_count; input += STEP) {
        dims[axis] = sym_add(call->sym, dims[axis], infer_dim(call, input, axis));
    }
}

static void infer_quantized_gather(Inference *call)
{
    set_result_type(call);
    int index_rank = infer_rank(call, 1);
    if (infer_rank(call, 0) != 2 || index_rank < 0 || node_int(call->node, "gather_axis", 0) != 0) {
        return;
    }
    const Expr **dims = infer_shape(call, 0, index_rank + 1);
    if (!dims) {
        return;
    }
    for (int axis = 0; axis < index_rank; axis++) {
        dims[axis] = infer_dim(call, 1, axis);
    }
    int64_t bits = node_int(call->node, "bits", 4);
    bool packed = infer_dtype(call, 0) == ONNXSURG_UINT8 && bits > 0 && bits < 8;
    dims[index_rank] = sym_mul_int(call->sym, infer_dim(call, 0, 1), packed ? 8 / bits : 1);
}

static void infer_cdist(Inference *call)
{
    set_result_type(call);
    set_last_size(call, 0, infer_dim(call, 1, 0));
}

static const Op ops[] = {
    {"BiasAdd", infer_like_input, .axes = "...,...,...->..."},
    {"BiasGelu", infer_like_input, .traits = OP_ONE_FLOAT_TYPE, .axes = "...,...->..."},
    {"BiasSoftmax", infer_like_input},
    {"BiasSplitGelu", infer_split_gelu, .traits = OP_ONE_FLOAT_TYPE, .axes = "..._->..._"},
    {"CDist", infer_cdist, .axes = "mk,nk->mn", .cost = cost_of_product},
    {"DequantizeLinear", infer_like_input, .traits = OP_QUANTIZES, .variant = 1},
    {"DynamicQuantizeMatMul", infer_quantized_matmul, .axes = "*k->*", .cost = cost_of_product},
    {"EmbedLayerNormalization", infer_embed_norm, .traits = OP_ONE_FLOAT_TYPE},
    {"FastGelu", infer_like_input, .traits = OP_ONE_FLOAT_TYPE, .axes = "...,...->..."},
    {"FusedGemm", infer_gemm, .map_axes = map_gemm, .cost = cost_of_product, .variant = 1},
    {"FusedMatMul", infer_fused_matmul, .traits = OP_ONE_FLOAT_TYPE, .map_axes = map_fused_matmul,
     .cost = cost_of_product},
    {"GatherBlockQuantized", infer_quantized_gather, .variant = 2},
    {"Gelu", infer_like_input, .traits = OP_ONE_FLOAT_TYPE, .axes = "...->..."},
    {"GroupNorm", infer_like_input, .axes = "n*->n*"},
    {"MatMulBnb4", infer_packed_matmul, .axes = "...k->..._", .cost = cost_of_product},
    {"MatMulIntegerToFloat", infer_quantized_matmul, .axes = "...k->..._", .cost = cost_of_product,
     .variant = 2},
    {"MatMulNBits", infer_packed_matmul, .traits = OP_ONE_FLOAT_TYPE, .axes = "...k->..._",
     .cost = cost_of_product},
    {"MoE", infer_like_input},
    {"QGemm", infer_gemm, .map_axes = map_gemm, .cost = cost_of_product, .variant = 3},
    {"QLinearAdd", infer_quantized_binary, .axes = "...,*,*,...->..."},
    {"QLinearConcat", infer_quantized_concat, .variant = 1},
    {"QLinearLeakyRelu", infer_like_input, .axes = "...->..."},
    {"QLinearMul", infer_quantized_binary, .axes = "...,*,*,...->..."},
    {"QLinearSigmoid", infer_like_input, .axes = "...->..."},
    {"QLinearSoftmax", infer_like_input},
    {"QMoE", infer_like_input},
    {"QuantizeLinear", infer_like_input, .traits = OP_QUANTIZES, .variant = 2},
    {"QuickGelu", infer_like_input, .traits = OP_ONE_FLOAT_TYPE, .axes = "...->..."},
    {"RotaryEmbedding", infer_like_input, .traits = OP_ONE_FLOAT_TYPE},
    {"SkipGroupNorm", infer_skip_group_norm},
    {"SkipLayerNormalization", infer_skip_norm, .traits = OP_ONE_FLOAT_TYPE,
     .axes = "..._,..._->..._,..._,..._,..._"},
    {"SkipSimplifiedLayerNormalization", infer_skip_norm, .traits = OP_ONE_FLOAT_TYPE,
     .axes = "..._,..._->..._,..._,..._,..._"},
};

const OpFamily microsoft_family = {"com.microsoft", ops, COUNT_OF(ops)};

/* onnxruntime puts this one in the default domain. */
static const Op unofficial_ops[] = {
    {"SimplifiedLayerNormalization", infer_like_input, .traits = OP_ONE_FLOAT_TYPE,
     .map_axes = map_from_axis, .variant = 1},
};

const OpFamily microsoft_unofficial_family = {"", unofficial_ops, COUNT_OF(unofficial_ops)};
