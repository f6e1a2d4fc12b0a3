"""Holds `check` and `fix` against a real TensorRT, and its results against onnxruntime's.

Each line that it prints is a place where targets/tensorrt.target is wrong for that release.
"""

from __future__ import annotations

import argparse
import functools
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from .cases import Arrays, Case, difference, expected_results, make_feeds, model_bytes, read_cases
from .tensorrt_process import TensorRTProcess

ROOT = Path(__file__).resolve().parents[2]
RECORDED = ROOT / "tests/python/targets/tensorrt-8.6.0.jsonl"

ACCEPTED = ("right", "ran", "built")
NARROWED = {"int64": "int32", "float64": "float32"}  # As some releases bind them.
LOG_LINES = 40
NOT_A_CAUSE = re.compile(r"\[W\]|While parsing node|--- (Begin|End) node|op_type: ")

Record = dict[str, Any]

process_for = functools.cache(TensorRTProcess)


def write_feed(feed: Arrays, prefix: Path) -> Record:
    described = {}
    for index, (name, array) in enumerate(feed.items()):
        dtypes = {array.dtype.name, NARROWED.get(array.dtype.name, array.dtype.name)}
        files = {dtype: f"{prefix}.{index}.{dtype}" for dtype in dtypes}
        for dtype, file in files.items():
            Path(file).write_bytes(array.astype(dtype).tobytes())
        may_be_shape = array.size <= 64 and array.dtype.kind in "iub"
        values = array.ravel().tolist() if may_be_shape else None
        described[name] = {"files": files, "shape": array.shape, "values": values}
    return described


def compare(expected: list[Arrays], results: list[Record], tolerance: float) -> str | None:
    for arrays, outputs in zip(expected, results, strict=True):
        for name, array in arrays.items():
            if name not in outputs:
                return f"{name} is missing"
            got = np.fromfile(outputs[name]["file"], outputs[name]["dtype"])
            if cause := difference(name, array, got.reshape(outputs[name]["shape"]), tolerance):
                return cause
    return None


def ask(model: Path, job: Record, expected: list[Arrays] | None, options: Any) -> Record:
    ops = {node.op_type for node in onnx.load(model).graph.node}
    flags = job["flags"] + ["INT8"] * bool(ops & {"QuantizeLinear", "DequantizeLinear"})
    process = process_for(options.python, options.module)
    verdict = process.ask({**job, "model": str(model), "flags": flags}, options.seconds)
    verdict["log"] = verdict["log"][-LOG_LINES:]
    errors = [line for line in verdict["log"] if not NOT_A_CAUSE.search(line)]
    verdict["cause"] = " ".join(errors[0].split())[:240] if errors else ""
    if (results := verdict.pop("results", None)) and expected:
        cause = compare(expected, results, 5e-2 if job["flags"] else 2e-3)
        verdict |= {"outcome": "wrong" if cause else "right", "cause": cause or ""}
    return verdict


def run_command(options: Any, *arguments: object) -> Record:
    words = [options.command, *map(str, arguments), "--target", options.target, "--json"]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr.strip())
    report = json.loads(done.stdout)
    errors = {each["rule"] for each in report["findings"] if each["severity"] == "error"}
    repairs = {each["rule"] for each in report.get("changes", [])}
    return {
        "errors": sorted(errors),
        "warned": bool(report["findings"]),
        "repairs": sorted(repairs),
    }


def try_in(folder: Path, case: Case, options: Any, record: Record) -> None:
    model, fixed = folder / "model.onnx", folder / "fixed.onnx"
    model.write_bytes(model_bytes(case))
    feeds = make_feeds(case, onnx.load(model))
    job = {
        "feeds": [write_feed(feed, folder / f"feed{i}") for i, feed in enumerate(feeds)],
        "flags": [],
        "workspace": 2 << 30,
        "level": options.level,
        "build_only": options.build_only,
        **case.get("builder", {}),
    }
    reference = model_bytes(case, "reference", "reference_file") or model.read_bytes()
    expected = None if job["build_only"] else expected_results(reference, feeds)

    record["check"] = run_command(options, "check", model)
    if options.only_fixed and "outcome" in case:
        record["before"] = {"outcome": case["outcome"], "cause": case["cause"]}
    else:
        record["before"] = ask(model, job, expected, options)
    if record["check"]["warned"] and not options.no_fix:
        record["fix"] = run_command(options, "fix", model, fixed, *case.get("fix_flags", []))
        if not record["fix"]["errors"]:
            record["after"] = ask(fixed, job, expected, options)


def try_case(options: Any, case: Case) -> Record:
    record = {"name": case["name"]}
    with tempfile.TemporaryDirectory() as folder:
        try:
            try_in(Path(folder), case, options, record)
        except Exception as error:
            record["trouble"] = repr(error)[:240]
    return record


def disagreements(record: Record) -> dict[str, str]:
    if "trouble" in record or record["before"]["outcome"] == "not-judged":
        return {"not judged": record.get("trouble") or record["before"]["cause"]}
    found = {}
    before, errors, after = record["before"], record["check"]["errors"], record.get("after")
    if before["outcome"] == "right" and errors:
        found["false alarm"] = ", ".join(errors)
    if before["outcome"] not in ACCEPTED and not errors:
        found["missed"] = f"{before['outcome']}: {before['cause']}"
    if after and after["outcome"] not in ACCEPTED:
        found["still fails after fix"] = f"{after['outcome']}: {after['cause']}"
    return found


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.tensorrt_trial", description=__doc__)
    add = parser.add_argument
    add("target", help="the release that is installed, such as trt10.3")
    add("cases", nargs="*", type=Path, default=[RECORDED], help="models, or .jsonl files of cases")
    add("--command", default=str(ROOT / "build" / "onnxsurg"), help="the onnxsurg to judge")
    add("--python", default=sys.executable, help="a Python that has TensorRT")
    add("--module", default="tensorrt", help="or tensorrt_rtx, which builds without a GPU")
    add("--results", type=Path, help="write every verdict, with its log, to this .jsonl file")
    add("--build-only", action="store_true", help="run no engine")
    add("--only-fixed", action="store_true", help="take a recorded outcome on trust")
    add("--no-fix", action="store_true", help="judge only the models as they are")
    add("--level", type=int, default=0, help="the builder's optimisation level (default: 0)")
    add("--seconds", type=float, default=180, help="for one build")
    add("-j", type=int, default=4, help="processes")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    cases = [case for path in options.cases for case in read_cases(path)]
    tally = Counter[str]()
    with Pool(options.j) as pool, open(options.results or os.devnull, "w") as results:
        for record in pool.imap_unordered(functools.partial(try_case, options), cases):
            print(json.dumps(record), file=results, flush=True)
            tally["repaired and tried"] += "after" in record
            for kind, detail in disagreements(record).items():
                print(f"{record['name']}: {kind}: {detail}", flush=True)
                tally[kind] += 1
    print(f"{len(cases)} cases; " + ", ".join(f"{count} {kind}" for kind, count in tally.items()))
    return int(len(tally) > 1)


if __name__ == "__main__":
    sys.exit(main())
