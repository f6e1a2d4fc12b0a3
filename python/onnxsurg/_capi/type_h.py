# Generated from type.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class TypeKind(enum.IntEnum):
    UNKNOWN = 0
    TENSOR = 1
    SEQUENCE = 2
    OPTIONAL = 3
    MAP = 4
    SPARSE = 5
    OPAQUE = 6

class Dim(ctypes.Structure):
    _fields_ = (
        ("value", ctypes.c_int64),
        ("name", ctypes.c_char_p),
    )

type_new_tensor = _library.Function("onnxsurg_type_new_tensor", _library.STATUS, ctypes.c_void_p, ctypes.c_int, ctypes.c_int, ctypes.POINTER(Dim), ctypes.POINTER(ctypes.c_void_p))

type_new_sparse = _library.Function("onnxsurg_type_new_sparse", _library.STATUS, ctypes.c_void_p, ctypes.c_int, ctypes.c_int, ctypes.POINTER(Dim), ctypes.POINTER(ctypes.c_void_p))

type_new_sequence = _library.Function("onnxsurg_type_new_sequence", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_void_p))

type_new_optional = _library.Function("onnxsurg_type_new_optional", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_void_p))

type_new_map = _library.Function("onnxsurg_type_new_map", _library.STATUS, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(ctypes.c_void_p))

type_kind_of = _library.Function("onnxsurg_type_kind_of", ctypes.c_int, ctypes.c_void_p)

type_dtype = _library.Function("onnxsurg_type_dtype", ctypes.c_int, ctypes.c_void_p)

type_rank = _library.Function("onnxsurg_type_rank", ctypes.c_int, ctypes.c_void_p)

type_dim = _library.Function("onnxsurg_type_dim", Dim, ctypes.c_void_p, ctypes.c_int)

type_inner = _library.Function("onnxsurg_type_inner", ctypes.c_void_p, ctypes.c_void_p)

type_text = _library.Function("onnxsurg_type_text", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_char_p))
