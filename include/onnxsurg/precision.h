/* Changing the precision that a model computes in. */
#ifndef ONNXSURG_PRECISION_H
#define ONNXSURG_PRECISION_H

#include <onnxsurg/report.h>
#include <onnxsurg/run.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_precision_options {
    size_t size;

    /* Operators, such as "Softmax", that stay in the old type. Here and below, * stands for any
     * text. */
    const char *const *keep_ops;
    size_t keep_op_count;

    /* The same for nodes, each given by its name or by that of an output. */
    const char *const *keep_nodes;
    size_t keep_node_count;

    /* The model's inputs and outputs change their types too. */
    bool convert_io;

    /* For a 16-bit type: the inputs of each run that measures the model, in place of made-up ones.
     */
    const onnxsurg_arrays *const *calibration;
    size_t calibration_count;

    /* Keep enough in float that no output of those runs is off by more than this share of its
     * scale. */
    double max_error;

    /* Leave in float the layers that take bfloat16 only in a later opset, rather than go there. */
    bool keep_opset;
} onnxsurg_precision_options;

/*
 * Sets the defaults.
 *
 * @param options the struct to fill
 * @param size `sizeof *options`
 */
ONNXSURG_API void onnxsurg_precision_options_init(onnxsurg_precision_options *options, size_t size);

/*
 * Changes the type that a model computes in, and inlines its local functions. For a 16-bit type it
 * first runs the model, and keeps in float what would overflow, underflow or lose an index.
 *
 * In float stay the nodes around a tensor that is proved to be able to overflow, that comes within
 * 16 times of 65504 in a run, or that stays below 2^-12. So do masks such as -1e9 and epsilons such
 * as 1e-12, until a Softmax or a division ends their effect; sizes, positions and ids that travel
 * as floats, and what a phase is computed from; integers of unknown size, until a constant scales
 * them down; sums of squares, cubes, running sums, and sums over a dynamic axis; custom operators,
 * sequences, and initializers that are inputs too; and layers whose input and weights are both
 * quantized. Other layers of a quantized model are converted, and from opset 19 so are the scales
 * of their weights.
 *
 * A MatMul, Gemm or Conv that is out of range still runs in float16: its operands are scaled by
 * powers of two, and its result is scaled back in float. The light nodes in between get whichever
 * type needs the fewest casts.
 *
 * The converted model is run too. If it is off by more than 0.004 of an output's largest value
 * (0.02 in bfloat16), a short search keeps the nodes that cause most of that. `max_error` searches
 * for longer, and may keep any layer.
 *
 * @param model is as it was after any failure
 * @param dtype ONNXSURG_FLOAT16 or ONNXSURG_BFLOAT16 in place of float, ONNXSURG_FLOAT in place of
 *        those two, or ONNXSURG_INT32 in place of int64 where the values allow
 * @param options may be NULL
 * @param report gets a change for each node that is converted or kept, with the reason; the caller
 *        frees it; may be NULL
 * @return ONNXSURG_ERROR_NOT_FOUND for a name on a keep list that nothing has, the error of
 *         onnxsurg_run() for calibration inputs that do not fit, or ONNXSURG_ERROR_UNSUPPORTED when
 *         `max_error` cannot be measured or met
 */
ONNXSURG_API onnxsurg_status onnxsurg_convert_precision(onnxsurg_model *model, onnxsurg_dtype dtype,
                                                        const onnxsurg_precision_options *options,
                                                        onnxsurg_report **report);

/*
 * Runs a model to find where half precision overflows.
 *
 * @param model in float or in half precision; it is not changed
 * @param dtype ONNXSURG_FLOAT16 or ONNXSURG_BFLOAT16, for a model that has neither itself
 * @param options gives the inputs in `calibration`, and the keep lists; may be NULL
 * @param report gets the error "half-overflow" at the first tensor that overflows, and a warning
 *        "keep-in-float32" at each node that should stay in float; the caller frees it
 * @return ONNXSURG_OK also when there is an overflow, or the error of onnxsurg_run() for
 *         calibration inputs that do not fit
 */
ONNXSURG_API onnxsurg_status onnxsurg_diagnose(onnxsurg_model *model, onnxsurg_dtype dtype,
                                               const onnxsurg_precision_options *options,
                                               onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
