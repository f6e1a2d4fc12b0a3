# Generated from simplify.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class SimplifyOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("target", ctypes.c_char_p),
        ("plugins", ctypes.POINTER(ctypes.c_char_p)),
        ("plugin_count", ctypes.c_size_t),
        ("skip", ctypes.POINTER(ctypes.c_char_p)),
        ("skip_count", ctypes.c_size_t),
        ("only", ctypes.POINTER(ctypes.c_char_p)),
        ("only_count", ctypes.c_size_t),
        ("enable", ctypes.POINTER(ctypes.c_char_p)),
        ("enable_count", ctypes.c_size_t),
        ("stop_before", ctypes.c_uint64),
        ("size_limit", ctypes.c_uint64),
        ("freeze_initializers", ctypes.c_bool),
        ("rules", ctypes.c_void_p),
        ("target_file", ctypes.c_char_p),
        ("opset", ctypes.c_int64),
    )

simplify_options_init = _library.Function("onnxsurg_simplify_options_init", None, ctypes.POINTER(SimplifyOptions), ctypes.c_size_t)

simplify = _library.Function("onnxsurg_simplify", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(SimplifyOptions), ctypes.POINTER(ctypes.c_void_p))

rules_add_simplify = _library.Function("onnxsurg_rules_add_simplify", _library.STATUS, ctypes.c_void_p)
