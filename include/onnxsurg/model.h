/*
 * A model as a whole.
 *
 * Names and other strings that come from a model live as long as the model, even past a rename.
 * Strings that go in are copied. An edit that fails changes nothing.
 */
#ifndef ONNXSURG_MODEL_H
#define ONNXSURG_MODEL_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * A model with an empty graph that imports `opset` of the default domain, and has the IR version
 * that goes with it. A NULL allocator means malloc. The caller frees the model.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_new(int64_t opset, const onnxsurg_allocator *allocator,
                                                onnxsurg_model **model);

/* An independent copy with handles of its own. Weights are shared. The caller frees the copy. */
ONNXSURG_API onnxsurg_status onnxsurg_model_clone(onnxsurg_model *model, onnxsurg_model **copy);

/* Takes NULL. Data, buffers and reports that came from the model stay valid. */
ONNXSURG_API void onnxsurg_model_free(onnxsurg_model *model);

/*
 * Sets the callback for long calls on this model; NULL removes it. It must not use the model.
 * `user` must live for as long as the callback is set.
 */
ONNXSURG_API void onnxsurg_model_set_progress(onnxsurg_model *model, onnxsurg_progress_fn progress,
                                              void *user);

/* The main graph. */
ONNXSURG_API onnxsurg_graph onnxsurg_model_graph(const onnxsurg_model *model);

/* The version of the file format. */
ONNXSURG_API int64_t onnxsurg_model_ir_version(const onnxsurg_model *model);

/* Changes only the stamp. */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_ir_version(onnxsurg_model *model, int64_t version);

/* The version of `domain` that the model imports, or 0. NULL, "" and "ai.onnx" are one domain. */
ONNXSURG_API int64_t onnxsurg_model_opset(const onnxsurg_model *model, const char *domain);

/* Changes only the stamp, and no node. Version 0 removes the import. */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_opset(onnxsurg_model *model, const char *domain,
                                                      int64_t version);

/* The tool that wrote the model; "" when it does not say. */
ONNXSURG_API const char *onnxsurg_model_producer_name(const onnxsurg_model *model);

/* That tool's version; "" when the model does not say. */
ONNXSURG_API const char *onnxsurg_model_producer_version(const onnxsurg_model *model);

/* NULL removes either. */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_producer(onnxsurg_model *model, const char *name,
                                                         const char *version);

/* The model's own namespace, such as "com.example"; "" when it has none. */
ONNXSURG_API const char *onnxsurg_model_domain(const onnxsurg_model *model);

/* NULL removes it. */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_domain(onnxsurg_model *model, const char *domain);

/* The number that the model's author gave this release of it. */
ONNXSURG_API int64_t onnxsurg_model_version(const onnxsurg_model *model);

/* Sets that number. */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_version(onnxsurg_model *model, int64_t version);

/* The nodes of all graphs and functions together. Linear in the size of the model. */
ONNXSURG_API size_t onnxsurg_model_node_count(const onnxsurg_model *model);

/*
 * Walks every node: each before its subgraphs, and the main graph before the functions. Pass the
 * id 0 for the first node; `next` has the id 0 after the last.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_next_node(const onnxsurg_model *model,
                                                      onnxsurg_node node, onnxsurg_node *next);

/*
 * Looks in every graph, the main one first. Failing a node of that name, it takes the producer of
 * a tensor of that name, as messages do. The error for a missing name proposes a close one, which
 * takes linear time.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_find_node(const onnxsurg_model *model, const char *name,
                                                      onnxsurg_node *node);

/* The same for a tensor. To test for a name in constant time, use onnxsurg_graph_find_tensor(). */
ONNXSURG_API onnxsurg_status onnxsurg_model_find_tensor(const onnxsurg_model *model,
                                                        const char *name, onnxsurg_tensor *tensor);

/* Puts every node after those it reads from. A sorted graph stays as it is; a cycle is an error. */
ONNXSURG_API onnxsurg_status onnxsurg_model_sort(onnxsurg_model *model);

/* Removes the nodes and weights that no output depends on. `removed_nodes` may be NULL. */
ONNXSURG_API onnxsurg_status onnxsurg_model_prune(onnxsurg_model *model, size_t *removed_nodes);

/*
 * Sorts the model, and fails with ONNXSURG_ERROR_GRAPH at the first fault in its structure: a
 * cycle, a tensor that is read but never made, two tensors of one name in one scope, a domain that
 * is not imported, or an input or output without a type. onnxsurg_check() judges the operators.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_validate(onnxsurg_model *model);

#ifdef __cplusplus
}
#endif

#endif
