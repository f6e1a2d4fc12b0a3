# Generated from verify.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class VerifyOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("inputs", ctypes.POINTER(ctypes.c_void_p)),
        ("input_count", ctypes.c_size_t),
        ("seed", ctypes.c_uint64),
        ("tolerance", ctypes.c_double),
        ("exact", ctypes.c_bool),
        ("any_interface", ctypes.c_bool),
        ("dynamic_batch", ctypes.c_bool),
    )

class OutputError(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("absolute", ctypes.c_double),
        ("relative", ctypes.c_double),
        ("problem", ctypes.c_char_p),
    )

class VerifiedRun(ctypes.Structure):
    _fields_ = (
        ("inputs", ctypes.c_void_p),
        ("outputs", ctypes.POINTER(OutputError)),
        ("output_count", ctypes.c_size_t),
    )

class Verification(ctypes.Structure):
    _fields_ = (
        ("same", ctypes.c_bool),
        ("tolerance", ctypes.c_double),
        ("runs", ctypes.POINTER(VerifiedRun)),
        ("run_count", ctypes.c_size_t),
        ("problem", ctypes.c_char_p),
        ("first_difference", ctypes.c_char_p),
        ("note", ctypes.c_char_p),
    )

verify_options_init = _library.Function("onnxsurg_verify_options_init", None, ctypes.POINTER(VerifyOptions), ctypes.c_size_t)

verify = _library.Function("onnxsurg_verify", _library.STATUS, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(VerifyOptions), ctypes.POINTER(ctypes.POINTER(Verification)), reads_only=True)

verification_free = _library.Function("onnxsurg_verification_free", None, ctypes.POINTER(Verification))

model_half_type = _library.Function("onnxsurg_model_half_type", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(ctypes.c_int))
