"""Finds what onnxruntime refuses or miscomputes, and holds `check --target ort` against it.

    python bench/ort_conditions.py build/onnxsurg FOLDER [--python OTHER_PYTHON] [--patterns]

It varies the attributes and the type of each op's own test cases from the onnx package, and the
types and constants of the patterns that onnxruntime's optimiser fuses. Each model is run with the
optimiser off and on. What is printed are the disagreements, by op and message. FOLDER keeps the
models and the runtime's verdicts, so that a second run only asks `check` again.
"""

import argparse
import json
import pickle
import re
import subprocess
import sys
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.parser
from onnx import AttributeProto, ModelProto, TensorProto, defs, helper, numpy_helper
from onnx.backend.test.case.node import collect_testcases

Trial = tuple[str, ModelProto]

SEEDS_PER_OP = 4
MOST_ELEMENTS = 4096
TYPES = ("float", "float16", "double", "int32", "int64")

# Patterns that the optimiser fuses. x is T[2,4,4] and image is T[1,2,4,4]; see `fusion_model`.
NORM = (
    "m = ReduceMean<axes=[-1]>({0})  d = Sub({0}, m)  p = Pow(d, two)  v = ReduceMean<axes=[-1]>(p)"
)
RMS = """p{1} = Pow({0}, two)  v{1} = ReduceMean<axes=[-1]>(p{1})  e{1} = Add(v{1}, half)
         r{1} = Sqrt(e{1})  u{1} = Div({0}, r{1})  {1} = Mul(u{1}, row)"""
PATTERNS = {
    "relu-clip": "r = Relu(x)  y = Clip(r, minus, two)",
    "relu-clip-no-min": 'r = Relu(x)  y = Clip(r, "", two)',
    "reciprocal-mul": "a = Abs(x)  b = Min(a, two)  r = Div(one, b)  y = Mul(r, x)",
    "reciprocal-broadcast": "r = Div(one111, two)  y = Mul(r, row)",
    "reciprocal-cast": "c = Cast<to={type}>(x)  r = Div(one, two)  y = Mul(c, r)",
    "reciprocal-identity": "c = Identity(x)  r = Div(one, two)  y = Mul(c, r)",
    "reciprocal-cast-computed": (
        "c = Cast<to={type}>(x)  a = Abs(x)  b = Min(a, two)  r = Div(one, b)  y = Mul(c, r)"
    ),
    "reciprocal-cast-second": (
        "c = Cast<to={type}>(x)  a = Abs(x)  b = Min(a, two)  r = Div(one, b)  y = Mul(r, c)"
    ),
    "reciprocal-before-cast": (
        "a = Abs(x)  b = Min(a, two)  r = Div(one, b)  c = Cast<to={type}>(x)  y = Mul(c, r)"
    ),
    "reciprocal-of-cast": (
        "c = Cast<to={type}>(x)  a = Abs(c)  b = Min(a, two)  r = Div(one, b)  y = Mul(c, r)"
    ),
    "reciprocal-inner-cast": (
        "n = Neg(x)  c = Cast<to={type}>(n)  a = Abs(n)  b = Min(a, two)  r = Div(one, b)  "
        "y = Mul(c, r)"
    ),
    "rms-norm-cube": RMS.format("x", "y").replace("Pow(x, two)", "Pow(x, four)"),
    "rms-norm-epsilon-first": RMS.format("x", "y").replace("Add(vy, half)", "Add(half, vy)"),
    "gemm-identity-transpose": (
        "f = Flatten<axis=2>(x)  g = Gemm(f, square)  t = Transpose<perm=[0,1]>(g)  y = Neg(t)"
    ),
    "silu": "s = Sigmoid(x)  y = Mul(x, s)",
    "quick-gelu": "m = Mul(x, two)  s = Sigmoid(m)  y = Mul(x, s)",
    "gelu": "d = Div(x, root2)  e = Erf(d)  a = Add(e, one)  m = Mul(x, a)  y = Mul(m, half)",
    "transpose-matmul": "t = Transpose<perm=[0,2,1]>(x)  y = MatMul(t, x)",
    "matmul-transposed": "t = Transpose<perm=[0,2,1]>(x)  y = MatMul(x, t)",
    "transpose-matmul-vector": "t = Transpose<perm=[0,2,1]>(x)  y = MatMul(t, row)",
    "vector-matmul-transposed": "t = Transpose<perm=[0,2,1]>(x)  y = MatMul(row, t)",
    "scale-matmul": "s = Mul(x, two)  y = MatMul(s, x)",
    "matmul-scale": "m = MatMul(x, x)  y = Div(m, two)",
    "matmul-scale-broadcast": (
        "r = ReduceSum<keepdims=0>(x, zeros1)  m = MatMul(r, square)  y = Mul(m, two111)"
    ),
    "matmul-add": "m = MatMul(x, square)  y = Add(m, row)",
    "gemm-relu": "f = Flatten<axis=2>(x)  g = Gemm(f, square, row)  y = Relu(g)",
    "gemm-tanh": "f = Flatten<axis=2>(x)  g = Gemm(f, square, row)  y = Tanh(g)",
    "gemm-transpose": "f = Flatten<axis=2>(x)  g = Gemm(f, square)  y = Transpose(g)",
    "identity-transpose-gemm": (
        "f = Flatten<axis=2>(x)  t = Transpose<perm=[0,1]>(f)  y = Gemm(t, square)"
    ),
    "conv-relu": "c = Conv(image, kernel)  y = Relu(c)",
    "conv-mul": "c = Conv(image, kernel)  y = Mul(c, two)",
    "pad-conv": "p = Pad(image, pads)  y = Conv(p, kernel)",
    "pad-max-pool": "p = Pad(image, pads)  y = MaxPool<kernel_shape=[2,2]>(p)",
    "pad-small-max-pool": "p = Pad(image, pads)  y = MaxPool<kernel_shape=[1,1]>(p)",
    "pad-average-pool": "p = Pad(image, pads)  y = AveragePool<kernel_shape=[2,2]>(p)",
    "pad-small-average-pool": (
        "p = Pad(image, pads)  y = AveragePool<kernel_shape=[1,1], count_include_pad=1>(p)"
    ),
    "pad-padded-average-pool": (
        "p = Pad(image, pads)  y = AveragePool<kernel_shape=[3,3], pads=[1,1,1,1]>(p)"
    ),
    "layer-norm": NORM.format("x")
    + " e = Add(v, half)  r = Sqrt(e)  u = Div(d, r)  s = Mul(u, row)  y = Add(s, row)",
    "rms-norm": RMS.format("x", "y"),
    "rms-norms": RMS.format("x", "a") + " b = MatMul(a, square) " + RMS.format("b", "y"),
    "skip-norm": "a = Add(x, x)  y = LayerNormalization(a, row, row)",
    "skip-norm-axis": (
        "n = Neg(x)  a = Add(x, n)  b = Add(a, x)  "
        "y = LayerNormalization<axis=1>(b, square, square)"
    ),
    "not-where": "c = Less(x, one)  n = Not(c)  y = Where(n, x, two)",
    "add-zero-broadcast": "a = Add(row, zero111)  y = Mul(a, a)",
    "cast-chain": "a = Cast<to=6>(x)  b = Cast<to={type}>(a)  y = Neg(b)",
    "cast-bool-chain": "a = Cast<to=9>(x)  b = Cast<to={type}>(a)  y = Neg(b)",
}


def fusion_model(body: str, type_name: str) -> ModelProto:
    number = TensorProto.DataType.Value(type_name.upper())
    inputs = {"x": "[2,4,4]", "image": "[1,2,4,4]"}
    used = [
        f"{type_name}{shape} {x}" for x, shape in inputs.items() if re.search(rf"\b{x}\b", body)
    ]
    model = onnx.parser.parse_model(
        f'<ir_version: 8, opset_import: ["": 17]> g ({", ".join(used)}) => ({type_name}[] y) '
        f"{{ {body.replace('{type}', str(number))} }}"
    )
    random = np.random.default_rng(0)
    constants: dict[str, Any] = {
        "one": 1,
        "two": 2,
        "four": 4,
        "half": 0.5,
        "minus": -1,
        "root2": 2**0.5,
    }
    constants |= {"one111": [[[1]]], "two111": [[[2]]], "zero111": [[[0]]], "row": [1, 2, 3, 4]}
    constants |= {
        "square": random.normal(0, 2, (4, 4)),
        "kernel": random.normal(0, 2, (2, 2, 1, 1)),
    }
    dtype = helper.tensor_dtype_to_np_dtype(number)
    arrays = {name: np.asarray(value).astype(dtype) for name, value in constants.items()}
    arrays |= {"pads": np.array([0, 0, 1, 1] * 2), "zeros1": np.array([0])}
    read = {name for node in model.graph.node for name in node.input}
    model.graph.initializer.extend(
        numpy_helper.from_array(arrays[x], x) for x in arrays if x in read
    )
    return model


def other_values(attribute: Any, given: Any) -> list[Any]:
    """What to try for an attribute. None leaves it out."""
    kinds = defs.OpSchema.AttrType
    if attribute.type == kinds.STRING:
        words = re.findall(r"[\"'`](\w+)[\"'`]|\b([A-Z][A-Z_]{4,})\b", attribute.description)
        return [None, *sorted({a or b for a, b in words})[:8]]
    if attribute.type == kinds.INTS and given:
        changed = ([1] * len(given), [x + 1 for x in given], [x + 3 for x in given], given[:-1])
        return [None, *(each for each in changed if each)]
    if attribute.type == kinds.STRINGS:
        return [
            None,
            *([name] * count for name in ("Relu", "Softsign", "tanh") for count in (1, 2, 3)),
        ]
    by_kind: dict[Any, list[Any]] = {kinds.INT: [-1, 0, 1, 2, 3, 4], kinds.FLOAT: [-1.0, 0.0, 0.5]}
    return [None, *by_kind.get(attribute.type, [])]


def seeds(opset: int) -> Iterator[ModelProto]:
    """One-node models of that opset, whose inputs after the first are constants."""
    counts: Counter[str] = Counter()
    forms = set()
    for case in collect_testcases(""):
        assert case.model and case.data_sets
        model, arrays = case.model, case.data_sets[0][0]
        node = model.graph.node[0]
        form = (node.op_type, len(node.input), *sorted(each.name for each in node.attribute))
        plain = all(
            isinstance(x, (np.ndarray, np.generic)) and x.size <= MOST_ELEMENTS for x in arrays
        )
        if (
            len(model.graph.node) > 1
            or node.domain
            or not plain
            or not defs.has(node.op_type, opset)
        ):
            continue
        if form in forms or counts[node.op_type] == SEEDS_PER_OP:
            continue
        forms.add(form)
        counts[node.op_type] += 1
        for value, array in list(zip(model.graph.input, arrays))[1:]:
            model.graph.initializer.append(numpy_helper.from_array(np.asarray(array), value.name))
        del model.graph.input[1:]
        for output in model.graph.output:
            output.ClearField("type")
        model.opset_import[0].version, model.ir_version = opset, 9
        yield model


def in_double(seed: ModelProto) -> ModelProto:
    model: ModelProto = ModelProto.FromString(seed.SerializeToString())
    for value in model.graph.input:
        if value.type.tensor_type.elem_type == TensorProto.FLOAT:
            value.type.tensor_type.elem_type = TensorProto.DOUBLE
    for tensor in model.graph.initializer:
        if tensor.data_type == TensorProto.FLOAT:
            array = numpy_helper.to_array(tensor).astype(np.float64)
            tensor.CopyFrom(numpy_helper.from_array(array, tensor.name))
    return model


def trials(opset: int, ops: bool) -> Iterator[Trial]:
    for name, body in PATTERNS.items():
        for type_name in TYPES:
            yield f"{name} {type_name}", fusion_model(body, type_name)
    for seed in seeds(opset) if ops else ():
        node = seed.graph.node[0]
        yield f"{node.op_type} as given", seed
        yield f"{node.op_type} in double", in_double(seed)
        given = {each.name: helper.get_attribute_value(each) for each in node.attribute}
        for name, attribute in defs.get_schema(node.op_type, opset).attributes.items():
            for value in other_values(attribute, given.get(name)):
                if value == given.get(name):
                    continue
                model = ModelProto.FromString(seed.SerializeToString())
                kept: list[AttributeProto] = [x for x in node.attribute if x.name != name]
                kept += [] if value is None else [helper.make_attribute(name, value)]
                del model.graph.node[0].attribute[:]
                model.graph.node[0].attribute.extend(kept)
                yield f"{node.op_type} {name}={value}", model


def ask_runtime(python: str, paths: list[str]) -> list[str]:
    """Some models end the process, so the probe is started again after each of those."""
    verdicts: list[str] = []
    while len(verdicts) < len(paths):
        probe = [python, "-I", str(Path(__file__).with_name("ort_verdict.py"))]
        rest = "\n".join(paths[len(verdicts) :])
        done = subprocess.run(probe, input=rest, capture_output=True, text=True, errors="replace")
        verdicts += [line[1:] for line in done.stdout.splitlines() if line.startswith("=")]
        verdicts += ["crashed or hung"] if len(verdicts) < len(paths) else []
    return verdicts


def prepare(python: str, folder: Path, opset: int, ops: bool) -> list[tuple[str, str, str]]:
    """The label, the file and the runtime's verdict of each trial."""
    store = folder / "verdicts.pickle"
    if not store.exists():
        folder.mkdir(parents=True, exist_ok=True)
        labels, paths = [], []
        for number, (label, model) in enumerate(trials(opset, ops)):
            labels.append(label)
            paths.append(str(folder / f"{number}.onnx"))
            onnx.save(model, paths[-1])
        store.write_bytes(pickle.dumps(list(zip(labels, paths, ask_runtime(python, paths)))))
    rows: list[tuple[str, str, str]] = pickle.loads(store.read_bytes())
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--python", default=sys.executable, help="one with another onnxruntime")
    parser.add_argument("--opset", type=int, default=19)
    parser.add_argument("--patterns", action="store_true", help="try only what is fused")
    parser.add_argument("--only", default="", help="ops or patterns, with commas between")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    asking = [arguments.python, "-c", "import onnxruntime; print(onnxruntime.__version__)"]
    target = "ort" + subprocess.check_output(asking, text=True).strip()

    disagreements: dict[str, list[str]] = defaultdict(list)
    counts: Counter[str] = Counter()
    repaired: dict[str, str] = {}
    rows = prepare(arguments.python, arguments.folder, arguments.opset, not arguments.patterns)
    for label, path, verdict in rows:
        if arguments.only and label.split()[0] not in arguments.only.split(","):
            continue
        checking = [arguments.command, "check", path, "--target", target, "--json"]
        findings = json.loads(subprocess.run(checking, capture_output=True).stdout)["findings"]
        errors = [each["rule"] for each in findings if each["severity"] == "error"]
        kind = "agreed" if bool(errors) == bool(verdict) else "false" if errors else "missed"
        counts[kind] += 1
        if verdict and errors and all(each["fixable"] for each in findings):
            fixed = str(Path(path).with_suffix(".fixed.onnx"))
            subprocess.run([arguments.command, "fix", path, fixed, "-q", "--target", target])
            repaired[fixed] = label
        if kind != "agreed":
            words = re.sub(r"-?\d+", "N", verdict or errors[0])[:200]
            disagreements[f"{kind} {label.split()[0]}: {words}"].append(
                f"{label.split(maxsplit=1)[1]} ({Path(path).stem})"
            )
    for label, verdict in zip(repaired.values(), ask_runtime(arguments.python, list(repaired))):
        counts["not repaired" if verdict else "repaired"] += 1
        if verdict:
            disagreements[f"after fix: {verdict[:200]}"].append(label)
    for words, labels in sorted(disagreements.items()):
        print(f"{words}\n    {len(labels)}: {', '.join(labels[:4])}")
    print(target, dict(counts))


if __name__ == "__main__":
    main()
