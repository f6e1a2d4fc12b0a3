# Generated from file.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Allocator
from .base_h import ProgressFn

class LoadFlag(enum.IntEnum):
    DEFAULT = 0
    SKIP_EXTERNAL_DATA = 1

class LoadOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("allocator", ctypes.POINTER(Allocator)),
        ("progress", ProgressFn),
        ("progress_user", ctypes.c_void_p),
        ("external_data_dir", ctypes.c_char_p),
        ("lend", ctypes.c_bool),
        ("flags", ctypes.c_uint64),
    )

class Layout(enum.IntEnum):
    AUTOMATIC = 0
    SINGLE_FILE = 1
    EXTERNAL = 2

class Format(enum.IntEnum):
    AUTOMATIC = 0
    BINARY = 1
    TEXT = 2

class SaveOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("layout", ctypes.c_int),
        ("format", ctypes.c_int),
    )

load_options_init = _library.Function("onnxsurg_load_options_init", None, ctypes.POINTER(LoadOptions), ctypes.c_size_t)

save_options_init = _library.Function("onnxsurg_save_options_init", None, ctypes.POINTER(SaveOptions), ctypes.c_size_t)

model_load = _library.Function("onnxsurg_model_load", _library.STATUS, ctypes.c_char_p, ctypes.POINTER(LoadOptions), ctypes.POINTER(ctypes.c_void_p))

model_load_memory = _library.Function("onnxsurg_model_load_memory", _library.STATUS, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(LoadOptions), ctypes.POINTER(ctypes.c_void_p))

model_save = _library.Function("onnxsurg_model_save", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(SaveOptions))

model_saved_file_count = _library.Function("onnxsurg_model_saved_file_count", ctypes.c_size_t, ctypes.c_void_p, reads_only=True)

model_saved_file = _library.Function("onnxsurg_model_saved_file", _library.STATUS, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), ctypes.POINTER(ctypes.c_bool), reads_only=True)

model_save_memory = _library.Function("onnxsurg_model_save_memory", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(SaveOptions), ctypes.POINTER(ctypes.c_void_p))
