/* Nodes: reading, adding, wiring, moving and removing them. */
#ifndef ONNXSURG_NODE_H
#define ONNXSURG_NODE_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct onnxsurg_node_options {
    size_t size;
    const char *name;     /* By default one is made from the op. */
    const char *domain;   /* Import it with onnxsurg_graph_set_opset(). */
    const char *overload; /* Picks among functions of one name. */
    onnxsurg_node before; /* Where the node goes; by default last. */

    /*
     * Tensors of the graph that nothing makes yet; the id 0 omits an optional output. When NULL,
     * the node gets `output_count` new tensors, and one if that is 0.
     */
    const onnxsurg_tensor *outputs;
    size_t output_count;
} onnxsurg_node_options;

/*
 * Fills in the default options.
 *
 * @param options The options to fill in.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_node_options_init(onnxsurg_node_options *options, size_t size);

/*
 * Adds a node, which the model owns. Its op and operands are not checked: see builder.h.
 *
 * @param model The model.
 * @param graph The graph.
 * @param op The op, such as "Conv".
 * @param inputs Tensors of `graph` or of a graph around it. The id 0 omits an optional one.
 * @param input_count The length of `inputs`.
 * @param options The options, or NULL for the defaults.
 * @param node Receives the node.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if its name is taken, an input cannot be seen from
 * the graph, or an output is made already.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_new(onnxsurg_model *model, onnxsurg_graph graph,
                                               const char *op, const onnxsurg_tensor *inputs,
                                               size_t input_count,
                                               const onnxsurg_node_options *options,
                                               onnxsurg_node *node);

/*
 * Removes a node with its outputs and subgraphs.
 *
 * @param model The model.
 * @param node The node.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH while an output is in use.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_remove(onnxsurg_model *model, onnxsurg_node node);

/*
 * Moves a node within its graph, or to another.
 *
 * @param model The model.
 * @param node The node.
 * @param graph The graph that it goes to.
 * @param before The node that it goes ahead of, or the id 0 to go last.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_GRAPH if it could not see its inputs there, or its readers
 * could not see it; ONNXSURG_ERROR_UNSUPPORTED if a node with subgraphs would leave its graph.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_move(onnxsurg_model *model, onnxsurg_node node,
                                                onnxsurg_graph graph, onnxsurg_node before);

/*
 * Finds the graph that holds a node.
 *
 * @param model The model.
 * @param node The node.
 * @param graph Receives the graph.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_graph(const onnxsurg_model *model, onnxsurg_node node,
                                                 onnxsurg_graph *graph);

/*
 * Gives the next node of the same graph. To remove nodes during a walk, fetch the next one first.
 *
 * @param model The model.
 * @param node The node.
 * @param next Receives the node; the id 0 after the last.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_next(const onnxsurg_model *model, onnxsurg_node node,
                                                onnxsurg_node *next);

/*
 * Gives the previous node of the same graph.
 *
 * @param model The model.
 * @param node The node.
 * @param previous Receives the node; the id 0 before the first.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_previous(const onnxsurg_model *model, onnxsurg_node node,
                                                    onnxsurg_node *previous);

/*
 * Tests whether a node is a given op of the default domain.
 *
 * @param model The model.
 * @param node The node.
 * @param op The op, such as "Conv".
 * @return True if it is; false too for a bad handle.
 */
ONNXSURG_API bool onnxsurg_node_is(const onnxsurg_model *model, onnxsurg_node node, const char *op);

/*
 * Gives a node's name.
 *
 * @param model The model.
 * @param node The node.
 * @param name Receives the name, which lives as long as the model. It may be "".
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_name(const onnxsurg_model *model, onnxsurg_node node,
                                                const char **name);

/*
 * Renames a node.
 *
 * @param model The model.
 * @param node The node.
 * @param name The new name, or "" for none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if another node of its graph has that name.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_rename(onnxsurg_model *model, onnxsurg_node node,
                                                  const char *name);

/*
 * Gives a node's op.
 *
 * @param model The model.
 * @param node The node.
 * @param op Receives the op, such as "Conv", which lives as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_op(const onnxsurg_model *model, onnxsurg_node node,
                                              const char **op);

/*
 * Gives the domain of a node's op.
 *
 * @param model The model.
 * @param node The node.
 * @param domain Receives the domain, which lives as long as the model; "" for the default one,
 * also where the file says "ai.onnx".
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_domain(const onnxsurg_model *model, onnxsurg_node node,
                                                  const char **domain);

/*
 * Tells which of several local functions of one name a node calls.
 *
 * @param model The model.
 * @param node The node.
 * @param overload Receives the overload, which lives as long as the model; "" if the node names
 * none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_overload(const onnxsurg_model *model, onnxsurg_node node,
                                                    const char **overload);

/*
 * Changes a node's op. Its operands and attributes stay.
 *
 * @param model The model.
 * @param node The node.
 * @param domain The domain, or NULL for the default one.
 * @param op The op.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an empty op.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_op(onnxsurg_model *model, onnxsurg_node node,
                                                  const char *domain, const char *op);

/*
 * Makes a node call another of several local functions of one name.
 *
 * @param model The model.
 * @param node The node.
 * @param overload The overload, or NULL for none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_overload(onnxsurg_model *model, onnxsurg_node node,
                                                        const char *overload);

/*
 * Counts a node's inputs, omitted ones included.
 *
 * @param model The model.
 * @param node The node.
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_input_count(const onnxsurg_model *model,
                                                       onnxsurg_node node, size_t *count);

/*
 * Gives one input of a node.
 *
 * @param model The model.
 * @param node The node.
 * @param index Its position, from 0.
 * @param tensor Receives the tensor; the id 0 for one that is omitted, as all past the last are.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_input(const onnxsurg_model *model, onnxsurg_node node,
                                                 size_t index, onnxsurg_tensor *tensor);

/*
 * Makes a node read another tensor.
 *
 * @param model The model.
 * @param node The node.
 * @param index The input's position. One past the last lengthens the list.
 * @param tensor The tensor, or the id 0 to omit the input.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the tensor cannot be seen from the node's graph.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_input(onnxsurg_model *model, onnxsurg_node node,
                                                     size_t index, onnxsurg_tensor tensor);

/*
 * Drops inputs from the end, or adds omitted ones.
 *
 * @param model The model.
 * @param node The node.
 * @param count The new number of inputs.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_LIMIT for too many.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_input_count(onnxsurg_model *model,
                                                           onnxsurg_node node, size_t count);

/*
 * Counts a node's outputs, omitted ones included.
 *
 * @param model The model.
 * @param node The node.
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_output_count(const onnxsurg_model *model,
                                                        onnxsurg_node node, size_t *count);

/*
 * Gives one output of a node.
 *
 * @param model The model.
 * @param node The node.
 * @param index Its position, from 0.
 * @param tensor Receives the tensor; the id 0 for one that is omitted, as all past the last are.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_output(const onnxsurg_model *model, onnxsurg_node node,
                                                  size_t index, onnxsurg_tensor *tensor);

/*
 * Makes a node write another tensor. The one that was there keeps its readers, and can be given to
 * another node.
 *
 * @param model The model.
 * @param node The node.
 * @param index The output's position. One past the last lengthens the list.
 * @param tensor A tensor of the node's graph that nothing makes yet, or the id 0.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the tensor is another graph's, or is made
 * already.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_output(onnxsurg_model *model, onnxsurg_node node,
                                                      size_t index, onnxsurg_tensor tensor);

/*
 * Removes outputs from the end, or adds omitted ones.
 *
 * @param model The model.
 * @param node The node.
 * @param count The new number of outputs.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if one of those that would go is in use.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_output_count(onnxsurg_model *model,
                                                            onnxsurg_node node, size_t count);

#ifdef __cplusplus
}
#endif

#endif
