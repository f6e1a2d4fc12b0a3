/* A model in figures: its ops, weights, arithmetic and memory. See docs/editing.md. */
#ifndef ONNXSURG_SUMMARY_H
#define ONNXSURG_SUMMARY_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An input, an output, a weight or an activation. */
typedef struct onnxsurg_summary_tensor {
    const char *name;
    const char *type; /* Such as "float[batch,3,224,224]". */
    uint64_t bytes;   /* At the typical sizes; 0 when it is not known. */
} onnxsurg_summary_tensor;

typedef struct onnxsurg_summary_opset {
    const char *domain; /* "" for the default. */
    int64_t version;
} onnxsurg_summary_opset;

typedef struct onnxsurg_summary_op {
    const char *name; /* With its domain unless that is the default: "com.microsoft.Gelu". */
    uint64_t count;
} onnxsurg_summary_op;

/* A dynamic size of the inputs, with a range that is guessed from its name and place. */
typedef struct onnxsurg_summary_dim {
    const char *name;
    int64_t smallest;
    int64_t typical;
    int64_t largest;
} onnxsurg_summary_dim;

/* Only the library makes one, so it may gain fields. Its strings and lists live as long as it. */
typedef struct onnxsurg_summary {
    const onnxsurg_summary_opset *opsets;
    size_t opset_count;
    const onnxsurg_summary_tensor *inputs; /* Without those that have an initializer. */
    size_t input_count;
    const onnxsurg_summary_tensor *outputs;
    size_t output_count;
    const onnxsurg_summary_dim *dims;
    size_t dim_count;

    const onnxsurg_summary_op *ops; /* In all graphs and functions, the most frequent first. */
    size_t op_count;
    const onnxsurg_summary_tensor *largest_weights;
    size_t largest_weight_count;
    const onnxsurg_summary_tensor *largest_activations;
    size_t largest_activation_count;

    uint64_t parameters;   /* Elements of all initializers and Constant tensors. */
    uint64_t weight_bytes; /* What they take in a file. */

    /*
     * Of convolutions, matrix products, recurrent layers and attention, at the typical sizes. An
     * If counts as its larger branch, and a loop's body once.
     */
    uint64_t multiply_adds;
    uint64_t uncounted_nodes; /* Such nodes whose shapes are not known. */

    /* As trtexec's --minShapes, --optShapes and --maxShapes take them; "" when all is static. */
    const char *smallest_shapes;
    const char *typical_shapes;
    const char *largest_shapes;
} onnxsurg_summary;

typedef struct onnxsurg_info_options {
    size_t size;
    size_t top;       /* How many weights and activations to list. 0 means 5. */
    bool counts_only; /* Only the opsets, ops and weights, which need no inference. */
} onnxsurg_info_options;

/*
 * Fills in the default options of onnxsurg_info().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_info_options_init(onnxsurg_info_options *options, size_t size);

/*
 * Describes a model in figures. It reads no large weight.
 *
 * @param model The model. Its nodes are put in order, and nothing else changes.
 * @param options The options, or NULL for the defaults.
 * @param summary Receives the figures, which may outlive the model. The caller frees them with
 *     onnxsurg_summary_free().
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_info(onnxsurg_model *model,
                                           const onnxsurg_info_options *options,
                                           onnxsurg_summary **summary);

/*
 * Frees a summary, with its strings and lists.
 *
 * @param summary The summary, or NULL.
 */
ONNXSURG_API void onnxsurg_summary_free(onnxsurg_summary *summary);

#ifdef __cplusplus
}
#endif

#endif
