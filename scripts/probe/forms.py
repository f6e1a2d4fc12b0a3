"""Finds the forms of ops that a runtime gets wrong though it has the ops."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

from .operators import Support
from .runner import HERE, Runner, Verdict
from .samples import Sample, make_sample


@dataclass(frozen=True)
class Form:
    name: str
    check: str  # As a target file has it.
    sample_text: str

    @property
    def sample(self) -> Sample:
        return make_sample(self.sample_text)

    @property
    def repairs(self) -> list[str]:
        clause = re.search(r"^  repair +(.*)", self.check, re.MULTILINE)
        return clause[1].split(", ") if clause else []


@cache
def read_forms() -> dict[str, Form]:
    text = re.sub(r"#.*\n", "", (HERE / "forms.txt").read_text(encoding="utf-8"))
    forms = {}
    for entry in re.findall(r"^check .*\n(?: .*\n)+", text, re.MULTILINE):
        check, sample = entry.split("\n  sample ")
        name = check.split()[1]
        forms[name] = Form(name, check, sample)
    return forms


def measure_forms(runner: Runner, support: Support) -> dict[str, Verdict]:
    """The forms that fail, by name. One with an op that the runtime lacks is not tried."""
    failures = {}
    for form in read_forms().values():
        sample = form.sample
        if all(node.op_type in support for node in sample.model.graph.node):
            verdict = sample.judge(runner)
            if not verdict.is_right:
                failures[form.name] = verdict
    return failures
