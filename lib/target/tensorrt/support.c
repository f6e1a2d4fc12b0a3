#include "target/tensorrt/support.h"

#include <stdlib.h>
#include <string.h>

typedef struct Importer {
    const char *op;
    int since;
} Importer;

/* Sorted as by strcmp(). */
static const Importer IMPORTERS[] = {
    {"Abs", RELEASE(8, 2)},
    {"Acos", RELEASE(8, 2)},
    {"Acosh", RELEASE(8, 2)},
    {"Add", RELEASE(8, 2)},
    {"And", RELEASE(8, 2)},
    {"ArgMax", RELEASE(8, 2)},
    {"ArgMin", RELEASE(8, 2)},
    {"Asin", RELEASE(8, 2)},
    {"Asinh", RELEASE(8, 2)},
    {"Atan", RELEASE(8, 2)},
    {"Atanh", RELEASE(8, 2)},
    {"Attention", RELEASE(10, 14)},
    {"AveragePool", RELEASE(8, 2)},
    {"BatchNormalization", RELEASE(8, 2)},
    {"BlackmanWindow", RELEASE(10, 4)},
    {"Cast", RELEASE(8, 2)},
    {"CastLike", RELEASE(10, 0)},
    {"Ceil", RELEASE(8, 2)},
    {"Celu", RELEASE(8, 2)},
    {"Clip", RELEASE(8, 2)},
    {"Concat", RELEASE(8, 2)},
    {"Constant", RELEASE(8, 2)},
    {"ConstantOfShape", RELEASE(8, 2)},
    {"Conv", RELEASE(8, 2)},
    {"ConvTranspose", RELEASE(8, 2)},
    {"Cos", RELEASE(8, 2)},
    {"Cosh", RELEASE(8, 2)},
    {"CumSum", RELEASE(8, 2)},
    {"DeformConv", RELEASE(10, 1)},
    {"DepthToSpace", RELEASE(8, 2)},
    {"DequantizeLinear", RELEASE(8, 2)},
    {"DistCollective", RELEASE(10, 16)},
    {"Div", RELEASE(8, 2)},
    {"Dropout", RELEASE(8, 2)},
    {"Einsum", RELEASE(8, 2)},
    {"Elu", RELEASE(8, 2)},
    {"Equal", RELEASE(8, 2)},
    {"Erf", RELEASE(8, 2)},
    {"Exp", RELEASE(8, 2)},
    {"Expand", RELEASE(8, 2)},
    {"EyeLike", RELEASE(8, 2)},
    {"Flatten", RELEASE(8, 2)},
    {"Floor", RELEASE(8, 2)},
    {"GRU", RELEASE(8, 2)},
    {"Gather", RELEASE(8, 2)},
    {"GatherElements", RELEASE(8, 2)},
    {"GatherND", RELEASE(8, 2)},
    {"Gelu", RELEASE(10, 0)},
    {"Gemm", RELEASE(8, 2)},
    {"GlobalAveragePool", RELEASE(8, 2)},
    {"GlobalLpPool", RELEASE(8, 2)},
    {"GlobalMaxPool", RELEASE(8, 2)},
    {"Greater", RELEASE(8, 2)},
    {"GreaterOrEqual", RELEASE(8, 2)},
    {"GridSample", RELEASE(8, 5)},
    {"GroupNormalization", RELEASE(8, 6)},
    {"HammingWindow", RELEASE(10, 4)},
    {"HannWindow", RELEASE(10, 4)},
    {"HardSigmoid", RELEASE(8, 2)},
    {"HardSwish", RELEASE(8, 4)},
    {"Hardmax", RELEASE(10, 0)},
    {"Identity", RELEASE(8, 2)},
    {"If", RELEASE(8, 2)},
    {"ImageScaler", RELEASE(8, 2)},
    {"InstanceNormalization", RELEASE(8, 2)},
    {"IsInf", RELEASE(8, 6)},
    {"IsNaN", RELEASE(8, 2)},
    {"LRN", RELEASE(8, 2)},
    {"LSTM", RELEASE(8, 2)},
    {"LayerNormalization", RELEASE(8, 6)},
    {"LeakyRelu", RELEASE(8, 2)},
    {"Less", RELEASE(8, 2)},
    {"LessOrEqual", RELEASE(8, 2)},
    {"Log", RELEASE(8, 2)},
    {"LogSoftmax", RELEASE(8, 2)},
    {"Loop", RELEASE(8, 2)},
    {"LpNormalization", RELEASE(8, 2)},
    {"LpPool", RELEASE(8, 2)},
    {"MatMul", RELEASE(8, 2)},
    {"Max", RELEASE(8, 2)},
    {"MaxPool", RELEASE(8, 2)},
    {"Mean", RELEASE(8, 2)},
    {"MeanVarianceNormalization", RELEASE(8, 5)},
    {"Min", RELEASE(8, 2)},
    {"Mish", RELEASE(10, 0)},
    {"Mod", RELEASE(8, 5)},
    {"Mul", RELEASE(8, 2)},
    {"Neg", RELEASE(8, 2)},
    {"NonMaxSuppression", RELEASE(8, 2)},
    {"NonZero", RELEASE(8, 5)},
    {"Not", RELEASE(8, 2)},
    {"OneHot", RELEASE(8, 5)},
    {"Or", RELEASE(8, 2)},
    {"PRelu", RELEASE(8, 2)},
    {"Pad", RELEASE(8, 2)},
    {"ParametricSoftplus", RELEASE(8, 2)},
    {"Pow", RELEASE(8, 2)},
    {"QuantizeLinear", RELEASE(8, 2)},
    {"RMSNormalization", RELEASE(10, 15)},
    {"RNN", RELEASE(8, 2)},
    {"RandomNormal", RELEASE(8, 5)},
    {"RandomNormalLike", RELEASE(8, 5)},
    {"RandomUniform", RELEASE(8, 2)},
    {"RandomUniformLike", RELEASE(8, 2)},
    {"Range", RELEASE(8, 2)},
    {"Reciprocal", RELEASE(8, 2)},
    {"ReduceL1", RELEASE(8, 2)},
    {"ReduceL2", RELEASE(8, 2)},
    {"ReduceLogSum", RELEASE(8, 2)},
    {"ReduceLogSumExp", RELEASE(8, 2)},
    {"ReduceMax", RELEASE(8, 2)},
    {"ReduceMean", RELEASE(8, 2)},
    {"ReduceMin", RELEASE(8, 2)},
    {"ReduceProd", RELEASE(8, 2)},
    {"ReduceSum", RELEASE(8, 2)},
    {"ReduceSumSquare", RELEASE(8, 2)},
    {"Relu", RELEASE(8, 2)},
    {"Reshape", RELEASE(8, 2)},
    {"Resize", RELEASE(8, 2)},
    {"ReverseSequence", RELEASE(8, 2)},
    {"RoiAlign", RELEASE(8, 5)},
    {"RotaryEmbedding", RELEASE(10, 15)},
    {"Round", RELEASE(8, 2)},
    {"STFT", RELEASE(10, 5)},
    {"ScaledTanh", RELEASE(8, 2)},
    {"Scan", RELEASE(8, 2)},
    {"Scatter", RELEASE(8, 2)},
    {"ScatterElements", RELEASE(8, 2)},
    {"ScatterND", RELEASE(8, 2)},
    {"Selu", RELEASE(8, 2)},
    {"Shape", RELEASE(8, 2)},
    {"Shrink", RELEASE(8, 4)},
    {"Sigmoid", RELEASE(8, 2)},
    {"Sign", RELEASE(8, 2)},
    {"Sin", RELEASE(8, 2)},
    {"Sinh", RELEASE(8, 2)},
    {"Size", RELEASE(8, 2)},
    {"Slice", RELEASE(8, 2)},
    {"Softmax", RELEASE(8, 2)},
    {"Softplus", RELEASE(8, 2)},
    {"Softsign", RELEASE(8, 2)},
    {"SpaceToDepth", RELEASE(8, 2)},
    {"Split", RELEASE(8, 2)},
    {"Sqrt", RELEASE(8, 2)},
    {"Squeeze", RELEASE(8, 2)},
    {"Sub", RELEASE(8, 2)},
    {"Sum", RELEASE(8, 2)},
    {"Swish", RELEASE(11, 0)},
    {"TRT_Attention", RELEASE(11, 0)},
    {"TRT_BlockDequantize", RELEASE(10, 15)},
    {"TRT_BlockQuantize", RELEASE(10, 15)},
    {"TRT_DynamicQuantize", RELEASE(10, 15)},
    {"TRT_FP4DynamicQuantize", RELEASE(10, 8)},
    {"TRT_FP8DequantizeLinear", RELEASE(8, 6)},
    {"TRT_FP8QuantizeLinear", RELEASE(8, 6)},
    {"TRT_INT4DequantizeLinear", RELEASE(10, 0)},
    {"TRT_INT4QuantizeLinear", RELEASE(10, 0)},
    {"TRT_KVCacheUpdate", RELEASE(11, 0)},
    {"TRT_MXFP8DequantizeLinear", RELEASE(10, 12)},
    {"TRT_MXFP8DynamicQuantize", RELEASE(10, 12)},
    {"TRT_MXFP8QuantizeLinear", RELEASE(10, 12)},
    {"TRT_MoE", RELEASE(11, 0)},
    {"TRT_QuantizedAttention", RELEASE(10, 15)},
    {"Tan", RELEASE(8, 2)},
    {"Tanh", RELEASE(8, 2)},
    {"TensorScatter", RELEASE(10, 15)},
    {"ThresholdedRelu", RELEASE(8, 2)},
    {"Tile", RELEASE(8, 2)},
    {"TopK", RELEASE(8, 2)},
    {"Transpose", RELEASE(8, 2)},
    {"Trilu", RELEASE(8, 5)},
    {"Unsqueeze", RELEASE(8, 2)},
    {"Upsample", RELEASE(8, 2)},
    {"Where", RELEASE(8, 2)},
    {"Xor", RELEASE(8, 4)},
};

static int compare_importer(const void *op, const void *importer)
{
    return strcmp(op, ((const Importer *)importer)->op);
}

bool tensorrt_imports(int release, const char *op)
{
    const Importer *importer =
        bsearch(op, IMPORTERS, COUNT_OF(IMPORTERS), sizeof IMPORTERS[0], compare_importer);
    return importer && importer->since <= release;
}

bool tensorrt_ships_plugin(int release, const char *op)
{
    if (strcmp(op, "EfficientNMS_ONNX_TRT") == 0) {
        /* Reports differ on whether it went in 10.16 or in 11. */
        return release < RELEASE(10, 16);
    }
    return release < RELEASE(11, 0) && strcmp(op, "EfficientNMS_TRT") == 0;
}

int tensorrt_release(int major, int minor)
{
    switch (major) {
    case 8:
        if (minor < 0) {
            return RELEASE(8, 6);
        }
        return minor == 2 || (minor >= 4 && minor <= 6) ? RELEASE(8, minor) : 0;
    case 10:
        return RELEASE(10, minor < 0 ? 16 : minor);
    case 11:
    case -1:
        return RELEASE(11, minor < 0 ? 0 : minor);
    default:
        return 0;
    }
}

int tensorrt_max_opset(int release)
{
    if (release >= RELEASE(10, 16)) {
        return 24;
    }
    if (release >= RELEASE(10, 0)) {
        return 20;
    }
    return release >= RELEASE(8, 4) ? 17 : 13;
}

bool tensorrt_has_type(int release, DType dtype)
{
    switch (dtype) {
    case ONNXSURG_FLOAT:
    case ONNXSURG_FLOAT16:
    case ONNXSURG_DOUBLE:
    case ONNXSURG_INT8:
    case ONNXSURG_INT32:
    case ONNXSURG_INT64:
    case ONNXSURG_BOOL:
        return true;
    case ONNXSURG_UINT8:
        return release >= RELEASE(8, 5);
    case ONNXSURG_BFLOAT16:
    case ONNXSURG_FLOAT8E4M3FN:
    case ONNXSURG_INT4:
        return release >= RELEASE(10, 0);
    case ONNXSURG_FLOAT4E2M1:
        return release >= RELEASE(10, 8);
    default:
        return false;
    }
}
