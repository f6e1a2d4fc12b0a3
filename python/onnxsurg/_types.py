"""Element types, and types with their shapes."""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Union

from . import _capi as c
from ._errors import ArgumentError
from ._library import array, from_c, to_c
from ._native import NativeModel

DType = c.Dtype
TypeKind = c.TypeKind

# A size, a name or an expression over names, or unknown.
Dim = Union[int, str, None]

# A DType, onnx's number for it, a name such as "float16", or a numpy dtype.
DTypeLike = Any

_NUMPY_NAMES = {"float32": "float", "float64": "double", "object": "string"}


def as_dtype(value: DTypeLike) -> DType:
    if isinstance(value, int):
        return DType(value)
    if not isinstance(value, str):
        import numpy

        value = "string" if numpy.dtype(value).kind in "SUT" else numpy.dtype(value).name

    # ml_dtypes writes float8_e4m3fn and float4_e2m1fn, for ONNX's float8e4m3fn and float4e2m1.
    name = str(_NUMPY_NAMES.get(value, value)).lower().replace("_", "")
    for spelling in (name, name.removesuffix("fn"), name.removesuffix("fnu")):
        if number := c.dtype_from_name(spelling):
            return DType(number)
    raise ArgumentError(f"'{value}' is not an element type of ONNX")


def known_dtype(number: int) -> DType:
    """UNDEFINED for a type from a later version of ONNX."""
    return DType(number) if c.dtype_size(number) else DType.UNDEFINED


@dataclass(frozen=True, init=False, repr=False)
class Type:
    """`Type("float", ["batch", 3])`. A shape of None is unknown, and `()` is a scalar's."""

    dtype: DType
    shape: tuple[Dim, ...] | None
    kind: TypeKind
    inner: Type | None

    def __init__(
        self,
        dtype: DTypeLike = DType.UNDEFINED,
        shape: Sequence[Dim] | None = None,
        kind: TypeKind = TypeKind.TENSOR,
        inner: Type | None = None,
    ) -> None:
        object.__setattr__(self, "dtype", as_dtype(dtype))
        object.__setattr__(self, "shape", None if shape is None else tuple(shape))
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "inner", inner)

    @classmethod
    def sequence(cls, inner: Type) -> Type:
        """A sequence of `inner`."""
        return cls(kind=TypeKind.SEQUENCE, inner=inner)

    @classmethod
    def optional(cls, inner: Type) -> Type:
        """`inner`, or nothing."""
        return cls(kind=TypeKind.OPTIONAL, inner=inner)

    @classmethod
    def map(cls, key: DTypeLike, inner: Type) -> Type:
        """A map from `key` to `inner`."""
        return cls(key, kind=TypeKind.MAP, inner=inner)

    def __str__(self) -> str:
        dtype = c.dtype_name(self.dtype)
        if self.inner is not None:
            key = f"{dtype}, " if self.kind == TypeKind.MAP else ""
            return f"{self.kind.name.lower()}({key}{self.inner})"
        if self.shape is None:
            return f"{dtype}[...]"
        return f"{dtype}[{','.join('?' if dim is None else str(dim) for dim in self.shape)}]"

    def __repr__(self) -> str:
        return f"<Type {self}>"


def _read_dim(pointer: int, axis: int) -> Dim:
    dim = c.type_dim(pointer, axis)
    return from_c(dim.name) or (dim.value if dim.value >= 0 else None)


def read_type(pointer: int | None) -> Type | None:
    """The caller holds the model that owns the type."""
    if not pointer:
        return None
    rank = c.type_rank(pointer)
    return Type(
        known_dtype(c.type_dtype(pointer)),
        [_read_dim(pointer, axis) for axis in range(rank)] if rank >= 0 else None,
        TypeKind(c.type_kind_of(pointer)),
        read_type(c.type_inner(pointer)),
    )


def _native_dim(dim: Dim) -> c.Dim:
    if isinstance(dim, str):
        return c.Dim(-1, to_c(ctypes.c_char_p, dim))
    return c.Dim(-1 if dim is None else to_c(ctypes.c_int64, operator.index(dim)))


def native_type(model: NativeModel, type_: Type | None) -> Any:
    """An onnxsurg_type that the model owns."""
    if type_ is None:
        return None
    if not isinstance(type_, Type):
        raise TypeError(f"expected an onnxsurg.Type, not {type_!r}")
    if type_.kind == TypeKind.SEQUENCE:
        return model.call(c.type_new_sequence, native_type(model, type_.inner))
    if type_.kind == TypeKind.OPTIONAL:
        return model.call(c.type_new_optional, native_type(model, type_.inner))
    if type_.kind == TypeKind.MAP:
        return model.call(c.type_new_map, type_.dtype, native_type(model, type_.inner))

    dims = [_native_dim(dim) for dim in type_.shape or ()]
    make = c.type_new_sparse if type_.kind == TypeKind.SPARSE else c.type_new_tensor
    return model.call(
        make, type_.dtype, -1 if type_.shape is None else len(dims), array(c.Dim, dims)
    )
