/* A runtime at one release, and the broad facts about what it takes. */
#pragma once

#include "ir/ir.h"

typedef enum Runtime {
    RUNTIME_ONNX, /* The standard itself. */
    RUNTIME_ORT,
    RUNTIME_TENSORRT
} Runtime;

#define RELEASE(major, minor) ((major)*100 + (minor))

typedef struct Target {
    Runtime runtime;
    int release;    /* RELEASE(8, 4); 0 for the standard. */
    int patch;      /* -1 when not given, which means the branch's last. */
    char name[24];  /* As --target spells it: "trt8.4". */
    char title[32]; /* "TensorRT 8.4". */

    /* Names of the ops that the user supplies. Borrowed. */
    const char *const *plugins;
    size_t plugin_count;
} Target;

/*
 * Takes "onnx" (also NULL), "ort", "ort1.24", "trt10", "TensorRT-8.4.3.1" and the like. An
 * onnxruntime without a table of its own gets the newest one before it. An unknown name is
 * ONNXSURG_ERROR_NOT_FOUND, and the message lists the known ones.
 */
Status target_parse(const char *name, Target *target);

/* The highest that the target takes; 0 for a domain of which it knows no limit. */
int target_max_opset(const Target *target, const char *domain);
int target_max_ir_version(const Target *target);

bool target_has_plugin(const Target *target, const char *op);

/* Whether the runtime, or a plugin, has the node's op for some types. The standard has none. */
bool target_knows_op(const Target *target, const Node *node);
