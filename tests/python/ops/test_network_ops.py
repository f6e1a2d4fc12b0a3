"""Seeded random settings of window ops and Resize, against onnxruntime."""

import random

import numpy as np
import onnx
import pytest

from support import evaluate, op_types, parse, random_feed, transform
from support.shapes import count_resolved


def window_model(op, chance):
    kernel = chance.randint(1, 4)
    attributes = [f"kernel_shape=[{kernel}]", f"strides=[{chance.randint(1, 4)}]"]
    attributes.append(f"dilations=[{chance.choice([1, 1, 2])}]")
    padding = chance.choice(["NOTSET"] * 3 + ["VALID", "SAME_UPPER", "SAME_LOWER"])
    attributes.append(f'auto_pad="{padding}"')
    if padding == "NOTSET":
        attributes.append(f"pads=[{chance.randrange(kernel)},{chance.randrange(kernel)}]")
    if "Pool" in op:
        attributes.append(f"ceil_mode={chance.randint(0, 1)}")
    if op == "ConvTranspose":
        attributes.append(f"output_padding=[{chance.randint(0, 1)}]")
    weights = {} if "Pool" in op else {"w": np.ones((1, 1, kernel), np.float32)}
    node = f"y = {op}<{', '.join(attributes)}>({', '.join(['x', *weights])})"
    return parse(f"g (float[1,1,n] x) => (y) {{ {node} }}", 22, weights)


def line_feeds(model):
    return [({"n": n}, random_feed(model, n=n)) for n in (7, 8, 9, 12)]


@pytest.mark.parametrize("op", ["Conv", "ConvTranspose", "MaxPool", "AveragePool", "LpPool"])
def test_window_sizes(op):
    chance = random.Random(op)
    models = [window_model(op, chance) for _ in range(25)]
    assert sum(count_resolved(model, line_feeds(model)) for model in models) >= 60


@pytest.mark.parametrize(("scale", "resolved"), [(2, 4), (0.5, 4), (1.25, 4), (0.7, 0)])
def test_a_scaled_size_is_symbolic_only_where_float32_is_exact(scale, resolved):
    text = 'g (float[1,1,n] x) => (y) { y = Resize(x, "", s) }'
    model = parse(text, 19, {"s": np.float32([1, 1, scale])})
    assert count_resolved(model, line_feeds(model)) == resolved


@pytest.mark.parametrize("factor", [3, 7, 41, 47, 300])
def test_enlarging_and_shrinking_by_one_factor(factor):
    text = 'g (float[1,1,n] x) => (y) { t = Resize(x, "", up)  y = Resize(t, "", down) }'
    scales = {"up": np.float32([1, 1, factor]), "down": np.float32([1, 1, 1 / factor])}
    model = parse(text, 19, scales)
    assert count_resolved(model, line_feeds(model)) == (0 if factor in (41, 47) else 4)


def test_a_static_size_is_scaled_in_float32():
    model = parse('g (float[10] x) => (y) { y = Resize(x, "", s) }', 19, {"s": np.float32([0.7])})
    assert transform("infer", model).graph.output[0].type.tensor_type.shape.dim[0].dim_value == 7


def resize_model(chance):
    mode = chance.choice(["nearest", "nearest", "linear", "cubic"])
    coordinates = [
        "half_pixel",
        "half_pixel_symmetric",
        "pytorch_half_pixel",
        "align_corners",
        "asymmetric",
    ]
    attributes = [
        f'mode="{mode}"',
        f'coordinate_transformation_mode="{chance.choice(coordinates)}"',
    ]
    if mode == "nearest":
        rounding = chance.choice(["floor", "ceil", "round_prefer_floor", "round_prefer_ceil"])
        attributes.append(f'nearest_mode="{rounding}"')
    else:
        attributes.append(f"antialias={chance.randint(0, 1)}")
        attributes.append(f"exclude_outside={chance.randint(0, mode == 'cubic')}")
    shape = (1, 2, chance.randint(2, 9), chance.randint(2, 9))
    weights = {"x": np.random.default_rng(shape).standard_normal(shape).astype(np.float32)}
    if chance.random() < 0.5:
        operands, weights["s"] = (
            'x, "", s',
            np.float32([1, 1, *chance.choices([0.5, 0.6, 1, 1.5, 2, 3], k=2)]),
        )
    else:
        operands, weights["s"] = (
            'x, "", "", s',
            [1, 2, chance.randint(1, 14), chance.randint(1, 14)],
        )
    return parse(f"g () => (y) {{ y = Resize<{', '.join(attributes)}>({operands}) }}", 19, weights)


def test_a_folded_resize_equals_the_runtimes():
    chance = random.Random(0)
    folded = 0
    for model in (resize_model(chance) for _ in range(150)):
        result = transform("fold", model)
        if "Resize" not in op_types(result):
            folded += 1
            [got] = result.graph.initializer
            np.testing.assert_allclose(
                onnx.numpy_helper.to_array(got),
                evaluate(model, {})["y"],
                atol=1e-4,
                err_msg=onnx.printer.to_text(model.graph),
            )
    assert folded >= 100
