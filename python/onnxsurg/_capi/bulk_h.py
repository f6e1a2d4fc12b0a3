# Generated from bulk.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Graph
from .base_h import Node
from .base_h import Tensor

graph_nodes = _library.Function("onnxsurg_graph_nodes", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(Node), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

graph_tensors = _library.Function("onnxsurg_graph_tensors", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_uint, ctypes.POINTER(Tensor), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

nodes_names = _library.Function("onnxsurg_nodes_names", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Node), ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

nodes_ops = _library.Function("onnxsurg_nodes_ops", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Node), ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

nodes_inputs = _library.Function("onnxsurg_nodes_inputs", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Node), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t), ctypes.POINTER(Tensor), ctypes.c_size_t, reads_only=True)

nodes_outputs = _library.Function("onnxsurg_nodes_outputs", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Node), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t), ctypes.POINTER(Tensor), ctypes.c_size_t, reads_only=True)

tensors_names = _library.Function("onnxsurg_tensors_names", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Tensor), ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

tensors_types = _library.Function("onnxsurg_tensors_types", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(Tensor), ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p))
