"""Reads the public headers, which keep to a small part of C, with their comments."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from .common import ROOT

_COMMENT = re.compile(r"/\*.*?\*/", re.S)
_DECLARATION = re.compile(
    r"^(?P<comment>/\*(?:(?!\*/).)*\*/\n)?"
    r"(?P<code>typedef (?:struct|enum) \w+ \{.*?^\} \w+;|(?:typedef|ONNXSURG_API)\s[^;]*;)",
    re.S | re.M,
)


@dataclass(frozen=True)
class Variable:
    """A parameter, a field, or a function's name with its result."""

    name: str
    base: str  # Without `const` and stars.
    stars: int
    const: bool  # What the stars end at is const.


@dataclass(frozen=True)
class Declaration:
    kind: str  # "opaque", "enum", "struct", "callback" or "function"
    name: str
    comment: str
    code: str
    result: Variable | None = None
    variables: list[Variable] = field(default_factory=list)
    constants: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Header:
    name: str
    comment: str
    declarations: list[Declaration]


def _prose(comment: str) -> str:
    lines = (line.strip().removeprefix("* ") for line in comment.strip()[2:-2].splitlines())
    return "\n".join("" if line == "*" else line for line in lines).strip()


def _variable(text: str) -> Variable:
    words = [word for word in re.findall(r"\w+", text) if word != "const"]
    if len(words) != 2 or re.search(r"[^\w\s*]", text):
        raise ValueError(f"a binding cannot be made for `{text.strip()}`")
    return Variable(words[1], words[0], text.count("*"), text.split()[0] == "const")


def _parameters(text: str) -> list[Variable]:
    return [] if text == "void" else [_variable(part) for part in text.split(",")]


def _constants(body: str) -> dict[str, int]:
    pairs = (item.split("=") for item in body.split(",") if item.strip())
    return {name.strip(): int(value, 0) for name, value in pairs}


def _declaration(comment: str, code: str) -> Declaration:
    bare = " ".join(_COMMENT.sub("", code).split())
    if match := re.fullmatch(r"typedef struct \w+ (\w+);", bare):
        return Declaration("opaque", match[1], comment, code)
    if match := re.fullmatch(r"typedef enum \w+ \{(.*)\} (\w+);", bare):
        return Declaration("enum", match[2], comment, code, constants=_constants(match[1]))
    if match := re.fullmatch(r"typedef struct \w+ \{(.*); \} (\w+);", bare):
        # A pointer to a function is laid out as any other pointer.
        body = re.sub(r"[\w *]+\(\*(\w+)\)\([^)]*\)", r"void *\1", match[1])
        fields = [_variable(part) for part in body.split(";")]
        return Declaration("struct", match[2], comment, code, variables=fields)
    if match := re.fullmatch(r"typedef (.*?)\(\*(\w+)\)\((.*)\);", bare):
        result = _variable(f"{match[1]} {match[2]}")
        return Declaration("callback", result.name, comment, code, result, _parameters(match[3]))
    if match := re.fullmatch(r"ONNXSURG_API (.*?)\((.*)\);", bare):
        result = _variable(match[1])
        return Declaration("function", result.name, comment, code, result, _parameters(match[2]))
    raise ValueError(f"a binding cannot be made for `{bare}`")


def _read(path: Path) -> Header:
    text = path.read_text(encoding="utf-8")
    declarations = [
        _declaration(_prose(match["comment"] or "/**/"), match["code"])
        for match in _DECLARATION.finditer(text)
    ]
    return Header(path.stem, _prose(text[: text.index("*/") + 2]), declarations)


def read_headers() -> list[Header]:
    """Those that declare something, by name."""
    headers = map(_read, sorted((ROOT / "include" / "onnxsurg").glob("*.h")))
    return [header for header in headers if header.declarations]
