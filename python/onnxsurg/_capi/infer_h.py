# Generated from infer.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Node
from .base_h import Tensor

class InferOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("outputs_only", ctypes.c_bool),
    )

infer_options_init = _library.Function("onnxsurg_infer_options_init", None, ctypes.POINTER(InferOptions), ctypes.c_size_t)

infer = _library.Function("onnxsurg_infer", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(InferOptions), ctypes.POINTER(ctypes.c_void_p))

tensor_inferred_type = _library.Function("onnxsurg_tensor_inferred_type", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(ctypes.c_void_p))

tensor_inferred_elements = _library.Function("onnxsurg_tensor_inferred_elements", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(ctypes.c_char_p), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))

tensor_dim_origin = _library.Function("onnxsurg_tensor_dim_origin", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.c_int, ctypes.POINTER(Node))

model_set_input_shapes = _library.Function("onnxsurg_model_set_input_shapes", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

model_resize_inputs = _library.Function("onnxsurg_model_resize_inputs", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

class Assumption(enum.IntEnum):
    NONEMPTY = 1
    EQUAL_NAMES = 2
    DECLARED_TYPES = 4

class Assumptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("distinct_dim_names", ctypes.c_bool),
        ("frozen_initializers", ctypes.c_bool),
        ("granted", ctypes.c_uint64),
    )

model_assumptions = _library.Function("onnxsurg_model_assumptions", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Assumptions), reads_only=True)

model_set_assumptions = _library.Function("onnxsurg_model_set_assumptions", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Assumptions))

model_mark_may_be_empty = _library.Function("onnxsurg_model_mark_may_be_empty", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

model_set_dim = _library.Function("onnxsurg_model_set_dim", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int64)
