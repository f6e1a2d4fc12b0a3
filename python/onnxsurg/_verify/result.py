"""How far two models' outputs lie apart."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

from .._report import Change, printable


@dataclass(frozen=True)
class OutputError:
    """One output in one run."""

    name: str
    absolute: float = 0.0  # The largest difference between two elements.
    relative: float = 0.0  # The same over the largest of the original's values.
    problem: str = ""  # Empty when the output counts as the same.

    def __str__(self) -> str:
        if self.problem:
            return f"{self.name}: {self.problem}"
        if self.absolute == 0:
            return f"{self.name}: identical"
        return f"{self.name}: off by {self.absolute:.2g} at most, {self.relative:.2g} of its scale"


@dataclass(frozen=True)
class Run:
    shapes: dict[str, tuple[int, ...]]
    outputs: list[OutputError]


@dataclass(frozen=True, repr=False)
class Verification:
    """True when the models give the same results."""

    runs: list[Run] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # Those that are not of one output.
    notes: list[str] = field(default_factory=list)
    culprit: Change | None = None  # The first rewrite after which the results differ.
    engine: str = "onnxruntime"  # Or "builtin".
    first_difference: str = ""  # The first tensor that differs from its namesake, and how.

    @property
    def ok(self) -> bool:
        return not self.problems and not any(o.problem for run in self.runs for o in run.outputs)

    def __bool__(self) -> bool:
        return self.ok

    @property
    def verdict(self) -> str:
        return "the results are the same" if self.ok else "the results differ"

    def __str__(self) -> str:
        lines = []
        for run in self.runs:
            shapes = ", ".join(f"{name}{list(shape)}" for name, shape in run.shapes.items())
            lines += [f"with {shapes or 'no inputs'}", *(f"  {output}" for output in run.outputs)]
        lines += self.problems
        if self.first_difference:
            lines.append(f"the first tensor that differs is {self.first_difference}")
        engine = "the built-in evaluator" if self.engine == "builtin" else self.engine
        lines += [*(f"note: {note}" for note in self.notes), f"{self.verdict} in {engine}"]
        if self.culprit:
            lines.append(f"from rewrite #{self.culprit.number} on, which is {self.culprit}")
        return "\n".join(map(printable, lines))

    def __repr__(self) -> str:
        return f"<Verification: {self.verdict}>"


def is_all_nan(value: Any) -> bool:
    import numpy

    floats = isinstance(value, numpy.ndarray) and value.dtype.kind == "f"
    return bool(floats and value.size and numpy.isnan(value).all())


@dataclass(frozen=True)
class Standard:
    """What counts as the same."""

    tolerance: float  # Infinite when only types and shapes count.
    same_types: bool

    def compare(self, name: str, want: Any, got: Any) -> OutputError:
        import numpy

        if isinstance(want, dict) and isinstance(got, dict) and want.keys() == got.keys():
            want, got = numpy.array([*want.values()]), numpy.array([got[key] for key in want])
        if isinstance(want, numpy.ndarray) and isinstance(got, numpy.ndarray):
            return self._compare_arrays(name, want, got)
        if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
            errors = [self.compare(name, a, b) for a, b in zip(want, got)]
            return max(
                errors, key=lambda e: (bool(e.problem), e.relative), default=OutputError(name)
            )
        same = want is None and got is None
        return OutputError(name, problem="" if same else "is of another kind or length")

    def _compare_arrays(self, name: str, want: Any, got: Any) -> OutputError:
        import numpy

        if want.shape != got.shape or (self.same_types and want.dtype != got.dtype):
            now, before = (f"{array.dtype}{list(array.shape)}" for array in (got, want))
            return OutputError(name, problem=f"is {now}, not {before}")
        if self.tolerance == math.inf:
            return OutputError(name)
        if want.dtype.kind != "f":
            count = int(numpy.count_nonzero(want != got))
            return OutputError(
                name, problem=f"{count} of {want.size} elements differ" * bool(count)
            )

        want, got = want.astype(numpy.float64), got.astype(numpy.float64)
        finite = numpy.isfinite(want) & numpy.isfinite(got)
        if not numpy.array_equal(want[~finite], got[~finite], equal_nan=True):
            return OutputError(name, problem="differs in its NaNs or infinities")
        if is_all_nan(want):
            problem = "is all NaN in both models, which shows nothing: supply real inputs"
            return OutputError(name, problem=problem)
        absolute = float(numpy.abs(want[finite] - got[finite]).max(initial=0))
        relative = absolute / max(float(numpy.abs(want[finite]).max(initial=0)), 1e-6)
        problem = (
            f"off by {absolute:.2g}, {relative:.2g} of its scale; {self.tolerance:g} is allowed"
        )
        return OutputError(name, absolute, relative, problem * (relative > self.tolerance))
