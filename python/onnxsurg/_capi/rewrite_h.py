# Generated from rewrite.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Allocator
from .base_h import Bytes
from .base_h import Graph
from .base_h import Node
from .base_h import Tensor

class RuleInfo(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("summary", ctypes.c_char_p),
        ("opt_in", ctypes.c_bool),
        ("rounds", ctypes.c_bool),
        ("changes_results", ctypes.c_bool),
    )

ConditionFn = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

ReplaceFn = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)

PassFn = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)

rules_new = _library.Function("onnxsurg_rules_new", _library.STATUS, ctypes.POINTER(Allocator), ctypes.POINTER(ctypes.c_void_p))

rules_free = _library.Function("onnxsurg_rules_free", None, ctypes.c_void_p)

rules_add_file = _library.Function("onnxsurg_rules_add_file", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

rules_add_text = _library.Function("onnxsurg_rules_add_text", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

rules_add_builtin = _library.Function("onnxsurg_rules_add_builtin", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

rules_add_callback = _library.Function("onnxsurg_rules_add_callback", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p, ReplaceFn, ctypes.c_void_p)

rules_set_condition = _library.Function("onnxsurg_rules_set_condition", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ConditionFn, ctypes.c_void_p)

rules_add_pass = _library.Function("onnxsurg_rules_add_pass", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, PassFn, ctypes.c_void_p)

rules_count = _library.Function("onnxsurg_rules_count", ctypes.c_size_t, ctypes.c_void_p)

rules_at = _library.Function("onnxsurg_rules_at", ctypes.POINTER(RuleInfo), ctypes.c_void_p, ctypes.c_size_t)

class RewriteOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("target", ctypes.c_char_p),
        ("plugins", ctypes.POINTER(ctypes.c_char_p)),
        ("plugin_count", ctypes.c_size_t),
        ("skip", ctypes.POINTER(ctypes.c_char_p)),
        ("skip_count", ctypes.c_size_t),
        ("only", ctypes.POINTER(ctypes.c_char_p)),
        ("only_count", ctypes.c_size_t),
        ("enable", ctypes.POINTER(ctypes.c_char_p)),
        ("enable_count", ctypes.c_size_t),
        ("stop_before", ctypes.c_uint64),
        ("dry_run", ctypes.c_bool),
        ("target_file", ctypes.c_char_p),
    )

rewrite_options_init = _library.Function("onnxsurg_rewrite_options_init", None, ctypes.POINTER(RewriteOptions), ctypes.c_size_t)

rewrite = _library.Function("onnxsurg_rewrite", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(RewriteOptions), ctypes.POINTER(ctypes.c_void_p))

why_not = _library.Function("onnxsurg_why_not", _library.STATUS, ctypes.c_void_p, Node, ctypes.c_void_p, ctypes.POINTER(RewriteOptions), ctypes.POINTER(ctypes.c_void_p))

matches_find = _library.Function("onnxsurg_matches_find", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_void_p))

matches_free = _library.Function("onnxsurg_matches_free", None, ctypes.c_void_p)

matches_count = _library.Function("onnxsurg_matches_count", ctypes.c_size_t, ctypes.c_void_p)

matches_at = _library.Function("onnxsurg_matches_at", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)

match_graph = _library.Function("onnxsurg_match_graph", Graph, ctypes.c_void_p)

match_name = _library.Function("onnxsurg_match_name", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_size_t)

match_node = _library.Function("onnxsurg_match_node", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(Node))

match_nodes = _library.Function("onnxsurg_match_nodes", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(ctypes.POINTER(Node)), ctypes.POINTER(ctypes.c_size_t))

match_item_count = _library.Function("onnxsurg_match_item_count", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_size_t))

match_tensor = _library.Function("onnxsurg_match_tensor", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(Tensor))

match_int = _library.Function("onnxsurg_match_int", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_int64))

match_real = _library.Function("onnxsurg_match_real", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_double))

match_string = _library.Function("onnxsurg_match_string", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(Bytes))

match_replace = _library.Function("onnxsurg_match_replace", _library.STATUS, ctypes.c_void_p, Tensor, Tensor)
