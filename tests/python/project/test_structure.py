"""What holds of the source tree and of the built libraries as a whole."""

import itertools
import re
import subprocess

import pytest

from support import BUILD, ROOT

HEADERS = sorted((ROOT / "include" / "onnxsurg").glob("*.h"))
LIB = ROOT / "lib"
LAYERS = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "architecture.md").read_text(), re.M)


def includes(path):
    return re.findall(r'^#include "([^"]+)"', path.read_text(), re.M)


def defined_symbols(*nm_arguments):
    listing = subprocess.check_output(["nm", "--defined-only", *nm_arguments], text=True)
    return {line.split()[2] for line in listing.splitlines() if len(line.split()) == 3}


def test_a_folder_of_lib_includes_only_from_those_above_it():
    folders = {path.name for path in LIB.iterdir() if path.is_dir()}
    layers = [layer for layer in LAYERS if layer in folders]
    assert set(layers) == folders

    upward = [
        f"{path.relative_to(ROOT)} includes {name}"
        for rank, layer in enumerate(layers)
        for path in (LIB / layer).rglob("*.[ch]")
        for name in includes(path)
        if name.split("/")[0] in ("..", *layers[rank + 1 :])
    ]
    assert upward == []


def arguments_of_calls(code):
    """The arguments of each call, and of each other bracket with commas."""
    open_brackets = []
    for mark in re.finditer(r"[(){},]", code):
        if mark[0] in "({":
            open_brackets.append([mark.start()])
        elif open_brackets:
            open_brackets[-1].append(mark.start())
            if mark[0] != ",":
                places = open_brackets.pop()
                if mark[0] == ")":
                    yield [code[start + 1 : end] for start, end in itertools.pairwise(places)]


def test_no_call_makes_nodes_in_two_of_its_arguments():
    """Compilers evaluate arguments in different orders, and the nodes would follow."""
    makes = re.compile(r"\b(edit_(?!model|opset|sym|context)|emit_)\w+\(")
    calls = [
        f"{path.relative_to(ROOT)}: {','.join(arguments)}"
        for path in LIB.rglob("*.c")
        for arguments in arguments_of_calls(re.sub(r'"(\\.|[^"\\\n])*"', "", path.read_text()))
        if sum(makes.search(argument) is not None for argument in arguments) > 1
    ]
    assert calls == []


@pytest.mark.parametrize("folder", ["cli", "examples"])
def test_only_the_public_api_is_used_outside_lib(folder):
    standalone = [f"../lib/base/{name}.h" for name in ("compiler", "system_windows_errors", "utf8")]
    foreign = [
        f"{path.relative_to(ROOT)} includes {name}"
        for path in (ROOT / folder).rglob("*.[ch]")
        for name in includes(path)
        if name not in standalone
        if (LIB / name).exists() or LIB in (path.parent / name).resolve().parents
    ]
    assert foreign == []


@pytest.mark.parametrize(
    ("option", "library"), [("--dynamic", "libonnxsurg.so"), ("--extern-only", "libonnxsurg.a")]
)
def test_the_library_exports_what_the_headers_declare_and_no_more(option, library):
    text = "".join(header.read_text() for header in HEADERS)
    declared = set(re.findall(r"^ONNXSURG_API[^;(]*?\b(onnxsurg_\w+)\(", text, re.M))
    assert defined_symbols(option, BUILD / "lib" / library) == declared


def test_the_library_never_prints_exits_or_aborts():
    listing = subprocess.check_output(
        ["nm", "--dynamic", "--undefined-only", BUILD / "lib" / "libonnxsurg.so"], text=True
    )
    used = {line.split()[-1].split("@")[0] for line in listing.splitlines()}
    assert "realloc" in used
    assert not used & {"stdout", "stderr", "printf", "puts", "perror", "exit", "_exit", "abort"}


@pytest.mark.parametrize("compiler", [["cc", "-std=c99", "-xc"], ["c++", "-std=c++11", "-xc++"]])
def test_each_header_compiles_alone(compiler):
    warnings = ["-Wall", "-Wextra", "-Wshadow", "-pedantic", "-Werror"]
    subprocess.run(
        [*compiler, *warnings, "-fsyntax-only", f"-I{ROOT}/include", *HEADERS], check=True
    )


def test_the_main_header_includes_all_others():
    text = (ROOT / "include" / "onnxsurg" / "onnxsurg.h").read_text()
    included = set(re.findall(r"#include <onnxsurg/(.*)>", text))
    assert included == {header.name for header in HEADERS} - {"onnxsurg.h"}
