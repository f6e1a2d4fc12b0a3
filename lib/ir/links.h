/* The steps that the edits of lib/ir are made of. Nothing outside lib/ir includes this. */
#pragma once

#include "ir/ir.h"

typedef struct NamedObjects {
    Tensor *tensors;
    Node *nodes;
    uint32_t last_suffix; /* Where the search for a fresh name goes on. */
} NamedObjects;

/* Zeroed but for its header. It counts as live at once, so nothing may fail after this. */
void *object_new(Model *model, ObjectKind kind, size_t size);

/* Lets go of the data and the lists that an object owns. */
void object_release(Model *model, Object *object);

/* Take the model's functions out of its index, and put them in. The index never shrinks, so putting
 * back what it once held cannot fail. */
void functions_unindex(Model *model);
void functions_index(Model *model);

/* Makes room, so that linking under this name cannot fail. */
NamedObjects *named_objects_reserve(Model *model, Name name);

/* NULL when nothing has had the name. */
NamedObjects *named_objects(const Model *model, Name name);

void tensor_link_name(Tensor *tensor);
void tensor_unlink_name(Tensor *tensor);
void tensors_index_names(Model *model); /* After their lists have been restored. */
void node_link_name(Node *node);
void node_unlink_name(Node *node);

/* Points a use at another tensor, or at none. */
void use_set(Use *use, Tensor *tensor);

void graph_link_node(Graph *graph, Node *node, Node *before);
void graph_unlink_node(Node *node);
void graph_link_tensor(Graph *graph, Tensor *tensor);
void graph_unlink_tensor(Tensor *tensor);

/* Marks the model's order as stale if `reader` does not come after the tensor's producer. */
void note_read_order(const Node *reader, const Tensor *tensor);

/* Tells analysis that a tensor without a producer, or a graph's ports, have changed. */
void tensor_invalidate(Tensor *tensor);
void graph_invalidate(Graph *graph);

/* Releases the data that the attribute holds, and discards its graphs. */
void attribute_release(const Attribute *attribute);
