/* The options of the commands that work for a target. */
#pragma once

#include "command.h"

#define TARGET_OPTION                                                                              \
    {                                                                                              \
        "--target", OPTION_TEXT, "TARGET", "the runtime and its release (default: onnx)",          \
            "-t --runtime"                                                                         \
    }

#define PLUGIN_OPTION                                                                              \
    {                                                                                              \
        "--plugin", OPTION_LIST, "OP,...", "ops that you supply to the runtime yourself",          \
            "--plugins"                                                                            \
    }

#define TARGETS_HELP                                                                               \
    "The targets are onnx (the standard itself), ort (the newest onnxruntime), ort1.16, ort1.20, " \
    "ort1.24, trt8.2, trt8.4, trt8.5, trt8.6, trt10, trt10.0 to trt10.16, and trt11. A full "      \
    "version such as trt8.4.3.1 works too."

/* What the shell offers to complete. */
#define TARGET_NAMES "onnx ort ort1.16 ort1.20 ort1.24 trt8.2 trt8.4 trt8.5 trt8.6 trt10 trt11"
