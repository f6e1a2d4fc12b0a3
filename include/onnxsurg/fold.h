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

    /* Bytes that one fold may add to the file. 0 means 256 KiB. */
    uint64_t size_limit;

    /* Raises that limit to 1 GiB, and folds quantisation operators too. */
    bool all;

    /* Takes initializers off the list of inputs, so that they are constants. */
    bool freeze_initializers;
} onnxsurg_fold_options;

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_fold_options_init(onnxsurg_fold_options *options, size_t size);

/*
 * Replaces what is known beforehand by constants, and removes what is then unused. `report` may be
 * NULL; else the caller frees it. After a failure the model is partly folded, and computes the
 * same.
 */
ONNXSURG_API onnxsurg_status onnxsurg_fold(onnxsurg_model *model,
                                           const onnxsurg_fold_options *options,
                                           onnxsurg_report **report);

/*
 * Computes one tensor, and leaves the graph as it is. The caller frees the data. It is
 * ONNXSURG_ERROR_UNSUPPORTED when the tensor depends on an input, on chance, or on a node that no
 * kernel computes.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_evaluate(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                      onnxsurg_data **data);

/*
 * Computes a node from constant inputs, of which an omitted one is NULL. It stores new data, which
 * the library frees, for each output that the node names. False leaves the node alone.
 *
 * `node` belongs to `model`, which may be a temporary copy of part of yours. Use the two only
 * during the call, and only to read the node and to make data. The inputs are lent for as long.
 */
typedef bool (*onnxsurg_kernel_fn)(void *user, onnxsurg_model *model, onnxsurg_node node,
                                   const onnxsurg_data *const *inputs, size_t input_count,
                                   onnxsurg_data **outputs, size_t output_count);

/*
 * Gives an operator a kernel. It must give the same results for the same inputs. The domain "" is
 * the default one. `user` must outlive the model.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_register_kernel(onnxsurg_model *model,
                                                            const char *domain, const char *op,
                                                            onnxsurg_kernel_fn kernel, void *user);

/* The same for every node that has no other kernel, except the standard's random ones. */
ONNXSURG_API onnxsurg_status onnxsurg_model_register_evaluator(onnxsurg_model *model,
                                                               onnxsurg_kernel_fn evaluator,
                                                               void *user);

#ifdef __cplusplus
}
#endif

#endif
