# Generated from run.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

arrays_new = _library.Function("onnxsurg_arrays_new", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(ctypes.c_void_p))

arrays_free = _library.Function("onnxsurg_arrays_free", None, ctypes.c_void_p)

arrays_set = _library.Function("onnxsurg_arrays_set", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)

arrays_load = _library.Function("onnxsurg_arrays_load", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p)

arrays_save = _library.Function("onnxsurg_arrays_save", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

arrays_count = _library.Function("onnxsurg_arrays_count", ctypes.c_size_t, ctypes.c_void_p)

arrays_name = _library.Function("onnxsurg_arrays_name", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_size_t)

arrays_data = _library.Function("onnxsurg_arrays_data", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)

class InputOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("seed", ctypes.c_uint64),
        ("variant", ctypes.c_int),
        ("attempt", ctypes.c_size_t),
    )

input_options_init = _library.Function("onnxsurg_input_options_init", None, ctypes.POINTER(InputOptions), ctypes.c_size_t)

make_inputs = _library.Function("onnxsurg_make_inputs", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(InputOptions), ctypes.c_void_p)

class RunOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("tensors", ctypes.POINTER(ctypes.c_char_p)),
        ("tensor_count", ctypes.c_size_t),
    )

run_options_init = _library.Function("onnxsurg_run_options_init", None, ctypes.POINTER(RunOptions), ctypes.c_size_t)

run = _library.Function("onnxsurg_run", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(RunOptions), ctypes.POINTER(ctypes.c_void_p), reads_only=True)
