/*
 * The attributes of a node.
 *
 * A reader gives the operator's default for an attribute that the node leaves out, and fails with
 * ONNXSURG_ERROR_NOT_FOUND when there is none, or ONNXSURG_ERROR_ARGUMENT for another kind.
 * A setter copies its values, and replaces an attribute of that name, whatever its kind.
 */
#ifndef ONNXSURG_ATTRIBUTE_H
#define ONNXSURG_ATTRIBUTE_H

#include <onnxsurg/data.h>
#include <onnxsurg/type.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Numbered as in ONNX's AttributeProto.AttributeType. */
typedef enum onnxsurg_attribute_kind {
    ONNXSURG_ATTRIBUTE_UNDEFINED = 0,
    ONNXSURG_ATTRIBUTE_FLOAT = 1,
    ONNXSURG_ATTRIBUTE_INT = 2,
    ONNXSURG_ATTRIBUTE_STRING = 3,
    ONNXSURG_ATTRIBUTE_TENSOR = 4,
    ONNXSURG_ATTRIBUTE_GRAPH = 5,
    ONNXSURG_ATTRIBUTE_FLOATS = 6,
    ONNXSURG_ATTRIBUTE_INTS = 7,
    ONNXSURG_ATTRIBUTE_STRINGS = 8,
    ONNXSURG_ATTRIBUTE_TENSORS = 9,
    ONNXSURG_ATTRIBUTE_GRAPHS = 10,
    ONNXSURG_ATTRIBUTE_SPARSE_TENSOR = 11,
    ONNXSURG_ATTRIBUTE_SPARSE_TENSORS = 12,
    ONNXSURG_ATTRIBUTE_TYPE = 13,
    ONNXSURG_ATTRIBUTE_TYPES = 14
} onnxsurg_attribute_kind;

/* The attributes that the node has itself, without defaults. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_count(const onnxsurg_model *model,
                                                      onnxsurg_node node, size_t *count);

/* The name of one of those. It lives as long as the model. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_name(const onnxsurg_model *model,
                                                     onnxsurg_node node, size_t index,
                                                     const char **name);

/* Its kind and the number of its values, or its default's; UNDEFINED and 0 when it has neither. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_describe(const onnxsurg_model *model,
                                                         onnxsurg_node node, const char *name,
                                                         onnxsurg_attribute_kind *kind,
                                                         size_t *count);

/* An INT. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_int(const onnxsurg_model *model, onnxsurg_node node,
                                                    const char *name, int64_t *value);

/* A FLOAT. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_float(const onnxsurg_model *model,
                                                      onnxsurg_node node, const char *name,
                                                      float *value);

/* INTS. They live until the attribute is changed or removed. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_ints(const onnxsurg_model *model,
                                                     onnxsurg_node node, const char *name,
                                                     const int64_t **values, size_t *count);

/* FLOATS. They live until the attribute is changed or removed. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_floats(const onnxsurg_model *model,
                                                       onnxsurg_node node, const char *name,
                                                       const float **values, size_t *count);

/* A STRING (index 0) or one of STRINGS. A NUL follows it. It lives as INTS do. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_string(const onnxsurg_model *model,
                                                       onnxsurg_node node, const char *name,
                                                       size_t index, onnxsurg_bytes *value);

/* A TENSOR (index 0) or one of TENSORS. The caller frees the data. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_tensor(onnxsurg_model *model, onnxsurg_node node,
                                                       const char *name, size_t index,
                                                       onnxsurg_data **data);

/* A GRAPH (index 0) or one of GRAPHS. The node owns it. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_graph(const onnxsurg_model *model,
                                                      onnxsurg_node node, const char *name,
                                                      size_t index, onnxsurg_graph *graph);

/* A TYPE (index 0) or one of TYPES. The model owns it. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_type(const onnxsurg_model *model,
                                                     onnxsurg_node node, const char *name,
                                                     size_t index, const onnxsurg_type **type);

/* A SPARSE_TENSOR (index 0) or one of a list, as a SparseTensorProto. It lives as INTS do. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_sparse_tensor(const onnxsurg_model *model,
                                                              onnxsurg_node node, const char *name,
                                                              size_t index,
                                                              onnxsurg_bytes *message);

/* In a function: the parameter that gives the attribute its value, else NULL. The model owns it. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_reference(const onnxsurg_model *model,
                                                          onnxsurg_node node, const char *name,
                                                          const char **parameter);

/* Sets an INT. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_int(onnxsurg_model *model, onnxsurg_node node,
                                                        const char *name, int64_t value);

/* Sets a FLOAT. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_float(onnxsurg_model *model, onnxsurg_node node,
                                                          const char *name, float value);

/* Sets INTS. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_ints(onnxsurg_model *model, onnxsurg_node node,
                                                         const char *name, const int64_t *values,
                                                         size_t count);

/* Sets FLOATS. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_floats(onnxsurg_model *model,
                                                           onnxsurg_node node, const char *name,
                                                           const float *values, size_t count);

/* Sets a STRING. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_string(onnxsurg_model *model,
                                                           onnxsurg_node node, const char *name,
                                                           const char *value);

/* Sets a STRING that may hold NUL. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_bytes(onnxsurg_model *model, onnxsurg_node node,
                                                          const char *name, onnxsurg_bytes value);

/* Sets STRINGS. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_strings(onnxsurg_model *model,
                                                            onnxsurg_node node, const char *name,
                                                            const onnxsurg_bytes *values,
                                                            size_t count);

/* Sets a TENSOR. The model takes its own reference. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_tensor(onnxsurg_model *model,
                                                           onnxsurg_node node, const char *name,
                                                           const onnxsurg_data *data);

/* Sets TENSORS. The model takes its own references. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_tensors(onnxsurg_model *model,
                                                            onnxsurg_node node, const char *name,
                                                            const onnxsurg_data *const *data,
                                                            size_t count);

/* Sets a GRAPH to a new, empty subgraph, which the node owns and the caller fills. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_graph(onnxsurg_model *model, onnxsurg_node node,
                                                          const char *name, onnxsurg_graph *graph);

/* Sets GRAPHS to `count` new, empty subgraphs, and writes their handles to `graphs`. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_graphs(onnxsurg_model *model,
                                                           onnxsurg_node node, const char *name,
                                                           size_t count, onnxsurg_graph *graphs);

/* Sets a TYPE. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_type(onnxsurg_model *model, onnxsurg_node node,
                                                         const char *name,
                                                         const onnxsurg_type *type);

/* Sets TYPES. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_types(onnxsurg_model *model, onnxsurg_node node,
                                                          const char *name,
                                                          const onnxsurg_type *const *types,
                                                          size_t count);

/* Sets a SPARSE_TENSOR from an encoded SparseTensorProto, which is taken on trust. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_sparse_tensor(onnxsurg_model *model,
                                                                  onnxsurg_node node,
                                                                  const char *name,
                                                                  onnxsurg_bytes message);

/* The same for SPARSE_TENSORS. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_sparse_tensors(onnxsurg_model *model,
                                                                   onnxsurg_node node,
                                                                   const char *name,
                                                                   const onnxsurg_bytes *messages,
                                                                   size_t count);

/* In a function: makes the attribute take its value from one of the function's parameters. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_reference(onnxsurg_model *model,
                                                              onnxsurg_node node, const char *name,
                                                              onnxsurg_attribute_kind kind,
                                                              const char *parameter);

/* Its subgraphs go with it. ONNXSURG_ERROR_NOT_FOUND when the node does not have it. */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_remove(onnxsurg_model *model, onnxsurg_node node,
                                                       const char *name);

#ifdef __cplusplus
}
#endif

#endif
