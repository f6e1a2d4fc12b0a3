/*
 * Graphs: the main one, the subgraphs of If, Loop and Scan, and the bodies of functions.
 *
 * Edits may leave nodes out of order; saving and analysis sort them first.
 */
#ifndef ONNXSURG_GRAPH_H
#define ONNXSURG_GRAPH_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Gives a graph's name.
 *
 * @param model The model.
 * @param graph The graph.
 * @param name Receives the name, which lives as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_name(const onnxsurg_model *model, onnxsurg_graph graph,
                                                 const char **name);

/*
 * Renames a graph.
 *
 * @param model The model.
 * @param graph The graph.
 * @param name The new name.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_rename(onnxsurg_model *model, onnxsurg_graph graph,
                                                   const char *name);

/*
 * Finds the node whose attribute a graph is.
 *
 * @param model The model.
 * @param graph The graph.
 * @param owner Receives the node; the id 0 for the main graph and for a function's body.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_owner(const onnxsurg_model *model, onnxsurg_graph graph,
                                                  onnxsurg_node *owner);

/*
 * Counts a graph's own nodes, without those of its subgraphs.
 *
 * @param model The model.
 * @param graph The graph.
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_node_count(const onnxsurg_model *model,
                                                       onnxsurg_graph graph, size_t *count);

/*
 * Gives a graph's first node. Go on with onnxsurg_node_next().
 *
 * @param model The model.
 * @param graph The graph.
 * @param node Receives the node; the id 0 in an empty graph.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_first_node(const onnxsurg_model *model,
                                                       onnxsurg_graph graph, onnxsurg_node *node);

/*
 * Gives a graph's last node. Go on with onnxsurg_node_previous().
 *
 * @param model The model.
 * @param graph The graph.
 * @param node Receives the node; the id 0 in an empty graph.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_last_node(const onnxsurg_model *model,
                                                      onnxsurg_graph graph, onnxsurg_node *node);

/*
 * Gives the first tensor that a graph defines. Go on with onnxsurg_tensor_next().
 *
 * @param model The model.
 * @param graph The graph.
 * @param tensor Receives the tensor, or the id 0.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_first_tensor(const onnxsurg_model *model,
                                                         onnxsurg_graph graph,
                                                         onnxsurg_tensor *tensor);

/*
 * Gives a graph's first initializer. Go on with onnxsurg_tensor_next_initializer().
 *
 * @param model The model.
 * @param graph The graph.
 * @param tensor Receives the tensor, or the id 0.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_first_initializer(const onnxsurg_model *model,
                                                              onnxsurg_graph graph,
                                                              onnxsurg_tensor *tensor);

/*
 * Finds what a name means in a graph: its own tensor, or that of the nearest graph around it.
 *
 * @param model The model.
 * @param graph The graph.
 * @param name The name.
 * @param tensor Receives the tensor, or the id 0 if there is none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_find_tensor(const onnxsurg_model *model,
                                                        onnxsurg_graph graph, const char *name,
                                                        onnxsurg_tensor *tensor);

/*
 * Counts a graph's inputs, with the initializers that are listed as inputs.
 *
 * @param model The model.
 * @param graph The graph.
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_input_count(const onnxsurg_model *model,
                                                        onnxsurg_graph graph, size_t *count);

/*
 * Gives one input of a graph, in constant time.
 *
 * @param model The model.
 * @param graph The graph.
 * @param index Its position, from 0.
 * @param tensor Receives the tensor.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_input(const onnxsurg_model *model, onnxsurg_graph graph,
                                                  size_t index, onnxsurg_tensor *tensor);

/*
 * Appends an input to a graph. It keeps its type.
 *
 * @param model The model.
 * @param graph The graph.
 * @param tensor A tensor of this graph that no node makes.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the tensor is another graph's, is an input
 * already, or has a producer.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_add_input(onnxsurg_model *model, onnxsurg_graph graph,
                                                      onnxsurg_tensor tensor);

/*
 * Removes an input, but not its tensor. If that is read and is no initializer, it now needs a
 * producer or data.
 *
 * @param model The model.
 * @param graph The graph.
 * @param index Its position, from 0.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_remove_input(onnxsurg_model *model,
                                                         onnxsurg_graph graph, size_t index);

/*
 * Moves an input to another position.
 *
 * @param model The model.
 * @param graph The graph.
 * @param from Its position now.
 * @param to Its position afterwards.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_move_input(onnxsurg_model *model, onnxsurg_graph graph,
                                                       size_t from, size_t to);

/*
 * Counts a graph's outputs. A tensor that is listed twice counts twice.
 *
 * @param model The model.
 * @param graph The graph.
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_output_count(const onnxsurg_model *model,
                                                         onnxsurg_graph graph, size_t *count);

/*
 * Gives one output of a graph, in constant time.
 *
 * @param model The model.
 * @param graph The graph.
 * @param index Its position, from 0.
 * @param tensor Receives the tensor.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_output(const onnxsurg_model *model,
                                                   onnxsurg_graph graph, size_t index,
                                                   onnxsurg_tensor *tensor);

/*
 * Appends an output to a graph, with the type that the tensor states.
 *
 * @param model The model.
 * @param graph The graph.
 * @param tensor A tensor of this graph.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the tensor is another graph's.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_add_output(onnxsurg_model *model, onnxsurg_graph graph,
                                                       onnxsurg_tensor tensor);

/*
 * Makes another tensor an output in the place of one. The output takes its name, and its type if
 * it states one. To keep the name, use onnxsurg_tensor_replace_uses().
 *
 * @param model The model.
 * @param graph The graph.
 * @param index Its position, from 0.
 * @param tensor A tensor of this graph.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_ARGUMENT for an index that is out of range;
 * ONNXSURG_ERROR_GRAPH if the tensor is another graph's.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_set_output(onnxsurg_model *model, onnxsurg_graph graph,
                                                       size_t index, onnxsurg_tensor tensor);

/*
 * Removes an output. Its tensor and producer stay until onnxsurg_model_prune().
 *
 * @param model The model.
 * @param graph The graph.
 * @param index Its position, from 0.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_remove_output(onnxsurg_model *model,
                                                          onnxsurg_graph graph, size_t index);

/*
 * Moves an output to another position.
 *
 * @param model The model.
 * @param graph The graph.
 * @param from Its position now.
 * @param to Its position afterwards.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_move_output(onnxsurg_model *model, onnxsurg_graph graph,
                                                        size_t from, size_t to);

/*
 * Counts the imports in force in a graph: its function's, or else the model's.
 *
 * @param model The model.
 * @param graph The graph.
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_opset_count(const onnxsurg_model *model,
                                                        onnxsurg_graph graph, size_t *count);

/*
 * Gives one of the imports in force in a graph.
 *
 * @param model The model.
 * @param graph The graph.
 * @param index Its position, from 0.
 * @param domain Receives the domain, which lives as long as the model; "" for the default one.
 * @param version Receives its version.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_opset(const onnxsurg_model *model, onnxsurg_graph graph,
                                                  size_t index, const char **domain,
                                                  int64_t *version);

/*
 * Stamps the graph's function, or else the model, with an opset. No node changes.
 *
 * @param model The model.
 * @param graph The graph.
 * @param domain The domain, or NULL for the default one.
 * @param version The version, or 0 to remove the import.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for a negative version.
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_set_opset(onnxsurg_model *model, onnxsurg_graph graph,
                                                      const char *domain, int64_t version);

#ifdef __cplusplus
}
#endif

#endif
