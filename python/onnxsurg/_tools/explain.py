"""From an error log to its cause."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any

from .. import _capi as c
from .._library import decode, encode, fields_of, options
from .._model import Model, PathLike
from .._report import Finding, Report, printable, read_report
from . import AnyModel, Names, as_model


@dataclass(frozen=True)
class Explanation:
    """What a log says. A string that does not apply is empty."""

    report: Report
    source: str  # Who wrote the first error: "tensorrt", "onnxruntime", "torch"...
    version: str
    target: str  # For onnxsurg.fix().
    target_assumed: bool
    unknown_error: str  # The likeliest line, when the log shows an error that is not known.
    notes: tuple[str, ...]
    fault: str = ""  # Where the first error lies: "model", "file" or "setup".

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.report.findings

    def __str__(self) -> str:
        lines = [f"note: {note}" for note in self.notes]
        lines += [f"not a known error: {self.unknown_error}"] if self.unknown_error else []
        lines += [f"target: {self.target}"] if self.target else []
        return "\n".join([str(self.report), *map(printable, lines)])


def _take_explanation(pointer: Any, model: Model | None) -> Explanation:
    try:
        values = fields_of(pointer[0])
        values["report"] = read_report(values["report"], model)
        values["notes"] = tuple(map(decode, values["notes"][: values.pop("note_count")]))
        return Explanation(**values)
    finally:
        c.explanation_free(pointer)


def _names_a_file(log: object) -> bool:
    if isinstance(log, str):
        return len(log.split()) == 1 or os.path.exists(log)
    return isinstance(log, os.PathLike)


def explain(
    log: PathLike | bytes | BaseException,
    model: AnyModel | None = None,
    *,
    target: str | None = None,
    plugins: Names = (),
    target_file: PathLike | None = None,
) -> Explanation:
    """Says why a runtime, onnx's checker or torch's exporter failed.

    `log` is a file, the text of one, or the exception itself. With the model that it is about,
    each cause comes with its nodes.
    """
    arguments: list[object]
    if _names_a_file(log):
        function, arguments = c.explain_file, [log]
    else:
        text = f"{type(log).__name__}: {log}" if isinstance(log, BaseException) else log
        raw = text if isinstance(text, bytes) else encode(str(text))
        function, arguments = c.explain, [raw, len(raw)]

    chosen = options(c.ExplainOptions, target=target, plugins=plugins, target_file=target_file)
    if model is None:
        return _take_explanation(function(None, *arguments, chosen), None)
    loaded = as_model(model)
    return _take_explanation(loaded._native.run(function, *arguments, chosen), loaded)
