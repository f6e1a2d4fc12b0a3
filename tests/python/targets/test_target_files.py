"""A user's own target: its format, its mistakes, and the search for a chain of lowerings."""

from pathlib import Path

import onnx
import pytest

import onnxsurg
from support import ROOT, assert_equivalent, op_types, run, run_json, write
from support.command import findings_of
from support.rule_cases import build

EXAMPLE = ROOT / "examples/targets/my_npu.target"
HEAD = "version 1\ntarget npu\n"


def target(text, name="npu.target", head=HEAD, encoding="utf-8"):
    Path(name).write_text(head + text, encoding=encoding)
    return name


def broken_rules(nodes, text, *more, opset=13):
    model = write(build(nodes, opset))
    return [f["rule"] for f in findings_of("check", model, "--target-file", target(text), *more)]


def fixed(nodes, file, opset=13):
    model = build(nodes, opset)
    findings = findings_of("fix", write(model), "out.onnx", "--target-file", file)
    result = onnx.load("out.onnx")
    assert_equivalent(model, result)
    return result, [(each["rule"], each["op"]) for each in findings]


def test_example_gets_another_opset_lowerings_and_its_own_repair():
    nodes = "a = LayerNormalization(float_2x3x4, w_4) b = Gelu(a) y = Softmax<axis = 1>(b)"
    result, findings = fixed(nodes, EXAMPLE, opset=20)
    assert findings == []
    assert result.opset_import[0].version == 13
    assert op_types(result).count("Transpose") == 2


def test_a_named_repair_leaves_the_stated_pads_of_a_conv_transpose():
    file = target(
        """ops ConvTranspose
check uneven "pads both sides alike"
  match  y = ConvTranspose<pads = p, ...>(xs...)
  where  p[0] != p[1]
  repair pads_for_fixed_size
"""
    )
    _, findings = fixed(
        "y = ConvTranspose<pads = [2,0], strides = [2]>(float_1x1x4, w_1x1x4)", file
    )
    assert findings == [("uneven", "ConvTranspose")]


@pytest.mark.parametrize(("stride", "remaining"), [(2, []), (4, [("automatic", "Conv")])])
def test_auto_pad_is_written_out_only_where_runtimes_agree_on_it(stride, remaining):
    file = target(
        """ops Conv
check automatic "has no auto_pad"
  match  y = Conv<auto_pad = "SAME_UPPER", ...>(xs...)
  repair pads_for_fixed_size, explicit_pads
"""
    )
    conv = f'Conv<auto_pad = "SAME_UPPER", strides = [{stride}], dilations = [1]>'
    assert fixed(f"y = {conv}(float_1x1x8, w_1x1x1)", file)[1] == remaining


def test_op_without_a_lowering_is_named_and_left_as_it_is():
    result, findings = fixed("a = Det(float_2x2) y = Relu(a)", EXAMPLE)
    assert findings == [("op-unsupported", "Det")]
    assert op_types(result) == ["Det", "Relu"]


def test_search_backs_out_of_a_dead_end_and_of_a_circle():
    file = target("""
        ops Exp Log
        check op-unsupported repair to_circle, back, to_dead_end, deeper, to_exp
        rule to_circle   match y = Identity(x) emit y = Abs(Abs(x))
        rule back        match y = Abs(x)      emit y = Identity(Identity(x))
        rule to_dead_end match y = Identity(x) emit y = Sin(x)
        rule deeper      match y = Sin(x)      emit y = Cos(x)
        rule to_exp      match y = Identity(x) emit y = Log(Exp(x))
    """)
    result, findings = fixed("y = Identity(float_3)", file)
    assert (op_types(result), findings) == (["Exp", "Log"], [])


@pytest.mark.parametrize(
    ("nodes", "text", "rules"),
    [
        ("y = Gather(float_3, int64_2)", "ops Gather types float", []),
        ("y = Where(bool_2, int32_2, int32_2)", "ops Where types float", ["type-unsupported"]),
        ("y = Cast<to = 7>(float_2)", "ops Cast types float, int32", ["type-unsupported"]),
        ("y = Gather(float_3, int64_2)", "ops Gather input 1 int32", ["type-unsupported"]),
        ("y = Neg(int32_2)", "ops Neg types float ops Neg types int32", []),
        ("y = Neg(float16_2)", "trait half_as_float ops Neg types float", []),
        ("y = Neg(float_2)", "ops Neg opsets 6 to 12", ["type-unsupported"]),
        ("y = Neg(float_2)", "ops Abs ops Neg in other", ["op-unsupported"]),
        ("y = Neg(float_2)", "ops Abs ops Neg in plugins", []),
        ("y = Neg(float_2)", "ops Abs ignore op-unsupported, type-unsupported", []),
        ("y = Neg(double_2)", "tensor_types float", ["tensor-type-unsupported"] * 2),
        ("y = Neg(float_2)", "opset 11", ["opset-too-new"]),
        ("y = Det(float_2x2)", "include ort", []),
        ("y = Det(double_2x2)", "include ort", ["kernel-missing"]),
    ],
)
def test_statements(nodes, text, rules):
    assert broken_rules(nodes, text) == rules


def test_pattern_of_several_nodes_writes_its_cause():
    text = """check fused "fuses {op} wrongly"  severity fallback
        for F in Exp, Log  match y = Relu(F(x))  let r = rank(x)  where r > 1
        cause "{x} has rank {r}" """
    model = write(build("a = Log(float_2x2) y = Relu(a) b = Log(float_2) y2 = Relu(b)", 13))
    [finding] = findings_of("check", model, "--target-file", target(text))
    assert finding["message"] == "npu fuses Relu wrongly"
    assert (finding["cause"], finding["severity"]) == ("float_2x2 has rank 2", "warning")


@pytest.mark.parametrize(
    ("name", "rules"), [("npu1", ["op-unsupported"]), ("npu2.0", []), ("v", [])]
)
def test_releases_and_their_tables(name, rules):
    Path("ops").mkdir()
    target("ops Neg", "ops/new.target", head="")
    text = 'ops Abs release 1.5 release 2.0 also v table "ops/new.target"'
    assert broken_rules("y = Neg(float_2)", text, "--target", name) == rules


def test_simplify_brings_in_no_op_that_the_file_lacks():
    model = write(build("a = MatMul(float_2x3, w_3x4) y = Add(a, w_4)", 13))
    run("simplify", model, "out.onnx", "--target-file", target("ops MatMul Add"))
    assert op_types(onnx.load("out.onnx")) == ["MatMul", "Add"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_file_as_windows_saves_it(encoding):
    file = target("ops Add,\r\n  Relu,\r\n", encoding=encoding)
    run("check", write(build("y = Relu(float_2)", 13)), "--target-file", file)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ops Add Convv", "3:9: no standard op is called Convv; did you mean Conv?"),
        ("ops Add relu", "3:9: expected a keyword such as 'ops' or 'check', but found 'relu'; did"),
        ("ops Add types flaot", "3:15: expected a type"),
        ("release 2.0 release 1.0", "3:21: list the releases from the oldest on"),
        ("tolerate nothing", "3:10: no check so far is called nothing"),
        ("check new ops Add", "3:11: expected a string that says"),
        ('check a "b" when rank_witin(1)', "did you mean rank_within?"),
        ('check a "b" when attribute_set', "3:18: attribute_set needs the name"),
        ('check a "b" when is_computed', "needs 'trait tracks_weights'"),
        ('check a "b" ops Add when graph_unnamed', "3:26: this is about the model, but"),
        ('check a "b" ops Add cause "{x}"', "3:27: no pattern above has the name x"),
        ('check a "b" ops Add\n repair fold_nod', "4:9: no rewrite is called fold_nod; did you"),
        ('include "npu.target"', "at most 64 files"),
        ('include "gone.target"', "gone.target"),
        ("version 2", "3:9: this release reads targets of version 1 only"),
    ],
    ids=lambda value: value[:24],
)
def test_mistake_is_named_with_its_place(text, message):
    model = write(build("y = Relu(float_2)", 13))
    assert message in run("check", model, "--target-file", target(text), status=2).stderr


def test_file_must_start_with_its_name():
    done = run("targets", "--target-file", target("ops Add", head=""), status=2)
    assert "npu.target:1:1: expected 'target' and its name" in done.stderr


def test_every_listed_name_stands_for_its_target():
    listed = onnxsurg.targets()
    assert [each.name for each in listed] == [
        each["name"] for each in run_json("targets")["targets"]
    ]
    for each in listed:
        for name in (each.name, *each.aliases):
            assert onnxsurg.targets(name) == [each]


def test_unknown_release_is_read_as_the_nearest_with_a_warning():
    model = write(build("y = Relu(float_2)", 13))
    done = run("check", model, "--target", "trt10.99")
    assert "trt10.99 is not a known release, and is read as trt10.16" in done.stderr
    assert "trt10 (TensorRT 10.16)" in run("check", model, "--target", "trt10").stdout
    assert "TensorRT 10.3" in run("fix", model, "out.onnx", "--target", "jetpack6.2").stdout
    with pytest.warns(UserWarning, match="is read as trt10.16"):
        onnxsurg.check(model, "trt10.99")


def test_matrix_of_models_and_targets():
    onnx.save(build("y = Relu(float_2)", 13), "plain.onnx")
    onnx.save(build("y = Det(float_2x2)", 13), "det.onnx")
    options = ["plain.onnx", "det.onnx", "--target", "onnx,trt8.6", "--target-file", EXAMPLE]
    lines = [line.split() for line in run("check", *options, status=1).stdout.splitlines()]
    assert lines == [
        ["model", "onnx", "trt8.6", "npu"],
        ["plain.onnx", "ok", "ok", "ok"],
        ["det.onnx", "ok", "1", "error", "1", "error"],
    ]
    results = run_json("check", *options, status=1)["results"]
    assert [len(each["findings"]) for each in results] == [0, 0, 0, 0, 1, 1]
    assert "not checked" in run("check", "gone.onnx", "plain.onnx", status=2).stdout


def test_ignored_rule_neither_shows_nor_counts():
    model = write(build("y = Det(float_2x2)", 13))
    run("check", model, "--target", "trt8.6,ort", "--ignore", "op-unsupported,kernel-missing")
    done = run("check", model, "--ignore", "kernel-mising", status=2)
    assert "did you mean kernel-missing?" in done.stderr
    assert not onnxsurg.check(model, target_file=EXAMPLE, ignore="op-unsupported").findings
    assert onnxsurg.check(model, target_file=EXAMPLE).findings


def test_a_loop_of_known_length_is_unrolled_for_a_target_without_loops():
    nodes = """y = Loop($3, "", float_2) <body = turn (int64 i, bool go, float[2] s)
        => (bool more, float[2] t) { more = Identity(go)  t = Add(s, s) }>"""
    assert "loop-unsupported" in broken_rules(nodes, "opset 13 ops Add Identity")
    model = build(nodes, 13)
    run("fix", write(model), "out.onnx", "--target-file", "npu.target")
    assert op_types(onnx.load("out.onnx")) == ["Add"] * 3
    assert_equivalent(model, onnx.load("out.onnx"))
