/* Moving a model to another opset or IR version. */
#ifndef ONNXSURG_CONVERT_H
#define ONNXSURG_CONVERT_H

#include <onnxsurg/base.h>
#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_convert_options {
    size_t size;
    /* Of the default domain, from 7 up; 0 keeps the model's. */
    int64_t opset;
    /* 0 picks the lowest that fits if `opset` is set, and else keeps the model's. */
    int64_t ir_version;
} onnxsurg_convert_options;

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_convert_options_init(onnxsurg_convert_options *options, size_t size);

/*
 * Rewrites the model so that it computes the same in another opset, subgraphs and local functions
 * included. Nodes that change get new handles. ONNXSURG_ERROR_UNSUPPORTED names the node that has
 * no form there. After any failure the model is as it was. The caller frees the report; pass NULL
 * for none.
 */
ONNXSURG_API onnxsurg_status onnxsurg_convert(onnxsurg_model *model,
                                              const onnxsurg_convert_options *options,
                                              onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
