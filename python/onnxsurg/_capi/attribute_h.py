# Generated from attribute.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Bytes
from .base_h import Graph
from .base_h import Node

class AttributeKind(enum.IntEnum):
    UNDEFINED = 0
    FLOAT = 1
    INT = 2
    STRING = 3
    TENSOR = 4
    GRAPH = 5
    FLOATS = 6
    INTS = 7
    STRINGS = 8
    TENSORS = 9
    GRAPHS = 10
    SPARSE_TENSOR = 11
    SPARSE_TENSORS = 12
    TYPE = 13
    TYPES = 14

attribute_count = _library.Function("onnxsurg_attribute_count", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

attribute_name = _library.Function("onnxsurg_attribute_name", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

attribute_describe = _library.Function("onnxsurg_attribute_describe", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_int), ctypes.POINTER(ctypes.c_size_t), reads_only=True)

attribute_int = _library.Function("onnxsurg_attribute_int", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_int64), reads_only=True)

attribute_float = _library.Function("onnxsurg_attribute_float", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_float), reads_only=True)

attribute_ints = _library.Function("onnxsurg_attribute_ints", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.POINTER(ctypes.c_int64)), ctypes.POINTER(ctypes.c_size_t), reads_only=True)

attribute_floats = _library.Function("onnxsurg_attribute_floats", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.POINTER(ctypes.c_float)), ctypes.POINTER(ctypes.c_size_t), reads_only=True)

attribute_string = _library.Function("onnxsurg_attribute_string", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(Bytes), reads_only=True)

attribute_tensor = _library.Function("onnxsurg_attribute_tensor", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p))

attribute_graph = _library.Function("onnxsurg_attribute_graph", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(Graph), reads_only=True)

attribute_type = _library.Function("onnxsurg_attribute_type", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p), reads_only=True)

attribute_sparse_tensor = _library.Function("onnxsurg_attribute_sparse_tensor", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(Bytes), reads_only=True)

attribute_reference = _library.Function("onnxsurg_attribute_reference", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

attribute_set_int = _library.Function("onnxsurg_attribute_set_int", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_int64)

attribute_set_float = _library.Function("onnxsurg_attribute_set_float", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_float)

attribute_set_ints = _library.Function("onnxsurg_attribute_set_ints", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_int64), ctypes.c_size_t)

attribute_set_floats = _library.Function("onnxsurg_attribute_set_floats", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_float), ctypes.c_size_t)

attribute_set_string = _library.Function("onnxsurg_attribute_set_string", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_char_p)

attribute_set_bytes = _library.Function("onnxsurg_attribute_set_bytes", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, Bytes)

attribute_set_strings = _library.Function("onnxsurg_attribute_set_strings", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(Bytes), ctypes.c_size_t)

attribute_set_tensor = _library.Function("onnxsurg_attribute_set_tensor", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_void_p)

attribute_set_tensors = _library.Function("onnxsurg_attribute_set_tensors", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_void_p), ctypes.c_size_t)

attribute_set_graph = _library.Function("onnxsurg_attribute_set_graph", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(Graph))

attribute_set_graphs = _library.Function("onnxsurg_attribute_set_graphs", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(Graph))

attribute_set_type = _library.Function("onnxsurg_attribute_set_type", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_void_p)

attribute_set_types = _library.Function("onnxsurg_attribute_set_types", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(ctypes.c_void_p), ctypes.c_size_t)

attribute_set_sparse_tensor = _library.Function("onnxsurg_attribute_set_sparse_tensor", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, Bytes)

attribute_set_sparse_tensors = _library.Function("onnxsurg_attribute_set_sparse_tensors", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.POINTER(Bytes), ctypes.c_size_t)

attribute_set_reference = _library.Function("onnxsurg_attribute_set_reference", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p, ctypes.c_int, ctypes.c_char_p)

attribute_remove = _library.Function("onnxsurg_attribute_remove", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_char_p)
