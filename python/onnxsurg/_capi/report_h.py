# Generated from report.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library
from .base_h import Node

class Severity(enum.IntEnum):
    ERROR = 0
    WARNING = 1

class Finding(ctypes.Structure):
    _fields_ = (
        ("rule", ctypes.c_char_p),
        ("severity", ctypes.c_int),
        ("node", ctypes.c_char_p),
        ("op", ctypes.c_char_p),
        ("message", ctypes.c_char_p),
        ("cause", ctypes.c_char_p),
        ("advice", ctypes.c_char_p),
        ("fixable", ctypes.c_bool),
        ("node_handle", Node),
    )

class Change(ctypes.Structure):
    _fields_ = (
        ("number", ctypes.c_uint64),
        ("rule", ctypes.c_char_p),
        ("node", ctypes.c_char_p),
        ("op", ctypes.c_char_p),
        ("message", ctypes.c_char_p),
    )

report_finding_count = _library.Function("onnxsurg_report_finding_count", ctypes.c_size_t, ctypes.c_void_p)

report_finding = _library.Function("onnxsurg_report_finding", ctypes.POINTER(Finding), ctypes.c_void_p, ctypes.c_size_t)

report_error_count = _library.Function("onnxsurg_report_error_count", ctypes.c_size_t, ctypes.c_void_p)

report_change_count = _library.Function("onnxsurg_report_change_count", ctypes.c_size_t, ctypes.c_void_p)

report_change = _library.Function("onnxsurg_report_change", ctypes.POINTER(Change), ctypes.c_void_p, ctypes.c_size_t)

report_hint = _library.Function("onnxsurg_report_hint", ctypes.c_char_p, ctypes.c_void_p)

report_append = _library.Function("onnxsurg_report_append", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p)

report_free = _library.Function("onnxsurg_report_free", None, ctypes.c_void_p)
