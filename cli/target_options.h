/* The options of the commands that work for a target. */
#pragma once

#include "command.h"

#define TARGET_OPTION                                                                              \
    {                                                                                              \
        "--target", OPTION_TEXT, "TARGET", "the runtime and its release (default: onnx)",          \
            "-t --runtime"                                                                         \
    }

#define TARGET_FILE_OPTION                                                                         \
    {                                                                                              \
        "--target-file", OPTION_TEXT, "FILE", "a target of your own, such as a list of ops"        \
    }

#define PLUGIN_OPTION                                                                              \
    {                                                                                              \
        "--plugin", OPTION_LIST, "OP,...", "ops that you supply to the runtime yourself",          \
            "--plugins"                                                                            \
    }

#define TARGETS_HELP                                                                               \
    "A target is onnx (the standard itself), or a runtime such as ort, trt8.6 or trt8.4.3.1. "     \
    "`onnxsurg targets` lists them."

/* Repairs the model, with those options of `fix` that the command has. */
ExitStatus fix_for(const Invocation *call, onnxsurg_model *model, const char *target,
                   onnxsurg_report **report);

/* A list that ends with what `name` stands for. NULL means the file's newest release. */
ExitStatus look_up_target(const Invocation *call, const char *name, onnxsurg_targets **targets);
const onnxsurg_target_info *last_target(const onnxsurg_targets *targets);

/* Says on stderr that the target stands in for an unknown release, if it does. */
void warn_if_nearest(const char *name, const onnxsurg_target_info *target);

/* The same for --target, of which it also says which release a short name stands for. */
ExitStatus announce_release(const Invocation *call);
