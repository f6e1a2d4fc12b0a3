"""Times the decoding of SmolLM2-135M in onnxruntime: as exported, and after each optimiser.

    python bench/decoding.py FOLDER [--command build/onnxsurg] [--threads 1]

Needs torch==2.16.0, transformers==4.46.3, onnx and onnxruntime.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

import numpy as np

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LAYERS, HEADS, KEY_HEADS, HEAD_SIZE = 30, 9, 3, 64
CACHES = [f"{layer}.{part}" for layer in range(LAYERS) for part in ("key", "value")]
PROMPT_TOKENS, DECODED_TOKENS, ROUNDS = 256, 16, 5


def first_feed(length: int, past: int = 0) -> dict[str, Any]:
    cache = np.zeros((1, KEY_HEADS, past, HEAD_SIZE), np.float32)
    return {
        "input_ids": np.arange(100, 100 + length, dtype=np.int64)[None],
        "attention_mask": np.ones((1, past + length), np.int64),
        "position_ids": np.arange(past, past + length, dtype=np.int64)[None],
    } | {f"past_key_values.{name}": cache for name in CACHES}


def export(path: Path) -> None:
    import torch
    from transformers import AutoModelForCausalLM, DynamicCache

    network = AutoModelForCausalLM.from_pretrained(MODEL, torch_dtype=torch.float32).eval()
    forward = network.forward

    def step(ids: Any, mask: Any, positions: Any, *past: Any) -> tuple[Any, ...]:
        cache = DynamicCache.from_legacy_cache(tuple(zip(past[::2], past[1::2])))
        result = forward(ids, mask, positions, cache, use_cache=True)
        present = result.past_key_values.to_legacy_cache()
        return result.logits, *(part for layer in present for part in layer)

    network.forward = step
    feed = first_feed(3, past=2)
    axes = {name: {0: "batch", 1: "sequence"} for name in ("input_ids", "position_ids", "logits")}
    axes["attention_mask"] = {0: "batch", 1: "total"}
    axes |= {f"past_key_values.{name}": {0: "batch", 2: "past"} for name in CACHES}
    axes |= {f"present.{name}": {0: "batch", 2: "total"} for name in CACHES}
    torch.onnx.export(
        network,
        tuple(map(torch.from_numpy, feed.values())),
        path,
        input_names=list(feed),
        output_names=["logits", *(f"present.{name}" for name in CACHES)],
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )


def optimise_with_onnxruntime(source: Path, path: Path) -> None:
    from onnxruntime.transformers.optimizer import optimize_model

    optimize_model(str(source), "gpt2", HEADS, HEADS * HEAD_SIZE).save_model_to_file(str(path))


def decode(session: Any) -> tuple[list[float], list[int]]:
    """The seconds that each token took, and the tokens."""
    feed, seconds, tokens = first_feed(PROMPT_TOKENS), [], []
    for position in range(PROMPT_TOKENS, PROMPT_TOKENS + DECODED_TOKENS + 1):
        start = time.perf_counter()
        logits, *present = session.run(None, feed)
        seconds.append(time.perf_counter() - start)
        tokens.append(int(logits[0, -1].argmax()))
        feed = first_feed(1, past=position) | {"input_ids": np.array([tokens[-1:]], np.int64)}
        feed |= {f"past_key_values.{name}": part for name, part in zip(CACHES, present)}
    return seconds[1:], tokens


def compare(paths: dict[str, Path], threads: int) -> None:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    sessions = {name: onnxruntime.InferenceSession(path, options) for name, path in paths.items()}
    seconds: dict[str, list[float]] = {name: [] for name in paths}
    tokens = {}
    for _ in range(ROUNDS):  # In turns, so that a change of load hits all alike.
        for name, session in sessions.items():
            taken, tokens[name] = decode(session)
            seconds[name] += taken
    print(f"onnxruntime {onnxruntime.__version__}, {threads} thread(s), ms a token")
    for name, taken in seconds.items():
        verdict = "same tokens" if tokens[name] == tokens["exported"] else "OTHER TOKENS"
        median, least = statistics.median(taken) * 1e3, min(taken) * 1e3
        print(f"{name:14} median {median:5.1f}  least {least:5.1f}  {verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--command", default="build/onnxsurg")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--export-only", action="store_true")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    names = ("exported", "onnxruntime", "simplified", "fused")
    paths = {name: arguments.folder / f"{name}.onnx" for name in names}
    if not paths["exported"].exists():
        export(paths["exported"])
    if arguments.export_only:
        return
    if not paths["onnxruntime"].exists():
        optimise_with_onnxruntime(paths["exported"], paths["onnxruntime"])
    simplify = [arguments.command, "simplify", "--quiet", paths["exported"]]
    subprocess.run([*simplify, paths["simplified"]], check=True)
    fusions = ["--opset", "23", "--enable", "fuse_attention,fuse_rotary_embedding"]
    subprocess.run([*simplify, paths["fused"], *fusions], check=True)
    compare(paths, arguments.threads)


if __name__ == "__main__":
    main()
