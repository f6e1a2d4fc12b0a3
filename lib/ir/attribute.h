/* Attributes of nodes. Setters copy what they are given, and replace one of the same name. */
#pragma once

#include "ir/ir.h"

/* NULL when absent. Valid until the node's attributes change. */
const Attribute *node_attribute(const Node *node, const char *name);

/* The node's own value, else the schema's default, else `fallback`. */
int64_t node_int(const Node *node, const char *name, int64_t fallback);
float node_float(const Node *node, const char *name, float fallback);
const char *node_string(const Node *node, const char *name, const char *fallback);

/* The node's own list, else the schema's default. False when there is neither. */
bool node_ints(const Node *node, const char *name, const int64_t **values, size_t *count);
bool node_floats(const Node *node, const char *name, const float **values, size_t *count);

/* One entry of that list, or `fallback` when there is no such entry. */
int64_t node_ints_at(const Node *node, const char *name, size_t index, int64_t fallback);

/* NULL when absent. */
const Data *node_data(const Node *node, const char *name);
Graph *node_graph(const Node *node, const char *name);

/* What a reference in a function stands for: the call's attribute, else the default, else NULL. */
const Attribute *call_attribute(const Node *call, const Function *callee, const char *reference);

/* True when an attribute takes its value from the caller of a function, so it is unknown here. */
static inline bool node_has_references(const Node *node)
{
    for (size_t i = 0; i < node->attribute_count; i++) {
        if (node->attributes[i].reference) {
            return true;
        }
    }
    return false;
}

Status node_set_int(Node *node, const char *name, int64_t value);
Status node_set_float(Node *node, const char *name, float value);
Status node_set_string(Node *node, const char *name, const char *value);
Status node_set_ints(Node *node, const char *name, const int64_t *values, size_t count);
Status node_set_floats(Node *node, const char *name, const float *values, size_t count);
Status node_set_data(Node *node, const char *name, const Data *data);

/* Takes over a graph that has no owner. */
Status node_set_graph(Node *node, const char *name, Graph *graph);

/*
 * Any kind. The arrays are copied and data is retained; graphs have no owner and are taken over.
 * Names, types and notes must already belong to the node's model.
 */
Status node_set_attribute(Node *node, const Attribute *attribute);

/* The same, but keeps an earlier one of that name, as a broken file has it. */
Status node_append_attribute(Node *node, const Attribute *attribute);

/* Its subgraphs go with it. Does nothing when absent. */
void node_remove_attribute(Node *node, const char *name);

/* True for a list of integers that holds nothing but 1. */
bool attribute_is_all_ones(const Attribute *attribute);

/* Same kind and values, bit for bit; names aside. Graphs are equal only to themselves. */
bool attributes_equal(Context *context, const Attribute *a, const Attribute *b);

/* The value of a Constant node in any dense form, or NULL. The caller releases it. */
Data *constant_node_data(const Node *node);
