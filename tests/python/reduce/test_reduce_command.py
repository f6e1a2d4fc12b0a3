"""The command, around small shell scripts that stand in for a runtime."""

import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest

from support import evaluate, op_types, run, write
from support.command import COMMAND

MODEL = """g (float[n] x) => (float[n] y) {
    [first] a = Sin(x)  [second] b = Softsign(a)  [third] c = Cos(b)  [last] y = Tanh(c) }"""


def runtime(script):
    """The script has the model's path as $0."""
    return ["--", "sh", "-c", script, "{}"]


def reduced(script, *options):
    run("reduce", write(MODEL), "out.onnx", *options, *runtime(script))
    return op_types(onnx.load("out.onnx"))


def test_names_numbers_and_times_in_the_message_may_change():
    script = """grep -q Softsign $0 || exit 0
        grep -q first $0 && node=first || node=second
        echo "[$(date +%N)] [E] no kernel for $node at 0x$$ in $0"; echo FAILED; exit 1"""
    assert reduced(script) == ["Softsign"]


def test_another_error_is_not_the_failure():
    script = """grep -q Cos $0 && echo "Error: no Cos" || echo "Error: bad model"
        echo "FAILED"; exit 1"""
    assert reduced(script) == ["Cos"]


def test_the_reason_of_a_traceback_is_its_message():
    script = """printf 'Traceback (most recent call last):\\n  raise Error(why)\\n'
        grep -q Cos $0 && echo "Refusal: no Cos" || echo "Refusal: bad model"; echo bye; exit 1"""
    assert reduced(script, "--no-cure") == ["Cos"]


def test_the_message_may_be_given():
    script = "echo error; grep -ao Tanh $0; exit 1"
    assert reduced(script, "--message", "Tanh") == ["Tanh"]


def test_a_crash_and_a_hang_are_failures():
    assert reduced("grep -q Cos $0 && kill -SEGV $$; exit 1") == ["Cos"]
    hangs = "grep -q Sin $0 && sleep 60; exit 1"
    assert reduced(hangs, "--timeout", 0.5, "--no-cure") == ["Sin"]


def test_the_printed_cure_works():
    script = "! grep -q Softsign $0"
    printed = run("reduce", write(MODEL), "out.onnx", *runtime(script)).stdout
    run(*printed.splitlines()[-1].split()[1:])
    assert "Softsign" not in op_types(onnx.load("cured.onnx"))


def test_inputs_are_written_for_each_candidate_and_for_the_result():
    np.savez("feed.npz", x=np.float32([1, 2, 3]))
    command = [*runtime('grep -q Cos $0 && test -s "$1" && exit 1; exit 0'), "{inputs}"]
    report = run("reduce", write(MODEL), "out.onnx", "--inputs", "feed.npz", "--json", *command)
    assert '"out.onnx.npz"' in report.stdout
    feed = dict(np.load("out.onnx.npz"))
    sines = np.sin([1, 2, 3])
    got = evaluate(Path("out.onnx"), feed)["c"]
    np.testing.assert_allclose(got, np.cos(sines / (1 + abs(sines))), 1e-6)


def test_a_command_that_always_fails_is_called_out():
    printed = run("reduce", write(MODEL), "out.onnx", *runtime("exit 3")).stdout
    assert "whatever the nodes are" in printed


def test_ctrl_c_keeps_the_best_so_far_and_cleans_up():
    Path("scratch").mkdir()
    script = (
        "grep -q Sin $0 || exit 0; grep -q Softsign $0 || { kill -INT $PPID; sleep 9; }; exit 1"
    )
    done = subprocess.run(
        [COMMAND, "reduce", write(MODEL), "out.onnx", *runtime(script)],
        env={**os.environ, "TMPDIR": "scratch"},
        capture_output=True,
        text=True,
        # A shell's background job starts with the signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert done.returncode == -signal.SIGINT and "interrupted" in done.stdout
    assert op_types(onnx.load("out.onnx")) == ["Sin", "Softsign"]
    assert list(Path("scratch").iterdir()) == []


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ([], "{} for the model's path"),
        (["--", "true", "{}"], "succeeds on"),
        (["--", "no-such-program", "{}"], "cannot run no-such-program"),
        (["--message", "x", "--", "false", "{}"], "does not print 'x'"),
    ],
)
def test_a_command_that_shows_no_failure_is_refused(command, words):
    assert words in run("reduce", write(MODEL), "out.onnx", *command, status=2).stderr
    assert not Path("out.onnx").exists()
