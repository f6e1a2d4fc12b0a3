"""The build for Windows, under Wine. scripts/test-windows makes it and sets Wine up."""

import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest

from support import ROOT, parse, write
from support.command import COMMAND

pytestmark = pytest.mark.windows

BUILD = ROOT / "build-windows"
FOLDER = Path("Größe 模型 🙂")
MODELS = sorted((ROOT / "examples" / "models").glob("*.onnx"))
if "WINDOWS_MODELS" in os.environ:
    MODELS += sorted(Path(os.environ["WINDOWS_MODELS"]).resolve().glob("*.onnx"))
WEIGHT = np.arange(300_000, dtype="f")


def on_windows(*arguments, status=0, **popen):
    command = ["wine", BUILD / "onnxsurg.exe", *arguments]
    done = subprocess.run(command, capture_output=True, timeout=300, **popen)
    assert done.returncode == status, (done.stdout + done.stderr).decode(errors="replace")
    return done


def with_drive(path):
    return "Z:" + str(Path(path).resolve()).replace("/", "\\")


def write_weighted(path, location=None):
    model = parse(
        "g (float[300000] x) => (float[300000] y) { t = Identity(x)  y = Add(t, w) }",
        weights={"w": WEIGHT},
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, path, save_as_external_data=bool(location), location=location)


def assert_simplified(path):
    graph = onnx.load(path).graph
    assert [node.op_type for node in graph.node] == ["Add"]
    assert np.array_equal(onnx.numpy_helper.to_array(graph.initializer[0]), WEIGHT)


@pytest.mark.parametrize("command", [["simplify"], ["fix", "--target", "trt8.4"]], ids=" ".join)
@pytest.mark.parametrize("model", MODELS, ids=lambda path: path.stem)
def test_the_same_bytes_and_words_in_place_in_a_folder_outside_ascii(model, command):
    path = FOLDER / "modèle.onnx"
    FOLDER.mkdir()
    shutil.copyfile(model, path)
    here = subprocess.run([COMMAND, *command, path, path], capture_output=True)
    expected = path.read_bytes()

    shutil.copyfile(model, path)
    assert on_windows(*command, path, path, status=here.returncode).stdout == here.stdout
    assert here.returncode < 2 and path.read_bytes() == expected
    assert os.listdir(FOLDER) == [path.name]


@pytest.mark.parametrize(
    "spell",
    [
        lambda path: str(path).replace("/", "\\"),
        with_drive,
        lambda path: with_drive(path).replace("\\", "/"),
        lambda path: "\\\\?\\" + with_drive(path),
        lambda path: f"Z:{path}",
    ],
    ids=["backslashes", "drive", "drive and slashes", "long prefix", "relative to a drive"],
)
@pytest.mark.parametrize(
    ("folder", "location"),
    # Wine 8 cannot give the real path of a data file past 260 characters, so it is refused there.
    [(Path(), "weights.bin"), (FOLDER, "weights.bin"), (Path(*["a" * 100] * 4), None)],
    ids=["here", "outside ASCII", "long"],
)
def test_in_place_by_every_kind_of_path(spell, folder, location):
    path = folder / "m.onnx"
    write_weighted(path, location)
    on_windows("simplify", spell(path), spell(path))
    assert_simplified(path)
    assert not list(folder.glob(".onnxsurg*"))


def test_a_model_whose_weights_are_still_being_read_is_replaced():
    write_weighted(Path("m.onnx"))
    on_windows("simplify", "m.onnx", "M.ONNX")
    (name,) = os.listdir()
    assert_simplified(name)


@pytest.mark.parametrize(
    "location", ["..\\secret.bin", "../secret.bin", "a\\..\\..\\secret.bin", ""]
)
def test_external_data_stays_within_the_folder(location):
    path = Path("models/m.onnx")
    write_weighted(path, "weights.bin")
    Path("models/weights.bin").rename("secret.bin")
    model = onnx.load(path, load_external_data=False)
    model.graph.initializer[0].external_data[0].value = location or with_drive("secret.bin")
    path.write_bytes(model.SerializeToString())
    assert b"outside the model's folder" in on_windows("info", path, status=2).stderr


def test_the_standard_streams_are_binary():
    write_weighted(Path("in.onnx"))
    piped = on_windows("simplify", "-", "-", input=Path("in.onnx").read_bytes())
    Path("out.onnx").write_bytes(piped.stdout)
    assert_simplified("out.onnx")


def test_a_name_outside_ascii_as_an_argument():
    write("g (float[2] x) => (float[2] y) { y = Relu(x) }")
    on_windows("edit", "in.onnx", "out.onnx", "--rename", "x=入力 🙂")
    assert onnx.load("out.onnx").graph.input[0].name == "入力 🙂"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_log_as_powershell_writes_it(encoding):
    log = (ROOT / "examples" / "models" / "yolo_head.log").read_text().replace("\n", "\r\n")
    Path("log.txt").write_bytes(f"\ufeff{log}".encode(encoding))
    assert b"conv-bias-not-constant" in on_windows("explain", "log.txt", status=1).stdout


def test_colour_shows_in_a_console():
    write("g (float[2] x) => (float[2] y) { y = Odd(x) }")
    ours, theirs = pty.openpty()
    command = ["wine", BUILD / "onnxsurg.exe", "check", "in.onnx"]
    subprocess.run(command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
    # Wine's console passes the codes on as text, between its own moves of the cursor.
    assert b"[1;31m" in re.sub(rb"\x1b\[\?25[hl]", b"", os.read(ours, 65536))
    assert b"\x1b" not in on_windows("check", "in.onnx", status=1).stdout


@pytest.mark.parametrize(
    ("failure", "said"), [("exit(3)", b"exits with 3"), ("while 1: 0", b"hangs")]
)
def test_reduce_passes_words_as_they_are_and_ends_a_program_that_hangs(failure, said):
    words = ["a b", 'say "x"', "ends\\", "a b\\", '\\"', "", "模型"]
    Path("try.py").write_text(
        f"import sys\nif sys.argv[2:] == {words} and b'Tanh' in open(sys.argv[1], 'rb').read():\n"
        f"    print('refused', flush=True)\n    {failure}\n",
        encoding="utf-8",
    )
    write("g (float[2] x) => (float[2] y) { t = Tanh(x)  y = Relu(t) }")
    python = with_drive(ROOT / "build-windows-root" / "python" / "python.exe")
    command = ["--timeout", "10", "--", python, "try.py", "{}", *words]
    assert said in on_windows("reduce", "in.onnx", "out.onnx", *command).stdout
    assert [node.op_type for node in onnx.load("out.onnx").graph.node] == ["Tanh"]


def test_the_dll_exports_the_public_functions_and_needs_only_windows():
    dump = ["x86_64-w64-mingw32-objdump", "-p", BUILD / "lib" / "libonnxsurg-0.dll"]
    lines = subprocess.check_output(dump, text=True).splitlines()
    names = lines[lines.index("[Ordinal/Name Pointer] Table") + 1 :]
    exported = {line.split()[-1] for line in names[: names.index("")]}
    symbols = ["nm", "--dynamic", "--defined-only", COMMAND.parent / "lib" / "libonnxsurg.so"]
    assert exported == set(subprocess.check_output(symbols, text=True).split()[2::3])
    assert {line.split()[-1] for line in lines if "DLL Name" in line} == {
        "KERNEL32.dll",
        "msvcrt.dll",
    }
