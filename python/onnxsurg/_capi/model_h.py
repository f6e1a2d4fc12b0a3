# Generated from model.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Allocator
from .base_h import Graph
from .base_h import Node
from .base_h import ProgressFn
from .base_h import Tensor

model_new = _library.Function("onnxsurg_model_new", _library.STATUS, ctypes.c_int64, ctypes.POINTER(Allocator), ctypes.POINTER(ctypes.c_void_p))

model_clone = _library.Function("onnxsurg_model_clone", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(ctypes.c_void_p))

model_free = _library.Function("onnxsurg_model_free", None, ctypes.c_void_p)

model_set_progress = _library.Function("onnxsurg_model_set_progress", None, ctypes.c_void_p, ProgressFn, ctypes.c_void_p)

model_graph = _library.Function("onnxsurg_model_graph", Graph, ctypes.c_void_p, reads_only=True)

model_ir_version = _library.Function("onnxsurg_model_ir_version", ctypes.c_int64, ctypes.c_void_p, reads_only=True)

model_set_ir_version = _library.Function("onnxsurg_model_set_ir_version", _library.STATUS, ctypes.c_void_p, ctypes.c_int64)

model_opset = _library.Function("onnxsurg_model_opset", ctypes.c_int64, ctypes.c_void_p, ctypes.c_char_p, reads_only=True)

model_set_opset = _library.Function("onnxsurg_model_set_opset", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int64)

model_producer_name = _library.Function("onnxsurg_model_producer_name", ctypes.c_char_p, ctypes.c_void_p, reads_only=True)

model_producer_version = _library.Function("onnxsurg_model_producer_version", ctypes.c_char_p, ctypes.c_void_p, reads_only=True)

model_set_producer = _library.Function("onnxsurg_model_set_producer", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p)

model_domain = _library.Function("onnxsurg_model_domain", ctypes.c_char_p, ctypes.c_void_p, reads_only=True)

model_set_domain = _library.Function("onnxsurg_model_set_domain", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

model_version = _library.Function("onnxsurg_model_version", ctypes.c_int64, ctypes.c_void_p, reads_only=True)

model_set_version = _library.Function("onnxsurg_model_set_version", _library.STATUS, ctypes.c_void_p, ctypes.c_int64)

model_node_count = _library.Function("onnxsurg_model_node_count", ctypes.c_size_t, ctypes.c_void_p, reads_only=True)

model_next_node = _library.Function("onnxsurg_model_next_node", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(Node), reads_only=True)

model_find_node = _library.Function("onnxsurg_model_find_node", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(Node), reads_only=True)

model_find_tensor = _library.Function("onnxsurg_model_find_tensor", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(Tensor), reads_only=True)

model_sort = _library.Function("onnxsurg_model_sort", _library.STATUS, ctypes.c_void_p)

model_prune = _library.Function("onnxsurg_model_prune", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t))

model_validate = _library.Function("onnxsurg_model_validate", _library.STATUS, ctypes.c_void_p)
