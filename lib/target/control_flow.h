/* Questions about a Loop that the checks and the repairs share. */
#pragma once

#include "ir/ir.h"

/* Whether its trip count is absent, or a constant that stands for "no limit". */
bool loop_is_unbounded(const Node *loop);
