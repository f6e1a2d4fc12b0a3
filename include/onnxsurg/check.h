/*
 * Why a runtime would refuse a model, and the repair. A target is named as in "onnx", "ort1.24",
 * "trt8.4" or "jetpack6.0"; onnxsurg_targets_list() gives them all.
 */
#ifndef ONNXSURG_CHECK_H
#define ONNXSURG_CHECK_H

#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_check_options {
    size_t size;
    const char *const *plugins; /* Names of ops that you supply to the runtime yourself. */
    size_t plugin_count;

    /* The path of a target file of your own. The target's name is looked up there first, and NULL
     * then means its newest release. A mistake in it is ONNXSURG_ERROR_FORMAT. */
    const char *target_file;

    /* Checks whose findings are left out. A name that no target has is ONNXSURG_ERROR_NOT_FOUND. */
    const char *const *ignore;
    size_t ignore_count;
} onnxsurg_check_options;

/* States that a NonZero or NonMaxSuppression always finds `count` elements. */
typedef struct onnxsurg_node_count {
    const char *node; /* Its name, or that of its result. */
    int64_t count;
} onnxsurg_node_count;

typedef struct onnxsurg_fix_options {
    size_t size;
    const char *const *plugins; /* As for onnxsurg_check(). */
    size_t plugin_count;
    const char *const *enable; /* Opt-in repairs: they may change results or the interface. */
    size_t enable_count;
    const char *const *skip; /* Repairs not to use. */
    size_t skip_count;
    const char *target_file; /* As for onnxsurg_check(). */

    /* Each result gets that fixed size. Where the node finds fewer, zeros fill it; where it finds
     * more, the first are kept. */
    const onnxsurg_node_count *counts;
    size_t count_count;
} onnxsurg_fix_options;

/*
 * Fills in the default options of onnxsurg_check().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_check_options_init(onnxsurg_check_options *options, size_t size);

/*
 * Fills in the default options of onnxsurg_fix().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_fix_options_init(onnxsurg_fix_options *options, size_t size);

/*
 * Finds everything in a model that a target would refuse or miscompute.
 *
 * @param model The model. Its nodes are put in order, and nothing else changes.
 * @param target The target's name. NULL means the target file, if there is one, or else "onnx".
 * @param options NULL means the defaults.
 * @param report Receives the findings. The caller frees it with onnxsurg_report_free().
 * @return ONNXSURG_OK, also when there are findings; ONNXSURG_ERROR_NOT_FOUND for an unknown
 * target; ONNXSURG_ERROR_IO or ONNXSURG_ERROR_FORMAT for a target file that cannot be read.
 */
ONNXSURG_API onnxsurg_status onnxsurg_check(onnxsurg_model *model, const char *target,
                                            const onnxsurg_check_options *options,
                                            onnxsurg_report **report);

/*
 * Folds constants, drops dead nodes, and makes each exact repair that a target calls for.
 *
 * @param model The model to repair. After a failure it is whole, with the changes made so far.
 * @param target The target's name, as for onnxsurg_check().
 * @param options NULL means the defaults.
 * @param report Receives the changes and the findings that remain, unless it is NULL. The caller
 *     frees it with onnxsurg_report_free().
 * @return ONNXSURG_OK, also when findings remain; ONNXSURG_ERROR_NOT_FOUND for an unknown target,
 *     repair or counted node; ONNXSURG_ERROR_ARGUMENT for a count that its node cannot have;
 *     ONNXSURG_ERROR_IO or ONNXSURG_ERROR_FORMAT for a target file that cannot be read.
 */
ONNXSURG_API onnxsurg_status onnxsurg_fix(onnxsurg_model *model, const char *target,
                                          const onnxsurg_fix_options *options,
                                          onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
