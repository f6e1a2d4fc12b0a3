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

/* Sets the defaults. `size` is `sizeof *options`. */
ONNXSURG_API void onnxsurg_node_options_init(onnxsurg_node_options *options, size_t size);

/*
 * Adds a node, which the model owns. Its inputs come from `graph` or a graph around it; the id 0
 * omits an optional one.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_new(onnxsurg_model *model, onnxsurg_graph graph,
                                               const char *op, const onnxsurg_tensor *inputs,
                                               size_t input_count,
                                               const onnxsurg_node_options *options,
                                               onnxsurg_node *node);

/* Removes the node with its outputs and subgraphs. It fails while an output is in use. */
ONNXSURG_API onnxsurg_status onnxsurg_node_remove(onnxsurg_model *model, onnxsurg_node node);

/*
 * Puts the node ahead of `before`, or last in `graph` for the id 0. A node without subgraphs may
 * go to another graph, if its inputs can be seen from there and its readers can still see it.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_move(onnxsurg_model *model, onnxsurg_node node,
                                                onnxsurg_graph graph, onnxsurg_node before);

/* The graph that holds the node. */
ONNXSURG_API onnxsurg_status onnxsurg_node_graph(const onnxsurg_model *model, onnxsurg_node node,
                                                 onnxsurg_graph *graph);

/* The id is 0 after the graph's last node. To remove nodes on a walk, fetch the next one first. */
ONNXSURG_API onnxsurg_status onnxsurg_node_next(const onnxsurg_model *model, onnxsurg_node node,
                                                onnxsurg_node *next);

/* The id is 0 before the graph's first node. */
ONNXSURG_API onnxsurg_status onnxsurg_node_previous(const onnxsurg_model *model, onnxsurg_node node,
                                                    onnxsurg_node *previous);

/* True for a live node with that op of the default domain. */
ONNXSURG_API bool onnxsurg_node_is(const onnxsurg_model *model, onnxsurg_node node, const char *op);

/* The name may be "". It lives as long as the model, as do the op, domain and overload. */
ONNXSURG_API onnxsurg_status onnxsurg_node_name(const onnxsurg_model *model, onnxsurg_node node,
                                                const char **name);

/* It fails if another node of the graph has that name, unless the name is "". */
ONNXSURG_API onnxsurg_status onnxsurg_node_rename(onnxsurg_model *model, onnxsurg_node node,
                                                  const char *name);

/* Such as "Conv". */
ONNXSURG_API onnxsurg_status onnxsurg_node_op(const onnxsurg_model *model, onnxsurg_node node,
                                              const char **op);

/* "" for the default domain, also where the file says "ai.onnx". */
ONNXSURG_API onnxsurg_status onnxsurg_node_domain(const onnxsurg_model *model, onnxsurg_node node,
                                                  const char **domain);

/* "" when the node names none. */
ONNXSURG_API onnxsurg_status onnxsurg_node_overload(const onnxsurg_model *model, onnxsurg_node node,
                                                    const char **overload);

/* Operands and attributes stay. A NULL domain is the default one. */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_op(onnxsurg_model *model, onnxsurg_node node,
                                                  const char *domain, const char *op);

/* Omitted inputs count too. */
ONNXSURG_API onnxsurg_status onnxsurg_node_input_count(const onnxsurg_model *model,
                                                       onnxsurg_node node, size_t *count);

/* The id is 0 for an input that is omitted, as all past the last are. */
ONNXSURG_API onnxsurg_status onnxsurg_node_input(const onnxsurg_model *model, onnxsurg_node node,
                                                 size_t index, onnxsurg_tensor *tensor);

/* The id 0 omits the input. An index past the last lengthens the list. */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_input(onnxsurg_model *model, onnxsurg_node node,
                                                     size_t index, onnxsurg_tensor tensor);

/* Drops inputs from the end, or adds omitted ones. */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_input_count(onnxsurg_model *model,
                                                           onnxsurg_node node, size_t count);

/* Omitted outputs count too. */
ONNXSURG_API onnxsurg_status onnxsurg_node_output_count(const onnxsurg_model *model,
                                                        onnxsurg_node node, size_t *count);

/* The id is 0 for an output that is omitted, as all past the last are. */
ONNXSURG_API onnxsurg_status onnxsurg_node_output(const onnxsurg_model *model, onnxsurg_node node,
                                                  size_t index, onnxsurg_tensor *tensor);

/*
 * Takes a tensor of the node's graph that nothing makes yet, or the id 0. The tensor that was
 * there keeps its readers, and can be given to another node. An index past the last lengthens
 * the list.
 */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_output(onnxsurg_model *model, onnxsurg_node node,
                                                      size_t index, onnxsurg_tensor tensor);

/* Removes outputs from the end, which fails if they are in use, or adds omitted ones. */
ONNXSURG_API onnxsurg_status onnxsurg_node_set_output_count(onnxsurg_model *model,
                                                            onnxsurg_node node, size_t count);

#ifdef __cplusplus
}
#endif

#endif
