"""What torch's everyday idioms export to, and TensorRT lacks."""

from support.repairs import repairs

SHIFT = (
    'u = Cast<to = 13>({0})  s = BitShift<direction = "{1}">(u, $uint64(3))  y = Cast<to = 7>(s)'
)
ROIS = "a = Abs(float_Rx4)  rois = Mul(a, $[2.,2.,6.,6.])"

CASES = [
    *[
        repairs("lower_bitwise", "trt10", 18, f"y = Bitwise{op}({dtype}_Nx9, {dtype}_9)")
        for op, dtype in [("And", "int64"), ("Or", "int32"), ("Xor", "int64"), ("Xor", "int8")]
    ],
    repairs("lower_bitwise", "trt8.4", 18, "y = BitwiseOr(int64_9, $7)"),
    repairs("lower_bitwise", "trt8.4", 18, "y = BitwiseAnd(int64_9, $70001)"),
    repairs("lower_bitwise_not", "trt10", 18, "y = BitwiseNot(int32_9)"),
    repairs("lower_bit_shift", "trt8.6", 17, SHIFT.format("int64_9", "LEFT")),
    repairs("lower_bit_shift", "trt10", 17, SHIFT.format("int64_9", "RIGHT")),
    repairs(
        "lower_bit_shift", "trt10", 17, 'y = BitShift<direction = "LEFT">(uint8_3, $uint8[0,3,7])'
    ),
    repairs("rank_by_comparison", "trt8.4", 17, "y, y2 = TopK<axis = 0>(int32_7xN, $[3])"),
    repairs("integer_product_as_sum", "trt10", 17, "y = MatMul(int32_Nx2x3, int32_3x4)"),
    repairs("integer_product_as_sum", "trt10", 17, "y = MatMul(int32_3, int32_Nx3x4)"),
    *[
        repairs(
            "scatter_by_comparison",
            "trt8.6",
            18,
            f'y = ScatterElements<axis = 1, reduction = "{how}">(float_Nx4, int64_Nx5, float_Nx5)',
        )
        for how in ("add", "mul", "max")
    ],
    repairs(
        "scatter_by_comparison",
        "trt8.6",
        17,
        'y = ScatterND<reduction = "add">(float_Nx3x2, int64_5x2, float_5x2)',
    ),
    repairs("lower_unique", "trt10", 17, "r = Round(float_Nx3)  y, y2, y3, y4 = Unique(r)"),
    repairs("lower_unique", "trt10", 17, "y, y2, y3, y4 = Unique<sorted = 0>(int64_N)"),
    *[
        repairs(rule, "trt10", 17, f"s = SplitToSequence<{how}  y = {reader}")
        for rule, how, reader in [
            ("fold_sequence_at", "keepdims = 1>(float_Nx3)", "SequenceAt(s, int64_)"),
            ("lower_sequence_at", "axis = 1>(float_2xN, $4)", "SequenceAt(s, $-1)"),
            ("lower_sequence_length", "axis = 1>(float_2xN, $4)", "SequenceLength(s)"),
            (
                "lower_sequence_concat",
                "keepdims = 0>(float_Nx3x2)",
                "ConcatFromSequence<axis = -1, new_axis = 1>(s)",
            ),
        ]
    ],
    repairs(
        "lower_sequence_at",
        "trt10",
        17,
        "n = Neg(float_N)  s = SequenceConstruct(float_N, n)  y = SequenceAt(s, int64_)",
    ),
    repairs(
        "pool_with_slices",
        "trt8.6",
        17,
        """r = Round(float_Nx2x5x6)
           y, y2 = MaxPool<kernel_shape = [3, 2], strides = [2, 2], pads = [1, 0, 1, 0]>(r)""",
    ),
    repairs("lower_dft", "trt8.6", 17, "y = DFT<axis = 2, onesided = 1>(float_Nx3x8x1)"),
    repairs("lower_dft", "trt10", 20, "y = DFT<inverse = 1>(float_Nx6x3x2, $5, $1)"),
    repairs("lower_dft", "trt10", 20, "y = DFT(float_Nx6x2, $9)"),
    repairs("lower_stft", "trt8.6", 17, "y = STFT(float_Nx40, $3, w_16)"),
    *[
        repairs(
            "lower_roi_align",
            "trt8.4",
            opset,
            f"""{ROIS}  y = RoiAlign<output_height = 2, output_width = 3, sampling_ratio = 2,
                                     spatial_scale = 0.5>(float_2x3x5x4, rois, int64_R)""",
        )
        for opset in (11, 16)
    ],
    repairs(
        "squeeze_static_axes",
        "trt8.6",
        17,
        """s = Squeeze(float_Nx1x5)  best = ArgMax<axis = -1, keepdims = 0>(s)
           n = Shape<end = 1>(float_Nx1x5)  y = Expand(best, n)""",
    ),
    repairs(
        "squeeze_static_axes",
        "trt8.6",
        17,
        """n = Shape<end = 1>(float_Nx3)  single = Equal(n, $[1])
           q = If(single) <then_branch = a () => (float[3] t) { t = Squeeze(float_Nx3, $[0]) },
                           else_branch = b () => (float[?,3] e) { e = Identity(float_Nx3) }>
           r = Relu(q)  y = Add(r, float_Nx3)""",
    ),
]
