/* Taking one node out of a graph. */
#pragma once

#include "ir/ir.h"

/*
 * What read the node's first output reads its first input that is not constant. The two must have
 * one type and, as far as is known, one shape; no other output may be in use.
 */
Status bypass_node(Node *node);
