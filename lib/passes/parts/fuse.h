/* Turning some nodes into one: a plugin's node, or the call of a new local function. */
#pragma once

#include "ir/ir.h"

typedef struct Fusion {
    Name op;
    Name domain;
    bool as_function;
    List nodes;           /* Node: at least one, all of one graph. */
    List inputs;          /* Tensor: the first inputs. */
    bool takes_variables; /* Whatever else the nodes read, and is not constant, is an input too. */
    bool takes_constants;
} Fusion;

/* onnxsurg_fuse_nodes() has the contract. Sorts and lengthens the lists. */
Status fuse_nodes(Fusion *fusion, Node **fused);

/* A function, new or equal to one of the model's, that gives these outputs. */
Status fusion_function(const Fusion *fusion, const List *outputs, Function **function);
