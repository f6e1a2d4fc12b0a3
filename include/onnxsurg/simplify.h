/* Making a model smaller and plainer without changing what it computes: docs/simplify.md. */
#ifndef ONNXSURG_SIMPLIFY_H
#define ONNXSURG_SIMPLIFY_H

#include <onnxsurg/rewrite.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An unknown name of a rewrite is ONNXSURG_ERROR_NOT_FOUND. */
typedef struct onnxsurg_simplify_options {
    size_t size;
    const char *target;         /* Bring in no kind of error for this runtime. */
    const char *const *plugins; /* Ops that the user supplies to the target. */
    size_t plugin_count;
    const char *const *skip;
    size_t skip_count;
    const char *const *only; /* Also turns on those that are opt-in. */
    size_t only_count;
    const char *const *enable; /* Opt-in rewrites to run too. */
    size_t enable_count;

    /* Stop short of the change with this number: 1 allows none. 0 means no limit. */
    uint64_t stop_before;

    /* As for onnxsurg_fold(). */
    uint64_t size_limit;

    /* Treat initializers that are inputs too as constants, and take them off the inputs. */
    bool freeze_initializers;

    /* The caller's rewrites, which run with the library's and are tried first. With a target
     * they are rehearsed on copies of the model, which their callbacks then get. */
    const onnxsurg_rules *rules;

    /* As for onnxsurg_check(). */
    const char *target_file;

    /* Convert to this opset first, so that its operators can be fused. 0 keeps the opset. */
    int64_t opset;
} onnxsurg_simplify_options;

/*
 * Fills in the default options of onnxsurg_simplify().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_simplify_options_init(onnxsurg_simplify_options *options, size_t size);

/*
 * Infers, folds and rewrites until nothing changes. The inputs, the outputs and the opset stay, and
 * so do the results, up to float rounding.
 *
 * Arithmetic is reordered only where the constants bound the error. In float32, terms that may
 * cancel must stay below 1024, a factor within 2^24 of 1, and a centre that is subtracted ahead of
 * a layer below 2.
 *
 * @param model The model. After a failure it is whole, with the changes so far.
 * @param options The options, or NULL for the defaults.
 * @param report Receives the changes, unless it is NULL. The caller frees it with
 *     onnxsurg_report_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown rewrite or target;
 *     ONNXSURG_ERROR_LIMIT for rules that never come to rest, or functions that are too large to
 *     inline; or, with `opset`, a failure of onnxsurg_convert().
 */
ONNXSURG_API onnxsurg_status onnxsurg_simplify(onnxsurg_model *model,
                                               const onnxsurg_simplify_options *options,
                                               onnxsurg_report **report);

/*
 * Adds the rewrites of onnxsurg_simplify() to a list, in their order.
 *
 * @param rules The list.
 * @return ONNXSURG_OK or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_rules_add_simplify(onnxsurg_rules *rules);

#ifdef __cplusplus
}
#endif

#endif
