"""The man page and the generated part of the command's reference, from its own help."""

from __future__ import annotations

import os
import re
import subprocess
from dataclasses import dataclass

from .common import ROOT

_COMMAND = ROOT / os.environ.get("ONNXSURG_BUILD", "build") / "onnxsurg"
_MARK = "<!-- The rest is generated from `onnxsurg --help` by `python -m scripts.generate`. -->\n"

Rows = list[tuple[str, str]]


@dataclass(frozen=True)
class _Help:
    usage: str
    paragraphs: list[str]
    options: Rows
    examples: list[str]


def _ask(*words: str) -> str:
    return subprocess.check_output([_COMMAND, *words], text=True)


def _section(text: str, heading: str) -> str:
    return text.split(f"\n{heading}:\n")[1].split("\n\n")[0]


def _rows(section: str) -> Rows:
    """Two columns. A line that is indented far carries the second one on."""
    rows = (
        re.split(r"\s{2,}", row.strip(), maxsplit=1) for row in re.split(r"\n(?! {10})", section)
    )
    return [(row[0], " ".join(row[1].split())) for row in rows if row[0]]


def _help(name: str) -> _Help:
    text = _ask(name, "--help")
    usage, *paragraphs = text.split("\n\nOptions:\n")[0].split("\n\n")
    return _Help(
        usage.removeprefix("Usage: ").removesuffix(" [OPTIONS]"),
        [" ".join(paragraph.split()) for paragraph in paragraphs],
        _rows(_section(text, "Options")),
        [line.strip() for line in _section(text, "Examples").splitlines()],
    )


def _roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def _roff_rows(rows: Rows) -> list[str]:
    return [f".TP\n\\fB{_roff(term)}\\fR\n{_roff(meaning)}" for term, meaning in rows]


def _man_page(overview: str, pages: list[_Help], shared: list[tuple[str, Rows]]) -> str:
    lines = [
        '.\\" Generated from `onnxsurg --help` by `python -m scripts.generate`. Do not edit.',
        f'.TH ONNXSURG 1 "" "{_ask("--version").strip()}"',
        ".SH NAME\nonnxsurg \\- check, repair, simplify and edit ONNX models",
        ".SH SYNOPSIS\n.B onnxsurg\n.I COMMAND ARGUMENTS\n.RI [ OPTIONS ]",
        f".SH DESCRIPTION\n{_roff(overview.splitlines()[0])}",
        ".SH COMMANDS",
    ]
    for page in pages:
        lines += [f".SS {page.usage}", "\n.PP\n".join(map(_roff, page.paragraphs))]
        lines += [*_roff_rows(page.options), ".PP\n.nf", *map(_roff, page.examples), ".fi"]
    lines.append(".SH SHARED OPTIONS")
    for commands, rows in shared:
        lines += [f".PP\nFor {commands}:", *_roff_rows(rows)]
    lines += [".SH EXIT STATUS", *_roff_rows(_rows(_section(overview, "Exit status")))]
    lines += [".SH ENVIRONMENT", *_roff_rows([("NO_COLOR", "turns colour off")])]
    return "\n".join(lines) + "\n"


def _table(rows: Rows) -> str:
    cells = [(term.replace("|", "\\|"), meaning.replace("|", "\\|")) for term, meaning in rows]
    lines = [f"| `{term}` | {meaning} |" for term, meaning in cells]
    return "\n".join(["| Option | Meaning |", "|---|---|", *lines])


def _markdown(pages: list[_Help], shared: list[tuple[str, Rows]]) -> str:
    parts = ["## Shared options"]
    for commands, rows in shared:
        parts += [f"For {commands}:", _table(rows)]
    for page in pages:
        parts += [f"## {page.usage.split()[1]}", f"`{page.usage}`", *page.paragraphs]
        parts += [_table(page.options)] if page.options else []
        parts.append("\n".join(["```text", *page.examples, "```"]))
    return "\n" + "\n\n".join(parts) + "\n"


def _split_off_shared(pages: dict[str, _Help]) -> list[tuple[str, Rows]]:
    """Takes the options that many commands have out of their pages, grouped by those commands."""
    owners: dict[tuple[str, str], list[str]] = {}
    for name, page in pages.items():
        for option in page.options:
            owners.setdefault(option, []).append(name)

    groups: dict[str, Rows] = {}
    for option, names in owners.items():
        if len(names) > 3:
            title = "every command" if len(names) == len(pages) else ", ".join(names)
            groups.setdefault(title, []).append(option)
            for name in names:
                pages[name].options.remove(option)
    return list(groups.items())


def generate() -> dict[str, str]:
    overview = _ask("--help")
    pages = {name: _help(name) for name, _ in _rows(_section(overview, "Commands"))}
    shared = _split_off_shared(pages)
    written = (ROOT / "docs/reference/command.md").read_text(encoding="utf-8").split(_MARK)[0]
    return {
        "docs/reference/command.md": written + _MARK + _markdown(list(pages.values()), shared),
        "pkgconfig/onnxsurg.1": _man_page(overview, list(pages.values()), shared),
    }
