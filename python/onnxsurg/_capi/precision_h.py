# Generated from precision.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class PrecisionOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("keep_ops", ctypes.POINTER(ctypes.c_char_p)),
        ("keep_op_count", ctypes.c_size_t),
        ("keep_nodes", ctypes.POINTER(ctypes.c_char_p)),
        ("keep_node_count", ctypes.c_size_t),
        ("convert_io", ctypes.c_bool),
        ("calibration", ctypes.POINTER(ctypes.c_void_p)),
        ("calibration_count", ctypes.c_size_t),
        ("max_error", ctypes.c_double),
        ("keep_opset", ctypes.c_bool),
    )

precision_options_init = _library.Function("onnxsurg_precision_options_init", None, ctypes.POINTER(PrecisionOptions), ctypes.c_size_t)

convert_precision = _library.Function("onnxsurg_convert_precision", _library.STATUS, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(PrecisionOptions), ctypes.POINTER(ctypes.c_void_p))

diagnose = _library.Function("onnxsurg_diagnose", _library.STATUS, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(PrecisionOptions), ctypes.POINTER(ctypes.c_void_p))
