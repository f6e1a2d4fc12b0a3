"""Constant data as numpy arrays, and bytes to and from the library. numpy is imported on use."""

from __future__ import annotations

import ctypes
import weakref
from typing import TYPE_CHECKING, Any

from . import _capi as c
from ._library import array, decode, encode
from ._native import NativeModel
from ._types import DType, as_dtype

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# Where numpy's or ml_dtypes' name is not ONNX's.
_NUMPY_NAMES = {
    "float": "float32",
    "float4e2m1": "float4_e2m1fn",
    "float6e2m3": "float6_e2m3fn",
    "float6e3m2": "float6_e3m2fn",
    "float8e4m3fn": "float8_e4m3fn",
    "float8e4m3fnuz": "float8_e4m3fnuz",
    "float8e5m2": "float8_e5m2",
    "float8e5m2fnuz": "float8_e5m2fnuz",
    "float8e8m0": "float8_e8m0fnu",
    "string": "object",
}


def numpy_dtype(dtype: int) -> Any:
    """A type that numpy lacks comes from ml_dtypes; without that package, it is its bits."""
    import numpy

    name = _NUMPY_NAMES.get(c.dtype_name(dtype), c.dtype_name(dtype))
    try:
        return numpy.dtype(name)
    except TypeError:
        try:
            import ml_dtypes

            return numpy.dtype(getattr(ml_dtypes, name))
        except (ImportError, AttributeError):
            return numpy.dtype(f"u{c.dtype_size(dtype)}")


def native_bytes(value: str | bytes) -> c.Bytes:
    raw = encode(value) if isinstance(value, str) else bytes(memoryview(value))
    return c.Bytes(raw, len(raw))


def read_bytes(value: c.Bytes) -> bytes:
    """The field itself would be read only up to its first NUL."""
    address = ctypes.c_void_p.from_buffer(value).value
    return ctypes.string_at(address, value.size) if address else b""


def take_buffer(buffer: int) -> bytes:
    """Copies an onnxsurg_buffer, and frees it."""
    try:
        address = ctypes.cast(c.buffer_data.native, _RETURNS_ADDRESS)(buffer)
        return bytes((ctypes.c_char * c.buffer_size(buffer)).from_address(address))
    finally:
        c.buffer_free(buffer)


_RETURNS_ADDRESS = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


class Data:
    """Owns a reference to an onnxsurg_data. An array keeps it alive, whatever befalls the model."""

    def __init__(self, pointer: int) -> None:
        self._as_parameter_ = ctypes.c_void_p(pointer)
        weakref.finalize(self, c.data_free, pointer).atexit = False

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(c.data_dims(self)[: c.data_rank(self)])

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return {
            "version": 3,
            "typestr": f"|V{c.dtype_size(c.data_dtype(self))}",
            "shape": self.shape,
            "data": (c.data_elements(self), True),
        }

    def to_array(self) -> NDArray[Any]:
        import numpy

        if c.data_dtype(self) != DType.STRING:
            dtype: numpy.dtype[Any] = numpy_dtype(c.data_dtype(self))
            return numpy.asarray(self).view(dtype)

        elements = (c.Bytes * c.data_count(self)).from_address(c.data_elements(self))
        texts = numpy.array([decode(read_bytes(item)) for item in elements], object)
        texts.flags.writeable = False
        return texts.reshape(self.shape)

    @classmethod
    def from_array(cls, model: NativeModel, values: ArrayLike) -> Data:
        """Python's floats become float32, as ONNX models want them; an array keeps its type."""
        import numpy

        given = numpy.asarray(values)
        if given.dtype == numpy.float64 and not hasattr(values, "dtype"):
            given = given.astype(numpy.float32)
        dtype = as_dtype(given.dtype)
        dims = array(ctypes.c_int64, given.shape)

        if dtype == DType.STRING:
            texts = [native_bytes(item) for item in given.flat]
            elements = array(c.Bytes, texts)
            address, size = ctypes.addressof(elements), ctypes.sizeof(elements)
        else:
            order = given.dtype if given.dtype.isnative else given.dtype.newbyteorder("=")
            given = numpy.asarray(given, order, order="C")
            address, size = given.ctypes.data, given.nbytes
        return cls(model.call(c.data_new, dtype, len(dims), dims, address, size))


def take_array(pointer: int | None) -> NDArray[Any] | None:
    """Takes over the caller's reference."""
    return Data(pointer).to_array() if pointer else None
