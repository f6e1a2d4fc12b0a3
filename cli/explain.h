/* Reading a log, for `explain` and `fix --from-log`. */
#pragma once

#include "command.h"

/* A `path` of "-" is stdin. `model` may be NULL. On success the caller frees the explanation. */
ExitStatus explain_log(const Invocation *call, const char *path, onnxsurg_model *model,
                       onnxsurg_explanation **explanation);
