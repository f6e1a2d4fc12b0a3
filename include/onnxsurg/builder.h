/*
 * Building a node that is valid in the model's opset, and fusing several into one.
 *
 * Make the node with onnxsurg_node_new(), give it its constants and attributes, and call
 * onnxsurg_node_finish(). If any step fails, onnxsurg_node_discard() takes it all back.
 */
#ifndef ONNXSURG_BUILDER_H
#define ONNXSURG_BUILDER_H

#include <onnxsurg/data.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Finds the input that the node's op calls `name` in the opset in force, such as "axes" or "max".
 *
 * @param model The model.
 * @param node The node.
 * @param name The input's name in the ONNX standard.
 * @param index Receives its position, or -1 if the op has no such input.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_HANDLE for a bad handle.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_input_index(const onnxsurg_model *model,
                                                       onnxsurg_node node, const char *name,
                                                       int *index);

/*
 * Gives an input a new constant, converted to the element type that the op needs there. That is the
 * type of the inputs that must match it, so set those first. Where the opset in force has an
 * attribute in place of the input, as for Unsqueeze's axes before opset 13, that is set instead.
 *
 * @param model The model, which owns the constant.
 * @param node The node.
 * @param index The input's position. One past the last lengthens the list.
 * @param data The values. The model takes its own reference, or a converted copy.
 * @param is_literal The values were written without a type: doubles become floats by default.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the type cannot hold a value, such as 0.5 for an
 * integer. Nothing is changed then.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_constant(onnxsurg_model *model, onnxsurg_node node,
                                                        size_t index, const onnxsurg_data *data,
                                                        bool is_literal);

/*
 * Adds the outputs that the node still lacks, imports its domain, and calls onnxsurg_node_check().
 * The number of outputs follows from the op, its body or function, or the parts of a Split.
 *
 * @param model The model.
 * @param node The node. It stays in the graph even if it is invalid.
 * @return ONNXSURG_OK, or what onnxsurg_node_check() returns.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_finish(onnxsurg_model *model, onnxsurg_node node);

/*
 * Checks one node against the standard: its op, the number of its operands, its attributes, and the
 * inferred types and shapes of its inputs. An op of another domain only has to be imported.
 *
 * @param model The model, whose nodes may be put in order.
 * @param node The node.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH with the first fault as the message.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_check(onnxsurg_model *model, onnxsurg_node node);

/*
 * Removes a node, and the constants that onnxsurg_node_set_constant() made for it.
 *
 * @param model The model.
 * @param node The node.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH while one of its outputs is in use.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_discard(onnxsurg_model *model, onnxsurg_node node);

typedef struct onnxsurg_fuse_options {
    size_t size;

    /* It is imported if need be. By default a function's is "local", and a plugin's is "". */
    const char *domain;

    /*
     * The first inputs. Whatever else the nodes read follows, but for constants: those go into the
     * function, or are dropped. When NULL, all that the nodes read is an input, in that order.
     */
    const onnxsurg_tensor *inputs;
    size_t input_count;
    bool only_listed_inputs; /* Nothing follows `inputs`. */

    /*
     * The nodes become a local function. Equal nodes at another place share it, and different ones
     * get a function whose name has a number after the op.
     */
    bool as_function;
} onnxsurg_fuse_options;

/*
 * Fills in the default options.
 *
 * @param options The options to fill in.
 * @param size `sizeof *options`.
 */
ONNXSURG_API void onnxsurg_fuse_options_init(onnxsurg_fuse_options *options, size_t size);

/*
 * Replaces some nodes by one: a plugin's node, or the call of a local function. Its outputs are
 * those of the nodes that none of the others reads, and keep their handles and types. A node whose
 * result is needed elsewhere too stays.
 *
 * @param model The model.
 * @param nodes Nodes of one graph, such as those of onnxsurg_match_nodes().
 * @param count The length of `nodes`.
 * @param op The op of the new node.
 * @param options The options, or NULL for the defaults.
 * @param node Receives the new node, which has no attributes yet.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_GRAPH if the node would need its own result, or a function
 * would lack an input.
 */
ONNXSURG_API onnxsurg_status onnxsurg_fuse_nodes(onnxsurg_model *model, const onnxsurg_node *nodes,
                                                 size_t count, const char *op,
                                                 const onnxsurg_fuse_options *options,
                                                 onnxsurg_node *node);

#ifdef __cplusplus
}
#endif

#endif
