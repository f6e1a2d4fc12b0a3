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

/*
 * Counts the attributes that a node has itself, without defaults.
 *
 * @param model The model.
 * @param node The node.
 * @param count Receives the number.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_count(const onnxsurg_model *model,
                                                      onnxsurg_node node, size_t *count);

/*
 * Names one of the attributes that a node has itself.
 *
 * @param model The model.
 * @param node The node.
 * @param index Its position, from 0.
 * @param name Receives the name, which lives as long as the model.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_name(const onnxsurg_model *model,
                                                     onnxsurg_node node, size_t index,
                                                     const char **name);

/*
 * Tells the kind and the length of an attribute, or of its default.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param kind Receives the kind; ONNXSURG_ATTRIBUTE_UNDEFINED if there is neither.
 * @param count Receives the number of values.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_describe(const onnxsurg_model *model,
                                                         onnxsurg_node node, const char *name,
                                                         onnxsurg_attribute_kind *kind,
                                                         size_t *count);

/*
 * Reads an INT attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param value Receives the value.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_int(const onnxsurg_model *model, onnxsurg_node node,
                                                    const char *name, int64_t *value);

/*
 * Reads a FLOAT attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param value Receives the value.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_float(const onnxsurg_model *model,
                                                      onnxsurg_node node, const char *name,
                                                      float *value);

/*
 * Reads an INTS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param values Receives the values, which live until the attribute is changed or removed.
 * @param count Receives their number.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_ints(const onnxsurg_model *model,
                                                     onnxsurg_node node, const char *name,
                                                     const int64_t **values, size_t *count);

/*
 * Reads a FLOATS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param values Receives the values, which live until the attribute is changed or removed.
 * @param count Receives their number.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_floats(const onnxsurg_model *model,
                                                       onnxsurg_node node, const char *name,
                                                       const float **values, size_t *count);

/*
 * Reads a STRING attribute, or one item of a STRINGS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param index The item's position; 0 for a single value.
 * @param value Receives the bytes, which a NUL follows. They live until the attribute is changed
 * or removed.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind or an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_string(const onnxsurg_model *model,
                                                       onnxsurg_node node, const char *name,
                                                       size_t index, onnxsurg_bytes *value);

/*
 * Reads a TENSOR attribute, or one item of a TENSORS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param index The item's position; 0 for a single value.
 * @param data Receives the data, which the caller frees.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind or an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_tensor(onnxsurg_model *model, onnxsurg_node node,
                                                       const char *name, size_t index,
                                                       onnxsurg_data **data);

/*
 * Reads a GRAPH attribute, or one item of a GRAPHS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param index The item's position; 0 for a single value.
 * @param graph Receives the graph, which the node owns.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind or an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_graph(const onnxsurg_model *model,
                                                      onnxsurg_node node, const char *name,
                                                      size_t index, onnxsurg_graph *graph);

/*
 * Reads a TYPE attribute, or one item of a TYPES attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param index The item's position; 0 for a single value.
 * @param type Receives the type, which the model owns.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind or an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_type(const onnxsurg_model *model,
                                                     onnxsurg_node node, const char *name,
                                                     size_t index, const onnxsurg_type **type);

/*
 * Reads a SPARSE_TENSOR attribute, or one item of a SPARSE_TENSORS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param index The item's position; 0 for a single value.
 * @param message Receives the encoded SparseTensorProto, which lives until the attribute is
 * changed or removed.
 * @return ONNXSURG_OK; ONNXSURG_ERROR_NOT_FOUND if there is neither a value nor a default;
 * ONNXSURG_ERROR_ARGUMENT for another kind or an index that is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_sparse_tensor(const onnxsurg_model *model,
                                                              onnxsurg_node node, const char *name,
                                                              size_t index,
                                                              onnxsurg_bytes *message);

/*
 * In a function, tells which of its parameters gives an attribute its value.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param parameter Receives the parameter's name, which lives as long as the model; NULL if the
 * attribute has a value of its own.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_reference(const onnxsurg_model *model,
                                                          onnxsurg_node node, const char *name,
                                                          const char **parameter);

/*
 * Sets an INT attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param value The value.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_int(onnxsurg_model *model, onnxsurg_node node,
                                                        const char *name, int64_t value);

/*
 * Sets a FLOAT attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param value The value.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_float(onnxsurg_model *model, onnxsurg_node node,
                                                          const char *name, float value);

/*
 * Sets an INTS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param values The values.
 * @param count The length of `values`.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_ints(onnxsurg_model *model, onnxsurg_node node,
                                                         const char *name, const int64_t *values,
                                                         size_t count);

/*
 * Sets a FLOATS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param values The values.
 * @param count The length of `values`.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_floats(onnxsurg_model *model,
                                                           onnxsurg_node node, const char *name,
                                                           const float *values, size_t count);

/*
 * Sets a STRING attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param value The text.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_string(onnxsurg_model *model,
                                                           onnxsurg_node node, const char *name,
                                                           const char *value);

/*
 * Sets a STRING attribute that may hold NUL.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param value The bytes.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_bytes(onnxsurg_model *model, onnxsurg_node node,
                                                          const char *name, onnxsurg_bytes value);

/*
 * Sets a STRINGS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param values The strings.
 * @param count The length of `values`.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_strings(onnxsurg_model *model,
                                                            onnxsurg_node node, const char *name,
                                                            const onnxsurg_bytes *values,
                                                            size_t count);

/*
 * Sets a TENSOR attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param data The values. The model takes its own reference.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_tensor(onnxsurg_model *model,
                                                           onnxsurg_node node, const char *name,
                                                           const onnxsurg_data *data);

/*
 * Sets a TENSORS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param data The tensors' values. The model takes its own references.
 * @param count The length of `data`.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_tensors(onnxsurg_model *model,
                                                            onnxsurg_node node, const char *name,
                                                            const onnxsurg_data *const *data,
                                                            size_t count);

/*
 * Sets a GRAPH attribute to a new, empty subgraph for the caller to fill.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param graph Receives the subgraph, which the node owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_LIMIT if subgraphs would nest too deep.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_graph(onnxsurg_model *model, onnxsurg_node node,
                                                          const char *name, onnxsurg_graph *graph);

/*
 * Sets a GRAPHS attribute to new, empty subgraphs for the caller to fill.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param count The length of `graphs`.
 * @param graphs Receives the subgraphs, which the node owns.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_LIMIT if subgraphs would nest too deep.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_graphs(onnxsurg_model *model,
                                                           onnxsurg_node node, const char *name,
                                                           size_t count, onnxsurg_graph *graphs);

/*
 * Sets a TYPE attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param type The type.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_type(onnxsurg_model *model, onnxsurg_node node,
                                                         const char *name,
                                                         const onnxsurg_type *type);

/*
 * Sets a TYPES attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param types The types.
 * @param count The length of `types`.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_types(onnxsurg_model *model, onnxsurg_node node,
                                                          const char *name,
                                                          const onnxsurg_type *const *types,
                                                          size_t count);

/*
 * Sets a SPARSE_TENSOR attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param message An encoded SparseTensorProto, which is not checked.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_sparse_tensor(onnxsurg_model *model,
                                                                  onnxsurg_node node,
                                                                  const char *name,
                                                                  onnxsurg_bytes message);

/*
 * Sets a SPARSE_TENSORS attribute.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param messages Encoded SparseTensorProtos, which are not checked.
 * @param count The length of `messages`.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_sparse_tensors(onnxsurg_model *model,
                                                                   onnxsurg_node node,
                                                                   const char *name,
                                                                   const onnxsurg_bytes *messages,
                                                                   size_t count);

/*
 * In a function, makes an attribute take its value from one of the function's parameters.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @param kind The kind of value that the parameter has.
 * @param parameter The parameter's name.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_set_reference(onnxsurg_model *model,
                                                              onnxsurg_node node, const char *name,
                                                              onnxsurg_attribute_kind kind,
                                                              const char *parameter);

/*
 * Removes an attribute, with its subgraphs.
 *
 * @param model The model.
 * @param node The node.
 * @param name The attribute's name.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_NOT_FOUND if the node does not have it.
 */
ONNXSURG_API onnxsurg_status onnxsurg_attribute_remove(onnxsurg_model *model, onnxsurg_node node,
                                                       const char *name);

#ifdef __cplusplus
}
#endif

#endif
