"""Reads targets/*.cases: for each check, a model that breaks it and a near one that does not.

A case is `RULE TARGET OPSET [unfixable]` and then indented nodes in ONNX's text syntax, whose
outputs are those named `y`, `y2` and so on. A whole model, with its `=>`, may stand there too.

    {{broken|sound}}   where the two models differ, also in the opset
    float_Nx3          an input of that type and shape; `float_` is a scalar
    w_2x3              random float weights
    $2  $[0,1]  $0.5   an int64 or float initializer; `$int8[0]` and `$bool(1)` give the type
    ~$[0]  ~w_2        the same through Identity, which TensorRT does not take for weights
"""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx

from support.command import ROOT
from support.models import parse

_INPUT = re.compile(r"\b(b?float(?:16)?|double|u?int\d+|bool)_([\dA-Zx]*)(?:_\w)?\b")
_CONSTANT = re.compile(r"\$([a-z]+\d*)?(\[[^\]]*\]|\([^)]*\)|-?[\d.]+)")


@dataclass(frozen=True)
class RuleCase:
    rule: str
    target: str
    fixable: bool
    source: str  # The opset, and then the text.

    def model(self, broken: bool) -> onnx.ModelProto:
        side = r"\1" if broken else r"\2"
        opset, text = re.sub(r"\{\{(.*?)\|(.*?)\}\}", side, self.source).split("\n", 1)
        return build(text, int(opset))


def _constant(dtype: str | None, literal: str) -> Any:
    values = np.array(ast.literal_eval(literal))
    return values.astype(dtype or ("float32" if "." in literal else "int64"))


def build(text: str, opset: int) -> onnx.ModelProto:
    """The model that a text in the notation above stands for."""
    weights: dict[str, Any] = {}

    def name_constant(match: re.Match[str]) -> str:
        name = f"constant{len(weights)}"
        weights[name] = _constant(*match.groups())
        return name

    text = _CONSTANT.sub(name_constant, text)
    for name, shape in re.findall(r"\b(w_([\dx]+))\b", text):
        sizes = [int(size) for size in shape.split("x")]
        weights[name] = np.random.default_rng(sizes).uniform(0.1, 1, sizes).astype(np.float32)
    if re.match(r"\s*(<|main )", text):
        return parse(text, opset, weights)

    copies = "".join(f"copy_{name} = Identity({name})\n" for name in re.findall(r"~(\w+)", text))
    inputs = {
        match[0]: match[1] + (f"[{match[2].replace('x', ',')}]" if match[2] else "")
        for match in _INPUT.finditer(text)
    }
    signature = ", ".join(f"{declared} {name}" for name, declared in inputs.items())
    outputs = ", ".join(sorted(set(re.findall(r"\by\d?\b", text))))
    body = copies + text.replace("~", "copy_")
    model = parse(f"main ({signature}) => ({outputs}) {{ {body} }}", opset, weights)
    inferred = onnx.shape_inference.infer_shapes(model).graph
    types = {value.name: value.type for value in (*inferred.output, *inferred.value_info)}
    for output in model.graph.output:
        output.type.CopyFrom(types[output.name])
    return model


def read_cases() -> list[RuleCase]:
    cases = []
    for path in sorted((ROOT / "tests/python/targets").glob("*.cases")):
        text = re.sub(r"^#.*\n", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for block in re.split(r"\n+(?=\S)", text.strip()):
            head, body = block.split("\n", 1)
            rule, target, opset, *marks = head.split()
            cases.append(RuleCase(rule, target, "unfixable" not in marks, f"{opset}\n{body}"))
    return cases
