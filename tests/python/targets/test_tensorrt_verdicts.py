"""`check` against what TensorRT 8.6.0 did with each model of tensorrt-8.6.0.jsonl.

scripts/tensorrt_trial puts the same models to any release that is installed.
"""

import json
from pathlib import Path

import onnx.parser

import onnxsurg

LINES = Path(__file__).with_name("tensorrt-8.6.0.jsonl").read_text(encoding="utf-8").splitlines()

# It fails, and `check` reports no error.
MISSED = {
    # Warnings: an int8 input needs a dynamic range, which the trial does not set.
    "forms/clip_int8_both",
    "rules/clip-int8.1.trt11.sound",
    "rules/interface-int8.1.trt8.6.broken",
    # Warnings: only some inputs give other results.
    "forms/inf_where",
    "forms/lse",
    "rules/infinity-clamped.1.trt8.6.broken",
    "rules/infinity-clamped.2.trt8.6.broken",
    "rules/int64-clamped.1.trt8.6.sound",
    "rules/int64-out-of-range.1.trt8.6.broken",
    "rules/logsumexp-overflow.1.trt8.6.broken",
    "rules/nms-row-order.1.trt8.6.broken",
    # An infinity that Where selects comes out as 1e38, and a later node passes that on.
    "forms/inf_trilu_data",
    "forms/trilu_inf",
    # Indices repeat, for which the standard defines no result.
    "rules/scatter-reduction-ignored.1.trt8.6.sound",
    "rules/scatter-reduction-plugin.1.trt11.sound",
    # A Scan of opset 8 without states.
    "rules/scan-lengths.1.trt10.sound",
}

# It ran right, and `check` reports an error. Like models, or other inputs, give wrong results.
FALSE_ALARMS = {
    "forms/loop_if_state",
    "forms/resize_computed",
    "rules/branch-equates-sizes.1.trt8.6.broken",
    "rules/if-in-loop.1.trt8.6.broken",
    "rules/input-sizes-share-name.1.trt10.broken",
    "rules/nms-limits-not-constant.1.trt8.4.broken",
    "rules/nms-limits-not-constant.1.trt8.4.sound",
    "rules/transpose-skipped.1.trt8.6.broken",
}


def has_errors(case):
    model = onnxsurg.load(onnx.parser.parse_model(case["model"]).SerializeToString())
    return bool(onnxsurg.check(model, "trt8.6").errors)


def test_check_agrees_with_the_recorded_verdicts():
    missed, false_alarms = set(), set()
    for case in map(json.loads, LINES):
        fails = case["outcome"] != "right"
        if fails != has_errors(case):
            (missed if fails else false_alarms).add(case["name"])
    assert missed == MISSED
    assert false_alarms == FALSE_ALARMS
