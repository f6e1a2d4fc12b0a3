# Generated from fold.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Tensor

class FoldOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("size_limit", ctypes.c_uint64),
        ("all", ctypes.c_bool),
        ("freeze_initializers", ctypes.c_bool),
    )

fold_options_init = _library.Function("onnxsurg_fold_options_init", None, ctypes.POINTER(FoldOptions), ctypes.c_size_t)

fold = _library.Function("onnxsurg_fold", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(FoldOptions), ctypes.POINTER(ctypes.c_void_p))

tensor_evaluate = _library.Function("onnxsurg_tensor_evaluate", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(ctypes.c_void_p))
