"""Graphs that are very long or very wide. Recursion would overflow the small stack, and anything
quadratic would not end."""

import resource

import pytest

from support import run_json

HEADER = '<ir_version: 8, opset_import: ["": 17]>\n'
WIDTH = 100_000


def chain(length):
    ops = ("Sin", "Identity")
    nodes = "\n".join(f"t{i + 1} = {ops[i % 2]}(t{i})" for i in reversed(range(length)))
    return f"g (float[n] t0) => (float[n] t{length}) {{ {nodes} }}"


def wide_node():
    inputs = ", ".join(f"float[n] x{i}" for i in range(WIDTH))
    operands = ", ".join(f"x{i}" for i in range(WIDTH))
    return f"g ({inputs}) => (float[m] y) {{ y = Concat<axis = 0>({operands}) }}"


def popular_tensor():
    nodes = "\n".join(f"t{i} = LeakyRelu<alpha = {i % 50_000}.5>(v)" for i in range(WIDTH))
    operands = ", ".join(f"t{i}" for i in range(WIDTH))
    return f"g (float[n] x) => (float[n] y) {{ v = Identity(x)  {nodes}  y = Max({operands}) }}"


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (512 << 10, 512 << 10))


def nodes_after(command, text, *options):
    with open("in.onnxtxt", "w") as file:
        file.write(HEADER + text)
    result = run_json(command, "in.onnxtxt", "out.onnx", *options, preexec_fn=small_stack)
    return result["nodes_after"]


def test_a_chain_of_a_million_nodes_in_reverse_order():
    assert nodes_after("simplify", chain(1_000_000)) == 500_000


@pytest.mark.parametrize(
    "command", [["infer"], ["fix", "--target", "trt8.4"], ["simplify"]], ids=str
)
@pytest.mark.parametrize(
    ("text", "simplified"),
    [(lambda: chain(WIDTH), WIDTH // 2), (wide_node, 1), (popular_tensor, 50_001)],
    ids=["chain", "inputs", "uses"],
)
def test_a_hundred_thousand(command, text, simplified):
    nodes = nodes_after(command[0], text(), *command[1:])
    assert nodes == simplified if command == ["simplify"] else nodes >= simplified
