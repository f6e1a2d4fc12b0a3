# Generated from data.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

data_new = _library.Function("onnxsurg_data_new", _library.STATUS, ctypes.c_void_p, ctypes.c_int, ctypes.c_int, ctypes.POINTER(ctypes.c_int64), ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p))

data_retain = _library.Function("onnxsurg_data_retain", ctypes.c_void_p, ctypes.c_void_p)

data_free = _library.Function("onnxsurg_data_free", None, ctypes.c_void_p)

data_dtype = _library.Function("onnxsurg_data_dtype", ctypes.c_int, ctypes.c_void_p)

data_rank = _library.Function("onnxsurg_data_rank", ctypes.c_int, ctypes.c_void_p)

data_dims = _library.Function("onnxsurg_data_dims", ctypes.POINTER(ctypes.c_int64), ctypes.c_void_p)

data_count = _library.Function("onnxsurg_data_count", ctypes.c_size_t, ctypes.c_void_p)

data_elements = _library.Function("onnxsurg_data_elements", ctypes.c_void_p, ctypes.c_void_p)

data_int = _library.Function("onnxsurg_data_int", _library.STATUS, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_int64))

data_real = _library.Function("onnxsurg_data_real", _library.STATUS, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_double))
