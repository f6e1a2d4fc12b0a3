"""`x[index] = values` as torch's TorchScript exporter writes it, against numpy's own result."""

from pathlib import Path

import numpy as np
import pytest

from support import evaluate, op_types, parse, run_json, transform, write
from support.command import findings_of

MASKED_SCATTER = """
g ({dtype}[N,T,4] x, bool[{mask}] m, {dtype}[{source}] v) => ({dtype}[N,T,4] y)
    <int64[{count}] further = {{{axes}}}, int64[1] rest = {{-1}}, int64[1] zero = {{0}}> {{
    column = Unsqueeze (m, further)  size = Shape (x)  mask = Expand (column, size)
    found = NonZero (mask)  places = Transpose <perm = [1, 0]> (found)
    count = Shape <end = 1> (places)  flat = Reshape (v, rest)
    updates = Slice (flat, zero, count, zero)  [assign] y = ScatterND (x, places, updates)
}}"""
NARROW_ROWS = """
g (float[N,T,4] x, bool[N,T] m, bool[N,T] other) => (float[N,T,4] y)
    <int64[1] last = {{-1}}, int64[1] zero = {{0}}> {{
    chosen = NonZero ({})  at = Transpose (chosen)  rows = GatherND (x, at)
    sums = ReduceSum (rows, last)  column = Unsqueeze (m, last)  size = Shape (x)
    mask = Expand (column, size)  found = NonZero (mask)  places = Transpose (found)
    count = Shape <end = 1> (places)  flat = Reshape (sums, last)
    updates = Slice (flat, zero, count, zero)  y = ScatterND (x, places, updates)
}}"""
INDEX_PUT = """
g (float[N,T,4] x, bool[{mask}] m, float[{source}] v) => (float[N,T,4] y)
    <int64[1] last = {{-1}}> {{
    found = NonZero (m)  size = Shape (found)  spread = Expand (found, size)
    column = Unsqueeze (spread, last)  places = Concat <axis = -1> (column)
    row = Shape <start = 1> (x)  target = Concat <axis = 0> (size, row)
    updates = Reshape (v, target)  y = ScatterND (x, places, updates)
}}"""
MASKED_FILL = "g (float[{0}] x, bool[{1}] m, float v) => (y) {{ y = Where (m, v, x) }}"
EQUAL = ("--assume", "equal-names")
SIZES = {"N": 3, "T": 5, "1": 1, "4": 4}


def masked_scatter(mask, source, dtype="float"):
    axes = [str(axis) for axis in range(len(mask.split(",")), 3)]
    fields = {"mask": mask, "source": source, "axes": ",".join(axes), "count": len(axes)}
    return parse(MASKED_SCATTER.format(dtype=dtype, **fields))


def feed_for(mask, source, dtype=np.float32):
    def numbers(shape):
        sizes = [SIZES[size] for size in shape.split(",") if size]
        return np.arange(np.prod(sizes)).reshape(sizes)

    x, v = numbers("N,T,4") % 3, numbers(source) + 7
    return {"x": x.astype(dtype), "m": numbers(mask) % 2 == 0, "v": np.array(v, dtype)}


def assigned(feed):
    y = feed["x"].copy()
    y[feed["m"]] = feed["v"]
    return y


def rules_of(model):
    return [each["rule"] for each in findings_of("check", write(model), "--target", "ort", *EQUAL)]


@pytest.mark.parametrize("target", ["ort", "trt8.4", "trt10"])
@pytest.mark.parametrize(
    ("mask", "source"), [("N,T", "4"), ("N,T", "1,4"), ("N,T", "1"), ("N", "T,4"), ("N", "T,1")]
)
def test_one_row_is_assigned_to_all_that_the_mask_picks(mask, source, target):
    fixed = transform("fix", masked_scatter(mask, source), "--target", target, *EQUAL)
    assert "NonZero" not in op_types(fixed)
    feed = feed_for(mask, source)
    np.testing.assert_array_equal(evaluate(fixed, feed)["y"], assigned(feed))


def test_the_mask_need_not_have_the_size_that_its_name_suggests():
    fixed = transform("fix", masked_scatter("N,T", "4"), "--target", "ort")
    feed = feed_for("N,T", "4")
    feed["x"], feed["m"][1:] = feed["x"][:1], False
    np.testing.assert_array_equal(evaluate(fixed, feed)["y"], assigned(feed | {"m": feed["m"][:1]}))


@pytest.mark.parametrize("dtype", ["bool", "int64"])
def test_a_row_of_another_type_is_assigned_too(dtype):
    fixed = transform("fix", masked_scatter("N,T", "4", dtype), "--target", "ort")
    feed = feed_for("N,T", "4", dtype)
    np.testing.assert_array_equal(evaluate(fixed, feed)["y"], assigned(feed))


@pytest.mark.parametrize("source", ["K,4", "2,4", "T,4", "N,T,4", "8"])
def test_a_source_of_several_rows_is_left_alone(source):
    assert rules_of(masked_scatter("N,T", source)) == []


def test_narrow_rows_are_widened():
    fixed = transform("fix", parse(NARROW_ROWS.format("m")), "--target", "ort")
    feed = feed_for("N,T", "")
    for mask in (feed["m"], feed["m"] & False):
        sums = feed["x"][mask].sum(-1, keepdims=True)
        got = evaluate(fixed, {"x": feed["x"], "m": mask, "other": mask})["y"]
        np.testing.assert_array_equal(got, assigned(feed | {"m": mask, "v": sums}))


def test_narrow_rows_of_another_mask_are_left_alone():
    assert rules_of(parse(NARROW_ROWS.format("other"))) == []


@pytest.mark.parametrize("source", ["4", "T,4", "1,T,1"])
def test_values_are_expanded_to_a_list_of_places(source):
    model = parse(INDEX_PUT.format(mask="N", source=source))
    assert rules_of(model) == ["assignment-not-broadcast"]
    feed = feed_for("N", source)
    fixed = transform("fix", model, "--target", "ort", *EQUAL)
    np.testing.assert_array_equal(evaluate(fixed, feed)["y"], assigned(feed))


def test_values_are_not_expanded_to_the_wrong_places():
    model = parse(INDEX_PUT.format(mask="N,1", source="4"))
    assert rules_of(model) == ["shape-mismatch", "mask-among-indices"]
    assert "Reshape" in op_types(transform("fix", model, "--target", "ort", status=1))


def test_the_error_of_onnxruntime_leads_to_the_repair():
    model = masked_scatter("N,T", "4")
    with pytest.raises(Exception, match="ScatterND") as failure:
        evaluate(model, feed_for("N,T", "4"))
    Path("log").write_text(str(failure.value))
    explained = run_json("explain", "log", write(model), status=1)
    assert "assignment-not-broadcast" in str(explained)


@pytest.mark.parametrize(("x", "mask"), [("N,T,4", "N,T"), ("3,5,4", "3,5")])
def test_a_misaligned_mask_is_moved_only_on_request(x, mask):
    model = parse(MASKED_FILL.format(x, mask))
    assert "mask-misaligned" in {
        each["rule"] for each in findings_of("fix", write(model), "o.onnx")
    }
    fixed = transform("fix", model, "--enable", "align_mask")
    feed = feed_for("N,T", "")
    np.testing.assert_array_equal(evaluate(fixed, feed)["y"], assigned(feed))


@pytest.mark.parametrize(("x", "mask"), [("T,T,T", "T,T"), ("N,1,4", "N,1"), ("N,T,4", "T,4")])
def test_a_mask_that_broadcasts_is_left_alone(x, mask):
    assert "mask-misaligned" not in rules_of(parse(MASKED_FILL.format(x, mask)))
