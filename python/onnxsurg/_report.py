"""What a tool found in a model, and what it changed."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _capi as c
from ._library import fields_of
from ._node import Node

if TYPE_CHECKING:
    from ._model import Model

_NODES_SHOWN = 3


@dataclass(frozen=True)
class Finding:
    """One problem at one node. A string that does not apply is empty."""

    rule: str
    severity: Literal["error", "warning"]
    node: str
    op: str
    message: str
    cause: str
    advice: str
    fixable: bool
    node_handle: Node | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return _describe([self])


@dataclass(frozen=True)
class Change:
    """Rewrites are numbered from 1, for `stop_after`; other changes have the number 0."""

    number: int
    rule: str
    node: str
    op: str
    message: str

    def __str__(self) -> str:
        place = f" at {self.node}" if self.node else ""
        return printable(f"{self.rule}{place}{': ' if self.message else ''}{self.message}")


def printable(text: str) -> str:
    """Names come from files: what could steer a terminal is shown as an escape."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _describe(alike: list[Finding]) -> str:
    first = alike[0]
    rows = [row for f in alike[:_NODES_SHOWN] for row in (("node", f.node), ("cause", f.cause))]
    if len(alike) > _NODES_SHOWN:
        rows.append(("", f"and {len(alike) - _NODES_SHOWN} more"))
    rows += [("fix", "onnxsurg.fix() repairs it" * first.fixable), ("help", first.advice)]
    lines = [f"{first.severity}[{first.rule}]: {first.message}"]
    lines += [f"  {label:<7}{text}" for label, text in rows if text]
    return "\n".join(map(printable, lines))


@dataclass(frozen=True, repr=False)
class Report:
    findings: tuple[Finding, ...] = ()
    changes: tuple[Change, ...] = ()
    hint: str = ""  # Which option would have let the call do more.

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]

    @property
    def ok(self) -> bool:
        """No finding is an error."""
        return not self.errors

    def _counts(self) -> str:
        counts = {"error": self.errors, "warning": self.warnings, "change": self.changes}
        parts = [f"{len(items)} {noun}{'s' * (len(items) != 1)}" for noun, items in counts.items()]
        return ", ".join(parts if self.changes else parts[:2])

    def __str__(self) -> str:
        groups: dict[tuple[str, str], list[Finding]] = {}
        for finding in (*self.errors, *self.warnings):
            groups.setdefault((finding.rule, finding.message), []).append(finding)
        return "\n\n".join([*map(_describe, groups.values()), self._counts()])

    def __repr__(self) -> str:
        return f"<Report {self._counts()}>"


def _finding(native: Any, model: Model | None) -> Finding:
    values = fields_of(native)
    values["severity"] = c.Severity(values["severity"]).name.lower()
    values["node_handle"] = Node._optional(model, native.node_handle) if model else None
    return Finding(**values)


def read_report(pointer: int | None, model: Model | None) -> Report:
    findings = (c.report_finding(pointer, i)[0] for i in range(c.report_finding_count(pointer)))
    changes = (c.report_change(pointer, i)[0] for i in range(c.report_change_count(pointer)))
    return Report(
        tuple(_finding(finding, model) for finding in findings),
        tuple(Change(**fields_of(change)) for change in changes),
        c.report_hint(pointer),
    )


def take_report(pointer: int | None, model: Model | None) -> Report:
    """Reads an onnxsurg_report, and frees it."""
    try:
        return read_report(pointer, model)
    finally:
        c.report_free(pointer)
