"""Near misses: the cases of the rewrites, each with something changed."""

from __future__ import annotations

import contextlib
import functools
import importlib
import pkgutil
import random
from hashlib import md5

import numpy as np
import onnx
from onnx import numpy_helper

import rewrites
from random_graphs.grown import Sample
from support import random_feed
from support.rewrites import Case

KIN = [
    ["Add", "Sub", "Mul", "Div", "Max", "Min"],
    ["Relu", "Neg", "Abs", "Sigmoid", "Tanh", "Identity"],
    ["ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", "ReduceProd"],
    ["Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual"],
    ["And", "Or", "Xor"],
    ["Squeeze", "Unsqueeze"],
    ["Softmax", "LogSoftmax"],
    ["MaxPool", "AveragePool"],
    ["Conv", "ConvTranspose"],
    ["Reshape", "Expand"],
]


@functools.cache
def firing_cases() -> list[Case]:
    modules = [f"rewrites.{module.name}" for module in pkgutil.iter_modules(rewrites.__path__)]
    cases = [case for name in modules for case in importlib.import_module(name).CASES]
    return [case for case in cases if case.must_fire and not case.rules]


def nudge(choice: random.Random, number: int) -> int:
    return max(min(choice.choice([number + 1, number - 1, -number, 0, -1, 1]), 2**63 - 1), -(2**63))


def change_weight(choice: random.Random, graph: onnx.GraphProto) -> None:
    weight = choice.choice(graph.initializer)
    values = numpy_helper.to_array(weight).copy()
    place = choice.randrange(values.size)
    if choice.random() < 0.3:
        values = choice.choice([values[None], values[..., None], values.squeeze(), values.T])
    elif values.dtype.kind == "i":
        values.flat[place] = nudge(choice, int(values.flat[place]))
    else:
        values.flat[place] = choice.choice([0, 1, 2, -values.flat[place].item()])
    weight.CopyFrom(numpy_helper.from_array(np.asarray(values), weight.name))


def change_attribute(choice: random.Random, graph: onnx.GraphProto) -> None:
    node = choice.choice(graph.node)
    if choice.random() < 0.4:
        given = {attribute.name for attribute in node.attribute}
        known = onnx.defs.get_schema(node.op_type).attributes.values()
        absent = [a.default_value for a in known if a.default_value.type and a.name not in given]
        node.attribute.append(choice.choice(sorted(absent, key=lambda default: default.name)))
        attribute = node.attribute[-1]
    else:
        attribute = choice.choice(node.attribute)
    if attribute.type == attribute.INT and attribute.name not in ("axis", "start", "end", "group"):
        attribute.i = 1 if attribute.i != 1 else 7 if attribute.name == "to" else 0
    elif attribute.type == attribute.INT:
        attribute.i = nudge(choice, attribute.i)
    elif attribute.type == attribute.FLOAT:
        attribute.f = choice.choice([0.5, 2, attribute.f + 1])
    elif attribute.name == "perm":
        attribute.ints[:] = choice.sample(list(attribute.ints), len(attribute.ints))
    else:
        place = choice.randrange(len(attribute.ints))
        attribute.ints[place] = nudge(choice, attribute.ints[place])


def change_op(choice: random.Random, graph: onnx.GraphProto) -> None:
    node = choice.choice(graph.node)
    node.op_type = choice.choice(choice.choice([kin for kin in KIN if node.op_type in kin]))


def change_operands(choice: random.Random, graph: onnx.GraphProto) -> None:
    index = choice.randrange(len(graph.node))
    inputs = graph.node[index].input
    if choice.random() < 0.5:
        inputs[-2], inputs[-1] = inputs[-1], inputs[-2]
    else:
        earlier = [name for node in graph.node[:index] for name in node.output]
        inputs[choice.randrange(len(inputs))] = choice.choice([graph.input[0].name, *earlier])


def change_input(choice: random.Random, graph: onnx.GraphProto) -> None:
    dim = choice.choice(choice.choice(graph.input).type.tensor_type.shape.dim)
    if dim.HasField("dim_value") and choice.random() < 0.5:
        dim.dim_param = f"was{dim.dim_value}"
    else:
        dim.dim_value = choice.choice([1, 1, 2, 3, 4])


def expose_tensor(choice: random.Random, graph: onnx.GraphProto) -> None:
    outputs = {output.name for output in graph.output}
    inner = [name for node in graph.node for name in node.output if name and name not in outputs]
    graph.output.add(name=choice.choice(inner))


MUTATIONS = [change_weight, change_weight, change_attribute, change_attribute, change_op,
             change_operands, change_input, expose_tensor]  # fmt: skip


def mutated_sample(seed: int) -> Sample:
    """The model may well be invalid, and its outputs have no types yet."""
    choice = random.Random(f"mutation {seed}")
    # Chosen by a hash, so that a new case changes the models of few seeds.
    case = min(firing_cases(), key=lambda case: md5(f"{seed} {case.body}".encode()).digest())
    model = case.model()
    wanted = choice.choice([1, 1, 2, 3])
    for _ in range(10):
        # Not every model has something for every mutation to work on.
        with contextlib.suppress(IndexError, ValueError, OverflowError, onnx.defs.SchemaError):
            if wanted:
                choice.choice(MUTATIONS)(choice, model.graph)
                wanted -= 1
    for output in model.graph.output:
        output.ClearField("type")
    formerly = {f"was{size}": size for size in range(100)}
    feeds = [random_feed(model, size, seed, **formerly) for size in (2, 3)]
    return Sample(model, [dict(feed) for feed in case.feeds or feeds], case.rule)
