# Generated from buffer.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

buffer_data = _library.Function("onnxsurg_buffer_data", ctypes.c_char_p, ctypes.c_void_p)

buffer_size = _library.Function("onnxsurg_buffer_size", ctypes.c_size_t, ctypes.c_void_p)

buffer_free = _library.Function("onnxsurg_buffer_free", None, ctypes.c_void_p)
