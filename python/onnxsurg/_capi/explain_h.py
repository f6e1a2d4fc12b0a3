# Generated from explain.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Allocator

class ExplainOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("target", ctypes.c_char_p),
        ("plugins", ctypes.POINTER(ctypes.c_char_p)),
        ("plugin_count", ctypes.c_size_t),
        ("allocator", ctypes.POINTER(Allocator)),
        ("target_file", ctypes.c_char_p),
    )

class Explanation(ctypes.Structure):
    _fields_ = (
        ("report", ctypes.c_void_p),
        ("source", ctypes.c_char_p),
        ("version", ctypes.c_char_p),
        ("target", ctypes.c_char_p),
        ("target_assumed", ctypes.c_bool),
        ("unknown_error", ctypes.c_char_p),
        ("notes", ctypes.POINTER(ctypes.c_char_p)),
        ("note_count", ctypes.c_size_t),
        ("fault", ctypes.c_char_p),
    )

explain_options_init = _library.Function("onnxsurg_explain_options_init", None, ctypes.POINTER(ExplainOptions), ctypes.c_size_t)

explain = _library.Function("onnxsurg_explain", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ExplainOptions), ctypes.POINTER(ctypes.POINTER(Explanation)))

explain_file = _library.Function("onnxsurg_explain_file", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ExplainOptions), ctypes.POINTER(ctypes.POINTER(Explanation)))

explanation_free = _library.Function("onnxsurg_explanation_free", None, ctypes.POINTER(Explanation))
