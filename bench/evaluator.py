"""Times the evaluator beside onnxruntime on one thread: `python bench/evaluator.py MODEL FEED`.

Times are processor time, the best of five runs. onnxruntime has its optimiser on, and has loaded
the model beforehand. The evaluator's time includes reading the weights from their file.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable

import numpy as np
import onnxruntime

import onnxsurg

REPEATS = 5


def best_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("feed", nargs="?", help="the inputs; by default they are made up")
    arguments = parser.parse_args()

    model = onnxsurg.load(arguments.model)
    feed = onnxsurg.make_inputs(model, arguments.feed)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(arguments.model, settings, ["CPUExecutionProvider"])

    want, got = session.run(None, feed)[0], next(iter(onnxsurg.run(model, feed).values()))
    theirs = best_time(lambda: session.run(None, feed))
    ours = best_time(lambda: onnxsurg.run(model, feed))
    print(", ".join(f"{name}{list(value.shape)}" for name, value in feed.items()))
    print(
        f"onnxruntime {theirs * 1000:.0f} ms, evaluator {ours * 1000:.0f} ms: {ours / theirs:.1f}x"
    )
    print(f"the first outputs differ by {np.abs(want - got).max() / np.abs(want).max():.1g}")


if __name__ == "__main__":
    main()
