/* What passes ask about a Loop. */
#pragma once

#include "ir/ir.h"

/* Carried value `i` is input `i + 2` of the Loop and its body, and output `i + 1` of the body. */
enum {
    FIRST_CARRIED_INPUT = 2,
    FIRST_CARRIED_OUTPUT = 1
};

/* The SequenceInsert that makes carried value `index` one item longer each turn, or NULL. */
Node *loop_list_insert(const Node *loop, size_t index);

/* True when the body hands on the condition that it was given, or true. */
bool loop_never_breaks(const Node *loop);
