"""The declarations of the public headers, as clang reads them, with their comments."""

from __future__ import annotations

import functools
import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .common import ROOT

Tree = dict[str, Any]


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
    lines = (line.strip().removeprefix("* ") for line in comment.strip("/*\n").splitlines())
    return "\n".join("" if line == "*" else line for line in lines).strip()


def _variable(name: str, spelt: str) -> Variable:
    if "(*)" in spelt:  # A pointer to a function is laid out as any other pointer.
        spelt = "void *"
    words = [word for word in spelt.replace("*", " ").split() if word != "const"]
    base = " ".join(words).replace("_Bool", "bool")
    return Variable(name, base, spelt.count("*"), spelt.startswith("const "))


def _children(tree: Tree, kind: str) -> list[Tree]:
    return [child for child in tree.get("inner", ()) if child.get("kind") == kind]


def _variables(tree: Tree, kind: str) -> list[Variable]:
    return [_variable(child["name"], child["type"]["qualType"]) for child in _children(tree, kind)]


def _constants(tree: Tree) -> dict[str, int]:
    """The ABI rests on the values, so a header must spell each one out."""
    return {
        constant["name"]: int(_children(constant, "ConstantExpr")[0]["value"])
        for constant in _children(tree, "EnumConstantDecl")
    }


def _declaration(tree: Tree, bodies: dict[str, Tree], text: bytes) -> Declaration:
    begin = tree["range"]["begin"]
    start = text.rfind(b"\n", 0, begin.get("expansionLoc", begin)["offset"]) + 1
    code = text[start : text.index(b";", tree["range"]["end"]["offset"]) + 1].decode()
    before = text[:start].decode()
    comment = re.search(r"(?ms)^/\*(?:(?!\*/).)*\*/\n\Z", before)
    name, spelt = tree["name"], tree["type"]["qualType"]
    declared = functools.partial(
        Declaration, name=name, comment=_prose(comment[0]) if comment else "", code=code
    )

    result = _variable(name, spelt.split("(")[0])
    if tree["kind"] == "FunctionDecl":
        return declared("function", result=result, variables=_variables(tree, "ParmVarDecl"))
    if "(*)" in spelt:
        types = spelt.split("(*)(")[1].removesuffix(")").split(", ")
        return declared("callback", result=result, variables=[_variable("", t) for t in types])
    if spelt.startswith("enum "):
        return declared("enum", constants=_constants(bodies[name]))
    fields = _variables(bodies[name], "FieldDecl")
    return declared("struct" if fields else "opaque", variables=fields)


def _read(path: Path) -> Header:
    """Without __GNUC__ the export macro is empty. -Wdocumentation holds each @param to the code."""
    flags = "-fsyntax-only -fgnuc-version=0 -fparse-all-comments -Xclang -ast-dump=json"
    checks = "-Wdocumentation -Werror"
    dump = subprocess.check_output(
        ["clang", *flags.split(), *checks.split(), f"-I{ROOT / 'include'}", path]
    )
    own = [
        tree
        for tree in json.loads(dump)["inner"]
        if tree.get("name", "").startswith("onnxsurg_") and "includedFrom" not in tree["loc"]
    ]
    bodies = {tree["name"]: tree for tree in own if tree["kind"] in ("EnumDecl", "RecordDecl")}
    text = path.read_bytes()
    declarations = [
        _declaration(tree, bodies, text)
        for tree in own
        if tree["kind"] in ("FunctionDecl", "TypedefDecl")
    ]
    return Header(path.stem, _prose(text[: text.index(b"*/")].decode()), declarations)


@functools.cache
def read_headers() -> list[Header]:
    """Those that declare something, by name."""
    headers = map(_read, sorted((ROOT / "include" / "onnxsurg").glob("*.h")))
    return [header for header in headers if header.declarations]
