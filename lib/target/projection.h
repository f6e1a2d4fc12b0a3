/* A question that a check and its repair share. */
#pragma once

#include "ir/ir.h"

/* The MatMul, if the node adds the bias of the Linear layer that reads an attention's heads. */
const Node *attention_projection(const Node *add);
