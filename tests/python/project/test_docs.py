"""Runs the snippets of the README and of docs/, page by page and in order.

A page runs in a copy of examples/models.

- `python` blocks are parts of one script.
- `console` blocks run each line after `$ `. It must exit with 0 or 1, or show the error line. The
  lines below it must be in its output, in that order; `...` stands for anything.
- `c` and `cpp` blocks are compiled and run. Without a main(), one is put around the statements,
  with `model` loaded unless they declare it.
- `<!-- file: NAME -->` above a block also saves it; `<!-- not run: REASON -->` leaves it out.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import BUILD, ROOT

PACKAGE = f"""Name: onnxsurg
Description: The build under test
Version: 0
Cflags: -I{ROOT}/include
Libs: -L{BUILD}/lib -lonnxsurg
"""

PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
NO_GUIDES = {"architecture", "benchmarks", "install", "limits"}
GUIDES = sorted(page for page in (ROOT / "docs").glob("*.md") if page.stem not in NO_GUIDES)
BLOCK = re.compile(r"^(?:<!-- (file|not run): (.*?) -->\n)?```(\w*)\n(.*?)^```$", re.M | re.S)
DEFINITION = re.compile(r"^#include.*?$|^static [^;{]*\)\n\{.*?^\}$", re.M | re.S)
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}",
    "PKG_CONFIG_PATH": ".",
    "PYTHONPATH": str(ROOT / "python"),
    "LD_LIBRARY_PATH": str(BUILD / "lib"),
}


def written_part(page):
    return page.read_text(encoding="utf-8").split("<!-- The rest is generated")[0]


def execute(*command):
    return subprocess.run(
        command, env=ENVIRONMENT, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def succeed(*command):
    done = execute(*command)
    assert done.returncode == 0, done.stdout


def run_console(block):
    for step in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.M)[1:]:
        command, *shown = step.splitlines()
        done = execute("bash", "-c", command)
        shows_error = any(line.startswith("onnxsurg: ") for line in shown)
        assert done.returncode in ((2,) if shows_error else (0, 1)), f"{command}\n{done.stdout}"

        printed = iter(done.stdout.splitlines())
        for line in shown:
            pattern = ".*".join(map(re.escape, line.rstrip().split("...")))
            if line.strip(" ."):
                found = any(re.fullmatch(pattern, other.rstrip()) for other in printed)
                assert found, f"`{command}` does not print `{line}`, but:\n{done.stdout}"


def as_program(block):
    if "int main(" in block:
        return block
    load = 'onnxsurg_model *model; if (onnxsurg_model_load("model.onnx", NULL, &model)) return 1;'
    statements = DEFINITION.sub("", block)
    return "\n".join(
        [
            "#include <stdio.h>\n#include <onnxsurg/onnxsurg.h>",
            *DEFINITION.findall(block),
            "int main(void) {",
            "" if "onnxsurg_model *model" in statements else load,
            statements,
            "return onnxsurg_last_error()[0] && puts(onnxsurg_last_error()); }",
        ]
    )


def run_c(block, language):
    Path(f"snippet.{language}").write_text(as_program(block))
    compiler = {"c": "cc", "cpp": "c++"}[language]
    flags = ["-Wall", "-Werror", "-Wno-unused", f"-I{ROOT}/include", f"-L{BUILD}/lib"]
    succeed(compiler, f"snippet.{language}", "-o", "snippet", *flags, "-lonnxsurg")
    succeed("./snippet")


@pytest.fixture
def readers_folder(monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    monkeypatch.chdir("examples/models")
    Path("onnxsurg.pc").write_text(PACKAGE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_snippets(page, readers_folder):
    script = ""
    for mark, argument, language, block in BLOCK.findall(written_part(page)):
        if mark == "file":
            Path(argument).write_text(block)
        if mark == "not run":
            continue
        if language == "python":
            script += block
        elif language == "console":
            run_console(block)
        elif language in ("c", "cpp"):
            run_c(block, language)
    if script:
        succeed(sys.executable, "-c", script)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub("`.*?`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_navigation_has_every_page():
    listed = re.findall(r"([\w/-]+\.md)$", (ROOT / "mkdocs.yml").read_text(), re.M)
    assert [page for page in PAGES if page.relative_to(ROOT).as_posix() not in listed] == []


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_a_guide_opens_with_a_command_and_its_output(page):
    opening = page.read_text(encoding="utf-8").split("\n## ")[0]
    shown = [b for mark, _, kind, b in BLOCK.findall(opening) if kind == "console" and not mark]
    assert shown and any(not line.startswith("$ ") for line in shown[0].splitlines())
