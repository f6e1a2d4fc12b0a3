"""Parses, builds and runs models in TensorRT: worker.py MODULE DESCRIPTOR.

It reads a JSON job from each line of stdin, and answers on that descriptor. Tensors travel as raw
files, so its Python needs nothing but TensorRT.
"""

from __future__ import annotations

import ctypes
import functools
import importlib
import json
import math
import os
import sys
from pathlib import Path
from typing import Any

trt: Any = importlib.import_module(sys.argv[1])

Job = dict[str, Any]

IS_RTX = trt.__name__ == "tensorrt_rtx"
IS_VERSION_8 = not IS_RTX and trt.__version__.startswith("8.")
TYPES = {
    "FLOAT": ("float32", 4),
    "HALF": ("float16", 2),
    "BF16": ("bfloat16", 2),
    "INT8": ("int8", 1),
    "INT32": ("int32", 4),
    "INT64": ("int64", 8),
    "BOOL": ("bool", 1),
    "UINT8": ("uint8", 1),
}


@functools.cache
def cuda() -> Any:
    return ctypes.CDLL("libcuda.so.1")


class Log(trt.ILogger):  # type: ignore[misc]
    def __init__(self) -> None:
        trt.ILogger.__init__(self)
        self.lines: list[str] = []

    def log(self, severity: Any, message: str) -> None:
        if int(severity) <= int(trt.ILogger.Severity.WARNING):
            letter = "W" if severity == trt.ILogger.Severity.WARNING else "E"
            self.lines.append(f"[TRT] [{letter}] {message}")
            print(self.lines[-1], file=sys.stderr, flush=True)  # What is left after a crash.


class Memory:
    """The buffers of one run, on the device or the host."""

    def __init__(self) -> None:
        self.device: list[int] = []
        self.host: list[Any] = []

    def new(self, size: int, on_host: bool, data: bytes = b"") -> int:
        size += 16  # An empty tensor needs an address too.
        if on_host:
            self.host.append(ctypes.create_string_buffer(data, size))
            return ctypes.addressof(self.host[-1])
        address = ctypes.c_uint64()
        if cuda().cuMemAlloc_v2(ctypes.byref(address), ctypes.c_size_t(size)):
            raise MemoryError(size)
        cuda().cuMemcpyHtoD_v2(address, data, ctypes.c_size_t(len(data)))
        self.device.append(address.value)
        return address.value

    def read(self, address: int, size: int, on_host: bool) -> bytes:
        if on_host:
            return ctypes.string_at(address, size)
        data = ctypes.create_string_buffer(size)
        cuda().cuMemcpyDtoH_v2(data, ctypes.c_uint64(address), ctypes.c_size_t(size))
        return data.raw

    def free(self) -> None:
        for address in self.device:
            cuda().cuMemFree_v2(ctypes.c_uint64(address))


class Output(trt.IOutputAllocator):  # type: ignore[misc]
    """Where an output lies. TensorRT fills this in for one whose size depends on data."""

    def __init__(self, memory: Memory) -> None:
        trt.IOutputAllocator.__init__(self)
        self.memory = memory
        self.address = 0
        self.shape: tuple[int, ...] = ()

    def reallocate_output(self, name: str, old: Any, size: int, alignment: int) -> int:
        self.address = self.memory.new(size, False)
        return self.address

    def notify_shape(self, name: str, shape: Any) -> None:
        self.shape = tuple(shape)


def is_on_host(engine: Any, name: str) -> bool:
    return bool(engine.get_tensor_location(name) == trt.TensorLocation.HOST)


def bind_output(engine: Any, context: Any, name: str, memory: Memory) -> Output:
    output = Output(memory)
    output.shape = tuple(context.get_tensor_shape(name))
    if -1 in output.shape:
        context.set_output_allocator(name, output)
    else:
        size = math.prod(output.shape) * TYPES[engine.get_tensor_dtype(name).name][1]
        output.address = memory.new(size, is_on_host(engine, name))
        context.set_tensor_address(name, output.address)
    return output


def run(engine: Any, feed: Job, prefix: str, memory: Memory) -> Job | None:
    context = engine.create_execution_context()
    if context is None:
        return None
    names = [engine.get_tensor_name(i) for i in range(engine.num_io_tensors)]
    inputs = [name for name in names if engine.get_tensor_mode(name) == trt.TensorIOMode.INPUT]
    for name in inputs:
        dtype = TYPES[engine.get_tensor_dtype(name).name][0]
        data = Path(feed[name]["files"][dtype]).read_bytes()
        if -1 in tuple(engine.get_tensor_shape(name)):
            context.set_input_shape(name, feed[name]["shape"])
        context.set_tensor_address(name, memory.new(len(data), is_on_host(engine, name), data))
    outputs = {n: bind_output(engine, context, n, memory) for n in names if n not in inputs}
    if not context.execute_async_v3(0):
        return None
    if cuda().cuCtxSynchronize():
        os._exit(3)  # The CUDA context is spoilt for good.

    results = {}
    for index, (name, output) in enumerate(outputs.items()):
        dtype, width = TYPES[engine.get_tensor_dtype(name).name]
        size = math.prod(output.shape) * width
        file = Path(f"{prefix}.{index}")
        file.write_bytes(memory.read(output.address, size, is_on_host(engine, name)))
        results[name] = {"file": str(file), "shape": output.shape, "dtype": dtype}
    return results


def make_profile(builder: Any, network: Any, feeds: list[Job]) -> Any:
    profile = builder.create_optimization_profile()
    for tensor in map(network.get_input, range(network.num_inputs)):
        seen = [f[tensor.name]["values" if tensor.is_shape_tensor else "shape"] for f in feeds]
        by_axis = list(zip(*seen, strict=True))
        bounds = [*map(min, by_axis)], seen[0], [*map(max, by_axis)]
        if tensor.is_shape_tensor:
            profile.set_shape_input(tensor.name, *bounds)
        elif -1 in tuple(tensor.shape):
            profile.set_shape(tensor.name, *bounds)
    return profile


def configure(builder: Any, network: Any, job: Job) -> Any:
    config = builder.create_builder_config()
    config.add_optimization_profile(make_profile(builder, network, job["feeds"]))
    if IS_RTX:
        # It builds without a GPU, and by default for every architecture.
        config.num_compute_capabilities = 1
        config.set_compute_capability(trt.ComputeCapability.SM89, 0)
        return config
    config.clear_flag(trt.BuilderFlag.TF32)
    for flag in job["flags"]:
        if hasattr(trt.BuilderFlag, flag):  # Strongly typed releases have no precision flags.
            config.set_flag(getattr(trt.BuilderFlag, flag))
    if IS_VERSION_8:
        # The cuBLAS and cuDNN of that time are rarely installed.
        sources = (trt.TacticSource.CUBLAS, trt.TacticSource.CUBLAS_LT, trt.TacticSource.CUDNN)
        config.set_tactic_sources(config.get_tactic_sources() & ~sum(1 << int(s) for s in sources))
    config.set_memory_pool_limit(trt.MemoryPoolType.WORKSPACE, job["workspace"])
    if hasattr(config, "builder_optimization_level"):
        config.builder_optimization_level = job["level"]
    return config


def judge(builder: Any, log: Log, job: Job) -> Job:
    flags = 1 << int(trt.NetworkDefinitionCreationFlag.EXPLICIT_BATCH) if IS_VERSION_8 else 0
    network = builder.create_network(flags)
    parser = trt.OnnxParser(network, log)
    if not parser.parse_from_file(job["model"]):
        log.lines += [str(parser.get_error(i)) for i in range(parser.num_errors)]
        return {"outcome": "parser-refused"}
    plan = builder.build_serialized_network(network, configure(builder, network, job))
    if plan is None:
        return {"outcome": "builder-refused"}
    if job["build_only"]:
        return {"outcome": "built"}
    runtime = trt.Runtime(log)
    engine = runtime.deserialize_cuda_engine(plan)
    memory = Memory()
    results = [run(engine, f, f"{job['model']}.{i}", memory) for i, f in enumerate(job["feeds"])]
    del engine
    memory.free()
    return {"outcome": "run-refused"} if None in results else {"outcome": "ran", "results": results}


def main() -> None:
    log = Log()
    builder = trt.Builder(log)
    if not IS_RTX:
        trt.init_libnvinfer_plugins(log, "")
    with os.fdopen(int(sys.argv[2]), "w") as answers:
        for line in sys.stdin:
            log.lines = []
            try:
                verdict = judge(builder, log, json.loads(line))
            except Exception as error:
                verdict = {"outcome": "not-judged"}
                log.lines.append(f"the trial itself failed: {error!r}")
            print(json.dumps({**verdict, "log": log.lines}), file=answers, flush=True)


if __name__ == "__main__":
    main()
