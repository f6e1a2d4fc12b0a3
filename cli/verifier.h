/* Comparing two models: in the library's evaluator, or in onnxruntime where that is the better. */
#pragma once

#include "command.h"

/* Runs `onnxsurg verify`. */
ExitStatus verify_files(const Invocation *call);

/*
 * For --verify: holds the model against the command's input. A repair of an invalid model need only
 * run, and then `*compared` is false.
 */
ExitStatus verify_result(const Invocation *call, onnxsurg_model *model, bool *compared);
