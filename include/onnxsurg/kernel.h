/* A host's own kernels, for folding ops that the library cannot compute. */
#ifndef ONNXSURG_KERNEL_H
#define ONNXSURG_KERNEL_H

#include <onnxsurg/data.h>

#ifdef __cplusplus
extern "C" {
#endif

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
 * Gives an operator a kernel, for this model alone.
 *
 * @param model The model.
 * @param domain The operator's domain: NULL or "" for the default one.
 * @param op The operator's name.
 * @param kernel The kernel. It must give the same results for the same inputs.
 * @param user Is passed to `kernel`, and must outlive the model.
 * @return ONNXSURG_OK or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_register_kernel(onnxsurg_model *model,
                                                            const char *domain, const char *op,
                                                            onnxsurg_kernel_fn kernel, void *user);

/*
 * Gives a kernel to every node that has no other, except the standard's random ones.
 *
 * @param model The model.
 * @param evaluator The kernel. It must give the same results for the same inputs.
 * @param user Is passed to `evaluator`, and must outlive the model.
 * @return ONNXSURG_OK or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_register_evaluator(onnxsurg_model *model,
                                                               onnxsurg_kernel_fn evaluator,
                                                               void *user);

#ifdef __cplusplus
}
#endif

#endif
