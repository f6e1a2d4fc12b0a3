/* Runs an op in a wider type where the goal's version of it lacks the node's own. */
#pragma once

#include "rewrite/edit.h"

/* The rewrite's data is the goal, an int64_t. */
void widen_types(Edit *edit, Node *node);
