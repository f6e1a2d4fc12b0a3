"""Each program of examples/python/editing writes the valid model that it says."""

import runpy
import shutil

import numpy as np
import onnx
import pytest

from support import ROOT, evaluate

FOLDER = ROOT / "examples" / "python" / "editing"
OPS = {
    "build_layers": "Gemm Relu Gemm Relu Mul ReduceSum",
    "create_model": "GlobalLpPool",
    "create_with_weights": "Conv",
    "dynamic_batch": "Mul Mul Min Max Dropout Reshape Add",
    "fold_constants": "Mul Min Max Dropout Reshape Add",
    "isolate_subgraph": "Min Max",
    "local_function": "GatedBlock GatedBlock GatedBlock",
    "modify_model": "Mul Mul Min Max Dropout Reshape Elu Softmax",
    "narrow_types": "MatMul",
    "remove_node": "Mul Mul Min Max Reshape Add",
    "replace_subgraph": "Mul Mul Clip Dropout Reshape Add",
    "shape_operations": "Shape Shape ReduceProd Concat Reshape",
}
KEEP_THE_RESULTS = ("dynamic_batch", "fold_constants", "remove_node", "replace_subgraph")


@pytest.mark.filterwarnings("error::onnxsurg.FindingWarning")
@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.py")))
def test_example(name):
    shutil.copy(FOLDER / "net.onnxtxt", ".")
    runpy.run_path(str(FOLDER / f"{name}.py"))
    model = onnx.load("out.onnx")
    onnx.checker.check_model(model, full_check=True)
    assert [node.op_type for node in model.graph.node] == OPS[name].split()
    if name in KEEP_THE_RESULTS:
        batch = 3 if name == "dynamic_batch" else 1
        image = np.tile(np.array([[[-1, 0.5], [1, 2]]], "f"), (batch, 1, 1))
        results = evaluate(model, {"image": image, "offset": np.ones((batch, 4), "f")})
        assert results["scores"].tolist() == [[1, 4, 5, 7]] * batch
