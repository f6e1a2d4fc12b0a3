"""The rewrites that clear the way for a conversion."""

from support.repairs import converts

ASYMMETRIC = 'coordinate_transformation_mode = "asymmetric", nearest_mode = "floor"'

CASES = [
    converts("align_broadcast", 6, 13, "y = Add<broadcast = 1, axis = 1>(float_2x3x4, w_3)"),
    converts("align_slope", 6, 13, "y = PRelu(float_2x3x4, w_3)"),
    converts("broadcast_operands", 13, 7, "y = Max(float_2x3, $0.)"),
    converts("slice_by_gather", 13, 9, "y = Slice(float_Nx6, $[1], $[6], $[-1], $[2])"),
    converts("keep_everything", 13, 11, "y, y2 = Dropout(float_Nx3)"),
    converts("softmax_on_matrix", 11, 13, "y = Softmax<axis = 2>(float_2xTxHxW)"),
    converts("softmax_on_last_axis", 13, 9, "y = LogSoftmax<axis = 1>(float_Nx3x4)"),
    converts("reduce_nothing", 13, 11, "y = ReduceSum<noop_with_empty_axes = 1>(float_Nx3)"),
    converts(
        "reshape_without_zero",
        14,
        13,
        """s = Shape(float_NxMx2)  t = Gather(s, $[2,0,1])
           y = Reshape<allowzero = 1>(float_NxMx2, t)""",
    ),
    converts("split_by_sizes", 18, 13, "y, y2 = Split<num_outputs = 2>(float_N)"),
    converts("split_by_slices", 18, 11, "y, y2, y3 = Split<num_outputs = 3>(float_N)"),
    converts("resize_every_axis", 18, 13, 'y = Resize<axes = [3, 2]>(float_Nx1x2x2, "", $[2.,3.])'),
    converts(
        "resize_by_scales", 13, 9, f'y = Resize<{ASYMMETRIC}>(float_1x1x2x3, "", "", $[1,1,4,9])'
    ),
    converts("resize_in_two_steps", 10, 11, "y = Resize(float_Nx1x4x6, $[1.,1.,0.75,1.5])"),
    converts(
        "resize_from_centres",
        11,
        13,
        """y = Resize<coordinate_transformation_mode = "tf_half_pixel_for_nn",
                      nearest_mode = "floor">(float_Nx1x4x6, $float32[], $[1.,1.,0.5,1.5])""",
    ),
    converts("float_exponent", 13, 11, "y = Pow(float_8, int64_8)"),
    converts("float_exponent", 13, 11, "y = Pow(float_8, $3)"),
    converts("equal_by_order", 13, 10, "y = Equal(float_8, float_8_b)"),
    converts("negate_topk", 11, 10, "y, y2 = TopK<largest = 0>(float_Nx4, $[4])"),
    converts("lower_one_hot", 11, 10, "y = OneHot(int64_N, $4, $[0.,1.])"),
    converts("lower_clip", 13, 10, "y = Clip(double_4, $float64(0))"),
    converts("lower_scatter_nd", 13, 10, "y = ScatterND(float_4x2xW, $[1], float_2xW)"),
    converts("lower_grid_sample", 16, 13, "y = GridSample(float_Nx2x4x4, float_NxHxWx2)"),
    converts(
        "bypass_identity",
        14,
        13,
        """s = SplitToSequence(float_Nx2)  t = Identity(s)  y = SequenceLength(t)""",
    ),
    converts("lower_swiglu", 28, 17, "y = SwiGLU(float_Nx3, float_Nx3_b)"),
    converts("lower_geglu", 29, 17, "y = GeGLU(float_Nx3, float_Nx3_b)"),
    converts("lower_log1p", 29, 17, "y = Log1p(float_Nx3)"),
    converts("lower_expm1", 29, 17, "y = Expm1(float_Nx3)"),
    converts("lower_gemm", 29, 17, "y = Gemm(float_Nx2x3, w_3x2)"),
]
