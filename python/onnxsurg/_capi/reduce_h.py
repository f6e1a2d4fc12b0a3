# Generated from reduce.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class Outcome(enum.IntEnum):
    PASSES = 0
    FAILS = 1
    FAILS_OTHERWISE = 2

TestFn = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_int))

class ReduceOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("inputs", ctypes.c_void_p),
        ("skips_cure", ctypes.c_bool),
    )

class Reduction(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("model", ctypes.c_void_p),
        ("inputs", ctypes.c_void_p),
        ("calls", ctypes.c_size_t),
        ("finished", ctypes.c_bool),
        ("weights_replaced", ctypes.c_bool),
        ("needs_no_node", ctypes.c_bool),
        ("needs_dynamic_sizes", ctypes.c_bool),
        ("cure", ctypes.c_char_p),
        ("cure_is_complete", ctypes.c_bool),
    )

reduce_options_init = _library.Function("onnxsurg_reduce_options_init", None, ctypes.POINTER(ReduceOptions), ctypes.c_size_t)

reduce = _library.Function("onnxsurg_reduce", _library.STATUS, ctypes.c_void_p, TestFn, ctypes.c_void_p, ctypes.POINTER(ReduceOptions), ctypes.POINTER(Reduction))
