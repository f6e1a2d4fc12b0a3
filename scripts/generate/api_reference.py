"""The reference part of docs/reference/c-api.md, from the public headers."""

from __future__ import annotations

import re

from .common import ROOT
from .headers import Declaration, Header, read_headers

_MARK = "<!-- The rest is generated from the headers by `python -m scripts.generate`. -->\n"


def _markdown(comment: str) -> str:
    text = re.sub(r"(?<![`\w])(onnxsurg_\w+(?:\(\))?|ONNXSURG_\w+)", r"`\1`", comment)
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


def _description(comment: str) -> list[str]:
    """The text before the first tag, a table of the @param lines, and what @return says."""
    text, *tagged = re.split(r"(?m)^@(?=param |returns? )", comment)
    rows, returns = [], []
    for tag, words, *after in (_split_tag(entry) for entry in tagged):
        if tag == "param":
            name, _, meaning = words.partition(" ")
            rows.append(f"| `{name}` | {meaning} |")
        else:
            returns.append(f"**Returns** {words}")
        returns += after
    table = "\n".join(["| Parameter | Meaning |", "|---|---|", *rows]) if rows else ""
    return [_markdown(text.strip()), table, *returns]


def _split_tag(entry: str) -> list[str]:
    """The tag, its own paragraph, and those that follow it."""
    tag, text = entry.strip().split(" ", 1)
    return [tag, *_markdown(text).split("\n\n")]


def _require_tags(function: Declaration) -> None:
    tags = [f"@param {parameter.name} " for parameter in function.variables]
    if function.result and (function.result.base != "void" or function.result.stars):
        tags.append("@return ")
    for tag in tags:
        if tag not in function.comment:
            raise ValueError(f"the comment of {function.name} lacks {tag.strip()}")


def _entry(declaration: Declaration) -> str:
    # Continued lines are aligned past the macro, so they move left with it.
    macro = "ONNXSURG_API "
    code = declaration.code.replace(macro, "")
    if declaration.kind == "function":
        _require_tags(declaration)
        code = code.replace("\n" + " " * len(macro), "\n")
    parts = [f"### {declaration.name}", f"```c\n{code}\n```", *_description(declaration.comment)]
    return "\n\n".join(filter(None, parts))


def _summary(header: Header) -> str:
    first = re.split(r"(?<=\.) ", _markdown(header.comment).split("\n")[0])[0]
    return f"| [{header.name}.h](#{header.name}h) | {first} |"


def generate() -> dict[str, str]:
    headers = read_headers()
    parts = ["## Headers", "\n".join(["| Header | Topic |", "|---|---|", *map(_summary, headers)])]
    for header in headers:
        parts += [f"## {header.name}.h", _markdown(header.comment)]
        parts += map(_entry, header.declarations)
    written = (ROOT / "docs/reference/c-api.md").read_text(encoding="utf-8").split(_MARK)[0]
    return {"docs/reference/c-api.md": written + _MARK + "\n" + "\n\n".join(parts) + "\n"}
