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
 * Adds a tensor that nothing makes yet, to become an input, an initializer or a node's output. It
 * fails if the name is taken; for NULL a name is made up. `type` may be NULL. The model owns it.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_new(onnxsurg_model *model, onnxsurg_graph graph,
                                                 const char *name, const onnxsurg_type *type,
                                                 onnxsurg_tensor *tensor);

/*
 * Adds an initializer named `hint`, with a number after it if that is taken. The model owns it,
 * and takes its own reference to the data. A function's body takes Constant nodes instead.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_new_initializer(onnxsurg_model *model,
                                                             onnxsurg_graph graph, const char *hint,
                                                             const onnxsurg_data *data,
                                                             onnxsurg_tensor *tensor);

/* It fails while the tensor is in use, is an input, or has a producer. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_remove(onnxsurg_model *model, onnxsurg_tensor tensor);

/* The name lives as long as the model. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_name(const onnxsurg_model *model,
                                                  onnxsurg_tensor tensor, const char **name);

/* Every use follows. It fails if the name is taken in this graph, around it or within it. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_rename(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                    const char *name);

/* The graph that defines the tensor. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_graph(const onnxsurg_model *model,
                                                   onnxsurg_tensor tensor, onnxsurg_graph *graph);

/* The graph's next tensor, or the id 0. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_next(const onnxsurg_model *model,
                                                  onnxsurg_tensor tensor, onnxsurg_tensor *next);

/* The graph's next initializer, or the id 0. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_next_initializer(const onnxsurg_model *model,
                                                              onnxsurg_tensor tensor,
                                                              onnxsurg_tensor *next);

/* A set of onnxsurg_role bits. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_roles(const onnxsurg_model *model,
                                                   onnxsurg_tensor tensor, unsigned *roles);

/* The node that makes the tensor, or the id 0, and which output it is. `index` may be NULL. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_producer(const onnxsurg_model *model,
                                                      onnxsurg_tensor tensor, onnxsurg_node *node,
                                                      size_t *index);

/*
 * Counts the uses, those in subgraphs included, and copies up to `capacity` of them, in no set
 * order, into the caller's array. With a capacity of 0 it only counts, in constant time.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_uses(const onnxsurg_model *model,
                                                  onnxsurg_tensor tensor, onnxsurg_use *uses,
                                                  size_t capacity, size_t *count);

/*
 * Makes every reader of `tensor` read `replacement`, except the replacement's own producer: so a
 * new node can be put after `tensor`. Outputs of graphs keep their names. For that the replacement
 * takes the name over where it can, and gets an Identity node where it cannot.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_replace_uses(onnxsurg_model *model,
                                                          onnxsurg_tensor tensor,
                                                          onnxsurg_tensor replacement);

/*
 * The type that the model states, or that of the tensor's constant data, which is not read. NULL
 * when there is neither; infer.h can tell more. The model owns the type.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_type(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                  const onnxsurg_type **type);

/* States the type, wherever the tensor is declared; nothing is cast. NULL removes it. */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_set_type(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                      const onnxsurg_type *type);

/*
 * The data of an initializer or of a Constant node's output, read from the file now if need be.
 * NULL for any other tensor. The caller frees the data.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_data(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                  onnxsurg_data **data);

/*
 * Makes a tensor without a producer an initializer, or gives one new data, for all its readers.
 * The model takes its own reference. With NULL the tensor is an initializer no more.
 */
ONNXSURG_API onnxsurg_status onnxsurg_tensor_set_data(onnxsurg_model *model, onnxsurg_tensor tensor,
                                                      const onnxsurg_data *data);

#ifdef __cplusplus
}
#endif

#endif
