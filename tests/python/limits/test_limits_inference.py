"""At each of these limits a size is known or a node is folded. One past it, it is not."""

import os

import numpy as np
import pytest

from support import op_types, parse, run_json, transform, write
from support.limits import LIMITS, assert_both_sides, chain, listed

NUMBERS = {"zero": 0, "one": 1, "first": [0], "second": [1], "always": True}


def model_of(inputs, body, **weights):
    used = {name: value for name, value in NUMBERS.items() if name in body}
    return parse(f"g ({inputs}) => (y) {{ {body} }}", 18, used | weights)


def knows_shape(inputs, body, **weights):
    result = transform("infer", model_of(inputs, body, **weights)).graph.output[0].type.tensor_type
    sizes = [str(dim.dim_value or dim.dim_param) for dim in result.shape.dim]
    return sizes and all(size and "unknown" not in size for size in sizes)


def folds(op, inputs, body, *options, **weights):
    return op not in op_types(transform("fold", model_of(inputs, body, **weights), *options))


def rank(n):
    return knows_shape(f"float[{listed('1', n)}] x", "y = Relu(x)")


def symbolic_elements(n):
    body = f"""s = Shape(x)  all = Concat<axis = 0>({listed("s", n)})
        size = Gather(all, first)  y = ConstantOfShape(size)"""
    return knows_shape("float[n] x", body)


def expr_terms(n):
    return knows_shape(listed("float[n#] x#", n), f"y = Concat<axis = 0>({listed('x#', n)})")


def expr_factors(n):
    return knows_shape(f"float[{listed('n#', n)}] x", "y = Flatten<axis = 0>(x)")


def expr_size(n):
    """The parts are a sum, its products, and their factors."""
    most = LIMITS["EXPR_FACTORS"]
    full, left_over = divmod(n - 1, most + 1)
    ranks = [most] * full + [left_over - 1]
    inputs = ", ".join(f"float[{listed(f'n{i}_#', rank)}] x{i}" for i, rank in enumerate(ranks))
    body = f"""{listed("f# = Flatten<axis = 0>(x#)", len(ranks), "  ")}
        y = Concat<axis = 1>({listed("f#", len(ranks))})"""
    return knows_shape(inputs, body)


def size_constant(n):
    body = """s = Shape(x)  more = Add(s, offset)  narrow = Cast<to = 6>(more)
        wide = Cast<to = 7>(narrow)  y = ConstantOfShape(wide)"""
    return knows_shape("float[n] x", body, offset=n - 1)


def size_exponent(n):
    return knows_shape("float[n] x", "s = Shape(x)  p = Pow(s, n)  y = ConstantOfShape(p)", n=n)


def size_bindings(n):
    inputs = listed("float[1,a#] x#, float[b#,1] v#", n)
    body = f"""{listed("p# = MatMul(x#, v#)", n, "  ")}
        t = Transpose(x{n - 1})  y = Concat<axis = 0>(t, v{n - 1})"""
    result = transform("infer", model_of(inputs, body)).graph.output[0]
    return result.type.tensor_type.shape.dim[0].dim_param.startswith("2*")


def inference_runs(n):
    """Each run shows one more pair to be equal, which lets an earlier node show the next."""
    pairs = n - 1
    body = "s = Shape(a0)  t = Shape(b0)  both = Add(s, t)  y = ConstantOfShape(both)"
    for i in range(pairs - 1):
        body += f"""  sa{i} = Shape(a{i + 1})  sb{i} = Shape(b{i + 1})  d{i} = Sub(sa{i}, sb{i})
            p{i} = Add(one, d{i})  l{i} = Tile(a{i}, p{i})  r{i} = Tile(b{i}, p{i})
            m{i} = MatMul(l{i}, r{i})"""
    body += f"  m = MatMul(a{pairs - 1}, b{pairs - 1})"
    model = model_of(listed("float[u#] a#, float[v#] b#", pairs), body, one=[1])
    result = transform("infer", model).graph.output[0]
    return result.type.tensor_type.shape.dim[0].dim_param.startswith("2*")


def test_function_bodies_are_inferred_for_so_many_nodes():
    per_call = 1000  # The body counts as a node too.
    calls = LIMITS["CALL_STEPS"] // per_call
    imports = 'opset_import: ["": 18, "local": 1]'
    model = f"""<ir_version: 10, {imports}> g (float[2] x) => (last, past) {{
            {chain("local.F({})", calls, last="last")}  past = local.F(last) }}
        <domain: "local", {imports}> F (x) => (y) {{ {chain("Neg({})", per_call - 1)} }}"""
    last, past = transform("infer", model).graph.output
    assert [dim.dim_value for dim in last.type.tensor_type.shape.dim] == [2]
    assert not past.type.tensor_type.HasField("shape")


def cache_nodes(n):
    """What is appended to a cache is not empty, so it has a first item."""
    body = f"""{chain("Transpose({})", n, "past", "moved")}  new = Relu(x)
        all = Concat<axis = 0>(moved, new)  y = Slice(x, first, second)"""
    result = transform("infer", model_of("float[p] past, float[n] x", body)).graph.output[0]
    return result.type.tensor_type.shape.dim[0].dim_value == 1


def loop_tries(n):
    """A change of shape reaches one more state with each try. The last state keeps its shape."""
    passed_on = "  ".join(f"r{i} = Identity(s{i - 1})" for i in range(1, n - 1))
    body = f"""{listed("f#", n - 1)}, y = Loop(trips, always, {listed("x", n)}) <body = b
        (int64 i, bool go, {listed("s#", n)}) => (bool go, {listed("r#", n)}) {{
            r0 = Concat<axis = 0>(s0, s0)  {passed_on}  r{n - 1} = Relu(s{n - 1}) }}>"""
    return knows_shape("float[3] x, int64 trips", body)


def loop_depth(n):
    body = f"r{n} = Relu(s{n})"
    for depth in range(n, 0, -1):
        start, result = (f"s{depth - 1}", f"r{depth - 1}") if depth > 1 else ("x", "y")
        body = f"""{result} = Loop(trips, always, {start}) <body = b
            (int64 i{depth}, bool c{depth}, s{depth}) => (bool d{depth}, r{depth}) {{
                d{depth} = Identity(c{depth})  {body} }}>"""
    return knows_shape("float[3] x, int64 trips", body)


def sequence_items(n):
    body = f"s = SequenceConstruct({listed('x', n - 1)}, v)  y = SequenceAt(s, zero)"
    return knows_shape("float[2] x, float[3] v", body)


def sequence_elements(n):
    body = "s = SplitToSequence(w, half)  p = SequenceAt(s, zero)  m = Gather(p, first)"
    return knows_shape("", body + "  y = ConstantOfShape(m)", w=np.full(n, 2), half=n // 4)


def routine_input_elements(n):
    body = "m = ReduceMax(w)  y = ConstantOfShape(m)"
    return knows_shape("", body, w=np.full(n, 2))


def routine_output_elements(n):
    body = "r = Range(zero, n, one)  m = ReduceMax(r)  y = ConstantOfShape(m)"
    return knows_shape("", body, n=n)


def fold_growth(n):
    # The shape's 8 bytes leave the file.
    body = "y = ConstantOfShape<value = uint8[1] {1}>(size)"
    return folds("ConstantOfShape", "", body, size=[n + 8])


def fold_bytes(n):
    model = model_of("", "y = ConstantOfShape<value = int64[1] {1}>(size)", size=[-(-n // 8) + 1])
    return run_json("fold", write(model), os.devnull, "--size-limit", 2 * n)["changes"]


def kernel_mega_steps(n):
    """A determinant counts as the cube of its side, though one of zeros is found at once."""
    side = 1600
    while 2 * side**3 < n * 10**6:
        side += 1
    return folds("Det", "", "y = Det(w)", w=np.zeros((2, side, side), np.float32))


def fold_transient_bytes(n):
    body = "big = ConstantOfShape<value = uint8[1] {1}>(size)  y = Gather(big, first)"
    return folds("Gather", "", body, size=[n])


def fold_transient_nodes(n):
    body = f"big = Range(zero, size, one)  {chain('Neg({})', n - 2, 'big', 'z')}"
    return folds("Gather", "", body + "  y = Gather(z, second)", size=40000)


def test_a_constant_loop_is_run_for_so_many_nodes():
    def is_run(trips):
        body = f"""y = Loop(trips, always, one) <body = b
            (int64 i, bool go, int64 x) => (bool on, int64 z) {{
                on = Identity(go)  {chain("Add({}, i)", 99, last="z")} }}>"""
        return folds("Loop", "", body, trips=trips)

    assert is_run(LIMITS["FOLD_STEPS"] // 100 - 20)
    assert not is_run(LIMITS["FOLD_STEPS"] // 100 + 20)


def test_large_results_of_a_constant_loop_count_as_nodes():
    states = 100
    trips = LIMITS["FOLD_STEPS"] // states + 1

    def is_run(elements):
        body = f"""y, {listed("f#", states - 1)} = Loop(trips, always, {listed("w", states)})
            <body = b (int64 i, bool go, {listed("s#", states)})
                => (bool go, r, {listed("s#", states - 1)}) {{ r = Neg(s{states - 1}) }}>"""
        return folds("Loop", "", body, trips=trips, w=np.ones(elements, np.int8))

    assert is_run(LIMITS["FOLD_STEP_ELEMENTS"] - 1)
    assert not is_run(LIMITS["FOLD_STEP_ELEMENTS"])


def unrolled_nodes(n):
    body = """y = Loop(trips, always, x) <body = b
        (int64 i, bool go, float[2] s) => (bool go, float[2] r) { r = Tanh(s) }>"""
    model = model_of("float[2] x", body, trips=-(-n // 2))
    return "Loop" not in op_types(transform("rewrite", model, "--pass", "unroll_loop"))


@pytest.mark.parametrize(
    "works_at",
    [
        rank,
        symbolic_elements,
        expr_terms,
        expr_factors,
        expr_size,
        size_constant,
        size_exponent,
        loop_tries,
        loop_depth,
        sequence_items,
        sequence_elements,
        cache_nodes,
        size_bindings,
        inference_runs,
        routine_input_elements,
        routine_output_elements,
        fold_growth,
        fold_bytes,
        kernel_mega_steps,
        fold_transient_bytes,
        fold_transient_nodes,
        unrolled_nodes,
    ],
)
def test_both_sides(works_at):
    assert_both_sides(works_at)
