"""Ops and forms that a target lacks."""

from support.repairs import repairs

WINDOW = "kernel_shape = [3, 2], dilations = [2, 1]"

CASES = [
    repairs("lower_one_hot", "trt8.2", 11, "y = OneHot(int64_N, $[3], $[0,1])"),
    repairs("lower_one_hot", "trt8.4", 10, "y = OneHot<axis = 1>(int64_2x3, $4, $[2.,5.])"),
    repairs("lower_hardmax", "trt8.6", 17, "y = Hardmax<axis = 1>(float_2xNx3)"),
    repairs("lower_hardmax", "trt8.4", 11, "y = Hardmax<axis = 1>(float_NxMx3)"),
    repairs("lower_compress", "trt10", 17, "y = Compress<axis = 1>(float_2x8, bool_8)"),
    repairs("lower_compress", "trt8.2", 13, "y = Compress(float_2x2, $bool[0,1,1])"),
    repairs("lower_eye_like", "trt10", 17, "y = EyeLike<k = -1, dtype = 6>(float_Nx4)"),
    repairs(
        "lower_reverse_sequence",
        "trt8.5",
        17,
        "n = Add(int64_N, $3)  y = ReverseSequence<batch_axis = 0, time_axis = 1>(float_Nx5x2, n)",
    ),
    *[
        repairs("pool_with_slices", "trt10", 19, f"y = {op}<{WINDOW}, {more}>(float_{shape})")
        for op, more, shape in [
            ("MaxPool", "pads = [2, 0, 1, 1]", "Nx1x7xW"),
            ("MaxPool", "strides = [2, 2], ceil_mode = 1", "Nx1x8x5"),
            ("AveragePool", "pads = [2, 1, 0, 0]", "1x2x7xW"),
            (
                "AveragePool",
                "pads = [1, 1, 1, 1], strides = [2, 3], ceil_mode = 1, count_include_pad = 1",
                "1x2x8x7",
            ),
        ]
    ],
    repairs(
        "resize_with_gathers",
        "trt8.4",
        17,
        """y = Resize<mode = "cubic", coordinate_transformation_mode = "align_corners">(
               float_1x2x5x4, "", "", $[1,2,3,9])""",
    ),
    repairs(
        "resize_with_gathers",
        "trt10",
        18,
        'y = Resize<mode = "cubic", antialias = 1>(float_Nx2x12x9, "", $[1.,1.,0.25,0.5])',
    ),
    repairs(
        "resize_plainly",
        "trt8.6",
        18,
        'y = Resize<mode = "linear", antialias = 1>(float_1x1xNxN, "", $[1.,1.,2.,2.])',
    ),
    repairs(
        "resize_every_axis",
        "trt8.6 --skip downgrade_opset",
        18,
        'y = Resize<axes = [3, 2]>(float_Nx1x2x2, "", "", $[4,6])',
    ),
    repairs("lower_stft", "trt8.4", 17, "y = STFT(float_Nx40x1, $3, w_16)"),
    repairs("lower_stft", "trt10.0", 17, 'y = STFT<onesided = 0>(float_1x20x1, $5, "", $7)'),
    repairs(
        "lower_center_crop_pad",
        "trt10",
        18,
        "y = CenterCropPad<axes = [1, 2]>(float_Nx5x2, $[2,5])",
    ),
    repairs("crop_with_slice", "trt8.6", 17, "y = Pad(float_Nx5, $[0,-1,0,-2])"),
    repairs("crop_with_slice", "trt8.6", 17, 'y = Pad<mode = "reflect">(float_6, $[-2,3])'),
    repairs(
        "loops_without_lists",
        "trt8.6",
        17,
        """empty = SequenceEmpty()  steps = Add(int64_, $2)
           list = Loop(steps, $bool(1), empty) <
               body = b (int64 i, bool go, seq(float[2]) items) => (bool on, seq(float[2]) more) {
                   on = Identity(go)  f = Cast<to = 1>(i)  item = Mul(float_2, f)
                   more = SequenceInsert(items, item) }>
           y = ConcatFromSequence<axis = 0, new_axis = 1>(list)""",
    ),
    repairs(
        "rnn_directions",
        "trt8.6",
        17,
        """y, y2 = GRU<hidden_size = 2, direction = "bidirectional",
                       activations = ["Sigmoid", "Tanh", "Sigmoid", "Relu"]>(
               float_3x1x3, w_2x6x3, w_2x6x2, w_2x12, "", w_2x1x2)""",
    ),
    repairs(
        "merge_axes",
        "trt8.6",
        17,
        """split = Reshape(float_Nx64, $[-1,1,2,2,2,2,2,2,1])
           moved = Transpose<perm = [0, 4, 5, 1, 2, 3, 7, 6, 8]>(split)
           y = Reshape(moved, $[-1,8,8])""",
    ),
    repairs(
        "shift_zero_point",
        "trt8.6",
        17,
        """q = QuantizeLinear(float_64, $0.01, $uint8(128))
           y = DequantizeLinear(q, $0.01, $uint8(128))""",
    ),
    repairs(
        "shift_zero_point",
        "trt8.6",
        17,
        "w = DequantizeLinear($uint8[0,128,255], $0.5, $uint8(128))  y = Mul(float_3, w)",
    ),
    repairs("widen_types", "ort", 20, "y = ReduceMax<keepdims = 0>(uint32_Nx2, $[0])"),
    repairs(
        "mask_as_where",
        "trt8.4",
        17,
        """m = Greater(float_Nx3_v, $0.)  n = NonZero(m)  i = Transpose(n)
           g = GatherND(float_Nx3_v, i)  s = Shape(float_Nx3)  e = Expand(m, s)
           n2 = NonZero(e)  j = Transpose(n2)  k = Shape<end = 1>(j)  cut = Slice(g, $[0], k)
           y = ScatterND(float_Nx3, j, cut)""",
    ),
    repairs(
        "squeeze_without_if",
        "trt10",
        17,
        """n = Shape<start = 1, end = 2>(float_2xNx3)  single = Equal(n, $[1])
           q = If(single) <then_branch = a () => (float[2,3] t) { t = Squeeze(float_2xNx3, $[1]) },
                           else_branch = b () => (float[2,?,3] e) { e = Identity(float_2xNx3) }>
           y = Transpose<perm = [2, 1, 0]>(q)""",
    ),
    repairs("lower_bernoulli", "trt10", 17, "y = Bernoulli(float_4)"),
    repairs("rank_by_equality", "trt8.5", 17, "y = ArgMin<axis = 1>(int32_Nx5)"),
    repairs("convert_opset", "ort", 13, "y = HannWindow(int64_)"),
    repairs(
        "groupnorm_without_instancenorm",
        "trt8.6 --enable groupnorm_without_instancenorm",
        17,
        "r = Reshape(float_1x4x2x2x2, $[0,2,-1])  y = InstanceNormalization(r, w_2, w_2)",
    ),
    repairs(
        "split_with_sizes",
        "trt8.6 --skip downgrade_opset",
        18,
        "y, y2 = Split<num_outputs = 2>(float_5)",
    ),
    repairs(
        "fold_operand",
        "trt8.4",
        17,
        """b = DequantizeLinear($int8[1,2], $0.5, $int8(0))
           y = InstanceNormalization(float_1x2x3, w_2, b)""",
    ),
]
