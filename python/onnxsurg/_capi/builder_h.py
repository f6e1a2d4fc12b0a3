# Generated from builder.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Node
from .base_h import Tensor

node_input_index = _library.Function("onnxsurg_node_input_index", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_int), reads_only=True)

node_set_constant = _library.Function("onnxsurg_node_set_constant", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_bool)

node_finish = _library.Function("onnxsurg_node_finish", _library.STATUS, ctypes.c_void_p, Node)

node_check = _library.Function("onnxsurg_node_check", _library.STATUS, ctypes.c_void_p, Node)

node_discard = _library.Function("onnxsurg_node_discard", _library.STATUS, ctypes.c_void_p, Node)

class FuseOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("domain", ctypes.c_char_p),
        ("inputs", ctypes.POINTER(Tensor)),
        ("input_count", ctypes.c_size_t),
        ("only_listed_inputs", ctypes.c_bool),
        ("as_function", ctypes.c_bool),
    )

fuse_options_init = _library.Function("onnxsurg_fuse_options_init", None, ctypes.POINTER(FuseOptions), ctypes.c_size_t)

fuse_nodes = _library.Function("onnxsurg_fuse_nodes", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Node), ctypes.c_size_t, ctypes.c_char_p, ctypes.POINTER(FuseOptions), ctypes.POINTER(Node))
