/* Cutting a part out of a model, and cutting a model into stages. See docs/editing.md. */
#ifndef ONNXSURG_EXTRACT_H
#define ONNXSURG_EXTRACT_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_extract_options {
    size_t size;

    /* Where the part starts. Without any, it reaches back to the inputs of the model. */
    const onnxsurg_tensor *inputs;
    size_t input_count;

    /* Where it ends. Without any, at the outputs of the model. */
    const onnxsurg_tensor *outputs;
    size_t output_count;

    /*
     * In place of both: this node, those up to `depth` steps before and after it, and the
     * constants and shape arithmetic that they read.
     */
    onnxsurg_node around;
    size_t depth;

    /* Made-up numbers take the place of trained ones, so that the part can be shared. */
    bool replace_weights;
} onnxsurg_extract_options;

/* A stage without nodes is NULL. The caller frees the others with onnxsurg_model_free(). */
typedef struct onnxsurg_stages {
    size_t size;
    onnxsurg_model *before; /* All that does not depend on the nodes. */
    onnxsurg_model *middle; /* The nodes, and what lies between them. */
    onnxsurg_model *after;  /* All that depends on them. */
} onnxsurg_stages;

/*
 * Fills in the default options of onnxsurg_extract().
 *
 * @param options The struct to fill.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_extract_options_init(onnxsurg_extract_options *options, size_t size);

/*
 * Copies a part of a model into a model of its own, with the weights and functions that it needs,
 * and with types and shapes filled in. The tensors at its ends may lie in a subgraph.
 *
 * @param model The model. Its nodes are put in order, and nothing else changes.
 * @param options Where the part lies. NULL takes all that the outputs need.
 * @param part Receives the new model, which the caller frees with onnxsurg_model_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_ARGUMENT if the options give both tensors and a node;
 *     ONNXSURG_ERROR_GRAPH if the part needs an input that they lack; ONNXSURG_ERROR_UNSUPPORTED
 *     for a cut within a function, or at a tensor of unknown type.
 */
ONNXSURG_API onnxsurg_status onnxsurg_extract(onnxsurg_model *model,
                                              const onnxsurg_extract_options *options,
                                              onnxsurg_model **part);

/*
 * Cuts a copy of a model into stages around nodes that a runtime cannot take.
 *
 * Run in turn, each fed by name with the model's inputs and the earlier stages' outputs, the stages
 * give the model's outputs.
 *
 * @param model The model.
 * @param nodes The nodes of the middle stage. One in a subgraph takes its whole If or Loop along.
 * @param node_count The length of `nodes`, which is at least 1.
 * @param stages Has its `size` set, and receives the stages. The caller frees each with
 *     onnxsurg_model_free().
 * @return ONNXSURG_OK; ONNXSURG_ERROR_GRAPH for a node on which no output depends;
 *     ONNXSURG_ERROR_UNSUPPORTED for a node within a function, or a cut at a tensor of unknown
 *     type.
 */
ONNXSURG_API onnxsurg_status onnxsurg_split(onnxsurg_model *model, const onnxsurg_node *nodes,
                                            size_t node_count, onnxsurg_stages *stages);

#ifdef __cplusplus
}
#endif

#endif
