/* Tensors: the edges of a graph, with their names, types, producers, uses and constant data. */
#ifndef ONNXSURG_TENSOR_H
#define ONNXSURG_TENSOR_H

#include <onnxsurg/data.h>
#include <onnxsurg/type.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a tensor is to its graph. It may be several of these, or none. */
typedef enum onnxsurg_role {
    ONNXSURG_ROLE_INPUT = 1,
    ONNXSURG_ROLE_OUTPUT = 2,
    ONNXSURG_ROLE_INITIALIZER = 4,
    ONNXSURG_ROLE_CONSTANT = 8 /* From a Constant node, or an initializer that nobody may feed. */
} onnxsurg_role;

/* One reading of a tensor: input `index` of `node`, or output `index` of `graph`. */
typedef struct onnxsurg_use {
    onnxsurg_node node;   /* The id is 0 for an output of a graph. */
    onnxsurg_graph graph; /* Where it is read: the tensor's own graph or one within it. */
    size_t index;
} onnxsurg_use;

/*
 * Adds a tensor that nothing makes yet, to become an input, an initializer or a node's output. The
 * model owns it.
 *
 * @param model The model.
 * @param graph The graph.
 * @param name Its name, or NULL to have one made up.
 * @param type Its stated type, or NULL.
 * @param tensor Receives the tensor.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the name is taken.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_new(onnxsurg_model *model, onnxsurg_graph graph,
                                                 const char *name, const onnxsurg_type *type,
                                                 onnxsurg_tensor *tensor);

/*
 * Adds an initializer, which the model owns.
 *
 * @param model The model.
 * @param graph The graph.
 * @param hint Its name, which gets a number if it is taken. May be NULL.
 * @param data Its values. The model takes its own reference.
 * @param tensor Receives the tensor.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH in a function's body, which takes Constant nodes
 * instead.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_new_initializer(onnxsurg_model *model,
                                                             onnxsurg_graph graph, const char *hint,
                                                             const onnxsurg_data *data,
                                                             onnxsurg_tensor *tensor);

/*
 * Removes a tensor.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH while it is in use, is an input, or has a producer.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_remove(onnxsurg_model *model, onnxsurg_tensor tensor);

/*
 * Gives a tensor's name.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param name Receives the name, which lives as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_name(const onnxsurg_model *model,
                                                  onnxsurg_tensor tensor, const char **name);

/*
 * Renames a tensor. Every use follows.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param name The new name.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the name is taken in its graph, around it or
 * within it.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_rename(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                    const char *name);

/*
 * Finds the graph that defines a tensor.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param graph Receives the graph.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_graph(const onnxsurg_model *model,
                                                   onnxsurg_tensor tensor, onnxsurg_graph *graph);

/*
 * Gives the next tensor of the same graph.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param next Receives the tensor; the id 0 after the last.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_next(const onnxsurg_model *model,
                                                  onnxsurg_tensor tensor, onnxsurg_tensor *next);

/*
 * Gives the next initializer of the same graph.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param next Receives the tensor; the id 0 after the last.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_next_initializer(const onnxsurg_model *model,
                                                              onnxsurg_tensor tensor,
                                                              onnxsurg_tensor *next);

/*
 * Tells what a tensor is to its graph.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param roles Receives a set of onnxsurg_role bits.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_roles(const onnxsurg_model *model,
                                                   onnxsurg_tensor tensor, unsigned *roles);

/*
 * Finds the node that makes a tensor.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param node Receives the node, or the id 0 if none does.
 * @param index Receives which of its outputs the tensor is. May be NULL.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_producer(const onnxsurg_model *model,
                                                      onnxsurg_tensor tensor, onnxsurg_node *node,
                                                      size_t *index);

/*
 * Lists the uses of a tensor in no set order, those in subgraphs included. With a capacity of 0 it
 * only counts, in constant time.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param uses Receives up to `capacity` uses. May be NULL if `capacity` is 0.
 * @param capacity The length of `uses`.
 * @param count Receives the full number of uses.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_uses(const onnxsurg_model *model,
                                                  onnxsurg_tensor tensor, onnxsurg_use *uses,
                                                  size_t capacity, size_t *count);

/*
 * Makes the readers of a tensor read another, except the nodes that the replacement is computed
 * from: so new nodes can be put after a tensor. The model is sorted first.
 *
 * Outputs of graphs keep their names. For that the replacement takes the name over where it can,
 * and gets an Identity node where it cannot.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param replacement The tensor to read instead.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if a reader cannot see the replacement, or the
 * tensor is both an input and an output.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_replace_uses(onnxsurg_model *model,
                                                          onnxsurg_tensor tensor,
                                                          onnxsurg_tensor replacement);

/*
 * Replaces a tensor and all that served only to compute it. It does
 * onnxsurg_tensor_replace_uses(), and removes the nodes and weights that this leaves unused. An
 * output whose type contradicts the replacement's takes that type.
 *
 * @param model The model.
 * @param tensor The tensor, which is removed unless the replacement needs it.
 * @param replacement The tensor to read instead.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if a reader cannot see the replacement, or the
 * tensor is both an input and an output.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_replace(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                     onnxsurg_tensor replacement);

/*
 * Gives the type that the model states for a tensor, or that of its constant data, which is not
 * read. onnxsurg_tensor_inferred_type() can tell more.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param type Receives the type, which the model owns; NULL if none is stated.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_type(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                  const onnxsurg_type **type);

/*
 * States a tensor's type, wherever it is declared. Nothing is cast.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param type The type, or NULL to state none.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_set_type(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                      const onnxsurg_type *type);

/*
 * Gives the values of an initializer or of a Constant node's output, read from the file now if
 * need be.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param data Receives the data, which the caller frees; NULL for any other tensor.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_IO or ONNXSURG_ERROR_SOURCE_CHANGED if they cannot be
 * read.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_data(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                  onnxsurg_data **data);

/*
 * Makes a tensor an initializer, or gives one new values for all its readers.
 *
 * @param model The model.
 * @param tensor The tensor.
 * @param data The values, to which the model takes its own reference. With NULL the tensor is an
 * initializer no more.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if a node makes the tensor, or it lies in a
 * function's body.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_set_data(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                      const onnxsurg_data *data);

#ifdef __cplusplus
}
#endif

#endif
