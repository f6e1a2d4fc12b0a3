# Generated from extract.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Node
from .base_h import Tensor

class ExtractOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("inputs", ctypes.POINTER(Tensor)),
        ("input_count", ctypes.c_size_t),
        ("outputs", ctypes.POINTER(Tensor)),
        ("output_count", ctypes.c_size_t),
        ("around", Node),
        ("depth", ctypes.c_size_t),
        ("replace_weights", ctypes.c_bool),
    )

class Stages(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("before", ctypes.c_void_p),
        ("middle", ctypes.c_void_p),
        ("after", ctypes.c_void_p),
    )

extract_options_init = _library.Function("onnxsurg_extract_options_init", None, ctypes.POINTER(ExtractOptions), ctypes.c_size_t)

extract = _library.Function("onnxsurg_extract", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(ExtractOptions), ctypes.POINTER(ctypes.c_void_p))

split = _library.Function("onnxsurg_split", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Node), ctypes.c_size_t, ctypes.POINTER(Stages))
