"""Pre-processing and NMS in a model, against the same steps in NumPy."""

import numpy as np
import onnx
import pytest

import onnxsurg
from support import evaluate, op_types, parse, run, run_json, transform, write

RNG = np.random.default_rng(0)
CANDIDATES, CLASSES = 60, 3
MEAN, STD = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]


def passing(*ports, opset=17):
    """A model that hands its inputs, each given as (type, name), through."""
    inputs = ", ".join(f"{type_} {name}_in" for type_, name in ports)
    outputs = ", ".join(f"{type_} {name}" for type_, name in ports)
    nodes = " ".join(f"{name} = Identity({name}_in)" for _, name in ports)
    return parse(f"g ({inputs}) => ({outputs}) {{ {nodes} }}", opset=opset)


def overlap(a, b):
    common = np.maximum(np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]), 0).prod()
    return common / ((a[2:] - a[:2]).prod() + (b[2:] - b[:2]).prod() - common)


def suppress(corners, scores, *, most, all_classes=False, across_classes=False):
    """The (box, class) pairs that greedy NMS keeps, at the default thresholds."""
    pairs = np.ndindex(scores.shape) if all_classes else enumerate(scores.argmax(1))
    kept = []
    for box, label in sorted(pairs, key=lambda pair: -scores[pair]):
        rivals = [other for other, its_label in kept if across_classes or its_label == label]
        if scores[box, label] > 0.25 and all(
            overlap(corners[box], corners[other]) <= 0.45 for other in rivals
        ):
            kept.append((box, label))
    return kept[:most]


def detections():
    centres = RNG.uniform(20, 40, (3, CANDIDATES, 4)).astype("f")
    radii = centres[..., 2:] / 2
    corners = np.concatenate([centres[..., :2] - radii, centres[..., :2] + radii], -1)
    scores = RNG.random((3, CANDIDATES, CLASSES), "f")
    scores[1] *= 0.27  # Few boxes.
    scores[2] *= 0.1  # None.
    return centres, corners, scores


def assert_detects(model, feed, corners, scores, most, **how):
    onnx.checker.check_model(model, full_check=True)
    count, boxes, best, classes = evaluate(model, feed).values()
    assert (boxes.shape, count.dtype, classes.dtype) == ((3, most, 4), np.int32, np.int32)
    for image in range(3):
        kept = suppress(corners[image], scores[image], most=most, **how)
        padding = most - len(kept)
        assert count[image] == [len(kept)]
        assert list(classes[image]) == [label for _, label in kept] + [0] * padding
        assert list(best[image]) == [scores[image][pair] for pair in kept] + [0] * padding
        want = [corners[image, box] for box, _ in kept] + [np.zeros(4)] * padding
        np.testing.assert_array_equal(boxes[image], want)


@pytest.mark.parametrize(
    ("opset", "most", "flag"),
    [(9, 5, None), (17, 200, None), (21, 200, "all_classes"), (12, 20, "across_classes")],
)
def test_nms_after_yolov8(opset, most, flag):
    centres, corners, scores = detections()
    flags = ["--nms-" + flag.replace("_", "-")] if flag else []
    model = passing(("float[batch,7,anchors]", "y"), opset=opset)
    model = transform("edit", model, "--add-nms", "--nms-max", most, *flags)
    feed = {"y_in": np.concatenate([centres, scores], -1).transpose(0, 2, 1)}
    assert_detects(model, feed, corners, scores, most, **({flag: True} if flag else {}))
    assert [dim.dim_value for dim in model.graph.output[1].type.tensor_type.shape.dim][1] == most


def test_nms_after_yolov5_weighs_by_objectness():
    centres, corners, scores = detections()
    objectness = RNG.random((3, CANDIDATES, 1), "f")
    model = onnxsurg.add_nms(passing(("float[3,60,8]", "y")))
    feed = {"y_in": np.concatenate([centres, objectness, scores], -1)}
    assert_detects(model, feed, corners, scores * objectness, 100)


@pytest.mark.parametrize("flags", [[], ["--nms-boxes", "b", "--nms-scores", "s"]])
def test_nms_on_boxes_and_scores(flags):
    _, corners, scores = detections()
    model = passing(("float[n,60,3]", "s"), ("float[n,60,4]", "b"))
    model = transform("edit", model, "--add-nms", *flags)
    assert_detects(model, {"b_in": corners, "s_in": scores}, corners, scores, 100)


def test_what_is_added_is_repaired_for_the_target():
    model = parse(
        """g (float[1,3,4,4] x) => (float[1,1,4,4] y) <float[1,3,1,1] w = {1, 2, 4}>
        { y = Conv(x, w) }"""
    )
    flags = ["--add-preprocessing", "--image-swap-rb", "--image-scale", "1"]
    plain = transform("edit", model, *flags)
    run("check", write(plain), "--target", "openvino", status=1)
    aimed = transform("edit", model, *flags, "--target", "openvino")
    run("check", write(aimed), "--target", "openvino")
    feed = {"x": RNG.integers(0, 256, (1, 4, 4, 3), np.uint8)}
    np.testing.assert_array_equal(evaluate(aimed, feed)["y"], evaluate(plain, feed)["y"])


def test_a_target_without_nms_is_an_error():
    model = write(passing(("float[1,84,8400]", "y")))
    done = run("edit", model, "out.onnx", "--add-nms", "--target", "opencv4", status=1)
    assert "has no NonMaxSuppression" in done.stdout


@pytest.mark.parametrize("flags", [[], ["--nms-plugin"]])
def test_tensorrt_has_no_objection_to_nms(flags):
    model = transform("edit", passing(("float16[1,84,8400]", "y")), "--add-nms", *flags)
    assert ("EfficientNMS_TRT" in op_types(model)) == bool(flags)
    assert run_json("check", write(model), "--target", "trt10.0")["findings"] == []


@pytest.mark.parametrize(
    ("model", "flags", "words"),
    [
        ("g (float[1,9] x) => (y) { y = Relu(x) }", [], "not shaped like"),
        ("g (float[1,7,60] x) => (y, z) { y = Relu(x)  z = Neg(x) }", [], "no known detector"),
        ("g (float[1,9,6] x, int64[1] k) => (y) { y, i = TopK(x, k) }", [], "already"),
        ("g (float[1,7,60] x) => (y) { y = Relu(x) }", ["--nms-iou", "45"], "between 0 and 1"),
    ],
)
def test_nms_names_what_does_not_fit(model, flags, words):
    done = run("edit", write(model), "out.onnx", "--add-nms", *flags, status=2)
    assert words in done.stderr


def test_preprocessing_gives_the_bits_of_the_usual_steps():
    statistics = ["--image-mean", ",".join(map(str, MEAN)), "--image-std", ",".join(map(str, STD))]
    model = passing(("float[n,3,4,5]", "y"))
    model = transform("edit", model, "--add-preprocessing", "--image-swap-rb", *statistics)
    onnx.checker.check_model(model, full_check=True)
    pixels = RNG.integers(0, 256, (2, 4, 5, 3), np.uint8)
    want = (pixels[..., ::-1].astype("f") / np.float32(255) - np.float32(MEAN)) / np.float32(STD)
    got = evaluate(model, {"y_in": pixels})["y"]
    np.testing.assert_array_equal(got, want.transpose(0, 3, 1, 2))


@pytest.mark.parametrize("opset", [11, 19])
def test_preprocessing_resizes_for_a_network_with_channels_last(opset):
    model = passing(("float16[1,5,6,3]", "y"), opset=opset)
    model = onnxsurg.add_preprocessing(model, layout="nchw", resize=True, scale=1, mean=128)
    onnx.checker.check_model(model, full_check=True)
    pixels = RNG.integers(0, 256, (1, 3, 10, 12), np.uint8)
    want = pixels.reshape(1, 3, 5, 2, 6, 2).mean((3, 5)).transpose(0, 2, 3, 1) - 128
    np.testing.assert_array_equal(evaluate(model, {"y_in": pixels})["y"], want.astype("e"))


def test_refused_preprocessing_leaves_the_model_as_it_was():
    model = onnxsurg.load(passing(("float[1,3,h,w]", "y"), opset=9))
    before = model.to_bytes()
    with pytest.raises(onnxsurg.ArgumentError, match="no fixed height"):
        onnxsurg.add_preprocessing(model, resize=True)
    assert model.to_bytes() == before
