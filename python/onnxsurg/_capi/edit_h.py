# Generated from edit.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

edit_rename = _library.Function("onnxsurg_edit_rename", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p)

edit_rename_dim = _library.Function("onnxsurg_edit_rename_dim", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p)

edit_add_output = _library.Function("onnxsurg_edit_add_output", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

edit_remove_output = _library.Function("onnxsurg_edit_remove_output", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

edit_add_input = _library.Function("onnxsurg_edit_add_input", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

edit_remove_input = _library.Function("onnxsurg_edit_remove_input", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

edit_freeze_input = _library.Function("onnxsurg_edit_freeze_input", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)

edit_freeze_input_text = _library.Function("onnxsurg_edit_freeze_input_text", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p)

edit_cast_input = _library.Function("onnxsurg_edit_cast_input", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int)

edit_cast_output = _library.Function("onnxsurg_edit_cast_output", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int)

edit_set_attribute = _library.Function("onnxsurg_edit_set_attribute", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_char_p)

edit_bypass = _library.Function("onnxsurg_edit_bypass", _library.STATUS, ctypes.c_void_p, ctypes.c_char_p)

edit_strip_docs = _library.Function("onnxsurg_edit_strip_docs", _library.STATUS, ctypes.c_void_p)

edit_strip_metadata = _library.Function("onnxsurg_edit_strip_metadata", _library.STATUS, ctypes.c_void_p)

edit_inline_functions = _library.Function("onnxsurg_edit_inline_functions", _library.STATUS, ctypes.c_void_p)

class BatchInput(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("axis", ctypes.c_int),
    )

class DynamicBatchOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("inputs", ctypes.POINTER(BatchInput)),
        ("input_count", ctypes.c_size_t),
        ("dim_name", ctypes.c_char_p),
    )

dynamic_batch_options_init = _library.Function("onnxsurg_dynamic_batch_options_init", None, ctypes.POINTER(DynamicBatchOptions), ctypes.c_size_t)

dynamic_batch = _library.Function("onnxsurg_dynamic_batch", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(DynamicBatchOptions), ctypes.POINTER(ctypes.c_void_p))
