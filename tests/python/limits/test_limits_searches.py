"""At each of these limits a rewrite or a repair is made. One past it, it is not."""

from pathlib import Path

import numpy as np
import onnx
import pytest

from support import assert_equivalent, op_types, parse, run_json, transform, write
from support.command import findings_of
from support.limits import assert_both_sides, chain, listed
from support.rewrites import Case

SWAP = "Transpose<perm = [1, 0]>"


def model_of(signature, body, **weights):
    return Case("", True, signature, body, weights=weights).model()


def ones(*shape):
    return np.ones(shape, np.float32)


def changes(rewrite, *model, **weights):
    """How often it fires. The results must stay the same on either side of a limit."""
    source = write(model_of(*model, **weights))
    report = run_json("rewrite", source, "out.onnx", "--pass", rewrite)
    assert_equivalent(source, Path("out.onnx"))
    return len(report["changes"])


def is_repaired(op, target, *model, **weights):
    findings_of("fix", write(model_of(*model, **weights)), "out.onnx", "--target", target)
    return op not in op_types(Path("out.onnx"))


def size_plan_depth(n):
    """The search goes back through each Max and Min to the Shape. The Identity is the gain."""
    steps = [f"v{i + 1} = {'Min' if i % 2 else 'Max'}(v{i}, s{i})" for i in range(n - 1)]
    body = f"""v0 = Shape(x)  {listed("s# = Shape(x#)", n - 1, "  ")}  {"  ".join(steps)}
        size = Identity(v{n - 1})  y = ConstantOfShape(size)"""
    return changes("rebuild_sizes", f"(float[n] x, {listed('float[n#] x#', n - 1)}) => (y)", body)


def size_plan_nodes(n):
    """The first operand of the Mul takes a Concat, and a Shape for each input."""
    body = f"""{listed("s# = Shape(x#)", n - 1, "  ")}
        all = Concat<axis = 0>({listed("s#", n - 1)})
        twice = Mul(all, two)  size = Identity(twice)  y = Expand(v, size)"""
    text = f"g (float v, {listed('float[n#] x#', n - 1)}) => (y) {{ {body} }}"
    model = parse(text, weights={"two": [2]})
    return run_json("rewrite", write(model), "out.onnx", "--pass", "rebuild_sizes")["changes"]


def chain_nodes(n):
    body = f"a = {SWAP}(x)  {chain('Tanh({})', n - 2, 'a', 'b')}  y = {SWAP}(b)"
    return changes("merge_layout_chain", "(float[2,3] x) => (y)", body)


def detour_tensors(n):
    body = f"a = {SWAP}(x)  {chain('Tanh({})', n - 1, 'a', 'b')}  y = {SWAP}(b)"
    return changes("drop_layout_detour", "(float[2,3] x) => (y)", body)


def twin_readers(n):
    others = listed("o# = Neg(x)", n - 1, "  ")
    body = (
        f"{others}  a = Flatten(x)  b = Flatten(x)  y = Add(a, b)  z = Sum({listed('o#', n - 1)})"
    )
    return changes("reuse_equal_reshape", "(float[2,3,4] x) => (y, z)", body)


def siblings(n):
    body = f"a = Concat<axis = 0>({listed('x', n)})  y = Concat<axis = 0>(a, x)"
    return changes("flatten_concat", "(float[2] x) => (y)", body)


def unbound_parts(n):
    each = "r# = Reshape(p#, heads)  t# = Transpose<perm = [0, 2, 1, 3]>(r#)"
    body = f"""{listed("p#", n)} = Split<axis = 2>(x)  {listed(each, n, "  ")}
        y = Sum({listed("t#", n)})"""
    return changes(
        "reorder_before_split", f"(float[2,4,{6 * n}] x) => (y)", body, heads=[0, 0, 2, 3]
    )


def affine_elements(n):
    body = "s = Shape(x)  at = Slice(places, start, s)  y = Gather(table, at)"
    weights = {"places": np.arange(n), "start": [0], "table": ones(n, 1)}
    return changes("gather_to_window", "(float[N] x) => (y)", body, **weights)


def affine_nodes(n):
    body = f"""size = Size(x)  r = Range(zero, size, one)
        {chain("Cast<to = 7>({})", n - 1, "r", "at")}  y = Gather(x, at)"""
    return changes("gather_to_window", "(float[N] x) => (y)", body, zero=0, one=1)


def broadcast_nodes(n):
    body = f"s = Shape(x)  a = Expand(v, s)  {chain('Tanh({})', n - 1, 'a', 'b')}  y = Add(x, b)"
    return changes("drop_needless_broadcast", "(float[N,3] x, float[3] v) => (y)", body)


def products(count):
    body = f"{listed('p# = MatMul(x, w#)', count, '  ')}  y = Sum({listed('p#', count)})"
    return body, {f"w{i}": ones(3, 2) * i for i in range(count)}


def merged_matmuls(n):
    body, weights = products(n)
    changes("merge_sibling_matmuls", "(float[2,3] x) => (y)", body, **weights)
    splits = [node for node in onnx.load("out.onnx").graph.node if node.op_type == "Split"]
    return [len(split.output) for split in splits] == [n]


def matmul_readers(n):
    body, weights = products(2)
    body += f"  z = Sum({listed('x', n - 2)})"
    return changes("merge_sibling_matmuls", "(float[2,3] x) => (y, z)", body, **weights)


def scale_path_nodes(n):
    body = f"p = MatMul(x, w)  {chain(SWAP + '({})', n - 1, 'p', 'q')}  y = Mul(q, k)"
    return changes("scale_into_weights", "(float[2,3] x) => (y)", body, w=ones(3, 2), k=ones() * 3)


def copied_weight_elements(n):
    body = "p = MatMul(x, w)  y = Mul(p, k)  z = MatMul(v, w)"
    signature = "(float[2,1] x, float[2,1] v) => (y, z)"
    return changes("scale_into_weights", signature, body, w=ones(1, n), k=ones() * 3)


def emitted_fold_bytes(n):
    # Its two operands, of one element each, are not growth.
    Path("my.rules").write_text(
        f"rule r match y = Abs(x) emit y = Max(x, Expand(const(0, uint8), [{n + 2}]))"
    )
    source = write(model_of(f"(uint8[{n + 2}] x) => (y)", "y = Abs(x)"))
    run_json("rewrite", source, "out.onnx", "--rules", "my.rules")
    return op_types(Path("out.onnx")) == ["Max"]


def converted_channels(n):
    text = f"""g (float[1,{n},2] x) => (float[1,{n},2] y) {{
        y = GroupNormalization<num_groups = 1>(x, one, one) }}"""
    model = write(parse(text, 18, {"one": np.ones(1, np.float32)}))
    return op_types(transform("convert", model, "--opset", 21)) == ["GroupNormalization"]


def pooling_is_repaired(kernel, dilation):
    body = f"y = MaxPool<kernel_shape = [{kernel}, 1], dilations = [{dilation}, 1]>(x)"
    signature = f"(float[1,1,{kernel * dilation},2] x) => (float[1,1,?,2] y)"
    return is_repaired("MaxPool", "trt10", signature, body)


def lowered_kernel(n):
    return pooling_is_repaired(n, 2)


def lowered_step(n):
    return pooling_is_repaired(2, n)


def lowered_time_steps(count):
    signature = f"(float[{count},1,1] x) => (y)"
    body = "y = RNN<hidden_size = 1>(x, w, w)"
    return changes("lower_recurrent", signature, body, w=ones(1, 1, 1) / 2) == 1


def lowered_axis(n):
    signature = f"(float[1,1,4,4] x) => (float[1,1,4,{n}] y)"
    body = 'y = Resize<mode = "cubic">(x, "", "", sizes)'
    return is_repaired("Resize", "trt8.4", signature, body, sizes=[1, 1, 4, n])


def mask_nodes(n):
    body = f"""top = ReduceMax<axes = [1], keepdims = 0>(x)  m = IsNaN(top)
        found = NonZero(m)  i = Transpose(found)  g = GatherND(x, i)
        {chain("Tanh({})", n - 1, "g", "f")}  y = ScatterND(x, i, f)"""
    source = write(model_of("(float[b,3] x) => (float[b,3] y)", body))
    report = run_json("fix", source, "out.onnx", "--target", "trt8.4")
    return "mask_as_where" in {change["rule"] for change in report["changes"]}


def rank_search_nodes(n):
    body = f"""size = Shape<start = 1, end = 2>(x)  single = Equal(size, one)
        q = If(single) <then_branch = a () => (float[2,3] t) {{ t = Squeeze(x, one) }},
                        else_branch = b () => (float[2,n,3] e) {{ e = Identity(x) }}>
        {chain("Tanh({})", n - 1, "q", "r")}  y = {SWAP}(r)"""
    return is_repaired("If", "trt10", "(float[2,n,3] x) => (float[?,?] y)", body, one=[1])


def type_search_nodes(n):
    """The operands alone would make the sum int64."""
    body = f"a = Add(x, z)  {chain('Neg({})', n - 1, 'a')}"
    fixed = transform("fix", model_of("(int32[2] x, int64[2] z) => (int32[2] y)", body))
    cast = fixed.graph.node[0]
    assert cast.op_type == "Cast"
    return cast.input == ["z"]


def magnitude_nodes(n):
    body = f"""a = Cast<to = 6>(x)  {chain(SWAP + "({})", n - 1, "a", "b")}  y = MatMul(b, b)"""
    source = write(model_of("(int8[3,3] x) => (y)", body))
    findings_of("fix", source, "out.onnx", "--target", "trt10")
    return op_types(Path("out.onnx"))[-1] == "Cast"


def explained(name, tail=""):
    Path("log").write_text(
        f'[E] [TRT] While parsing node number 2 [Conv -> "{name}"]:\n'
        f"[E] [TRT] The bias tensor is required to be an initializer for the Conv operator.{tail}\n"
    )
    return str(run_json("explain", "log", status=1))


def log_field_bytes(n):
    return "q" * 100 in explained("q" * n)


def log_quote_bytes(n):
    start = "[E] [TRT] The bias tensor is required to be an initializer for the Conv operator."
    return "-!" in explained("y", "!".rjust(n - len(start), "-"))


@pytest.mark.parametrize(
    "works_at",
    [
        size_plan_depth,
        size_plan_nodes,
        chain_nodes,
        detour_tensors,
        twin_readers,
        siblings,
        unbound_parts,
        affine_elements,
        affine_nodes,
        broadcast_nodes,
        merged_matmuls,
        matmul_readers,
        scale_path_nodes,
        copied_weight_elements,
        emitted_fold_bytes,
        converted_channels,
        lowered_kernel,
        lowered_step,
        lowered_axis,
        lowered_time_steps,
        mask_nodes,
        rank_search_nodes,
        type_search_nodes,
        magnitude_nodes,
        log_field_bytes,
        log_quote_bytes,
    ],
)
def test_both_sides(works_at):
    assert_both_sides(works_at)
