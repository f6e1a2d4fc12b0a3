"""Seeded inputs. Nothing says which sizes and indices a model takes, so several are proposed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy

from .._data import numpy_dtype
from .._types import Dim, DType, Type, TypeKind
from .runner import Feed, VerifyError

# For the first run and for the second: small, then as an image that is halved five times.
_SIZES = ((3, 32, 224, 1), (5, 64, 256, 2))

# Whole numbers are mostly indices: each range suits more models than the one before.
_INTEGER_RANGES = ((0, 8), (0, 2), (1, 2), (0, 1))


def is_dynamic(types: Mapping[str, Type]) -> bool:
    return any(not isinstance(dim, int) for type_ in types.values() for dim in type_.shape or ())


def _shape_choices(types: Mapping[str, Type], run: int) -> Iterator[dict[str, list[int]]]:
    """A first axis counts as the batch. Different names get different sizes at first."""
    stated = {name: type_.shape or () for name, type_ in types.items()}
    batches = {shape[0] for shape in stated.values() if len(shape) > 1}
    names = [*dict.fromkeys(d for shape in stated.values() for d in shape if isinstance(d, str))]

    def size(dim: Dim, axis: int, batch: int, other: int, step: int) -> int:
        if isinstance(dim, int):
            return dim
        if dim is None:
            return other if axis else batch
        return batch if dim in batches else other + step * names.index(dim)

    small = _SIZES[run][0]
    choices = [(run + 1, small, 1), *((run + 1, other, 0) for other in _SIZES[run])]
    for choice in [*choices, (small, small, 0), *((1, other, 0) for other in _SIZES[run])]:
        yield {
            name: [size(dim, axis, *choice) for axis, dim in enumerate(shape)]
            for name, shape in stated.items()
        }


def _values(name: str, dtype: DType, shape: list[int], whole: tuple[int, int], random: Any) -> Any:
    kind = numpy_dtype(dtype)
    if dtype == DType.STRING:
        return numpy.asarray(random.integers(*whole, shape)).astype(str).astype(object)
    if kind.kind not in "iub":
        return numpy.asarray(random.standard_normal(shape)).astype(kind)
    if kind.kind != "b" and "mask" not in name.lower():
        return numpy.asarray(random.integers(*whole, shape)).astype(kind)

    # A mask that hides a whole row gives NaN, which would hide any difference too.
    mask = numpy.asarray(random.integers(0, 2, shape))
    if mask.ndim and mask.shape[-1] > 1:
        mask[..., 0] = "padding" not in name.lower()
    return mask.astype(kind)


def candidate_feeds(types: Mapping[str, Type], run: int, seed: int) -> Iterator[Feed]:
    """Feeds for the first run (0) or the second (1), the most telling ones first."""
    for name, type_ in types.items():
        if type_.kind != TypeKind.TENSOR or type_.shape is None or not type_.dtype:
            raise VerifyError(f"no input can be made up for '{name}', a {type_}: supply it")

    has_integers = any(numpy_dtype(type_.dtype).kind in "iu" for type_ in types.values())
    tried = []
    for shapes in _shape_choices(types, run):
        if shapes not in tried:
            tried.append(shapes)
            for whole in _INTEGER_RANGES if has_integers else _INTEGER_RANGES[:1]:
                random = numpy.random.default_rng([seed, run])
                yield {n: _values(n, types[n].dtype, shapes[n], whole, random) for n in types}
