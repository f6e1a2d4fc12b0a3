/* Loading and saving as the shared options say, and the whole run of a command from IN to OUT. */
#pragma once

#include "command.h"

/* On success the caller frees the model. */
ExitStatus load_model(const Invocation *call, const char *path, onnxsurg_model **model);

/* The same, but --input-shape and its like do not apply. */
ExitStatus load_model_as_is(const Invocation *call, const char *path, onnxsurg_model **model);

ExitStatus save_model(const Invocation *call, onnxsurg_model *model, const char *path);

/* Saves to OUT, and prints the report, which may be NULL. Returns the command's exit status. */
ExitStatus save_and_report(const Invocation *call, onnxsurg_model *model, size_t nodes_before,
                           const onnxsurg_report *report);

/* Changes the model. It may leave `*report` NULL. Anything but EXIT_CLEAN leaves OUT untouched. */
typedef ExitStatus (*Transform)(const Invocation *call, onnxsurg_model *model,
                                onnxsurg_report **report);

/* Loads the first operand, transforms it, and ends with save_and_report(). */
ExitStatus run_transform(const Invocation *call, Transform transform);
