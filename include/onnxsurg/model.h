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
 * Makes a model with an empty graph, and the IR version that goes with its opset.
 *
 * @param opset The version of the default domain to import.
 * @param allocator Where the model gets its memory, or NULL for malloc.
 * @param model Receives the model, which the caller frees with onnxsurg_model_free().
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an opset that does not exist.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_new(int64_t opset, const onnxsurg_allocator *allocator,
                                                onnxsurg_model **model);

/*
 * Makes an independent copy of a model, with handles of its own. Weights are shared, so it is
 * cheap.
 *
 * @param model The model.
 * @param copy Receives the copy, which the caller frees.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_clone(onnxsurg_model *model, onnxsurg_model **copy);

/*
 * Frees a model and closes its files. Data, buffers and reports that came from it stay valid.
 *
 * @param model The model, or NULL.
 */
ONNXSURG_API void onnxsurg_model_free(onnxsurg_model *model);

/*
 * Sets the callback that long calls on this model report to.
 *
 * @param model The model.
 * @param progress The callback, which must not use the model; or NULL for none.
 * @param user Passed to the callback. It must live for as long as the callback is set.
 */
ONNXSURG_API void onnxsurg_model_set_progress(onnxsurg_model *model, onnxsurg_progress_fn progress,
                                              void *user);

/*
 * Gives the main graph.
 *
 * @param model The model.
 * @return The graph; the id 0 if `model` is NULL.
 */
ONNXSURG_API onnxsurg_graph onnxsurg_model_graph(const onnxsurg_model *model);

/*
 * Gives the version of the file format.
 *
 * @param model The model.
 * @return The IR version.
 */
ONNXSURG_API int64_t onnxsurg_model_ir_version(const onnxsurg_model *model);

/*
 * Stamps the model with an IR version, and changes nothing else. onnxsurg_convert() adapts the
 * model too.
 *
 * @param model The model.
 * @param version The IR version.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for a version that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_ir_version(onnxsurg_model *model, int64_t version);

/*
 * Gives the version of a domain that the model imports.
 *
 * @param model The model.
 * @param domain The domain. NULL, "" and "ai.onnx" all mean the default one.
 * @return The version, or 0 if the domain is not imported.
 */
ONNXSURG_API int64_t onnxsurg_model_opset(const onnxsurg_model *model, const char *domain);

/*
 * Stamps the model with an opset, and changes no node. onnxsurg_convert() converts the nodes too.
 *
 * @param model The model.
 * @param domain The domain, or NULL for the default one.
 * @param version The version, or 0 to remove the import.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for a negative version.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_opset(onnxsurg_model *model, const char *domain,
                                                      int64_t version);

/*
 * Names the tool that wrote the model.
 *
 * @param model The model.
 * @return The name, which lives as long as the model; "" if the model does not say.
 */
ONNXSURG_API const char *onnxsurg_model_producer_name(const onnxsurg_model *model);

/*
 * Gives the version of the tool that wrote the model.
 *
 * @param model The model.
 * @return The version, which lives as long as the model; "" if the model does not say.
 */
ONNXSURG_API const char *onnxsurg_model_producer_version(const onnxsurg_model *model);

/*
 * Says which tool wrote the model.
 *
 * @param model The model.
 * @param name The tool's name, or NULL for none.
 * @param version Its version, or NULL for none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_producer(onnxsurg_model *model, const char *name,
                                                         const char *version);

/*
 * Gives the model's own namespace, such as "com.example".
 *
 * @param model The model.
 * @return The namespace, which lives as long as the model; "" if it has none.
 */
ONNXSURG_API const char *onnxsurg_model_domain(const onnxsurg_model *model);

/*
 * Sets the model's own namespace.
 *
 * @param model The model.
 * @param domain The namespace, or NULL for none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_domain(onnxsurg_model *model, const char *domain);

/*
 * Gives the number that the model's author gave this release of it.
 *
 * @param model The model.
 * @return The number; 0 if there is none.
 */
ONNXSURG_API int64_t onnxsurg_model_version(const onnxsurg_model *model);

/*
 * Sets the number of this release of the model.
 *
 * @param model The model.
 * @param version The number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT if `model` is NULL.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_set_version(onnxsurg_model *model, int64_t version);

/*
 * Counts the nodes of all graphs and functions, in time linear in the number of graphs.
 *
 * @param model The model.
 * @return The number of nodes.
 */
ONNXSURG_API size_t onnxsurg_model_node_count(const onnxsurg_model *model);

/*
 * Walks every node: each before its subgraphs, and the main graph before the functions.
 *
 * @param model The model.
 * @param node The current node, or the id 0 to start.
 * @param next Receives the next node, or the id 0 after the last.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_next_node(const onnxsurg_model *model,
                                                      onnxsurg_node node, onnxsurg_node *next);

/*
 * Finds a node by name in every graph, the main one first. Failing that, it takes the producer of
 * the tensor of that name, as messages do.
 *
 * @param model The model.
 * @param name The name.
 * @param node Receives the node.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND with a close name in the message, which takes
 * linear time.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_find_node(const onnxsurg_model *model, const char *name,
                                                      onnxsurg_node *node);

/*
 * Finds a tensor by name in every graph, the main one first. To test for a name in constant time,
 * use onnxsurg_graph_find_tensor().
 *
 * @param model The model.
 * @param name The name.
 * @param tensor Receives the tensor.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND with a close name in the message.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_find_tensor(const onnxsurg_model *model,
                                                        const char *name, onnxsurg_tensor *tensor);

/*
 * Puts every node after those that it reads from. A sorted graph stays as it is.
 *
 * @param model The model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_sort(onnxsurg_model *model);

/*
 * Removes the nodes and weights that no output depends on. Inputs stay.
 *
 * @param model The model.
 * @param removed_nodes Receives the number of nodes removed. May be NULL.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_MEMORY.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_prune(onnxsurg_model *model, size_t *removed_nodes);

/*
 * Sorts the model and checks its structure. onnxsurg_check() judges the operators.
 *
 * @param model The model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH for the first of: a cycle, a tensor that is read
 * but never made, two tensors of one name in one scope, a domain that is not imported, an input or
 * output without a type.
 */
ONNXSURG_API onnxsurg_status onnxsurg_model_validate(onnxsurg_model *model);

#ifdef __cplusplus
}
#endif

#endif
