"""Repairs that have more forms than the one case of their rule shows."""

import numpy as np
import pytest

from support import assert_equivalent, evaluate, op_types, random_feed, transform
from support.rule_cases import build

MICROSOFT = '<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]> main '
WINDOW = "kernel_shape = [3, 2], dilations = [2, 1]"

# The op that must go, the target, the opset and the model.
CASES = [
    ("OneHot", "trt8.4", 17, "i = Sub(int64_2x3, $1)  y = OneHot<axis = 1>(i, $4, $[2.,5.])"),
    ("OneHot", "trt8.2", 11, "y = OneHot(int64_N, $[3], $[0,1])"),
    ("Hardmax", "trt8.6", 17, "y = Hardmax<axis = 1>(float_2xNx3)"),
    ("Compress", "trt10", 17, "y = Compress<axis = 1>(float_2x8, bool_8)"),
    ("Compress", "trt8.2", 13, "y = Compress(float_2x2, $bool[0,1,1])"),
    ("EyeLike", "trt10", 17, "y = EyeLike<k = -1, dtype = 6>(float_Nx4)"),
    (
        "ReverseSequence",
        "trt8.5",
        17,
        "n = Add(int64_N, $3)  y = ReverseSequence<batch_axis = 0, time_axis = 1>(float_Nx5x2, n)",
    ),
    ("AffineGrid", "trt10", 20, "y = AffineGrid(float_2x2x3, $[2,1,3,4])"),
    ("AffineGrid", "trt10", 20, "y = AffineGrid<align_corners = 1>(float_2x2x3, $[2,1,3,4])"),
    ("MaxPool", "trt10", 17, f"y = MaxPool<{WINDOW}, pads = [2, 0, 1, 1]>(float_Nx1x7xW)"),
    (
        "MaxPool",
        "trt10",
        17,
        f"y = MaxPool<{WINDOW}, strides = [2, 2], ceil_mode = 1>(float_Nx1x8x5)",
    ),
    ("AveragePool", "trt10", 19, f"y = AveragePool<{WINDOW}, pads = [2, 1, 0, 0]>(float_1x2x7xW)"),
    (
        "AveragePool",
        "trt10",
        19,
        f"""y = AveragePool<{WINDOW}, pads = [1, 1, 1, 1], strides = [2, 3], ceil_mode = 1,
                            count_include_pad = 1>(float_1x2x8x7)""",
    ),
    (
        "Resize",
        "trt8.4",
        17,
        """y = Resize<mode = "cubic", coordinate_transformation_mode = "align_corners">(
               float_1x2x5x4, "", "", $[1,2,3,9])""",
    ),
    (
        "Resize",
        "trt10",
        18,
        'y = Resize<mode = "cubic", antialias = 1>(float_Nx2x12x9, "", $[1.,1.,0.25,0.5])',
    ),
    ("STFT", "trt8.4", 17, "y = STFT(float_Nx40x1, $3, w_16)"),
    ("STFT", "trt10.0", 17, 'y = STFT<onesided = 0>(float_1x20x1, $5, "", $7)'),
    (
        "Col2Im",
        "trt10",
        18,
        "y = Col2Im<strides = [2, 1], pads = [1, 0, 0, 1]>(float_Nx12x9, $[6,4], $[2,3])",
    ),
    ("CenterCropPad", "trt10", 18, "y = CenterCropPad<axes = [1, 2]>(float_Nx5x2, $[2,5])"),
    ("Pad", "trt8.6", 17, "y = Pad(float_Nx5, $[0,-1,0,-2])"),
    (
        "SequenceInsert",
        "trt8.6",
        17,
        """empty = SequenceEmpty()  steps = Add(int64_, $2)
           list = Loop(steps, $bool(1), empty) <
               body = b (int64 i, bool go, seq(float[2]) items) => (bool on, seq(float[2]) more) {
                   on = Identity(go)  f = Cast<to = 1>(i)  item = Mul(float_2, f)
                   more = SequenceInsert(items, item) }>
           y = ConcatFromSequence<axis = 0, new_axis = 1>(list)""",
    ),
    *[
        (op, "trt8.6", 17, f"{MICROSOFT} ({inputs}) => ({outputs}) {{ {nodes} }}")
        for op, inputs, outputs, nodes in [
            ("Gelu", "float[8] x", "float[8] y", "y = com.microsoft.Gelu(x)"),
            ("BiasGelu", "float[8] x", "float[8] y", "y = com.microsoft.BiasGelu(x, w_8)"),
            ("FastGelu", "float[8] x", "float[8] y", "y = com.microsoft.FastGelu(x, w_8)"),
            ("QuickGelu", "float[8] x", "float[8] y", "y = com.microsoft.QuickGelu(x)"),
            (
                "FusedMatMul",
                "float[2,3] x",
                "float[2,2] y",
                "y = com.microsoft.FusedMatMul<alpha = 0.5, transB = 1>(x, x)",
            ),
            (
                "FusedConv",
                "float[1,1,4] x",
                "float[1,2,3] y",
                'y = com.microsoft.FusedConv<activation = "Relu">(x, w_2x1x2)',
            ),
            (
                "SkipLayerNormalization",
                "float[1,2,4] x",
                "float[1,2,4] y, float[1,2,4] sum",
                'y, "", "", sum = com.microsoft.SkipLayerNormalization(x, w_1x2x4, w_4, w_4, w_4)',
            ),
        ]
    ],
]


@pytest.mark.parametrize(("op", "target", "opset", "text"), CASES, ids=[case[0] for case in CASES])
def test_op_goes_and_the_results_stay(op, target, opset, text):
    model = build(text, opset)
    fixed = transform("fix", model, "--target", target)
    assert op not in op_types(fixed)
    assert_equivalent(model, fixed)


@pytest.mark.parametrize(
    ("opset", "text"),
    [
        (17, 'y = Pad<mode = "reflect">(float_6, $[-2,3])'),
        (18, 'y = Resize<mode = "linear", antialias = 1>(float_1x1xNxN, "", $[1.,1.,2.,2.])'),
        (18, 'y = Resize<axes = [3, 2]>(float_Nx1x2x2, "", "", $[4,6])'),
        (
            17,
            """y, y2 = GRU<hidden_size = 2, direction = "bidirectional",
                           activations = ["Sigmoid", "Tanh", "Sigmoid", "Relu"]>(
                   float_3x1x3, w_2x6x3, w_2x6x2, w_2x12, "", w_2x1x2)""",
        ),
        (
            17,
            """split = Reshape(float_Nx64, $[-1,1,2,2,2,2,2,2,1])
               moved = Transpose<perm = [0, 4, 5, 1, 2, 3, 7, 6, 8]>(split)
               y = Reshape(moved, $[-1,8,8])""",
        ),
        (
            17,
            """q = QuantizeLinear(float_64, $0.01, $uint8(128))
               y = DequantizeLinear(q, $0.01, $uint8(128))""",
        ),
        (17, "w = DequantizeLinear($uint8[0,128,255], $0.5, $uint8(128))  y = Mul(float_3, w)"),
    ],
)
def test_refused_form_is_repaired_and_the_results_stay(opset, text):
    model = build(text, opset)
    fixed = transform("fix", model, "--target", "trt8.6")
    assert fixed.graph.node != model.graph.node
    assert_equivalent(model, fixed)


def test_nan_spreads_no_further_in_a_resize_as_gathers():
    model = build('y = Resize<mode = "cubic">(float_1x1x9x9, "", $[1.,1.,2.,2.])', 17)
    feed = random_feed(model)
    feed["float_1x1x9x9"][0, 0, 0, 0] = np.nan
    assert_equivalent(model, transform("fix", model, "--target", "trt8.4"), feed)


@pytest.mark.parametrize(
    "nodes",
    [
        "flat = Reshape(float_Nx2x3, $[%s,6])  y = Relu(flat)",
        "heads = Reshape(float_Nx4x6, $[%s,4,2,3])  y = Softmax(heads)",
        "y = Reshape(float_4xNx6, $[4,%s,3,2])",
    ],
)
def test_freed_size_runs_at_other_sizes(nodes):
    free = build(nodes % -1, 17)
    baked = build(nodes % 1, 17)
    baked.graph.output[0].CopyFrom(free.graph.output[0])
    assert_equivalent(free, transform("fix", baked, "--target", "ort"))


def test_bernoulli_keeps_its_odds():
    fixed = transform("fix", build("y = Bernoulli(float_4000)", 17), "--target", "trt10")
    drawn = evaluate(fixed, {"float_4000": np.full(4000, 0.2, np.float32)})["y"]
    assert set(drawn) == {0, 1}
    assert 0.15 < drawn.mean() < 0.25


def test_dynamic_quantization_runs_in_float_on_request():
    text = """q, step, origin = DynamicQuantizeLinear(float_Nx2)
              weights = Reshape($int8[-128,5,127,-3], $[2,2])
              sums = MatMulInteger(q, weights, origin, $int8(2))
              real = Cast<to = 1>(sums)  y = Mul(real, step)"""
    model = build(text, 17)
    fixed = transform("fix", model, "--target", "trt8.6", "--enable", "quantization_in_float")
    assert_equivalent(model, fixed)
