"""The shape rules of com.microsoft, ai.onnx.ml and TensorRT's plugins."""

import numpy as np
import onnx
import pytest

from support import evaluate, parse, random_feed, transform
from support.runtime import open_session
from support.shapes import count_resolved

SIZES = {"b": 2, "s": 3, "p": 5}


def ones(*shape, dtype=np.float32):
    return np.ones(shape, dtype)


MICROSOFT_OPS = {
    "Attention": (
        "float[b,s,8] x, float[2,b,2,p,4] past",
        'y, present = Attention<num_heads=2>(x, w, bias, "", past)',
        {"w": ones(8, 24), "bias": ones(24)},
    ),
    "MultiHeadAttention": (
        "float[b,s,8] x, float[b,2,p,4] past",
        'y, k, v = MultiHeadAttention<num_heads=2>(x, x, x, "", "", "", past, past)',
        {},
    ),
    "GroupQueryAttention": (
        "float[1,1,64] x, float[1,2,3,8] past",
        "y, k, v = GroupQueryAttention<num_heads=4, kv_num_heads=2>"
        '(x, "", "", past, past, last, total)',
        {"last": np.int32([3]), "total": np.int32(4)},
    ),
    "CDist": ("float[b,8] x", 'y = CDist<metric="euclidean">(x, w)', {"w": ones(3, 8)}),
    "MatMulNBits": (
        "float[b,s,16] x",
        "y = MatMulNBits<K=16, N=3, bits=4, block_size=16>(x, w, scales)",
        {"w": ones(3, 1, 8, dtype=np.uint8), "scales": ones(3)},
    ),
    "SkipLayerNormalization": (
        "float[b,s,8] x",
        "y = SkipLayerNormalization(x, x, scale)",
        {"scale": ones(8)},
    ),
    "EmbedLayerNormalization": (
        "int32[b,s] x",
        'y, lengths = EmbedLayerNormalization(x, "", table, table, "", scale, scale)',
        {"table": ones(9, 8), "scale": ones(8)},
    ),
    "BiasGelu": ("float[b,s,8] x", "y = BiasGelu(x, bias)", {"bias": ones(8)}),
    "QLinearAdd": (
        "uint8[b,1,3] x, uint8[s,1] z",
        "y = QLinearAdd(x, step, zero, z, step, zero, step, zero)",
        {},
    ),
    "DequantizeLinear": ("uint8[b,s] x", "y = DequantizeLinear(x, step, zero)", {}),
    "DynamicQuantizeMatMul": ("float[b,s,4] x", "y = DynamicQuantizeMatMul(x, codes, step)", {}),
    "FastGelu": ("float[b,s] x", "y = FastGelu(x)", {}),
    "GatherBlockQuantized": (
        "int64[b,s] x",
        "y = GatherBlockQuantized<block_size=16, quantize_axis=1>(w, x, scales)",
        {"w": ones(4, 16, dtype=np.uint8), "scales": ones(4, 2)},
    ),
    "Gelu": ("float[b,s] x", "y = Gelu(x)", {}),
    "MatMulBnb4": (
        "float[b,s,16] x",
        "y = MatMulBnb4<K=16, N=3, block_size=16, quant_type=1>(x, w, scales)",
        {"w": ones(24, dtype=np.uint8), "scales": ones(3)},
    ),
    "MatMulBnb4-plain": (
        "float[b,s,3] x",
        "y = MatMulBnb4<K=16, N=3, block_size=16, quant_type=1, transB=0>(x, w, scales)",
        {"w": ones(24, dtype=np.uint8), "scales": ones(3)},
    ),
    "MatMulIntegerToFloat": (
        "uint8[b,s,4] x",
        "y = MatMulIntegerToFloat(x, codes, step, step)",
        {},
    ),
    "MoE": (
        "float[b,8] x, float[b,2] router",
        'y = MoE<k=1, activation_type="relu">(x, router, up, "", down)',
        {"up": ones(2, 16, 8), "down": ones(2, 8, 16)},
    ),
    "QMoE": (
        "float[b,8] x, float[b,2] router",
        'y = QMoE<k=1, activation_type="swiglu", swiglu_fusion=1, expert_weight_bits=8>'
        '(x, router, up, up_scales, "", down, down_scales)',
        {
            "up": ones(2, 32, 8, dtype=np.uint8),
            "up_scales": ones(2, 32),
            "down": ones(2, 8, 16, dtype=np.uint8),
            "down_scales": ones(2, 8),
        },
    ),
    "MultiHeadAttention-cross": (
        "float[b,s,8] x, float[b,p,8] k, float[b,p,12] v",
        "y = MultiHeadAttention<num_heads=2>(x, k, v)",
        {},
    ),
    "MultiHeadAttention-heads": (
        "float[b,s,8] x, float[b,2,p,4] k",
        "y = MultiHeadAttention<num_heads=2>(x, k, k)",
        {},
    ),
    "Attention-widths": (
        "float[b,s,8] x",
        "y = Attention<num_heads=2, qkv_hidden_sizes=[4,4,12]>(x, w, bias)",
        {"w": ones(8, 20), "bias": ones(20)},
    ),
    "QAttention": (
        "uint8[b,s,8] x, float[2,b,2,p,4] past",
        'y, present = QAttention<num_heads=2>(x, w, bias, step, step, "", zero, zero, past)',
        {"w": ones(8, 24, dtype=np.uint8), "bias": ones(24)},
    ),
    "QGemm": ("uint8[4,b] x", "y = QGemm<transA=1>(x, step, zero, codes, step, zero)", {}),
    "QGemm-quantized": (
        "uint8[b,6] x",
        'y = QGemm<transB=1>(x, step, zero, codes, step, zero, "", step, zero)',
        {},
    ),
    "QLinearAveragePool": (
        "uint8[b,2,p,s] x",
        "y = QLinearAveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1>"
        "(x, step, zero, step, zero)",
        {},
    ),
    "QLinearConcat": (
        "uint8[b,s] x, uint8[b,p] z",
        "y = QLinearConcat<axis=-1>(step, zero, x, step, zero, z, step, zero)",
        {},
    ),
    "QLinearGlobalAveragePool": (
        "uint8[b,2,p,s] x",
        "y = QLinearGlobalAveragePool(x, step, zero, step, zero)",
        {},
    ),
    "QLinearLeakyRelu": ("uint8[b,s] x", "y = QLinearLeakyRelu(x, step, zero, step, zero)", {}),
    "QLinearMul": (
        "uint8[b,1] x, uint8[s] z",
        "y = QLinearMul(x, step, zero, z, step, zero, step, zero)",
        {},
    ),
    "QLinearSigmoid": ("uint8[b,s] x", "y = QLinearSigmoid(x, step, zero, step, zero)", {}),
    "QLinearSoftmax": (
        "uint8[b,4] x",
        "y = QLinearSoftmax<opset=13>(x, step, zero, step, zero)",
        {},
    ),
    "QuantizeLinear": ("float[b,s] x", "y = QuantizeLinear(x, step, zero)", {}),
    "QuickGelu": ("float[b,s] x", "y = QuickGelu(x)", {}),
    "RotaryEmbedding": (
        "float[b,s,8] x, int64[b,s] places",
        "y = RotaryEmbedding(x, places, cache, cache)",
        {"cache": ones(9, 2)},
    ),
    "SkipSimplifiedLayerNormalization": (
        "float[b,s,8] x",
        "y = SkipSimplifiedLayerNormalization(x, x, scale)",
        {"scale": ones(8)},
    ),
}
QUANTIZATION = {"step": np.float32(1), "zero": np.uint8(0), "codes": ones(4, 6, dtype=np.uint8)}

LEAF = """nodes_treeids=[0], nodes_nodeids=[0], nodes_featureids=[0], nodes_modes=["LEAF"],
    nodes_values=[0.0], nodes_truenodeids=[0], nodes_falsenodeids=[0]"""

# A classifier's scores have a size that stays unknown, so one output of each is resolved.
CLASSICAL_OPS = [
    ("float[b,s] x, int64[p] i", "y = ArrayFeatureExtractor(x, i)"),
    ("float[b,s] x", "y = Binarizer(x)"),
    ("int64[b,s] x", 'y = CategoryMapper<cats_int64s=[0], cats_strings=["a"]>(x)'),
    ("float[b,2] x", "y = FeatureVectorizer<inputdimensions=[2,3]>(x, x)"),
    ("float[2] x", "y = FeatureVectorizer<inputdimensions=[2]>(x)"),
    ("float[b,s] x", "y = Imputer<imputed_value_floats=[1.0]>(x)"),
    ("int64[b,s] x", "y = LabelEncoder<keys_int64s=[0], values_floats=[2.0]>(x)"),
    ("int64[b,s] x", 'y = LabelEncoder<keys_int64s=[0], values_strings=["a"]>(x)'),
    (
        "float[b,1] x",
        "y, z = LinearClassifier<coefficients=[1.0,2.0], intercepts=[0.0,0.0],"
        ' classlabels_strings=["a","b"]>(x)',
    ),
    ("float[b,1] x", "y = LinearRegressor<targets=2, coefficients=[1.0,2.0]>(x)"),
    ("float[2] x", "y = LinearRegressor<coefficients=[1.0,2.0]>(x)"),
    ("int64[b,s] x", "y = Normalizer(x)"),
    ("int64[b,s] x", "y = OneHotEncoder<cats_int64s=[0,1,2]>(x)"),
    (
        "float[b,1] x",
        "y, z = SVMClassifier<coefficients=[1.0,2.0], rho=[0.0], classlabels_ints=[4,5],"
        " kernel_params=[1.0,1.0,1.0]>(x)",
    ),
    (
        "float[b,2] x",
        "y = SVMRegressor<coefficients=[1.0,2.0], rho=[0.0], n_supports=0,"
        " kernel_params=[1.0,1.0,1.0]>(x)",
    ),
    ("int64[b,s] x", "y = Scaler<offset=[1.0], scale=[2.0]>(x)"),
    (
        "float[b,2] x",
        f"y, z = TreeEnsembleClassifier<{LEAF}, classlabels_int64s=[4,5,6], class_treeids=[0],"
        " class_nodeids=[0], class_ids=[0], class_weights=[1.0]>(x)",
    ),
    (
        "float[b,2] x",
        f"y = TreeEnsembleRegressor<{LEAF}, n_targets=3, target_treeids=[0], target_nodeids=[0],"
        " target_ids=[0], target_weights=[1.0]>(x)",
    ),
]

# onnxruntime has no CPU kernel for these, so their types are those of their makers' manuals.
DETECTIONS = "n, boxes, scores, classes"
OPS_OF_GPUS = [
    ("com.microsoft", "y = BiasAdd(x, w, x)", ["FLOAT, bxsx8"]),
    ("com.microsoft", "y = BiasSoftmax(x, x)", ["FLOAT, bxsx8"]),
    ("com.microsoft", "y = BiasSplitGelu(x, w)", ["FLOAT, bxsx4"]),
    ("com.microsoft", "y = GroupNorm<groups=2>(x, w, w)", ["FLOAT, bxsx8"]),
    ("com.microsoft", "y, z = SkipGroupNorm<groups=2>(x, w, w, x)", 2 * ["FLOAT, bxsx8"]),
    ("TRT", "y = EfficientNMS_ONNX_TRT(x, x)", ["INT32, unknown_0x3"]),
    (
        "TRT",
        f"{DETECTIONS} = EfficientNMS_TRT<max_output_boxes=7>(x, x)",
        ["INT32, bx1", "FLOAT, bx7x4", "FLOAT, bx7", "INT32, bx7"],
    ),
    (
        "TRT",
        f"{DETECTIONS} = BatchedNMSDynamic_TRT<keepTopK=7>(x, x)",
        ["INT32, bx1", "FLOAT, bx7x4", "FLOAT, bx7", "FLOAT, bx7"],
    ),
    (
        "TRT",
        f"{DETECTIONS} = BatchedNMS_TRT<keepTopK=7>(x, x)",
        ["INT32", "FLOAT, bx7x4", "FLOAT, bx7", "FLOAT, bx7"],
    ),
]


def model_of(domain, inputs, node, weights=None):
    outputs, call = node.split(" = ", 1)
    version = 3 if domain == "ai.onnx.ml" else 1
    header = f'<ir_version: 8, opset_import: ["": 17, "{domain}": {version}]>'
    text = f"{header} g ({inputs}) => ({outputs}) {{ {outputs} = {domain}.{call} }}"
    return parse(text, weights=weights)


def resolved_outputs(model):
    feed = random_feed(model, **SIZES)
    evaluate(model, feed)  # A case that the runtime refuses fails here, with the reason.
    return count_resolved(model, [(SIZES, feed)])


@pytest.mark.parametrize("op", MICROSOFT_OPS)
def test_ops_of_onnxruntime(op):
    inputs, node, weights = MICROSOFT_OPS[op]
    model = model_of("com.microsoft", inputs, node, QUANTIZATION | weights)
    assert resolved_outputs(model) == len(model.graph.output)


@pytest.mark.parametrize(("inputs", "node"), CLASSICAL_OPS)
def test_classical_ops(inputs, node):
    assert resolved_outputs(model_of("ai.onnx.ml", inputs, node)) == 1


@pytest.mark.parametrize(("domain", "node", "types"), OPS_OF_GPUS)
def test_ops_that_only_a_gpu_runs(domain, node, types):
    model = model_of(domain, "float[b,s,8] x", node, {"w": ones(8)})
    outputs = transform("infer", model).graph.output
    assert [onnx.helper.printable_type(output.type) for output in outputs] == types


def test_simplified_layer_norm():
    text = "g (float[b,s,8] x) => (y) { y = SimplifiedLayerNormalization(x, scale) }"
    assert resolved_outputs(parse(text, weights={"scale": ones(8)})) == 1


def test_tree_ensemble():
    text = """<ir_version: 10, opset_import: ["": 21, "ai.onnx.ml": 5]>
    g (double[b,2] x) => (y) {
        y = ai.onnx.ml.TreeEnsemble<
            n_targets = 3, tree_roots = [0], nodes_featureids = [0], nodes_modes = uint8[1] {0},
            nodes_splits = double[1] {0}, nodes_trueleafs = [1], nodes_truenodeids = [0],
            nodes_falseleafs = [1], nodes_falsenodeids = [1], leaf_targetids = [0, 2],
            leaf_weights = double[2] {1, 2}>(x)
    }"""
    assert resolved_outputs(parse(text)) == 1


@pytest.mark.parametrize(
    ("inputs", "node"),
    [
        ("map(int64, float) x", "y = CastMap(x)"),
        ("map(int64, float) x", 'y = CastMap<cast_to="TO_INT64">(x)'),
        ("map(int64, float) x", 'y = CastMap<cast_to="TO_STRING">(x)'),
        ("map(string, double) x", 'y = DictVectorizer<string_vocabulary=["a"]>(x)'),
        ("float[b,2] x", "y = ZipMap<classlabels_int64s=[4,5]>(x)"),
        ("float[b,2] x", 'y = ZipMap<classlabels_strings=["a","b"]>(x)'),
    ],
)
def test_ops_on_maps_get_the_type_that_onnxruntime_gives_them(inputs, node):
    model = model_of("ai.onnx.ml", inputs, node)
    inferred = transform("infer", model)
    assert inferred.graph.output[0].type.WhichOneof("value")
    types = [open_session(each).get_outputs()[0].type for each in (model, inferred)]
    assert types[0] == types[1]
