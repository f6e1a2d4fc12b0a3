/* Taking a draft through the versions of its op. */
#pragma once

#include "ops/draft.h"

/* Between these, each change of meaning in the standard's changelog has its steps in the op's row.
 */
enum {
    OLDEST_REVIEWED_OPSET = 7,
    NEWEST_REVIEWED_OPSET = 29
};

void draft_init(Draft *draft, Context *context);
void draft_free(Draft *draft);

/* Drafts a node of the default domain in opset `goal`. False when memory runs out. */
bool draft_node(Draft *draft, const Node *node, int64_t goal);

/* Moves operands between attributes and inputs, and drops those that `to` can do without. */
void draft_fit(Draft *draft, const Schema *to);

/* Checks the types of the node's operands against the version that the draft has reached. */
void draft_check_types(Draft *draft);
