/* Choosing the boundary of a part: between tensors, around a node, or for stages. */
#pragma once

#include "passes/parts/part.h"

/* The caller frees each part. */

/* Empty lists of the boundary stand for the model's own inputs and outputs, and are filled in. */
Status extract_between(Model *model, Boundary *boundary, Model **part);

Status extract_around(Node *centre, size_t depth, Model **part);

typedef enum Stage {
    STAGE_BEFORE,
    STAGE_MIDDLE,
    STAGE_AFTER,
    STAGE_COUNT
} Stage;

/* A stage without nodes stays NULL. After a failure, too, the caller frees those that were made. */
Status model_split(Model *model, const List *nodes, Model *stages[STAGE_COUNT]);
