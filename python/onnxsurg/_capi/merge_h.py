# Generated from merge.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class Connection(ctypes.Structure):
    _fields_ = (
        ("output", ctypes.c_char_p),
        ("input", ctypes.c_char_p),
    )

class MergeOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("connections", ctypes.POINTER(Connection)),
        ("connection_count", ctypes.c_size_t),
        ("keep_outputs", ctypes.c_bool),
        ("separate_inputs", ctypes.c_bool),
    )

merge_options_init = _library.Function("onnxsurg_merge_options_init", None, ctypes.POINTER(MergeOptions), ctypes.c_size_t)

merge = _library.Function("onnxsurg_merge", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(MergeOptions), ctypes.POINTER(ctypes.c_void_p), ctypes.POINTER(ctypes.c_void_p))
