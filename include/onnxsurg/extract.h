/* Cutting a part out of a model, and cutting a model into stages. See docs/parts.md. */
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

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_extract_options_init(onnxsurg_extract_options *options, size_t size);

/*
 * Copies a part into a model of its own, with types and shapes filled in. An input that the part
 * needs and the options lack is ONNXSURG_ERROR_GRAPH. The nodes of `model` are put in order, and
 * nothing else in it changes. The caller frees the part.
 */
ONNXSURG_API onnxsurg_status onnxsurg_extract(onnxsurg_model *model,
                                              const onnxsurg_extract_options *options,
                                              onnxsurg_model **part);

/*
 * Cuts a copy of the model around nodes that a runtime cannot take. Run in turn, each fed by name
 * with the model's inputs and the earlier stages' outputs, the stages give the model's outputs.
 * A node in a subgraph takes its whole If or Loop along. The caller sets `stages->size` first.
 */
ONNXSURG_API onnxsurg_status onnxsurg_split(onnxsurg_model *model, const onnxsurg_node *nodes,
                                            size_t node_count, onnxsurg_stages *stages);

#ifdef __cplusplus
}
#endif

#endif
