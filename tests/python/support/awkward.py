"""Compares two models on the inputs that rewrites tend to forget.

The kinds of feed are `plain`, `empty`, `one` (sizes of 1), `unequal` (one name, two sizes), `nan`,
`inf`, `negative` and `large`. A feed counts only if the original runs on it.
"""

from __future__ import annotations

import copy
import faulthandler
import itertools
import multiprocessing
import signal
from collections.abc import Container, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

import numpy as np
import onnx

from support.models import op_types
from support.runtime import Feed, open_session

# A large integer would make these run or allocate without end.
COUNTING_OPS = {"ConstantOfShape", "Expand", "HannWindow", "Loop", "OneHot", "Pad", "Range", "Tile"}

Outcome = Any  # The outputs as a list, or an error as a string.


def loosened(model: onnx.ModelProto) -> onnx.ModelProto:
    """The model with each fixed size of an input named after its value, so that it can vary."""
    loose = copy.deepcopy(model)
    weights = {weight.name for weight in loose.graph.initializer}
    for value in loose.graph.input:
        for dim in value.type.tensor_type.shape.dim:
            if dim.HasField("dim_value") and value.name not in weights:
                dim.dim_param = f"was{dim.dim_value}"
    for value in loose.graph.output:
        for dim in value.type.tensor_type.shape.dim:
            dim.Clear()
    del loose.graph.value_info[:]
    return loose


def _resized(feed: Feed, places: Sequence[tuple[str, int]], size: int) -> Feed:
    resized = dict(feed)
    for name, axis in places:
        shape = list(resized[name].shape)
        shape[axis] = size
        resized[name] = np.resize(resized[name], shape)
    return resized


def _odd_sizes(model: onnx.ModelProto, feed: Feed) -> Iterator[tuple[str, Feed]]:
    named: dict[str, list[tuple[str, int]]] = {}
    for value in model.graph.input:
        for axis, dim in enumerate(value.type.tensor_type.shape.dim):
            if value.name in feed and not dim.HasField("dim_value"):
                named.setdefault(dim.dim_param, []).append((value.name, axis))
    everywhere = [list(itertools.chain(*named.values()))] * (len(named) > 1)
    for places in [*named.values(), *everywhere]:
        yield "empty", _resized(feed, places, 0)
        yield "one", _resized(feed, places, 1)
    for places in named.values():
        for place, size in itertools.product(places if len(places) > 1 else [], (1, 5)):
            yield "unequal", _resized(feed, [place], size)


def _spoilt(array: Any, specials: Sequence[Any], random: Any) -> Any:
    """With the first and the last element, and about a tenth of the others, replaced."""
    spoilt = np.array(array)
    chosen = random.random(spoilt.size) < 0.1
    chosen[:: max(spoilt.size - 1, 1)] = True
    spoilt.reshape(-1)[chosen] = random.choice(np.array(specials, spoilt.dtype), chosen.sum())
    return spoilt


def _odd_values(model: onnx.ModelProto, feed: Feed) -> Iterator[tuple[str, Feed]]:
    random = np.random.default_rng(0)
    for name, array in feed.items():
        kind = array.dtype.kind if isinstance(array, np.ndarray) else ""
        specials: list[tuple[str, list[Any]]] = []
        if kind == "f":
            specials = [("nan", [np.nan]), ("inf", [np.inf]), ("inf", [-np.inf])]
        if kind == "i":
            specials = [("negative", [-1]), ("negative", [-2, -3, 3])]
        if kind in ("i", "u") and not COUNTING_OPS.intersection(op_types(model)):
            limits = np.iinfo(array.dtype)
            large = [limits.max, limits.max - 1, limits.min + 1, min(2**24 + 1, limits.max)]
            specials.append(("large", large))
        if kind:
            yield "plain", {**feed, name: np.zeros_like(array)}
            yield "plain", {**feed, name: np.ones_like(array)}
        for label, values in specials:
            yield label, {**feed, name: _spoilt(array, values, random)}


def awkward_feeds(model: onnx.ModelProto, feed: Feed) -> list[tuple[str, Feed]]:
    """Variations of an ordinary feed, each with its kind."""
    return [("plain", feed), *_odd_sizes(model, feed), *_odd_values(model, feed)]


def _run(model: bytes, feeds: Sequence[Feed]) -> list[Outcome]:
    def attempt(function: Any, *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:  # onnxruntime's errors have no common base.
            return str(error)

    faulthandler.disable()
    signal.alarm(60)
    # onnxruntime would share a buffer between tensors whose sizes have the same names.
    proto = onnx.load_from_string(model)
    for value in (*proto.graph.input, *proto.graph.output, *proto.graph.value_info):
        for dim in value.type.tensor_type.shape.dim:
            dim.ClearField("dim_param")
    session = attempt(open_session, proto)
    loads = not isinstance(session, str)
    outcomes = [attempt(session.run, None, dict(feed)) if loads else session for feed in feeds]
    signal.alarm(0)
    return outcomes


_workers: list[ProcessPoolExecutor] = []


def outcomes_of(model: onnx.ModelProto, feeds: Sequence[Feed]) -> list[Outcome]:
    """Runs in another process, because onnxruntime crashes on some empty tensors."""
    if not _workers:
        _workers.append(ProcessPoolExecutor(1, multiprocessing.get_context("fork")))
    try:
        return _workers[0].submit(_run, model.SerializeToString(), feeds).result()
    except BrokenProcessPool:
        _workers.pop().shutdown()
        if len(feeds) == 1:
            return ["onnxruntime crashes"]
        return [outcomes_of(model, [feed])[0] for feed in feeds]


def difference(want: Any, got: Any, tolerance: float) -> str | None:
    """Floats may be off by `tolerance` times the largest finite one, or times 1 if that is more."""
    if isinstance(got, str):
        return f"fails: {got[-200:]}"
    if isinstance(want, list):
        if len(got) != len(want):
            return f"has {len(got)} items, not {len(want)}"
        return next(filter(None, map(difference, want, got, itertools.repeat(tolerance))), None)
    if not isinstance(want, np.ndarray):
        return None if got == want else f"is {got}, not {want}"
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        return f"is {got.dtype}{list(got.shape)}, not {want.dtype}{list(want.shape)}"
    if want.dtype.kind == "f":
        scale = max(float(np.abs(want[np.isfinite(want)]).max(initial=0)), 1)
        tolerance = max(tolerance, 0.02) if want.dtype == np.float16 else tolerance
        wrong = ~np.isclose(got, want, rtol=0, atol=tolerance * scale, equal_nan=True)
    else:
        wrong = got != want
    return f"has {got[wrong][0]} in place of {want[wrong][0]}" if wrong.any() else None


def misses(
    before: onnx.ModelProto,
    after: onnx.ModelProto,
    feed: Feed,
    tolerance: float,
    excused: Container[str] = (),
) -> dict[str, str]:
    """For each kind of feed on which `after` differs from `before`, how it does."""
    chosen = [pair for pair in awkward_feeds(before, feed) if pair[0] not in excused]
    kinds, feeds = [pair[0] for pair in chosen], [pair[1] for pair in chosen]
    wanted = outcomes_of(before, feeds)
    valid = [index for index, outcome in enumerate(wanted) if not isinstance(outcome, str)]
    found = {}
    for index, got in zip(valid, outcomes_of(after, [feeds[i] for i in valid]) if valid else []):
        if how := difference(wanted[index], got, tolerance):
            shapes = [list(np.shape(value)) for value in feeds[index].values()]
            found[kinds[index]] = f"for {shapes} it {how}"
    return found
