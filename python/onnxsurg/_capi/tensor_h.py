# Generated from tensor.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Graph
from .base_h import Node
from .base_h import Tensor

class Role(enum.IntEnum):
    INPUT = 1
    OUTPUT = 2
    INITIALIZER = 4
    CONSTANT = 8

class Use(ctypes.Structure):
    _fields_ = (
        ("node", Node),
        ("graph", Graph),
        ("index", ctypes.c_size_t),
    )

tensor_new = _library.Function("onnxsurg_tensor_new", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_char_p, ctypes.c_void_p, ctypes.POINTER(Tensor))

tensor_new_initializer = _library.Function("onnxsurg_tensor_new_initializer", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_char_p, ctypes.c_void_p, ctypes.POINTER(Tensor))

tensor_remove = _library.Function("onnxsurg_tensor_remove", _library.STATUS, ctypes.c_void_p, Tensor)

tensor_name = _library.Function("onnxsurg_tensor_name", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

tensor_rename = _library.Function("onnxsurg_tensor_rename", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.c_char_p)

tensor_graph = _library.Function("onnxsurg_tensor_graph", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(Graph), reads_only=True)

tensor_next = _library.Function("onnxsurg_tensor_next", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(Tensor), reads_only=True)

tensor_next_initializer = _library.Function("onnxsurg_tensor_next_initializer", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(Tensor), reads_only=True)

tensor_roles = _library.Function("onnxsurg_tensor_roles", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(ctypes.c_uint), reads_only=True)

tensor_producer = _library.Function("onnxsurg_tensor_producer", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(Node), ctypes.POINTER(ctypes.c_size_t), reads_only=True)

tensor_uses = _library.Function("onnxsurg_tensor_uses", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(Use), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

tensor_replace_uses = _library.Function("onnxsurg_tensor_replace_uses", _library.STATUS, ctypes.c_void_p, Tensor, Tensor)

tensor_replace = _library.Function("onnxsurg_tensor_replace", _library.STATUS, ctypes.c_void_p, Tensor, Tensor)

tensor_type = _library.Function("onnxsurg_tensor_type", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(ctypes.c_void_p))

tensor_set_type = _library.Function("onnxsurg_tensor_set_type", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.c_void_p)

tensor_data = _library.Function("onnxsurg_tensor_data", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.POINTER(ctypes.c_void_p))

tensor_set_data = _library.Function("onnxsurg_tensor_set_data", _library.STATUS, ctypes.c_void_p, Tensor, ctypes.c_void_p)
