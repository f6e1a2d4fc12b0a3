/*
 * The review of the standard's changelog. A version that is in no list here, and has no steps in
 * steps_early.c or steps_late.c, cannot be crossed, and fails a test.
 */
#include "passes/opset/versions.h"

#include "base/words.h"

/* First versions. Going below one takes a lowering. */
static const VersionChange new_ops[] = {
    {7, "Acos Asin Atan Cos Multinomial Sin Tan"},
    {8, "Expand Scan"},
    {9, "Acosh Asinh Atanh Compress ConstantOfShape Cosh Erf EyeLike IsNaN MaxUnpool "
        "MeanVarianceNormalization NonZero OneHot Scatter Shrink Sign Sinh TfIdfVectorizer "
        "Where"},
    {10, "ConvInteger DequantizeLinear IsInf MatMulInteger Mod NonMaxSuppression QLinearConv "
         "QLinearMatMul QuantizeLinear ReverseSequence RoiAlign StringNormalizer ThresholdedRelu"},
    {11, "BitShift ConcatFromSequence CumSum Det DynamicQuantizeLinear GatherElements GatherND "
         "Range Round ScatterND SequenceAt SequenceConstruct SequenceEmpty SequenceErase "
         "SequenceInsert SequenceLength SplitToSequence Unique"},
    {12, "Celu Einsum GreaterOrEqual LessOrEqual NegativeLogLikelihoodLoss "
         "SoftmaxCrossEntropyLoss"},
    {14, "HardSwish Trilu"},
    {15, "Bernoulli CastLike Optional OptionalGetElement OptionalHasElement"},
    {16, "GridSample"},
    {17, "BlackmanWindow DFT HammingWindow HannWindow LayerNormalization MelWeightMatrix STFT "
         "SequenceMap"},
    {18, "BitwiseAnd BitwiseNot BitwiseOr BitwiseXor CenterCropPad Col2Im GroupNormalization "
         "Mish"},
    {19, "DeformConv"},
    {20, "AffineGrid Gelu ImageDecoder RegexFullMatch StringConcat StringSplit"},
    {23, "Attention RMSNormalization RotaryEmbedding"},
    {24, "Swish TensorScatter"},
    {26, "BitCast CumProd"},
    {27, "CausalConvWithState LinearAttention"},
    {28, "SwiGLU"},
    {29, "DequantizePacked Expm1 GeGLU GroupedMatMul Log1p LogCumSumExp Pack Unpack"},
    {0},
};

/* Operands that moved, or came with a default that keeps the old meaning: draft_fit() does these.
 */
static const VersionChange operand_changes[] = {
    {7, "AveragePool"},
    {8, "MaxPool"},
    {9, "BatchNormalization Upsample"},
    {10, "AveragePool MaxPool TopK"},
    {11, "Constant DepthToSpace Loop Pad"},
    {12, "ArgMax ArgMin GatherND"},
    {13, "Unsqueeze"},
    {14, "GRU LSTM RNN"},
    {15, "Shape"},
    {16, "ScatterElements ScatterND"},
    {18, "LpPool OptionalHasElement Pad"},
    {19, "AveragePool"},
    {21, "DequantizeLinear"},
    {25, "Attention"},
    {28, "SpaceToDepth"},
    {29, "CausalConvWithState LinearAttention"},
    {0},
};

/* Other types, or clearer wording of what runtimes already did: draft_check_types() does these. */
static const VersionChange type_changes[] = {
    {9, "Cast Constant Flatten Gemm Greater Less MatMul PRelu"},
    {11, "AveragePool Conv ConvTranspose Equal Gather LpPool MaxPool MaxUnpool NonMaxSuppression "
         "Scan"},
    {12, "Clip Max MaxPool Min Pow ReduceMax ReduceMin"},
    {13, "Abs Add ArgMax ArgMin Cast Ceil Clip Concat Constant DepthToSpace Div Dropout Equal "
         "Erf Exp Expand Flatten Floor Gather GatherElements GatherND Gemm Greater Identity If "
         "IsNaN LRN Less Log Loop MatMul Max Mean MeanVarianceNormalization Min Mod Mul Neg "
         "NegativeLogLikelihoodLoss NonZero Pad Pow Reciprocal ReduceL1 ReduceL2 ReduceLogSum "
         "ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSumSquare Relu Reshape "
         "ScatterElements ScatterND Shape Sigmoid Sign Size Slice SoftmaxCrossEntropyLoss "
         "SpaceToDepth Sqrt Sub Sum Tanh Tile Transpose"},
    {14, "Add CumSum Div Identity Mul Relu Sub"},
    {15, "BatchNormalization Pow"},
    {16, "GreaterOrEqual Identity If LeakyRelu LessOrEqual Loop PRelu Scan Where"},
    {18, "OptionalGetElement"},
    {19, "Constant DequantizeLinear Equal Identity If Loop Reshape Scan Shape Size"},
    {20, "ConstantOfShape IsInf IsNaN ReduceMax ReduceMin"},
    {21, "Cast CastLike Constant ConstantOfShape Flatten Identity If Loop Pad QLinearMatMul "
         "Reshape Scan Shape Size Squeeze Transpose Unsqueeze"},
    {22, "Acos Acosh Asin Asinh Atan Atanh Bernoulli Conv ConvTranspose Cos Cosh DeformConv Det "
         "Dropout Elu EyeLike GRU GlobalAveragePool GlobalLpPool GlobalMaxPool GridSample "
         "HardSigmoid HardSwish InstanceNormalization LSTM LpNormalization MaxRoiPool MaxUnpool "
         "Mish Multinomial NegativeLogLikelihoodLoss RNN RandomNormal RandomNormalLike "
         "RandomUniform RandomUniformLike RoiAlign Round Selu Sin Sinh Softplus Softsign Tan "
         "ThresholdedRelu"},
    {23, "Cast CastLike Constant ConstantOfShape Flatten Identity If Loop Pad Reshape Scan Shape "
         "Size Squeeze Transpose Unsqueeze"},
    {24, "Constant ConstantOfShape DequantizeLinear Flatten Identity If Loop Pad QuantizeLinear "
         "Reshape Scan Shape Size SplitToSequence Squeeze TopK Transpose Unsqueeze"},
    {25, "Cast CastLike Constant ConstantOfShape DequantizeLinear Flatten Identity If Loop Pad "
         "QuantizeLinear Reshape Scan Shape Size Squeeze Transpose Unsqueeze"},
    {28, "BitShift Cast Celu Compress DepthToSpace DequantizeLinear Einsum OneHot Optional "
         "OptionalGetElement OptionalHasElement QuantizeLinear ReduceLogSum ReduceLogSumExp "
         "ReverseSequence Unique"},
    {29, "GatherND"},
    {0},
};

bool version_change(const char *op, int version, VersionChange *change)
{
    static const VersionChange *const lists[] = {early_changes, late_changes, operand_changes,
                                                 type_changes, new_ops};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const VersionChange *row = lists[i]; row->ops; row++) {
            if (row->version == version && words_contain(row->ops, op)) {
                *change = *row;
                return true;
            }
        }
    }
    *change = (VersionChange){0};
    return false;
}
