import hashlib
import json
import os
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from support import assert_equivalent, parse, run, write
from support.limits import LIMITS
from support.odd_models import plain, sparse_tensor


def save_external(folder: str, **entries: str) -> Path:
    """Writes model.onnx with its weight in weights.bin, then changes what the model says of it."""
    path, model = Path(folder) / "model.onnx", plain()
    path.parent.mkdir(parents=True)
    onnx.save(model, path, save_as_external_data=True, location="weights.bin")
    for entry in model.graph.initializer[0].external_data:
        entry.value = entries.get(entry.key, entry.value)
    return write(model, path)


def test_the_data_travels_with_the_model():
    source = save_external("a")
    original = onnx.load(source)
    run("convert", source, "模型 1.onnx")
    shutil.rmtree("a")
    assert sorted(os.listdir()) == ["模型 1.onnx", "模型 1.onnx.data"]
    assert onnx.load("模型 1.onnx") == original
    assert_equivalent(plain(), Path("模型 1.onnx"))


def test_sparse_tensors_and_training_info_take_their_data_along():
    model = plain()
    graph, training = model.graph, model.training_info.add()
    graph.sparse_initializer.append(sparse_tensor("s"))
    graph.node.append(onnx.helper.make_node("Constant", [], ["c"], sparse_value=sparse_tensor("v")))
    training.algorithm.CopyFrom(graph)
    training.initialization.node.append(
        onnx.helper.make_node("Constant", [], ["w0"], value=graph.initializer[0])
    )
    original = onnx.ModelProto.FromString(model.SerializeToString())

    tensors = [training.algorithm.initializer[0], training.initialization.node[0].attribute[0].t]
    for owner in (graph, training.algorithm):
        for sparse in (owner.sparse_initializer[0], owner.node[1].attribute[0].sparse_tensor):
            tensors += [sparse.values, sparse.indices]
    os.mkdir("a")
    for number, tensor in enumerate(tensors):
        Path(f"a/{number}.bin").write_bytes(tensor.raw_data)
        onnx.external_data_helper.set_external_data(tensor, f"{number}.bin")
        tensor.ClearField("raw_data")

    run("convert", write(model, "a/model.onnx"), "out.onnx", "--single-file")
    assert onnx.load("out.onnx") == original
    os.remove("a/0.bin")
    assert "0.bin" in run("convert", "a/model.onnx", "out.onnx", status=2).stderr


def test_large_weights_are_aligned_and_small_ones_stay_inside():
    weights = {
        name: np.ones(size, np.float32) for name, size in zip("abcd", (3, 257, 20001, 20001))
    }
    write(parse("g () => (float[3] y) { y = Relu(a) }", weights=weights))
    run("convert", "in.onnx", "out.onnx", "--external-data")
    tensors = onnx.load("out.onnx", load_external_data=False).graph.initializer
    offsets = [[e.value for e in t.external_data if e.key == "offset"] for t in tensors]
    assert offsets == [[], ["0"], ["4096"], ["86016"]]


def test_the_sizes_of_a_long_split_stay_where_onnxruntime_reads_them():
    parts = ", ".join(f"part{i}" for i in range(200))
    text = f"g (float[200] x) => (float[1] part7) {{ {parts} = Split(x, sizes) }}"
    model = parse(text, weights={"sizes": np.ones(200, np.int64)})
    run("convert", write(model), "out.onnx", "--external-data")
    assert_equivalent(model, Path("out.onnx"))


def test_saving_in_place_gives_the_same_two_files():
    run("convert", save_external("a"), "m.onnx")
    first = Path("m.onnx").read_bytes(), Path("m.onnx.data").read_bytes()
    for _ in range(2):
        run("convert", "m.onnx", "m.onnx")
        assert sorted(os.listdir()) == ["a", "m.onnx", "m.onnx.data"]
        assert (Path("m.onnx").read_bytes(), Path("m.onnx.data").read_bytes()) == first


def two_weights(second: float = 2, size: int = 4096) -> onnx.ModelProto:
    weights = {"a": np.arange(size, dtype=np.float32), "b": np.full(512, second, np.float32)}
    text = "g (float[1] x) => (float[?] y, float[?] z) { y = Add(x, a)  z = Mul(x, b) }"
    return parse(text, weights=weights)


def contents() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in Path().glob("m.*")}


@pytest.mark.parametrize("keep", [shutil.copy, shutil.move])
def test_no_data_file_is_ever_changed(keep):
    run("convert", write(two_weights()), "m.onnx", "--external-data")
    os.mkdir("elsewhere")
    keep("m.onnx", "elsewhere/backup")
    run("convert", write(two_weights(3)), "m.onnx", "--external-data")
    assert_equivalent(two_weights(3), Path("m.onnx"))
    shutil.move("elsewhere/backup", "m.onnx")
    assert_equivalent(two_weights(), Path("m.onnx"))


def test_only_changed_weights_are_written():
    run("convert", write(two_weights()), "m.onnx", "--external-data")
    done = run("convert", write(two_weights(3)), "m.onnx", "--external-data", "--json")
    assert Path("m.onnx.1.data").stat().st_size == 512 * 4
    assert json.loads(done.stdout)["data_files"] == ["m.onnx.data", "m.onnx.1.data"]

    done = run("convert", write(two_weights(4)), "m.onnx", "--external-data")
    assert "m.onnx.1.data is no longer used" in done.stdout
    os.remove("m.onnx.1.data")
    assert_equivalent(two_weights(4), Path("m.onnx"))


@pytest.mark.parametrize("options", [["--outputs", "z"], ["--outputs", "y,z", "--single-file"]])
def test_a_data_file_of_little_use_is_given_up(options):
    run("convert", write(two_weights()), "m.onnx", "--external-data")
    done = run("extract", "m.onnx", "m.onnx", *options, "--json")
    assert json.loads(done.stdout)["unused_data_files"] == ["m.onnx.data"]
    os.remove("m.onnx.data")
    assert (
        onnx.load("m.onnx").graph.initializer[-1].raw_data == np.full(512, 2, np.float32).tobytes()
    )


@pytest.mark.parametrize("delete_model", [False, True])
def test_a_command_run_twice_writes_no_second_copy(delete_model):
    run("convert", write(two_weights()), "m.onnx", "--external-data")
    first = contents()
    if delete_model:
        os.remove("m.onnx")
    run("convert", "in.onnx", "m.onnx", "--external-data")
    assert contents() == first


@pytest.mark.parametrize("own", [True, False])
def test_a_data_file_is_refused_as_the_output(own):
    source = save_external("a")
    done = run("convert", source if own else write(two_weights()), "a/weights.bin", status=2)
    assert "holds the weights" in done.stderr
    assert_equivalent(plain(), source)


@pytest.mark.parametrize("output", ["m.onnx", "out.onnx", "out.onnxtxt"])
def test_checksums_stay_true(output):
    model = two_weights(size=70001)
    onnx.save(model, "m.onnx", save_as_external_data=True, location="w.bin")
    model.graph.initializer[0].external_data.add(key="checksum", value="stale")
    run("convert", write(model, "m.onnx"), output)
    data = Path("w.bin" if output == "m.onnx" else f"{output}.data").read_bytes()
    assert Path(output).read_bytes().count(hashlib.sha1(data).hexdigest().encode()) == 2


@pytest.mark.parametrize(
    ("store", "opens"),
    [
        ("repo/.git/annex/objects/aa/bb/KEY", True),
        ("repo/.git/modules/m/annex/objects/aa/KEY", True),
        ("repo/.dvc/cache/files/md5/aa", True),
        ("repo/.git/hooks", False),
        ("repository/.git/annex/objects/aa", False),
    ],
)
def test_data_in_the_store_of_the_repository_opens(store, opens):
    source = save_external("repo/models")
    Path(store).mkdir(parents=True)
    stored = Path("repo/models/weights.bin").rename(Path(store, "content")).resolve()
    Path("repo/models/weights.bin").symlink_to(stored)
    run("convert", source, "out.onnx", "--single-file", status=0 if opens else 2)
    if opens:
        assert_equivalent(plain(), Path("out.onnx"))
        stored.unlink()
        assert "git annex get" in run("info", source, status=2).stderr


def test_a_hub_cache_of_links_opens():
    save_external("blobs")
    Path("snapshot").mkdir()
    for name, blob in (("model.onnx", "1f"), ("weights.bin", "2e")):
        Path("blobs", name).rename(Path("blobs", blob))
        Path("snapshot", name).symlink_to(f"../blobs/{blob}")
    run("convert", "snapshot/model.onnx", "out.onnx", "--single-file")
    assert not Path("out.onnx.data").exists()
    assert_equivalent(plain(), Path("out.onnx"))


def test_an_offset_past_4_gib():
    source = save_external("a", offset=str(5 << 30))
    weight = Path("a/weights.bin").read_bytes()
    with open("a/weights.bin", "wb") as sparse:
        sparse.seek(5 << 30)
        sparse.write(weight)
    run("convert", source, "out.onnx", "--single-file")
    assert_equivalent(plain(), Path("out.onnx"))


def test_a_file_for_each_weight_takes_few_descriptors():
    resource = pytest.importorskip("resource")

    def restrict():
        most = 2 * LIMITS["OPEN_DATA_FILES"] + 16
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    # Every other one is large enough to be copied by the kernel.
    count = 3 * LIMITS["OPEN_DATA_FILES"]
    weights = {f"w{i}": np.full(256 << 8 * (i % 2), i, np.float32) for i in range(count)}
    model = parse("g () => (float[256] y) { y = Relu(w0) }", weights=weights)
    onnx.save(model, "in.onnx", save_as_external_data=True, all_tensors_to_one_file=False)
    run("diff", "in.onnx", "in.onnx", preexec_fn=restrict)
    run("convert", "in.onnx", "out.onnx", preexec_fn=restrict)
    for tensor in onnx.load("out.onnx").graph.initializer:
        np.testing.assert_array_equal(numpy_helper.to_array(tensor), weights.pop(tensor.name))
    assert not weights


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"location": "gone.bin"}, "gone.bin: No such file"),
        ({"location": ""}, "no usable location"),
        ({"location": "."}, "outside"),
        ({"location": "../other/weights.bin"}, "outside"),
        ({"location": "link.bin"}, "outside"),
        ({"offset": "8"}, "weights.bin is truncated"),
        ({"offset": "-1"}, "not a size"),
        ({"length": "12"}, "it has 12 bytes"),
    ],
)
def test_data_that_cannot_be_used(entries, cause):
    save_external("other")
    source = save_external("a", **entries)
    Path("a/link.bin").symlink_to("../other/weights.bin")
    assert cause in run("convert", source, "out.onnx", status=2).stderr
    assert not Path("out.onnx").exists()


def test_an_absolute_location_is_refused():
    source = save_external("a", location=str(Path("a/weights.bin").resolve()))
    assert "outside" in run("convert", source, "out.onnx", status=2).stderr
