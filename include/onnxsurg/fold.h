/* Constant folding: computing what does not depend on a model's inputs. */
#ifndef ONNXSURG_FOLD_H
#define ONNXSURG_FOLD_H

#include <onnxsurg/data.h>
#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_fold_options {
    size_t size;

    /* Bytes that one fold may add to the file. 0 means 256 KiB, so 1 is the least. */
    uint64_t size_limit;

    /* Raises that limit to 1 GiB, and folds quantisation operators too. */
    bool all;

    /* Takes initializers off the list of inputs, so that they are constants. */
    bool freeze_initializers;
} onnxsurg_fold_options;

/*
 * Fills in the default options of onnxsurg_fold().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_fold_options_init(onnxsurg_fold_options *options, size_t size);

/*
 * Replaces what does not depend on the inputs by constants, and removes what is then unused.
 *
 * It works in subgraphs and functions too. It decides Ifs, runs constant loops and resolves known
 * sequences. A weight is read only when a kernel needs it. Integer results, the four basic
 * operations and square roots have a runtime's bits; other functions and sums are computed in
 * double precision and rounded once.
 *
 * It does not fold random operators, an operator without a kernel, or a result that is undefined or
 * that runtimes disagree on, such as an integer division by zero, an index out of range or a NaN in
 * ArgMax. Within the size limit, a shared weight is not copied for one reader, but a Cast may
 * double a weight that only it reads.
 *
 * @param model The model. After a failure it is partly folded, and computes the same.
 * @param options The options, or NULL for the defaults.
 * @param report Receives the changes, unless it is NULL. The caller frees it with
 *     onnxsurg_report_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_IO or ONNXSURG_ERROR_SOURCE_CHANGED when a weight cannot be
 *     read.
 */
ONNXSURG_API onnxsurg_status onnxsurg_fold(onnxsurg_model *model,
                                           const onnxsurg_fold_options *options,
                                           onnxsurg_report **report);

/*
 * Computes one tensor that does not depend on the inputs, and leaves the graph as it is.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param data Receives its elements, which the caller frees with onnxsurg_data_free().
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_UNSUPPORTED when the tensor depends on an input, on
 *     chance, or on a node that no kernel computes.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_evaluate(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                      onnxsurg_data **data);

#ifdef __cplusplus
}
#endif

#endif
