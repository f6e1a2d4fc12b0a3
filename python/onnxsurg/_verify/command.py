"""The program onnxsurg-verify, which the command runs for `onnxsurg verify` and for --verify."""

from __future__ import annotations

import argparse
import functools
import json
import signal
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from .. import _capi as c
from .._arrays import Arrays, read_arrays
from .._errors import Error
from .._model import Model, load
from .._report import Change, Report, printable
from .._tools.rewriting import simplify
from . import Redo, verify
from .runner import Feed, NothingToCompare, VerifyError

# Only for --repaired. cli/verifier_python.c knows this status too.
_EXIT_NOT_COMPARED = 3


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("onnxsurg-verify", description="See `onnxsurg verify --help`.")
    parser.add_argument("original")
    parser.add_argument("changed")
    parser.add_argument("--inputs", action="append", default=[])
    parser.add_argument("--input-shape", action="append", default=[])
    parser.add_argument("--external-data-dir")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tolerance", type=float)
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--dynamic-batch", action="store_true")
    parser.add_argument("--any-interface", action="store_true")
    parser.add_argument("--no-bisect", action="store_true")
    parser.add_argument("--redo", action="append", help="a word of the command to bisect")
    parser.add_argument("--repaired", action="store_true", help="the original may be invalid")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--quiet", action="store_true")
    return parser.parse_args(arguments)


def _read_feeds(sources: list[str], model: Model) -> list[Feed]:
    """As cli/feeds.c reads them: each file is a run, but NAME:FILE.npy goes into every run."""
    fed = [tensor.name for tensor in model.inputs if not tensor.is_initializer]
    shared = Arrays.of(model, {})
    runs = []
    for source in sources:
        name = max((n for n in fed if source.startswith((f"{n}:", f"{n}="))), key=len, default="")
        if name:
            c.arrays_load(shared, source[len(name) + 1 :], name)
        else:
            runs.append(read_arrays(Arrays.of(model, source)))
    return [{**read_arrays(shared), **run} for run in runs or [{}]]


def _redo_command(words: list[str], model: Model, stop_after: int | None) -> Model:
    with tempfile.TemporaryDirectory(prefix="onnxsurg-") as folder:
        path = Path(folder) / "model.onnx"
        model.save(path)
        limit = [] if stop_after is None else [f"--stop-after={stop_after}"]
        command = [*words[:2], str(path), str(path), *words[2:], *limit, "--json"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode not in (0, 1):
            raise VerifyError(done.stderr.strip())
        result = load(path)
    result.report = Report(changes=tuple(Change(**c) for c in json.loads(done.stdout)["changes"]))
    return result


def _run(arguments: argparse.Namespace) -> int:
    redo: Redo = functools.partial(_redo_command, arguments.redo) if arguments.redo else simplify
    original = load(arguments.original, external_data_dir=arguments.external_data_dir)
    result = verify(
        original,
        arguments.changed,
        inputs=_read_feeds(arguments.inputs, original) if arguments.inputs else (),
        input_shapes=" ".join(arguments.input_shape),
        seed=arguments.seed,
        tolerance=arguments.tolerance,
        any_interface=arguments.any_interface,
        dynamic_batch=arguments.dynamic_batch,
        engine=arguments.engine,
        bisect=None if arguments.no_bisect else redo,
    )
    if arguments.json:
        print(json.dumps({"same": result.ok, **asdict(result)}, indent=2))
    elif not (result.ok and arguments.quiet):
        print(result)
    return 0 if result.ok else 1


def main(arguments: list[str] | None = None) -> int:
    # As the command itself: Ctrl-C and a closed pipe end it without a word.
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    parsed = _parse(arguments)
    try:
        return _run(parsed)
    except (Error, ImportError, OSError) as error:
        if parsed.repaired and isinstance(error, NothingToCompare):
            print(f"not verified: {printable(str(error))}")
            return _EXIT_NOT_COMPARED
        print(f"onnxsurg: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
