/* Comparing models in onnxruntime, which the Python package's program onnxsurg-verify does. */
#pragma once

#include "command.h"

typedef enum Comparison {
    COMPARISON_MADE,
    COMPARISON_IMPOSSIBLE, /* The original breaks the standard, and its repair runs. */
    COMPARISON_NOT_TRIED   /* This engine is not there, or lacks an op. It has printed nothing. */
} Comparison;

/* Runs `onnxsurg verify`. */
ExitStatus python_verify_files(const Invocation *call, Comparison *comparison);

/* For --verify: holds the model, as it would be saved, against the command's input. */
ExitStatus python_verify_result(const Invocation *call, onnxsurg_model *model,
                                Comparison *comparison);
