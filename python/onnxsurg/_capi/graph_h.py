# Generated from graph.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Graph
from .base_h import Node
from .base_h import Tensor

graph_name = _library.Function("onnxsurg_graph_name", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

graph_rename = _library.Function("onnxsurg_graph_rename", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_char_p)

graph_owner = _library.Function("onnxsurg_graph_owner", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(Node), reads_only=True)

graph_node_count = _library.Function("onnxsurg_graph_node_count", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

graph_first_node = _library.Function("onnxsurg_graph_first_node", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(Node), reads_only=True)

graph_last_node = _library.Function("onnxsurg_graph_last_node", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(Node), reads_only=True)

graph_first_tensor = _library.Function("onnxsurg_graph_first_tensor", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(Tensor), reads_only=True)

graph_first_initializer = _library.Function("onnxsurg_graph_first_initializer", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(Tensor), reads_only=True)

graph_find_tensor = _library.Function("onnxsurg_graph_find_tensor", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_char_p, ctypes.POINTER(Tensor), reads_only=True)

graph_input_count = _library.Function("onnxsurg_graph_input_count", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

graph_input = _library.Function("onnxsurg_graph_input", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t, ctypes.POINTER(Tensor), reads_only=True)

graph_add_input = _library.Function("onnxsurg_graph_add_input", _library.STATUS, ctypes.c_void_p, Graph, Tensor)

graph_remove_input = _library.Function("onnxsurg_graph_remove_input", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t)

graph_move_input = _library.Function("onnxsurg_graph_move_input", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t, ctypes.c_size_t)

graph_output_count = _library.Function("onnxsurg_graph_output_count", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

graph_output = _library.Function("onnxsurg_graph_output", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t, ctypes.POINTER(Tensor), reads_only=True)

graph_add_output = _library.Function("onnxsurg_graph_add_output", _library.STATUS, ctypes.c_void_p, Graph, Tensor)

graph_set_output = _library.Function("onnxsurg_graph_set_output", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t, Tensor)

graph_remove_output = _library.Function("onnxsurg_graph_remove_output", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t)

graph_move_output = _library.Function("onnxsurg_graph_move_output", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t, ctypes.c_size_t)

graph_opset_count = _library.Function("onnxsurg_graph_opset_count", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

graph_opset = _library.Function("onnxsurg_graph_opset", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), ctypes.POINTER(ctypes.c_int64), reads_only=True)

graph_set_opset = _library.Function("onnxsurg_graph_set_opset", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_char_p, ctypes.c_int64)
