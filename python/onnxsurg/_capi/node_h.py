# Generated from node.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Graph
from .base_h import Node
from .base_h import Tensor

class NodeOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("name", ctypes.c_char_p),
        ("domain", ctypes.c_char_p),
        ("overload", ctypes.c_char_p),
        ("before", Node),
        ("outputs", ctypes.POINTER(Tensor)),
        ("output_count", ctypes.c_size_t),
    )

node_options_init = _library.Function("onnxsurg_node_options_init", None, ctypes.POINTER(NodeOptions), ctypes.c_size_t)

node_new = _library.Function("onnxsurg_node_new", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_char_p, ctypes.POINTER(Tensor), ctypes.c_size_t, ctypes.POINTER(NodeOptions), ctypes.POINTER(Node))

node_remove = _library.Function("onnxsurg_node_remove", _library.STATUS, ctypes.c_void_p, Node)

node_move = _library.Function("onnxsurg_node_move", _library.STATUS, ctypes.c_void_p, Node, Graph, Node)

node_graph = _library.Function("onnxsurg_node_graph", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(Graph), reads_only=True)

node_next = _library.Function("onnxsurg_node_next", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(Node), reads_only=True)

node_previous = _library.Function("onnxsurg_node_previous", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(Node), reads_only=True)

node_is = _library.Function("onnxsurg_node_is", ctypes.c_bool, ctypes.c_void_p, Node, ctypes.c_char_p, reads_only=True)

node_name = _library.Function("onnxsurg_node_name", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

node_rename = _library.Function("onnxsurg_node_rename", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p)

node_op = _library.Function("onnxsurg_node_op", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

node_domain = _library.Function("onnxsurg_node_domain", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

node_overload = _library.Function("onnxsurg_node_overload", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

node_set_op = _library.Function("onnxsurg_node_set_op", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_char_p)

node_set_overload = _library.Function("onnxsurg_node_set_overload", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p)

node_input_count = _library.Function("onnxsurg_node_input_count", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

node_input = _library.Function("onnxsurg_node_input", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t, ctypes.POINTER(Tensor), reads_only=True)

node_set_input = _library.Function("onnxsurg_node_set_input", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t, Tensor)

node_set_input_count = _library.Function("onnxsurg_node_set_input_count", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t)

node_output_count = _library.Function("onnxsurg_node_output_count", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

node_output = _library.Function("onnxsurg_node_output", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t, ctypes.POINTER(Tensor), reads_only=True)

node_set_output = _library.Function("onnxsurg_node_set_output", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t, Tensor)

node_set_output_count = _library.Function("onnxsurg_node_set_output_count", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t)
