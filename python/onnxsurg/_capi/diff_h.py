# Generated from diff.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class DifferenceKind(enum.IntEnum):
    MODEL = 0
    INPUT = 1
    OUTPUT = 2
    OP_COUNT = 3
    NODE = 4
    WEIGHT = 5

class Difference(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_int),
        ("name", ctypes.c_char_p),
        ("before", ctypes.c_char_p),
        ("after", ctypes.c_char_p),
        ("detail", ctypes.c_char_p),
    )

class DiffOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("tolerance", ctypes.c_double),
    )

diff_options_init = _library.Function("onnxsurg_diff_options_init", None, ctypes.POINTER(DiffOptions), ctypes.c_size_t)

diff = _library.Function("onnxsurg_diff", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(DiffOptions), ctypes.POINTER(ctypes.c_void_p))

differences_count = _library.Function("onnxsurg_differences_count", ctypes.c_size_t, ctypes.c_void_p)

differences_at = _library.Function("onnxsurg_differences_at", ctypes.POINTER(Difference), ctypes.c_void_p, ctypes.c_size_t)

differences_free = _library.Function("onnxsurg_differences_free", None, ctypes.c_void_p)
