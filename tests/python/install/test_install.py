"""Each way of installing does the main job outside the checkout: it repairs a model."""

import ctypes.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from support import BUILD, ROOT, evaluate, write

CONSUMER = Path(__file__).parent / "consumer"
JOB = ("in.onnx", "out.onnx")
BROKEN = """
g (bool[N,3] mask) => (float[N,3] y) <int64 axis = {1}> {
    count = CumSum(mask, axis)
    y = Cast<to = 1>(count)
}"""


def call(*command, **environment):
    inherited = {k: v for k, v in os.environ.items() if k not in ("ONNXSURG_LIBRARY", "PYTHONPATH")}
    done = subprocess.run(
        list(map(str, command)),
        env={**inherited, **{name: str(value) for name, value in environment.items()}},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_repairs(*command, **environment):
    write(BROKEN)
    printed = call(*command, **environment)
    result = evaluate(Path("out.onnx"), {"mask": np.array([[True, False, True]])})
    assert result["y"].tolist() == [[1, 1, 2]]
    Path("out.onnx").unlink()
    return printed


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("staged")
    call("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder)
    return folder


def only(folder, pattern):
    (path,) = folder.rglob(pattern)
    return path


def pkg_config(staged, *options):
    where = {"PKG_CONFIG_PATH": only(staged, "pkgconfig"), "PKG_CONFIG_SYSROOT_DIR": staged}
    return shlex.split(call("pkg-config", "--cflags", "--libs", *options, "onnxsurg", **where))


def test_the_installed_command_and_its_man_page(staged):
    assert_repairs(only(staged, "bin/onnxsurg"), "fix", *JOB, "--target", "ort")
    assert ".SS onnxsurg fix" in only(staged, "man1/onnxsurg.1").read_text()


def test_c_with_pkg_config_and_the_shared_library(staged):
    call("cc", CONSUMER / "main.c", "-o", "main", "-rdynamic", *pkg_config(staged))
    assert "libonnxsurg.so.0" in call("readelf", "--dynamic", "main")
    assert_repairs("./main", *JOB, "ort", LD_LIBRARY_PATH=only(staged, "libonnxsurg.a").parent)


def test_c_with_pkg_config_and_the_static_library(staged):
    call("cc", CONSUMER / "main.c", "-o", "main", "-static", *pkg_config(staged, "--static"))
    assert_repairs("./main", *JOB, "ort")


def test_cpp_with_cmake(staged):
    prefix = only(staged, "bin").parent
    call(
        "cmake",
        "-S",
        ROOT / "examples" / "cpp",
        "-B",
        "made",
        "-GNinja",
        f"-DCMAKE_PREFIX_PATH={prefix}",
    )
    call("cmake", "--build", "made")
    for program in ("made/repair", "made/repair-static"):
        assert "y is float[N,3]" in assert_repairs(program, *JOB, "ort")

    write("g (float[2] x) => (float[2] y) <float two = {2}> { y = Pow(x, two) }")
    call("made/prepare", *JOB, "ort")
    result = evaluate(Path("out.onnx"), {"x": np.array([255, 0], np.float32)})
    assert result["y"].tolist() == pytest.approx([0.25, 0.25])


def test_the_cpp_wrapper(staged):
    strict = [
        "-std=c++11",
        "-Wall",
        "-Wextra",
        "-Wshadow",
        "-pedantic",
        "-Werror",
        "-fsanitize=address",
    ]
    call("c++", *strict, CONSUMER / "wrapper.cpp", "-o", "wrapper", *pkg_config(staged))
    call("./wrapper", LD_LIBRARY_PATH=only(staged, "libonnxsurg.a").parent)


@pytest.mark.parametrize("order", [1, -1])
def test_no_clash_with_onnxruntime_onnx_or_cpp_protobuf(staged, order):
    """All share one scope of symbols, whichever comes first."""
    library = only(staged, "libonnxsurg.so.0")
    protobuf = ctypes.util.find_library("protobuf")
    assert protobuf, "protobuf-c's compiler brings it"
    loads = [
        f"ctypes.CDLL('{library}', os.RTLD_GLOBAL); import onnxsurg",
        f"import onnx, onnxruntime; ctypes.CDLL('{protobuf}', os.RTLD_GLOBAL)",
    ]
    script = [
        "import ctypes, os, sys; sys.setdlopenflags(os.RTLD_GLOBAL | os.RTLD_NOW)",
        *loads[::order],
        "onnx.save(onnxsurg.fix(onnx.load('in.onnx'), 'ort'), 'out.onnx')",
        "onnxruntime.InferenceSession('out.onnx')",
    ]
    assert_repairs(
        sys.executable,
        "-c",
        "\n".join(script),
        ONNXSURG_LIBRARY=library,
        PYTHONPATH=ROOT / "python",
    )


@pytest.mark.install
def test_as_a_meson_subproject():
    shutil.copytree(CONSUMER, "project")
    call("git", "clone", "--quiet", ROOT, "project/subprojects/onnxsurg")
    call("meson", "setup", "made", "project", "--force-fallback-for=onnxsurg")
    call("meson", "compile", "-C", "made")
    assert_repairs("made/main", *JOB, "ort")


def assert_pip_installs(*requirement):
    call(sys.executable, "-m", "venv", "venv")
    call("venv/bin/pip", "install", "--no-cache-dir", *requirement)
    assert_repairs("venv/bin/onnxsurg", "fix", *JOB, "--target", "ort")
    script = "import onnxsurg; onnxsurg.fix('in.onnx', 'ort').save('out.onnx')"
    assert_repairs("venv/bin/python", "-c", script)


@pytest.mark.install
def test_pip_from_a_folder_with_the_verify_extra():
    assert_pip_installs(f"{ROOT}[verify]")
    call("venv/bin/onnxsurg", "fix", *JOB, "--target", "ort")
    assert "the same" in call("venv/bin/onnxsurg", "simplify", "out.onnx", "out.onnx", "--verify")


@pytest.mark.install
def test_pip_from_git():
    assert_pip_installs(f"git+file://{ROOT}")


@pytest.mark.install
def test_the_wheel_made_from_the_sdist_stands_alone(tmp_path):
    call(ROOT / "scripts" / "dist", "dist", "linux")
    wheel = only(tmp_path, "onnxsurg-*-py3-none-manylinux*.whl")
    assert only(tmp_path, "onnxsurg-*-linux-*.tar.gz") and wheel.stat().st_size < 3_000_000

    assert_pip_installs("--no-index", wheel)
    for binary in ("venv/bin/onnxsurg", only(tmp_path / "venv" / "lib", "libonnxsurg.so.0")):
        needed = [line for line in call("readelf", "-d", binary).splitlines() if "NEEDED" in line]
        assert all(any(name in line for name in ("[libc.", "[libm.", "[ld-")) for line in needed)
