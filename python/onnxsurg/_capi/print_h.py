# Generated from print.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Node

class PrintFormat(enum.IntEnum):
    TEXT = 0
    DOT = 1

class PrintOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("format", ctypes.c_int),
        ("around", Node),
        ("depth", ctypes.c_size_t),
        ("max_elements", ctypes.c_size_t),
        ("findings", ctypes.c_void_p),
    )

print_options_init = _library.Function("onnxsurg_print_options_init", None, ctypes.POINTER(PrintOptions), ctypes.c_size_t)

print = _library.Function("onnxsurg_print", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(PrintOptions), ctypes.POINTER(ctypes.c_void_p))
