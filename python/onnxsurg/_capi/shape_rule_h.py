# Generated from shape_rule.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Node

ShapeRuleFn = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, Node, ctypes.c_void_p)

model_register_shape_rule = _library.Function("onnxsurg_model_register_shape_rule", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p, ShapeRuleFn, ctypes.c_void_p)

inference_dtype = _library.Function("onnxsurg_inference_dtype", ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)

inference_rank = _library.Function("onnxsurg_inference_rank", ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)

inference_dim = _library.Function("onnxsurg_inference_dim", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int)

inference_element = _library.Function("onnxsurg_inference_element", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t)

inference_number = _library.Function("onnxsurg_inference_number", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)

inference_data_dependent = _library.Function("onnxsurg_inference_data_dependent", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int)

class ExprOp(enum.IntEnum):
    ADD = 0
    SUBTRACT = 1
    MULTIPLY = 2
    FLOOR_DIVIDE = 3
    MODULO = 4
    MIN = 5
    MAX = 6

inference_combine = _library.Function("onnxsurg_inference_combine", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)

expr_number = _library.Function("onnxsurg_expr_number", ctypes.c_bool, ctypes.c_void_p, ctypes.POINTER(ctypes.c_int64))

inference_set_output = _library.Function("onnxsurg_inference_set_output", _library.STATUS, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.POINTER(ctypes.c_void_p))

inference_contradict = _library.Function("onnxsurg_inference_contradict", None, ctypes.c_void_p, ctypes.c_char_p)
