import runpy

import numpy as np
import pytest

from support import ROOT, parse, write

pytestmark = pytest.mark.torch


def test_the_example_finds_the_boxes_of_torchvision(capsys):
    text = """g (float[1,3,32,32] x) => (float[1,7,256] y) {
        c = Conv<strides = [2, 2]>(x, w)  s = Sigmoid(c)
        r = Reshape(s, rows)  y = Mul(r, sizes) }"""
    weights = {
        "w": np.random.default_rng(0).standard_normal((7, 3, 2, 2), "f"),
        "rows": np.array([1, 7, -1]),
        "sizes": np.float32([32, 32, 16, 16, 1, 1, 1])[:, None],
    }
    example = runpy.run_path(str(ROOT / "examples" / "python" / "finish_yolo.py"))
    example["main"](str(write(parse(text, weights=weights))))
    assert int(capsys.readouterr().out.split()[2]) > 10
