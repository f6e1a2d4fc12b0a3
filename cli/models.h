/* Loading and saving as the shared options say, and the whole run of a command from IN to OUT. */
#pragma once

#include "command.h"
#include "json.h"

/* On success the caller frees the model. */
ExitStatus load_model(const Invocation *call, const char *path, onnxsurg_model **model);

/* The same, but --input-shape and its like do not apply. */
ExitStatus load_model_as_is(const Invocation *call, const char *path, onnxsurg_model **model);

bool is_standard_output(const char *path);

/* When OUT is standard output, all that the command prints goes to stderr from here on. */
ExitStatus prepare_output(const Invocation *call);

ExitStatus save_model(const Invocation *call, onnxsurg_model *model, const char *path);

/* The same with no progress bar and no stop at Ctrl-C. */
onnxsurg_status save_unwatched(const Invocation *call, onnxsurg_model *model, const char *path);

/* The data files that the model's last save used, and those that it left behind. */
void print_saved_files(const onnxsurg_model *model);
void json_saved_files(Json *json, const onnxsurg_model *model);

/* Saves to OUT, and prints the report, which may be NULL. Returns the command's exit status. */
ExitStatus save_and_report(const Invocation *call, onnxsurg_model *model, size_t nodes_before,
                           const onnxsurg_report *report);

/* Loads the first two operands for `use`. --input-shape and its like apply to both, or the first.
 */
ExitStatus run_on_two(const Invocation *call, bool shapes_both,
                      ExitStatus (*use)(const Invocation *call, onnxsurg_model *first,
                                        onnxsurg_model *second));

/* Changes the model. It may leave `*report` NULL. Anything but EXIT_CLEAN leaves OUT untouched. */
typedef ExitStatus (*Transform)(const Invocation *call, onnxsurg_model *model,
                                onnxsurg_report **report);

/* Loads the first operand, transforms it, and ends with save_and_report(). */
ExitStatus run_transform(const Invocation *call, Transform transform);
