# Generated from target.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Allocator

class TargetInfo(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("title", ctypes.c_char_p),
        ("runtime", ctypes.c_char_p),
        ("aliases", ctypes.POINTER(ctypes.c_char_p)),
        ("alias_count", ctypes.c_size_t),
        ("opset", ctypes.c_int),
        ("from_file", ctypes.c_bool),
        ("is_nearest", ctypes.c_bool),
    )

class TargetsOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("target", ctypes.c_char_p),
        ("target_file", ctypes.c_char_p),
        ("allocator", ctypes.POINTER(Allocator)),
    )

targets_options_init = _library.Function("onnxsurg_targets_options_init", None, ctypes.POINTER(TargetsOptions), ctypes.c_size_t)

targets_list = _library.Function("onnxsurg_targets_list", _library.STATUS, ctypes.POINTER(TargetsOptions), ctypes.POINTER(ctypes.c_void_p))

targets_count = _library.Function("onnxsurg_targets_count", ctypes.c_size_t, ctypes.c_void_p)

targets_at = _library.Function("onnxsurg_targets_at", ctypes.POINTER(TargetInfo), ctypes.c_void_p, ctypes.c_size_t)

targets_free = _library.Function("onnxsurg_targets_free", None, ctypes.c_void_p)
