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

/* The name lives as long as the model. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_name(const onnxsurg_model *model, onnxsurg_graph graph,
                                                 const char **name);

/* The name is copied. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_rename(onnxsurg_model *model, onnxsurg_graph graph,
                                                   const char *name);

/* The node whose attribute the graph is. The id is 0 for the main graph and a function's body. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_owner(const onnxsurg_model *model, onnxsurg_graph graph,
                                                  onnxsurg_node *owner);

/* The graph's own nodes, without those of its subgraphs. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_node_count(const onnxsurg_model *model,
                                                       onnxsurg_graph graph, size_t *count);

/* The id is 0 in an empty graph. Go on with onnxsurg_node_next(). */
ONNXSURG_API onnxsurg_status onnxsurg_graph_first_node(const onnxsurg_model *model,
                                                       onnxsurg_graph graph, onnxsurg_node *node);

/* The id is 0 in an empty graph. Go on with onnxsurg_node_previous(). */
ONNXSURG_API onnxsurg_status onnxsurg_graph_last_node(const onnxsurg_model *model,
                                                      onnxsurg_graph graph, onnxsurg_node *node);

/* The first tensor that the graph defines, or the id 0. Go on with onnxsurg_tensor_next(). */
ONNXSURG_API onnxsurg_status onnxsurg_graph_first_tensor(const onnxsurg_model *model,
                                                         onnxsurg_graph graph,
                                                         onnxsurg_tensor *tensor);

/* The id is 0 when there is none. Go on with onnxsurg_tensor_next_initializer(). */
ONNXSURG_API onnxsurg_status onnxsurg_graph_first_initializer(const onnxsurg_model *model,
                                                              onnxsurg_graph graph,
                                                              onnxsurg_tensor *tensor);

/* The tensor of that name in this graph or the nearest one around it, or the id 0. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_find_tensor(const onnxsurg_model *model,
                                                        onnxsurg_graph graph, const char *name,
                                                        onnxsurg_tensor *tensor);

/* Initializers that are listed as inputs count too. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_input_count(const onnxsurg_model *model,
                                                        onnxsurg_graph graph, size_t *count);

/* One input, in constant time. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_input(const onnxsurg_model *model, onnxsurg_graph graph,
                                                  size_t index, onnxsurg_tensor *tensor);

/* Appends a tensor of this graph that no node makes. It keeps its type. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_add_input(onnxsurg_model *model, onnxsurg_graph graph,
                                                      onnxsurg_tensor tensor);

/* The tensor stays. If it is read and is no initializer, it now needs a producer or data. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_remove_input(onnxsurg_model *model,
                                                         onnxsurg_graph graph, size_t index);

/* Moves an input so that its index is `to`. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_move_input(onnxsurg_model *model, onnxsurg_graph graph,
                                                       size_t from, size_t to);

/* A tensor that is listed twice counts twice. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_output_count(const onnxsurg_model *model,
                                                         onnxsurg_graph graph, size_t *count);

/* One output, in constant time. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_output(const onnxsurg_model *model,
                                                   onnxsurg_graph graph, size_t index,
                                                   onnxsurg_tensor *tensor);

/* Appends a tensor of this graph, with the type that it has. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_add_output(onnxsurg_model *model, onnxsurg_graph graph,
                                                       onnxsurg_tensor tensor);

/*
 * The output takes the name of `tensor`, and its type if it has one. To keep the name, use
 * onnxsurg_tensor_replace_uses().
 */
ONNXSURG_API onnxsurg_status onnxsurg_graph_set_output(onnxsurg_model *model, onnxsurg_graph graph,
                                                       size_t index, onnxsurg_tensor tensor);

/* The tensor and its producer stay until onnxsurg_model_prune(). */
ONNXSURG_API onnxsurg_status onnxsurg_graph_remove_output(onnxsurg_model *model,
                                                          onnxsurg_graph graph, size_t index);

/* Moves an output so that its index is `to`. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_move_output(onnxsurg_model *model, onnxsurg_graph graph,
                                                        size_t from, size_t to);

/* The imports in force in the graph: its function's, or else the model's. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_opset_count(const onnxsurg_model *model,
                                                        onnxsurg_graph graph, size_t *count);

/* One of those imports. The domain lives as long as the model. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_opset(const onnxsurg_model *model, onnxsurg_graph graph,
                                                  size_t index, const char **domain,
                                                  int64_t *version);

/* Changes only the stamp of the graph's function, or else the model's. Version 0 removes it. */
ONNXSURG_API onnxsurg_status onnxsurg_graph_set_opset(onnxsurg_model *model, onnxsurg_graph graph,
                                                      const char *domain, int64_t version);

#ifdef __cplusplus
}
#endif

#endif
