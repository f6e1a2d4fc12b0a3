# Generated from base.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class Status(enum.IntEnum):
    OK = 0
    ERROR_ARGUMENT = 1
    ERROR_HANDLE = 2
    ERROR_NOT_FOUND = 3
    ERROR_MEMORY = 4
    ERROR_IO = 5
    ERROR_FORMAT = 6
    ERROR_GRAPH = 7
    ERROR_LIMIT = 8
    ERROR_UNSUPPORTED = 9
    ERROR_SOURCE_CHANGED = 10
    ERROR_CANCELLED = 11

class Dtype(_library.ElementType):
    UNDEFINED = 0
    FLOAT = 1
    UINT8 = 2
    INT8 = 3
    UINT16 = 4
    INT16 = 5
    INT32 = 6
    INT64 = 7
    STRING = 8
    BOOL = 9
    FLOAT16 = 10
    DOUBLE = 11
    UINT32 = 12
    UINT64 = 13
    COMPLEX64 = 14
    COMPLEX128 = 15
    BFLOAT16 = 16
    FLOAT8E4M3FN = 17
    FLOAT8E4M3FNUZ = 18
    FLOAT8E5M2 = 19
    FLOAT8E5M2FNUZ = 20
    UINT4 = 21
    INT4 = 22
    FLOAT4E2M1 = 23
    FLOAT8E8M0 = 24
    UINT2 = 25
    INT2 = 26
    FLOAT6E2M3 = 27
    FLOAT6E3M2 = 28

class Graph(ctypes.Structure):
    _fields_ = (
        ("id", ctypes.c_uint64),
    )

class Node(ctypes.Structure):
    _fields_ = (
        ("id", ctypes.c_uint64),
    )

class Tensor(ctypes.Structure):
    _fields_ = (
        ("id", ctypes.c_uint64),
    )

class Bytes(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_char_p),
        ("size", ctypes.c_size_t),
    )

class Allocator(ctypes.Structure):
    _fields_ = (
        ("reallocate", ctypes.c_void_p),
        ("release", ctypes.c_void_p),
        ("user", ctypes.c_void_p),
    )

ProgressFn = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_uint64, ctypes.c_uint64)

last_error = _library.Function("onnxsurg_last_error", ctypes.c_char_p)

version = _library.Function("onnxsurg_version", ctypes.c_char_p)

dtype_name = _library.Function("onnxsurg_dtype_name", ctypes.c_char_p, ctypes.c_int)

dtype_from_name = _library.Function("onnxsurg_dtype_from_name", ctypes.c_int, ctypes.c_char_p)

dtype_size = _library.Function("onnxsurg_dtype_size", ctypes.c_size_t, ctypes.c_int)

suggest = _library.Function("onnxsurg_suggest", ctypes.c_char_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_char_p), ctypes.c_size_t)

name_matches = _library.Function("onnxsurg_name_matches", ctypes.c_bool, ctypes.c_char_p, ctypes.c_char_p)
