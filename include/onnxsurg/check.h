/*
 * Why a runtime would refuse a model, and the repair. docs/targets.md lists the targets: "onnx"
 * (also NULL), "ort", "ort1.24", "trt8.4", "trt10" and so on. An unknown one is
 * ONNXSURG_ERROR_NOT_FOUND.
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
} onnxsurg_check_options;

typedef struct onnxsurg_fix_options {
    size_t size;
    const char *const *plugins; /* As for onnxsurg_check(). */
    size_t plugin_count;
    const char *const *enable; /* Opt-in repairs: they may change results or the interface. */
    size_t enable_count;
    const char *const *skip; /* Repairs not to use. */
    size_t skip_count;
} onnxsurg_fix_options;

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_check_options_init(onnxsurg_check_options *options, size_t size);

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_fix_options_init(onnxsurg_fix_options *options, size_t size);

/*
 * Finds all that the target would refuse or misread. Findings are no failure: the status is
 * ONNXSURG_OK. The nodes are put in order, and nothing else changes. The caller frees the report.
 */
ONNXSURG_API onnxsurg_status onnxsurg_check(onnxsurg_model *model, const char *target,
                                            const onnxsurg_check_options *options,
                                            onnxsurg_report **report);

/*
 * Folds constants, drops dead nodes, and makes each exact repair that the target calls for. The
 * report has the changes and the findings that remain. The caller frees it, or passes NULL for
 * none.
 */
ONNXSURG_API onnxsurg_status onnxsurg_fix(onnxsurg_model *model, const char *target,
                                          const onnxsurg_fix_options *options,
                                          onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
