/* Copying what lies between some tensors into a model of its own. */
#pragma once

#include "ir/ir.h"

typedef struct Boundary {
    List inputs;  /* Tensor. Each becomes an input, needed or not. */
    List outputs; /* Tensor */
    bool open;    /* An input of the model or of a subgraph that is reached becomes an input too. */
} Boundary;

void boundary_free(Context *context, Boundary *boundary);

/* The model has been analysed. The caller frees the part. */
Status model_copy_part(Model *model, const Boundary *boundary, Model **part);

/* Puts made-up numbers into the float and 8-bit or narrower weights, except for tiny ones. */
Status replace_weights(Model *model);
