# Generated from metadata.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

model_id = _library.Function("onnxsurg_model_id", ctypes.c_uint64, ctypes.c_void_p, reads_only=True)

metadata_doc = _library.Function("onnxsurg_metadata_doc", _library.STATUS, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

metadata_set_doc = _library.Function("onnxsurg_metadata_set_doc", _library.STATUS, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_char_p)

metadata_count = _library.Function("onnxsurg_metadata_count", _library.STATUS, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_size_t), reads_only=True)

metadata_entry = _library.Function("onnxsurg_metadata_entry", _library.STATUS, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_size_t, ctypes.POINTER(ctypes.c_char_p), ctypes.POINTER(ctypes.c_char_p), reads_only=True)

metadata_value = _library.Function("onnxsurg_metadata_value", _library.STATUS, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_char_p, ctypes.POINTER(ctypes.c_char_p), reads_only=True)

metadata_set = _library.Function("onnxsurg_metadata_set", _library.STATUS, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_char_p, ctypes.c_char_p)
