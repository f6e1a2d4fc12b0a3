"""Cases for a rewrite: a graph where it fires and keeps the results, and one where it must not.

    fires("drop_identity", "(float[N] x) => (y)", "t = Identity(x)  y = Relu(t)", leaves="Relu")
    stays("drop_identity", "(float[N] x) => (y)", "y = Identity(x)")

Weights are keyword arguments. An output without a type gets the type and rank that a run gives.
A case that fires also takes the trial on awkward inputs of support/trials.py.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from support.command import run_json
from support.models import op_types, parse, write
from support.runtime import Feed, assert_equivalent, evaluate, random_feed
from support.trials import unknown_misses


@dataclass(frozen=True)
class Case:
    rule: str
    must_fire: bool
    signature: str
    body: str
    leaves: str | None = None  # The ops afterwards, in any order.
    opset: int = 17
    after: str = ""  # Other rewrites that run too, with commas between.
    assume: str = ""  # What --assume grants.
    rules: str = ""  # The text of a rule file, for a rule that is not built in.
    functions: str = ""  # Local functions of the domain "local".
    reference: str = ""  # A body with the same meaning, where onnxruntime refuses `body`.
    feeds: Sequence[Feed] | None = None
    tolerance: float = 1e-5
    weights: dict[str, Any] = field(default_factory=dict)

    def model(self) -> onnx.ModelProto:
        imports = f'"": {self.opset}' + (', "local": 1' if self.functions else "")
        imports += ', "com.microsoft": 1' if "com.microsoft" in self.body else ""
        header = f"<ir_version: 10, opset_import: [{imports}]>"
        text = f"{header} case {self.signature} {{ {self.body} }} {self.functions}"
        model = parse(text, weights=self.weights)
        untyped = [output for output in model.graph.output if not output.type.ByteSize()]
        if untyped:
            results = evaluate(model, self.feeds[0] if self.feeds else random_feed(model))
        for output in untyped:
            result = results[output.name]
            dtype = onnx.helper.np_dtype_to_tensor_dtype(result.dtype)
            output.type.CopyFrom(onnx.helper.make_tensor_type_proto(dtype, [None] * result.ndim))
        return model

    def check(self) -> None:
        before = self.model()
        options = ["--pass", ",".join(filter(None, [self.rule, self.after]))]
        if self.rules:
            Path("case.rules").write_text(self.rules, encoding="utf-8")
            options = ["--rules", "case.rules"]
        options += ["--assume", self.assume] if self.assume else []
        report = run_json("rewrite", write(before), "out.onnx", *options)
        assert (self.rule in {change["rule"] for change in report["changes"]}) == self.must_fire
        after = onnx.load("out.onnx")
        if self.leaves is not None:
            assert sorted(op_types(after)) == sorted(self.leaves.split())
        if report["changes"]:
            judged = replace(self, body=self.reference).model() if self.reference else before
            assert_equivalent(judged, after, self.feeds, self.tolerance)
        else:
            assert after == before
        if self.must_fire and not self.rules and self.rule not in _changing_rewrites():
            feed = self.feeds[0] if self.feeds else random_feed(before)
            command, tolerance = ["rewrite", *options], max(self.tolerance, 1e-5)
            found = unknown_misses(self.rule, command, (before, after), feed, tolerance)
            assert not found, "\n".join(found)


@functools.cache
def _changing_rewrites() -> set[str]:
    rules = run_json("rewrite", "--list")["rules"]
    return {rule["name"] for rule in rules if rule["changes_results"]}


def _case(rule: str, must_fire: bool, signature: str, body: str, options: dict[str, Any]) -> Case:
    settings = {key: options.pop(key) for key in Case.__dataclass_fields__ if key in options}
    weights = {name: _array(value) for name, value in options.items()}
    return Case(rule, must_fire, signature, body, **{"weights": weights, **settings})


def _array(value: Any) -> Any:
    """Python's floats become float32, its integers int64."""
    array = np.asarray(value)
    is_plain = not isinstance(value, (np.ndarray, np.generic))
    return array.astype(np.float32) if is_plain and array.dtype == np.float64 else array


def fires(rule: str, signature: str, body: str, **options: Any) -> Case:
    return _case(rule, True, signature, body, options)


def stays(rule: str, signature: str, body: str, **options: Any) -> Case:
    return _case(rule, False, signature, body, options)


def noise(*shape: int, low: float = -1.0) -> Any:
    """Seeded weights from `low` to 1, other ones for each shape and `low`."""
    random = np.random.default_rng([len(shape), *shape, int(abs(low) * 1000)])
    return random.uniform(low, 1, shape).astype(np.float32)
