/*
 * Reading one field of many nodes or tensors in one call, for bindings whose calls are costly.
 *
 * The caller provides each array. After a failure its contents are unspecified.
 */
#ifndef ONNXSURG_BULK_H
#define ONNXSURG_BULK_H

#include <onnxsurg/type.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Lists the nodes of a graph in order, or all those of the model.
 *
 * @param model The model.
 * @param graph The graph; or the id 0 for every node, in the order of onnxsurg_model_next_node().
 * @param nodes Receives up to `capacity` nodes. May be NULL if `capacity` is 0.
 * @param capacity The length of `nodes`.
 * @param count Receives the full number of nodes.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_nodes(const onnxsurg_model *model, onnxsurg_graph graph,
                                                  onnxsurg_node *nodes, size_t capacity,
                                                  size_t *count);

/*
 * Lists the tensors that a graph defines, or all those of the model.
 *
 * @param model The model.
 * @param graph The graph, or the id 0 for every graph.
 * @param roles Only tensors with all of these onnxsurg_role bits are listed. 0 lists all.
 * @param tensors Receives up to `capacity` tensors. May be NULL if `capacity` is 0.
 * @param capacity The length of `tensors`.
 * @param count Receives the full number of such tensors.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_tensors(const onnxsurg_model *model,
                                                    onnxsurg_graph graph, unsigned roles,
                                                    onnxsurg_tensor *tensors, size_t capacity,
                                                    size_t *count);

/*
 * Does onnxsurg_node_name() for each node.
 *
 * @param model The model.
 * @param nodes The nodes.
 * @param count The length of both arrays.
 * @param names Receives the names, which live as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_nodes_names(const onnxsurg_model *model,
                                                  const onnxsurg_node *nodes, size_t count,
                                                  const char **names);

/*
 * Does onnxsurg_node_op() for each node.
 *
 * @param model The model.
 * @param nodes The nodes.
 * @param count The length of both arrays.
 * @param ops Receives the ops, which live as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_nodes_ops(const onnxsurg_model *model,
                                                const onnxsurg_node *nodes, size_t count,
                                                const char **ops);

/*
 * Lists the inputs of each node, one node's after another's. An omitted input has the id 0.
 *
 * @param model The model.
 * @param nodes The nodes.
 * @param count The length of `nodes` and of `ends`.
 * @param ends Receives, for each node, where its inputs end in the list. The last is the total.
 * @param tensors Receives up to `capacity` tensors. May be NULL if `capacity` is 0.
 * @param capacity The length of `tensors`.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_nodes_inputs(const onnxsurg_model *model,
                                                   const onnxsurg_node *nodes, size_t count,
                                                   size_t *ends, onnxsurg_tensor *tensors,
                                                   size_t capacity);

/*
 * Lists the outputs of each node, one node's after another's. An omitted output has the id 0.
 *
 * @param model The model.
 * @param nodes The nodes.
 * @param count The length of `nodes` and of `ends`.
 * @param ends Receives, for each node, where its outputs end in the list. The last is the total.
 * @param tensors Receives up to `capacity` tensors. May be NULL if `capacity` is 0.
 * @param capacity The length of `tensors`.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_nodes_outputs(const onnxsurg_model *model,
                                                    const onnxsurg_node *nodes, size_t count,
                                                    size_t *ends, onnxsurg_tensor *tensors,
                                                    size_t capacity);

/*
 * Does onnxsurg_tensor_name() for each tensor.
 *
 * @param model The model.
 * @param tensors The tensors.
 * @param count The length of both arrays.
 * @param names Receives the names, which live as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensors_names(const onnxsurg_model *model,
                                                    const onnxsurg_tensor *tensors, size_t count,
                                                    const char **names);

/*
 * Does onnxsurg_tensor_inferred_type() for each tensor, and where that gives NULL,
 * onnxsurg_tensor_type(). Equal types mostly come as one pointer.
 *
 * @param model The model, whose nodes may be put in order.
 * @param tensors The tensors.
 * @param count The length of both arrays.
 * @param types Receives the types, which the model owns. NULL means that nothing is known.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_HANDLE for a bad handle; ONNXSURG_ERROR_GRAPH for a cycle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensors_types(onnxsurg_model *model,
                                                    const onnxsurg_tensor *tensors, size_t count,
                                                    const onnxsurg_type **types);

#ifdef __cplusplus
}
#endif

#endif
