"""Runs the original once, and holds any number of changed models against its results."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .._errors import NotFoundError
from .._model import Model
from .._tensor import Tensor
from .._tools.targets import check
from .._types import Dim, Type
from .feeds import candidate_feeds
from .result import Run, Standard, Verification, is_all_nan
from .runner import (
    Feed,
    NothingToCompare,
    OrtRunner,
    ReferenceRunner,
    Runner,
    RuntimeRefusal,
    VerifyError,
)


def _fed(model: Model) -> list[Tensor]:
    return [tensor for tensor in model.inputs if not tensor.is_initializer]


def _names(tensors: Sequence[Tensor]) -> list[str]:
    return [tensor.name for tensor in tensors]


def _input_types(original: Model, changed: Model) -> dict[str, Type]:
    """The original's, with the sizes that only the changed model fixes."""
    narrowed = {tensor.name: tensor.type.shape for tensor in _fed(changed) if tensor.type}
    types = {}
    fixed: dict[Dim, Dim] = {}
    for tensor in _fed(original):
        type_, shape = tensor.type or Type(), narrowed.get(tensor.name)
        if type_.shape is not None and shape is not None and len(shape) == len(type_.shape):
            pairs = list(zip(type_.shape, shape))
            fixed.update({a: b for a, b in pairs if isinstance(a, str) and isinstance(b, int)})
            type_ = replace(type_, shape=tuple(b if a is None else a for a, b in pairs))
        types[tensor.name] = replace(type_, shape=shape) if type_.shape is None else type_
    return {
        name: replace(type_, shape=type_.shape and tuple(fixed.get(d, d) for d in type_.shape))
        for name, type_ in types.items()
    }


class Comparison:
    def __init__(self, original: Model, changed: Model, standard: Standard) -> None:
        self._standard = standard
        self._changed = changed
        self._inputs, self._outputs = _names(_fed(original)), _names(original.outputs)
        self._types = _input_types(original, changed)
        self._fed_model = original.copy()
        for tensor in _fed(self._fed_model):
            tensor.type = self._types[tensor.name] if tensor.type else None
        self._notes: list[str] = []
        self._results: list[tuple[Feed, dict[str, Any]]] = []

        # Where the changed model begins or ends at an inner tensor, the original must show it.
        self._original = original.copy()
        for tensor in [] if standard.same_types else [*_fed(changed), *changed.outputs]:
            inner = self._original.graph.find_tensor(tensor.name)
            if inner and not inner.is_output and inner.name not in self._inputs:
                self._original.graph.add_output(inner)

    def run_original(self, supplied: Sequence[Feed], seed: int) -> None:
        runner: Runner
        try:
            runner = OrtRunner(self._original)
        except RuntimeRefusal as refusal:
            errors = check(self._original).errors
            if errors:
                self._try_changed_alone(supplied, seed)
                raise NothingToCompare(
                    f"the original breaks the standard ({errors[0].message}), so it has no results "
                    "to compare with; the changed model runs in onnxruntime"
                ) from None
            runner = self._stand_in(refusal)

        with contextlib.closing(runner):
            self._run_all(runner, "the original", supplied, seed)
            self._note_weaknesses(runner, bool(supplied))

    def _stand_in(self, refusal: RuntimeRefusal) -> Runner:
        try:
            runner = ReferenceRunner(self._original)
        except RuntimeRefusal as second:
            raise VerifyError(
                f"onnxruntime cannot load the original ({refusal}), "
                f"nor can {ReferenceRunner.name} ({second})"
            ) from None
        self._notes.append(f"onnxruntime refuses the original, so it ran in {runner.name}")
        return runner

    def _try_changed_alone(self, supplied: Sequence[Feed], seed: int) -> None:
        try:
            runner = OrtRunner(self._changed)
        except RuntimeRefusal as refusal:
            raise VerifyError(f"onnxruntime can load neither model: {refusal}") from None
        with contextlib.closing(runner):
            self._run_all(runner, "the changed model", supplied, seed)

    def _run_all(self, runner: Runner, which: str, supplied: Sequence[Feed], seed: int) -> None:
        failures = [
            self._run_once(runner, given, index % 2, seed + index // 2)
            for index, given in enumerate(supplied or [{}, {}])
        ]
        failure = next(filter(None, failures), None)
        if failure and (supplied or not self._results):
            advice = "" if supplied else " on made-up inputs; give their shapes or values"
            raise VerifyError(f"{runner.name} cannot run {which}{advice}: {failure}")

    def _run_once(self, runner: Runner, given: Feed, run: int, seed: int) -> str:
        """The runtime's first complaint, if it takes none of the candidate feeds."""
        for name in given:
            if name not in self._original.inputs:
                raise NotFoundError(f"'{name}' is not one of the inputs {self._inputs}")
        complaint = ""
        found = None
        for feed in candidate_feeds(self._fed_model, given, run, seed):
            try:
                results = runner.run(feed)
            except RuntimeRefusal as refusal:
                complaint = complaint or str(refusal)
                continue
            tells = not any(map(is_all_nan, results.values()))
            found = (feed, results) if tells or not found else found
            if tells:
                break
        self._results += [found] if found else []
        return "" if found else complaint

    def _note_weaknesses(self, runner: Runner, supplied: bool) -> None:
        feed, results = self._results[0]
        again = runner.run(feed)
        telling = (name for name in results if not is_all_nan(results[name]))
        if any(self._standard.compare(n, results[n], again[n]).problem for n in telling):
            self._standard = replace(self._standard, tolerance=math.inf)
            self._notes.append("the original is random, so only types and shapes were compared")

        sizes = {str(_shapes(feed)) for feed, _ in self._results}
        dims = (dim for type_ in self._types.values() for dim in type_.shape or ())
        if not supplied and any(not isinstance(dim, int) for dim in dims) and len(sizes) == 1:
            self._notes.append("the original ran at only one of the sizes that were tried")

    def _counterparts(self, names: list[str], originals: list[str]) -> dict[str, str]:
        """The original's name for each input or output: the same one, or the one at its place."""
        known = {*self._inputs, *self._results[0][1]}
        for name in names:
            if name not in known and len(names) != len(originals):
                raise VerifyError(f"'{name}' has no counterpart in the original")
        return {name: name if name in known else originals[i] for i, name in enumerate(names)}

    @property
    def feeds(self) -> list[Feed]:
        return [feed for feed, _ in self._results]

    def judge(self, changed: Model) -> Verification:
        inputs, outputs = _names(_fed(changed)), _names(changed.outputs)
        if self._standard.same_types and (inputs, outputs) != (self._inputs, self._outputs):
            before = f"{self._inputs} => {self._outputs}"
            return Verification(problems=[f"the interface is {inputs} => {outputs}, not {before}"])
        sources = self._counterparts(inputs, self._inputs)
        targets = self._counterparts(outputs, self._outputs)

        runs = []
        try:
            with contextlib.closing(OrtRunner(changed)) as runner:
                for feed, results in self._results:
                    values = {**results, **feed}
                    own = {name: values[source] for name, source in sources.items()}
                    own.update({n: v for n, v in feed.items() if n in changed.inputs})
                    got = runner.run(own)
                    errors = [
                        self._standard.compare(n, values[targets[n]], got[n]) for n in targets
                    ]
                    runs.append(Run(_shapes(feed), errors))
        except RuntimeRefusal as refusal:
            return Verification(runs, [f"onnxruntime refuses the changed model: {refusal}"])
        return Verification(runs, notes=list(self._notes))


def _shapes(feed: Feed) -> dict[str, tuple[int, ...]]:
    return {name: getattr(value, "shape", ()) for name, value in feed.items()}
