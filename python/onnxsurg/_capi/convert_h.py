# Generated from convert.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class ConvertOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("opset", ctypes.c_int64),
        ("ir_version", ctypes.c_int64),
    )

convert_options_init = _library.Function("onnxsurg_convert_options_init", None, ctypes.POINTER(ConvertOptions), ctypes.c_size_t)

convert = _library.Function("onnxsurg_convert", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(ConvertOptions), ctypes.POINTER(ctypes.c_void_p))
