/* A runtime at one release, and which ops, types and opsets it takes. */
#pragma once

#include "target/runtime.h"

enum {
    TARGET_NAME_BYTES = 96
};

typedef struct Target {
    Runtime *runtime;
    const Release *release;
    int patch;                     /* -1 when not given, which means the branch's last. */
    bool is_nearest;               /* The release that was asked for is not known. */
    char name[TARGET_NAME_BYTES];  /* As --target spells it: "trt8.4". */
    char title[TARGET_NAME_BYTES]; /* "TensorRT 8.4". */

    /* Names of the ops that the user supplies. Borrowed. */
    const char *const *plugins;
    size_t plugin_count;
} Target;

/*
 * Takes "ort", "ort1.24", "trt10", "TensorRT-8.4.3.1", "jetpack6.0" and the like. `path` is a
 * user's file, whose names come first, or NULL. A NULL name means that file, or else "onnx". An
 * unknown name is ONNXSURG_ERROR_NOT_FOUND. On success the caller closes the target.
 */
Status target_open(Context *context, const char *name, const char *path, Target *target);
void target_close(Target *target);

/* The same, where not all of a built-in target is wanted. */
Status target_read(Context *context, const char *name, const char *path, ReadDepth depth,
                   Target *target);

/* A part that is not given is -1. */
typedef struct Version {
    int64_t major;
    int64_t minor;
    int64_t patch;
} Version;

/* Takes "8.4.3.1", "-v10" and "". */
bool version_parse(const char *text, Version *version);

/* These two borrow the runtime. The plugins stay as they are. */
Status target_choose_release(Target *target, Runtime *runtime, Release *release);

/*
 * Takes "8.4.3.1", "10" for the newest of that series, or "" for the newest of all. For a release
 * that is not known it chooses the newest one before it, or else the oldest.
 */
Status target_choose_version(Target *target, Runtime *runtime, const char *text);

/* The highest that the target takes; 0 for a domain of which it knows no limit. */
int target_max_opset(const Target *target, const char *domain);
int target_max_ir_version(const Target *target);

/* Whether tensors of that type exist there. */
bool target_has_type(const Target *target, DType dtype);

/* Whether the user supplies the op, or the target's list `plugins` has it. */
bool target_has_plugin(const Target *target, const char *op);

/* Whether a list of the target names the op, with a kernel or without. "" is the main list. */
bool target_lists_op(const Target *target, const char *list, const char *domain, const char *op);

/* Whether the target, or a plugin, has the node's op in its opset for some types. */
bool target_knows_op(const Target *target, const Node *node);

/* Whether the node runs only because casts are put around a float kernel. */
bool target_runs_half_as_float(const Target *target, const Node *node);

/* Whether that list has a kernel for the node's types, were the node of that opset. */
bool target_has_kernel(const Target *target, const char *list, const Node *node, int64_t opset);

/*
 * Whether the target has the node's op for its types, whatever else it may ask of the node. One
 * that lists no ops has them all.
 */
bool target_runs_node(const Target *target, const Node *node);
bool target_runs_node_in_opset(const Target *target, const Node *node, int64_t opset);

/* ---- The target's checks. ---- */

/* Keeps its findings out of reports. A name that no built-in target has either is an error. */
Status target_ignore_check(Target *target, const char *name);

bool check_applies(const Check *check, const Target *target);

/* `op` is "Add" or "com.microsoft.Gelu". */
bool check_covers_op(const Check *check, const char *op);
Severity check_severity(const Check *check);

/* Appends a sentence such as "TensorRT 8.4 needs the bias of Conv to be an initializer". */
void check_describe(const Check *check, const char *title, const char *op, Text *text);
