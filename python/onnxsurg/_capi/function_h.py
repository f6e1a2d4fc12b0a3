# Generated from function.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Graph
from .base_h import Node

model_function_count = _library.Function("onnxsurg_model_function_count", ctypes.c_size_t, ctypes.c_void_p, reads_only=True)

model_function = _library.Function("onnxsurg_model_function", _library.STATUS, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(Graph), reads_only=True)

node_callee = _library.Function("onnxsurg_node_callee", _library.STATUS, ctypes.c_void_p, Node, ctypes.POINTER(Graph))

function_new = _library.Function("onnxsurg_function_new", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_char_p, ctypes.POINTER(Graph))

function_copy = _library.Function("onnxsurg_function_copy", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, Graph, ctypes.POINTER(Graph))

function_remove = _library.Function("onnxsurg_function_remove", _library.STATUS, ctypes.c_void_p, Graph)

function_identity = _library.Function("onnxsurg_function_identity", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(ctypes.c_char_p), ctypes.POINTER(ctypes.c_char_p), ctypes.POINTER(ctypes.c_char_p), reads_only=True)

function_rename = _library.Function("onnxsurg_function_rename", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_char_p)

function_parameter_count = _library.Function("onnxsurg_function_parameter_count", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

function_parameter = _library.Function("onnxsurg_function_parameter", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

function_add_parameter = _library.Function("onnxsurg_function_add_parameter", _library.STATUS, ctypes.c_void_p, Graph, ctypes.c_char_p)

function_defaults = _library.Function("onnxsurg_function_defaults", _library.STATUS, ctypes.c_void_p, Graph, ctypes.POINTER(Node), reads_only=True)
