# Generated from builder.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Node

node_input_index = _library.Function("onnxsurg_node_input_index", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_int), reads_only=True)

node_set_constant = _library.Function("onnxsurg_node_set_constant", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_bool)

node_finish = _library.Function("onnxsurg_node_finish", _library.STATUS, ctypes.c_void_p, Node)

node_check = _library.Function("onnxsurg_node_check", _library.STATUS, ctypes.c_void_p, Node)

node_discard = _library.Function("onnxsurg_node_discard", _library.STATUS, ctypes.c_void_p, Node)
