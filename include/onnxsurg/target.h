/* The targets that onnxsurg_check() and its like take, and what a target's name stands for. */
#ifndef ONNXSURG_TARGET_H
#define ONNXSURG_TARGET_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A list of targets. */
typedef struct onnxsurg_targets onnxsurg_targets;

/* A runtime at one release. The library may add fields at its end. No string is NULL. */
typedef struct onnxsurg_target_info {
    const char *name;           /* "trt8.6" */
    const char *title;          /* "TensorRT 8.6" */
    const char *runtime;        /* "trt" */
    const char *const *aliases; /* Its other names, such as "trt8" and "jetpack6.0". */
    size_t alias_count;
    int opset;       /* The highest of the default domain. */
    bool from_file;  /* It comes from the caller's target file. */
    bool is_nearest; /* It stands in for the release that was named, which is not known. */
} onnxsurg_target_info;

typedef struct onnxsurg_targets_options {
    size_t size;
    const char *target; /* List only the target that this name stands for. */
    const char
        *target_file; /* As for onnxsurg_check(). Without `target`, list only its releases. */
    const onnxsurg_allocator *allocator; /* NULL means malloc. */
} onnxsurg_targets_options;

/*
 * Fills in the default options of onnxsurg_targets_list().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_targets_options_init(onnxsurg_targets_options *options, size_t size);

/*
 * Lists targets by runtime, each from its oldest release to its newest.
 *
 * @param options NULL lists every built-in target.
 * @param targets Receives the list. The caller frees it with onnxsurg_targets_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown name; ONNXSURG_ERROR_IO or
 *     ONNXSURG_ERROR_FORMAT for a target file that cannot be read.
 */
ONNXSURG_API onnxsurg_status onnxsurg_targets_list(const onnxsurg_targets_options *options,
                                                   onnxsurg_targets **targets);

/*
 * Counts the targets of a list.
 *
 * @param targets The list, or NULL.
 * @return Their number; 0 for NULL.
 */
ONNXSURG_API size_t onnxsurg_targets_count(const onnxsurg_targets *targets);

/*
 * Gives one target of a list.
 *
 * @param targets The list, or NULL.
 * @param index Its place, from 0.
 * @return The target, which lives as long as the list; NULL past the last.
 */
ONNXSURG_API const onnxsurg_target_info *onnxsurg_targets_at(const onnxsurg_targets *targets,
                                                             size_t index);

/*
 * Frees a list of targets.
 *
 * @param targets The list, or NULL.
 */
ONNXSURG_API void onnxsurg_targets_free(onnxsurg_targets *targets);

#ifdef __cplusplus
}
#endif

#endif
