/* Joining two models. See docs/parts.md. */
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

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_merge_options_init(onnxsurg_merge_options *options, size_t size);

/*
 * Makes a model that runs `first` and then `second`, at the higher of their opsets. Neither is
 * changed. The report lists the connections and each input or output that had to be renamed. The
 * caller frees the merged model, and the report or passes NULL for none.
 */
ONNXSURG_API onnxsurg_status onnxsurg_merge(onnxsurg_model *first, onnxsurg_model *second,
                                            const onnxsurg_merge_options *options,
                                            onnxsurg_model **merged, onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
