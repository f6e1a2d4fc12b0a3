/* Changing the precision that a model computes in. */
#ifndef ONNXSURG_PRECISION_H
#define ONNXSURG_PRECISION_H

#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_precision_options {
    size_t size;

    /* Operators, such as "Softmax", that stay in the old type. */
    const char *const *keep_ops;
    size_t keep_op_count;

    /* The same for nodes, each given by its name or by that of an output. */
    const char *const *keep_nodes;
    size_t keep_node_count;

    /* The model's inputs and outputs change their types too. */
    bool convert_io;
} onnxsurg_precision_options;

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_precision_options_init(onnxsurg_precision_options *options, size_t size);

/*
 * Makes the model compute in `dtype`: ONNXSURG_FLOAT16 in place of float, ONNXSURG_FLOAT in place
 * of float16 and bfloat16, or ONNXSURG_INT32 in place of int64 where the values allow. Local
 * functions are inlined. The report warns of constants that are out of range; it may be NULL, and
 * else the caller frees it. After a failure the model is as it was.
 */
ONNXSURG_API onnxsurg_status onnxsurg_convert_precision(onnxsurg_model *model, onnxsurg_dtype dtype,
                                                        const onnxsurg_precision_options *options,
                                                        onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
