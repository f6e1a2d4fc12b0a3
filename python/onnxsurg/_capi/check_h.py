# Generated from check.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class CheckOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("plugins", ctypes.POINTER(ctypes.c_char_p)),
        ("plugin_count", ctypes.c_size_t),
        ("target_file", ctypes.c_char_p),
        ("ignore", ctypes.POINTER(ctypes.c_char_p)),
        ("ignore_count", ctypes.c_size_t),
    )

class NodeCount(ctypes.Structure):
    _fields_ = (
        ("node", ctypes.c_char_p),
        ("count", ctypes.c_int64),
    )

class FixOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("plugins", ctypes.POINTER(ctypes.c_char_p)),
        ("plugin_count", ctypes.c_size_t),
        ("enable", ctypes.POINTER(ctypes.c_char_p)),
        ("enable_count", ctypes.c_size_t),
        ("skip", ctypes.POINTER(ctypes.c_char_p)),
        ("skip_count", ctypes.c_size_t),
        ("target_file", ctypes.c_char_p),
        ("counts", ctypes.POINTER(NodeCount)),
        ("count_count", ctypes.c_size_t),
    )

check_options_init = _library.Function("onnxsurg_check_options_init", None, ctypes.POINTER(CheckOptions), ctypes.c_size_t)

fix_options_init = _library.Function("onnxsurg_fix_options_init", None, ctypes.POINTER(FixOptions), ctypes.c_size_t)

check = _library.Function("onnxsurg_check", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(CheckOptions), ctypes.POINTER(ctypes.c_void_p))

fix = _library.Function("onnxsurg_fix", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(FixOptions), ctypes.POINTER(ctypes.c_void_p))
