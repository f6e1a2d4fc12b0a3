"""The reference of the rule language's functions, from the comments in their tables."""

from __future__ import annotations

import re

from .common import ROOT

_HEAD = """<!-- Generated from lib/rewrite/rules by `python -m scripts.generate`. Do not edit. -->
# Functions of the rule language

These work wherever a [rule](../rules.md#values) takes a value.
"""
_TABLES = {"Tensors and types": "tensor_functions.c", "Numbers and lists": "list_functions.c"}
_ENTRY = re.compile(r'(?:/\* (.*) \*/\n +)?\{"(\w+)", call_')


def _row(comment: str, name: str) -> str:
    if not comment.startswith(f"{name}("):
        raise ValueError(f"the function {name} needs a comment: /* {name}(...): what it gives */")
    call, meaning = comment.split(": ", 1)
    return f"| `{call}` | {meaning} |\n"


def generate() -> dict[str, str]:
    page = _HEAD
    for title, file in _TABLES.items():
        source = (ROOT / "lib/rewrite/rules" / file).read_text(encoding="utf-8")
        page += f"\n## {title}\n\n| Function | Gives |\n|---|---|\n"
        page += "".join(_row(*entry) for entry in _ENTRY.findall(source))
    return {"docs/reference/rule-functions.md": page}
