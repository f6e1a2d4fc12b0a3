"""Writes what was measured in the syntax of a target file."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from dataclasses import dataclass

from .forms import measure_forms, read_forms
from .operators import Support, measure_ops, measure_opset
from .runner import Runner, Verdict


@dataclass(frozen=True)
class Measurement:
    release: str
    opset: int
    support: Support
    failures: dict[str, Verdict]


def measure(runner: Runner, release: str) -> Measurement:
    opset = measure_opset(runner)
    support = measure_ops(runner)
    return Measurement(release, opset, support, measure_forms(runner, support))


def bounds(holding: list[Measurement], measured: list[Measurement]) -> list[str]:
    """The clauses that limit a line to some of the releases."""
    clauses = []
    if holding[0] is not measured[0]:
        clauses.append(f"since {holding[0].release}")
    if holding[-1] is not measured[-1]:
        clauses.append(f"until {holding[-1].release}")
    return clauses


def op_lines(measurement: Measurement, measured: list[Measurement]) -> list[str]:
    groups = defaultdict(list)
    for op, clauses in measurement.support.items():
        for clause in clauses:
            groups[clause].append(op)
    lines = []
    for clause, ops in sorted(groups.items()):
        lines += textwrap.wrap(" ".join(["ops", *ops]), 100, subsequent_indent="    ")
        rest = " ".join([clause, *bounds([measurement], measured)]).strip()
        lines += [f"    {rest}"] if rest else []
    return lines


def check_lines(name: str, measured: list[Measurement]) -> list[str]:
    failing = [measurement for measurement in measured if name in measurement.failures]
    if not failing:
        return []
    clauses = bounds(failing, measured)
    if failing[-1].failures[name].kind == "wrong":
        clauses.append("severity silent")
    releases = ", ".join(measurement.release for measurement in failing)
    clauses.append(f'evidence ran "{releases}"' if releases else "evidence ran")
    pairs = (clause.partition(" ") for clause in clauses)
    return ["", read_forms()[name].check, *(f"  {word:8} {rest}" for word, _, rest in pairs)]


def table_text(measured: list[Measurement]) -> str:
    """For releases of one runtime, from the oldest to the newest."""
    lines = []
    for measurement in measured:
        release = f"release {measurement.release} " if measurement.release else ""
        lines += ["", f"{release}opset {measurement.opset}", *op_lines(measurement, measured)]
    for name in read_forms():
        lines += check_lines(name, measured)
    return "\n".join(lines) + "\n"
