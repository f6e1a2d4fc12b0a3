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

/*
 * Fills in the default options of onnxsurg_convert().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_convert_options_init(onnxsurg_convert_options *options, size_t size);

/*
 * Rewrites a model so that it computes the same in another opset, subgraphs and local functions
 * included.
 *
 * Operands move between attributes and inputs; going down, most of them must be constant. An
 * operator whose meaning changed, such as Softmax at 13, gets the nodes that keep it. One that the
 * opset lacks is lowered to older ones, and norms in float16 then keep their statistics in float32.
 * Where the opset lacks a type, the operator runs in a wider one that gives the same result. Local
 * functions stay, unless a node in one cannot be converted without knowing its call. Scan cannot
 * cross between opsets 8 and 9.
 *
 * Up to IR version 3 every initializer is listed as an input. Those entries are added or removed as
 * needed.
 *
 * @param model The model. Nodes that change get new handles. After any failure it is as it was.
 * @param options The options, or NULL for the defaults.
 * @param report Receives the changes, unless it is NULL. The caller frees it with
 *     onnxsurg_report_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_ARGUMENT for a version that is out of range;
 *     ONNXSURG_ERROR_UNSUPPORTED, with the node, when something has no exact form in that opset or
 *     IR version.
 */
ONNXSURG_API onnxsurg_status onnxsurg_convert(onnxsurg_model *model,
                                              const onnxsurg_convert_options *options,
                                              onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
