# Generated from kernel.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Node

KernelFn = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p, Node, ctypes.POINTER(ctypes.c_void_p), ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p), ctypes.c_size_t)

model_register_kernel = _library.Function("onnxsurg_model_register_kernel", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p, KernelFn, ctypes.c_void_p)

model_register_evaluator = _library.Function("onnxsurg_model_register_evaluator", _library.STATUS, ctypes.c_void_p, KernelFn, ctypes.c_void_p)
