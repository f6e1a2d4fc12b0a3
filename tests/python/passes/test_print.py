import re
import shutil
import subprocess

import numpy as np
import pytest

from support import assert_equivalent, parse, run, run_json, write
from support.odd_models import ODD_MODELS, odd_names

CHAIN = parse(
    """g (float[n,3,8,8] x) => (float[n,?] y) <int64[2] s = {0, -1}> {
        [conv] a = Conv <strides = [2, 2]> (x, w)
        [relu] b = Relu(a)
        [flat] c = Reshape(b, s)
        [soft] d = Softmax(c)
        [last] y = Neg(d)
    }""",
    weights={"w": np.ones((4, 3, 2, 2), np.float32)},
)
BOOL_CUMSUM = "g (bool[4] x) => (bool[4] y) <int64 a = {0}> { [count] y = CumSum(x, a) }"


def test_results_carry_their_inferred_types_and_large_weights_are_left_out():
    text = run("print", write(CHAIN)).stdout
    assert "[conv] a = Conv <strides = [2, 2]> (x, w)  # float[n,4,4,4]\n" in text
    assert "float[4,3,2,2] w = {...}" in text and "int64[2] s = {0, -1}" in text


def test_with_all_elements_it_is_a_model_that_onnx_reads():
    assert_equivalent(CHAIN, parse(run("print", write(CHAIN), "--max-elements", 48).stdout))


def test_around_a_node():
    assert run("print", write(CHAIN), "--around", "flat", "--depth", 1).stdout == (
        "float[n,4,4,4] a\n"
        "int64[2] s = {0, -1}\n"
        "\n"
        "[relu] b = Relu (a)  # float[n,4,4,4]\n"
        "[flat] c = Reshape (b, s)  # float[n,64]\n"
        "[soft] d = Softmax (c)  # float[n,64]\n"
    )


def test_a_drawing_has_shapes_on_its_edges():
    result = run_json("print", write(CHAIN), "--format", "dot", "--around", "c", "--depth", 0)
    assert re.findall(r'-> \w+ \[label=" (.*)\\n"', result["text"]) == [
        "float[n,4,4,4]",
        "float[n,64]",
    ]
    assert "Reshape" in result["text"] and "Relu" not in result["text"]


def test_findings_are_marked():
    assert re.search(r"# error\[.*\n +\[count\]", run("print", write(BOOL_CUMSUM)).stdout)
    assert re.search(r"CumSum.*error\[.*#ffd0cc", run("print", "in.onnx", "--format", "dot").stdout)


@pytest.mark.parametrize("format", ["text", "dot"])
@pytest.mark.parametrize("make", ODD_MODELS)
def test_nothing_in_a_model_steers_the_terminal(make, format):
    text = run("print", write(make()), "--format", format).stdout
    assert text.replace("\n", "").isprintable()


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_takes_names_for_text():
    model = odd_names()
    model.graph.node[0].name = '\\N"]; &lt; <b>'
    drawing = run("print", write(model), "--format", "dot").stdout
    svg = subprocess.run(["dot", "-Tsvg"], input=drawing, capture_output=True, encoding="utf-8")
    assert svg.stderr == "" and ">\\N&quot;]; &amp;lt; &lt;b&gt;<" in svg.stdout


def test_wrong_options():
    write(CHAIN)
    assert "'flat'" in run("print", "in.onnx", "--around", "flta", status=2).stderr
    assert "text and dot" in run("print", "in.onnx", "--format", "svg", status=2).stderr
