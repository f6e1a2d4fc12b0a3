/*
 * What each name means while a graph is read from top to bottom, as a file's reader sees it.
 * Broken graphs are taken too: a second assignment makes a second tensor, and a name that is read
 * too early stands for an undefined tensor until something assigns it.
 */
#pragma once

#include "ir/ir.h"

typedef struct Scope {
    Model *model;
    Graph *graph;
    int depth;      /* Graphs entered and not yet left. */
    List meanings;  /* Tensor, by name_id(). */
    Array bindings; /* What to undo on leaving a graph. */
} Scope;

typedef struct ScopeMark {
    Graph *outer;
    size_t binding_count;
} ScopeMark;

void scope_init(Scope *scope, Model *model);
void scope_free(Scope *scope);

/* Nesting past the limit is an error. */
Status scope_enter(Scope *scope, Graph *graph, ScopeMark *mark);

/* Hands the names that are still undefined on to the graph around. */
void scope_leave(Scope *scope, ScopeMark mark);

Status nesting_failure(const char *what);

Tensor *scope_lookup(const Scope *scope, Name name);
Status scope_bind(Scope *scope, Tensor *tensor);

/* From here on, a NULL name stands for a failure to intern it. */

/* An input of the same name is the same tensor. The data is retained and the bytes are copied. */
Status scope_add_initializer(Scope *scope, Name name, const Stored *stored);
Status scope_add_sparse(Scope *scope, Bytes encoded);

Status scope_add_input(Scope *scope, Name name, const Declaration *declaration);
Status scope_add_output(Scope *scope, Name name, const Declaration *declaration);

/* An empty name omits the operand. Set a node's outputs after reading its subgraphs. */
Status scope_set_input(Scope *scope, Node *node, size_t index, Name name);
Status scope_set_output(Scope *scope, Node *node, size_t index, Name name);

/* After the graph's nodes. One that describes no tensor of this graph gets an undefined one. */
Status scope_add_value_info(Scope *scope, Name name, const Declaration *declaration);
