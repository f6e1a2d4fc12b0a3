# Generated from processing.h by `python -m scripts.generate`. Do not edit.
import ctypes
import enum

from .. import _library

class PreprocessingOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("input", ctypes.c_char_p),
        ("channels_first", ctypes.c_bool),
        ("swaps_red_and_blue", ctypes.c_bool),
        ("resizes", ctypes.c_bool),
        ("scale", ctypes.c_double),
        ("mean", ctypes.POINTER(ctypes.c_double)),
        ("mean_count", ctypes.c_size_t),
        ("deviation", ctypes.POINTER(ctypes.c_double)),
        ("deviation_count", ctypes.c_size_t),
    )

preprocessing_options_init = _library.Function("onnxsurg_preprocessing_options_init", None, ctypes.POINTER(PreprocessingOptions), ctypes.c_size_t)

add_preprocessing = _library.Function("onnxsurg_add_preprocessing", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(PreprocessingOptions), ctypes.POINTER(ctypes.c_void_p))

class DetectorLayout(enum.IntEnum):
    AUTOMATIC = 0
    YOLOV5 = 1
    YOLOV8 = 2

class NmsOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_size_t),
        ("boxes", ctypes.c_char_p),
        ("scores", ctypes.c_char_p),
        ("layout", ctypes.c_int),
        ("centred_boxes", ctypes.c_bool),
        ("iou_threshold", ctypes.c_double),
        ("score_threshold", ctypes.c_double),
        ("max_boxes", ctypes.c_size_t),
        ("all_classes", ctypes.c_bool),
        ("across_classes", ctypes.c_bool),
        ("tensorrt_plugin", ctypes.c_bool),
    )

nms_options_init = _library.Function("onnxsurg_nms_options_init", None, ctypes.POINTER(NmsOptions), ctypes.c_size_t)

add_nms = _library.Function("onnxsurg_add_nms", _library.STATUS, ctypes.c_void_p, ctypes.POINTER(NmsOptions), ctypes.POINTER(ctypes.c_void_p))
