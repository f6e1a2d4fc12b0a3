"""onnxruntime's CPU kernels and highest stamps, one table for each release, for targets/ort."""

import base64
import json
import subprocess
import sys
import textwrap
import venv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import onnx

from .common import dtype_mask, dtype_names
from .ort_trials import Expansion, expansion_trials, stamp_trials

# What to install for each release but the newest, which is the pinned one.
OLDER_RELEASES = {
    "1.16.3": ["onnxruntime==1.16.3", "numpy<2"],
    "1.20.1": ["onnxruntime==1.20.1"],
    "1.24.4": ["onnxruntime==1.24.4"],
}

_STANDARD_OPS = {each.name for each in onnx.defs.get_all_schemas_with_history() if not each.domain}

Facts = dict[str, Any]
Op = tuple[str, str]


# For each of a kernel's operands: an input's index, or -1 minus an output's, and its types.
Signature = tuple[tuple[int, int], ...]


@dataclass(frozen=True, order=True)
class Kernel:
    first_opset: int
    last_opset: int
    signature: Signature


def _environment(folder: Path, release: str) -> Path:
    """The Python of an environment with that release, which is made on first use."""
    python = folder / f"onnxruntime-{release}" / "bin" / "python"
    if not python.exists():
        venv.create(python.parents[1], with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *OLDER_RELEASES[release]], check=True)
    return python


def ask(python: Path) -> Facts:
    trials = [*stamp_trials(), *expansion_trials()]
    models = [base64.b64encode(model.SerializeToString()).decode() for _, model in trials]
    answer = subprocess.run(
        [python, "-I", Path(__file__).with_name("ort_probe.py")],
        input=json.dumps(models),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    facts: Facts = json.loads(answer.stdout)
    facts["errors"] = {key: error for (key, _), error in zip(trials, facts["errors"], strict=True)}
    return facts


def _serves(kernel: Facts, since: int) -> bool:
    """A kernel without an end serves only the version that it starts at."""
    first, last = kernel["versions"]
    return bool(first == since or first < since <= last < 2**31 - 1)


def _operands(kernel: Facts, schema: Facts) -> Signature:
    places = [*enumerate(schema["inputs"])]
    places += [(-1 - index, names) for index, names in enumerate(schema["outputs"])]
    operands = []
    for variable, types in kernel["types"].items():
        # An input after the second may be left out, so the first output says more.
        found = [place for place, names in places if variable in names]
        place = min(found, key=lambda place: (place not in (0, 1), place != -1), default=None)
        if place is not None and dtype_mask(types):
            operands.append((place, dtype_mask(types)))
    return tuple(sorted(operands))


def _merge_types(signatures: set[Signature]) -> set[Signature]:
    """Joins those that differ only in the types of their first operand."""
    masks: dict[tuple[int, Signature], int] = defaultdict(int)
    for signature in filter(None, signatures):
        place, mask = signature[0]
        masks[place, signature[1:]] |= mask
    merged = {((place, mask), *others) for (place, others), mask in masks.items()}
    return merged | (signatures & {()})


def _merge_opsets(by_opset: dict[int, set[Signature]]) -> list[Kernel]:
    ending_at: dict[tuple[int, Signature], Kernel] = {}
    for opset in sorted(by_opset):
        for signature in _merge_types(by_opset[opset]):
            earlier = ending_at.pop((opset - 1, signature), None)
            first = earlier.first_opset if earlier else opset
            ending_at[opset, signature] = Kernel(first, opset, signature)
    return sorted(ending_at.values())


def _kernels(facts: Facts) -> dict[Op, list[Kernel]]:
    registered: dict[Op, list[Facts]] = defaultdict(list)
    for kernel in facts["kernels"]:
        registered[kernel["domain"], kernel["op"]].append(kernel)

    last_opset = _highest(facts, "")
    table: dict[Op, dict[int, set[Signature]]] = defaultdict(dict)
    for schema in sorted(facts["schemas"], key=lambda schema: schema["since"]):
        op, since = (schema["domain"], schema["op"]), schema["since"]
        signatures = {_operands(each, schema) for each in registered[op] if _serves(each, since)}
        table[op] |= {opset: set(signatures) for opset in range(since, last_opset + 1)}

    for trial, error in facts["errors"].items():
        if isinstance(trial, Expansion) and not error:
            table["", trial.op][trial.opset].add(((0, dtype_mask([trial.type])),))
    return {op: _merge_opsets(table[op]) for op in sorted(table)}


def _op_text(op: Op) -> str:
    domain, name = op
    if domain:
        return f"{domain}.{name}"
    return name if name in _STANDARD_OPS else f'"{name}"'


def _kernel_clauses(kernel: Kernel) -> tuple[str, ...]:
    clauses = [f"opsets {kernel.first_opset} to {kernel.last_opset}"]
    for place, mask in kernel.signature:
        operand = f"input {place}" if place >= 0 else f"output {-1 - place}"
        clauses.append(" ".join([operand, *dtype_names(mask)]))
    return tuple(clauses)


def _ops_lines(table: dict[Op, list[Kernel]], *suffix: str) -> list[str]:
    """Ops with the same kernel share an entry."""
    ops_by_clauses: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for op, kernels in table.items():
        for clauses in [*map(_kernel_clauses, kernels)] or [("opsets none",)]:
            ops_by_clauses[clauses].append(_op_text(op))
    lines = []
    for clauses, ops in ops_by_clauses.items():
        lines += textwrap.wrap(" ".join(["ops", *ops]), 100, subsequent_indent="    ")
        words = " ".join([*clauses, *suffix])
        lines += textwrap.wrap(words, 100, initial_indent="  ", subsequent_indent="  ")
    return lines


def table_text(facts: Facts) -> str:
    version = facts["version"]
    lines = [
        f"# Generated from onnxruntime {version} by `python -m scripts.generate`. Do not edit.",
        f"ir {_highest(facts, 'ir')}",
        f"opset {_highest(facts, '')}",
        f"opset ai.onnx.ml {_highest(facts, 'ai.onnx.ml')}",
    ]
    return "\n".join([*lines, *_ops_lines(_kernels(facts)), ""])


def device_text(facts: Facts) -> str:
    """The list `device`, for facts whose kernels are those of another provider."""
    table = {op: kernels for op, kernels in _kernels(facts).items() if kernels}
    banner = f"# Generated for {facts['version']} by scripts/generate/ort_devices.py. Do not edit."
    return "\n".join([banner, *_ops_lines(table, "in device"), ""])


def _highest(facts: Facts, stamp: str) -> int:
    loaded = (trial for trial, error in facts["errors"].items() if not error)
    return max(int(trial[1]) for trial in loaded if isinstance(trial, tuple) and trial[0] == stamp)


def _table(python: Path) -> dict[str, str]:
    facts = ask(python)
    major, minor = facts["version"].split(".")[:2]
    return {f"targets/ort/kernels-{major}.{minor}.target": table_text(facts)}


def generate() -> dict[str, str]:
    """The table of the onnxruntime that is installed."""
    return _table(Path(sys.executable))


def generate_older(environments: Path) -> dict[str, str]:
    """The other tables, each from an environment of its own in that folder."""
    files: dict[str, str] = {}
    for release in OLDER_RELEASES:
        files |= _table(_environment(environments, release))
    return files
