/* Joining two models. See docs/editing.md. */
#ifndef ONNXSURG_MERGE_H
#define ONNXSURG_MERGE_H

#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_connection {
    const char *output; /* Of the first model. */
    const char *input;  /* Of the second. */
} onnxsurg_connection;

typedef struct onnxsurg_merge_options {
    size_t size;

    /* Without any, equal names are connected, or else the only output to the only input. */
    const onnxsurg_connection *connections;
    size_t connection_count;

    bool keep_outputs;    /* Connected outputs stay outputs. */
    bool separate_inputs; /* Inputs of both models with one name do not become one input. */
} onnxsurg_merge_options;

/*
 * Fills in the default options of onnxsurg_merge().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_merge_options_init(onnxsurg_merge_options *options, size_t size);

/*
 * Makes a model that runs one model and then another, at the higher of their opsets.
 *
 * @param first The model that runs first. It is not changed.
 * @param second The model that reads its outputs. It is not changed.
 * @param options The options, or NULL for the defaults.
 * @param merged Receives the new model, which the caller frees with onnxsurg_model_free().
 * @param report Receives the connections and each input or output that had to be renamed, unless it
 *     is NULL. The caller frees it with onnxsurg_report_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND for an unknown input or output, or when it is
 *     unclear what to connect; ONNXSURG_ERROR_ARGUMENT for an input that is connected twice;
 *     ONNXSURG_ERROR_GRAPH when connected types or shapes do not fit; ONNXSURG_ERROR_UNSUPPORTED
 *     for two versions of a custom domain, or a model that cannot be converted to the other's
 *     opset.
 */
ONNXSURG_API onnxsurg_status onnxsurg_merge(onnxsurg_model *first, onnxsurg_model *second,
                                            const onnxsurg_merge_options *options,
                                            onnxsurg_model **merged, onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
