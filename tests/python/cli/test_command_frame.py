"""What all subcommands share: parsing, help, exit statuses, terminals and pipes."""

import os
import pty
import re
import resource
import signal
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest

from support import ROOT, parse, run, run_json, write
from support.command import COMMAND

MODEL = "g (float[N,3] x, float[N,3] b) => (float[N,3] y) { t = Identity(x)  y = Add(t, b) }"
ODD_NAME = 'a\x1b[2J\n"\\\u202e\U0001f600'


@pytest.fixture(autouse=True)
def model_file(in_scratch_folder):
    write(MODEL)


def commands():
    return re.findall(
        r"^  (\w+)  ", run("--help").stdout.split("Commands:")[1].split("\n\n")[0], re.M
    )


def unknown_ops(count, name="odd"):
    model = parse(MODEL)
    for index in range(count):
        model.graph.node.append(
            onnx.helper.make_node("Odd", ["x"], [f"o{index}"], f"{name}{index}")
        )
    return write(model)


def on_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    environment = {"TERM": "xterm", **environment}
    done = subprocess.run(
        [COMMAND, *arguments],
        stdout=theirs,
        stderr=theirs,
        env=environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        return done.returncode, terminal.read(65536)


def test_every_command_has_help_whose_examples_use_its_options():
    for name in commands():
        text = run(name, "--help").stdout
        options, examples = text.split("\nOptions:\n")[1].split("\nExamples:\n")
        assert text == run("help", name).stdout
        assert f"onnxsurg {name} " in examples
        assert max(map(len, options.splitlines())) <= 80
        own = [line for line in examples.splitlines() if line.startswith(f"  onnxsurg {name} ")]
        own = [line.split(" -- ")[0] for line in own]
        assert set(re.findall(r" (--[\w-]+)", " ".join(own))) <= set(
            re.findall(r"--[\w-]+", options)
        )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "no command"),
        ("simplfy in.onnx out.onnx", "did you mean 'simplify'?"),
        ("in.onnx out.onnx", "the command comes first"),
        ("fix in.onnx out.onnx --taget ort", "did you mean --target?"),
        ("fix in.onnx out.onnx --target trt84", "trt8.4"),
        ("fix in.onnx out.onnx --ir-version 8", "`onnxsurg convert` has"),
        ("fix in.onnx out.onnx --target", "needs a value"),
        ("fix in.onnx out.onnx --target ort -t onnx", "given twice"),
        ("fix in.onnx out.onnx --json=yes", "takes no value"),
        ("fix in.onnx", "OUT is missing"),
        ("fix in.onnx out.onnx more.onnx", "one argument too many"),
        ("fix in.onnx out.onnx -o other.onnx", "OUT is given twice"),
        ("fix in.onnx out.onnx --input-shape xx:1,3", "'x'"),
        ("convert in.onnx out.onnx --opset new", "whole number"),
        ("fold in.onnx out.onnx --size-limit 3lb", "a size such as"),
        ("convert in.onnx out.onnx --external-data --single-file", "exclude each other"),
        ("convert missing.onnx out.onnx", "missing.onnx"),
    ],
)
def test_a_wrong_command_line_gets_one_line_and_writes_nothing(arguments, words):
    assert words in run(*arguments.split(), status=2).stderr
    assert os.listdir() == ["in.onnx"]


@pytest.mark.parametrize(
    "arguments",
    [
        "in.onnx -o out.onnx --input-shape x:5,3 --input-shape=b:5,3",
        "-o out.onnx --overwrite-input-shape x:5,3 in.onnx --input_shape b:5x3",
        "in.onnx out.onnx --input-shapes x:5,3 b:[5,3]",
        "--shapes=x:5x3,b:5x3 -- in.onnx out.onnx",
    ],
)
def test_spellings_of_one_command_line(arguments):
    run("simplify", *arguments.split())
    graph = onnx.load("out.onnx").graph
    assert [value.type.tensor_type.shape.dim[0].dim_value for value in graph.input] == [5, 5]


def test_findings_of_one_kind_are_shown_together():
    model = unknown_ops(5)
    short, full = (run("check", model, *more, status=1).stdout for more in ([], ["--verbose"]))
    assert (short.count("error["), short.count("  node "), full.count("  node ")) == (1, 3, 5)
    assert "and 2 more" in short
    assert len(run_json("check", model, status=1)["findings"]) == 5


def test_names_stay_text_on_a_terminal_and_in_json():
    model = unknown_ops(1, ODD_NAME)
    assert 'a\\x1b[2J\\x0a"\\\\xe2\\x80\\xae\U0001f600' in run("check", model, status=1).stdout
    assert run_json("check", model, status=1)["findings"][0]["node"] == ODD_NAME + "0"

    model.write_bytes(model.read_bytes().replace(b"[2J", b"\xff\xc0\x80"))
    assert run_json("check", model, status=1)["findings"][0]["node"].startswith("a\x1b\ufffd\ufffd")


def test_colour_shows_only_on_a_terminal_that_wants_it():
    model = unknown_ops(1)
    assert b"\x1b[1;31merror" in on_terminal("check", model)[1]
    assert b"\x1b" not in on_terminal("check", model, NO_COLOR="1")[1]
    assert b"\x1b" not in on_terminal("check", model, TERM="dumb")[1]
    assert "\x1b" not in run("check", model, status=1).stdout


def test_it_is_quiet_when_piped_into_head_but_not_on_a_full_disk():
    model = unknown_ops(5000)
    piped = subprocess.run(
        f"trap '' PIPE; {COMMAND} check {model} -v | head -1", shell=True, capture_output=True
    )
    assert (piped.stdout.count(b"\n"), piped.stderr) == (1, b"")

    with open("report.txt", "w") as report:
        full = subprocess.run(
            [COMMAND, "check", model, "-v"],
            stdout=report,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert full.returncode == 2 and b"cannot write to standard output" in full.stderr


def test_a_long_save_shows_a_bar_and_ctrl_c_leaves_no_file():
    source = ROOT / "tests" / "python" / "support" / "slow_disk.c"
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", "slow_disk.so"], check=True)
    write(parse("g () => (float[?] w) {}", weights={"w": np.ones(1 << 20, "f")}))

    status, shown = on_terminal("convert", "in.onnx", "out.onnx", LD_PRELOAD="./slow_disk.so")
    assert status == -signal.SIGINT
    assert re.fullmatch(rb"\rsaving \[[= ]{30}\] +\d+%\x1b\[K\r\x1b\[K", shown)
    assert sorted(os.listdir()) == ["in.onnx", "slow_disk.so"]


def complete(line):
    script = f"""
        source {ROOT}/pkgconfig/completion.bash
        COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _onnxsurg; echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(COMMAND).parent}:{os.environ['PATH']}"
    return subprocess.check_output(["bash", "-c", script], text=True, env={"PATH": path}).split()


def test_bash_completion():
    assert complete("onnxsurg si") == ["simplify"]
    assert complete("onnxsurg fix a b --tar") == ["--target", "--target-file"]
    assert complete("onnxsurg fix in") == []
    for target in complete("onnxsurg check --target ''"):
        run("check", "in.onnx", "--target", target, "--dim", "N=2")
    assert "trt8.4" in complete("onnxsurg check -t trt8")


def test_the_documented_flags_of_other_tools_exist():
    table = (
        (ROOT / "docs/reference/command.md").read_text().split("| Also | For |")[1].split("\n\n")[0]
    )
    for flag in re.findall("`(--.*?)`", table):
        assert "has no option" not in run("simplify", flag, status=2).stderr
