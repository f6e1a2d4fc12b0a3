/* What the two halves of the matcher share. */
#pragma once

#include "rewrite/rules/rule.h"

typedef struct Matcher {
    Attempt *attempt;
    int trail[LIMIT_RULE_NAMES]; /* The slots that are bound, in order. */
    size_t bound;
    size_t step;

    /* Why the attempt that got furthest failed, if anybody asks. */
    bool explains;
    size_t progress;
    Text reason;
} Matcher;

/* Whether to write the reason for a failure here. It is then empty. */
bool matcher_wants_reason(Matcher *matcher);

/* Notes the reason if it is wanted. Gives false. */
bool matcher_refuse(Matcher *matcher, const char *format, ...) PRINTF_LIKE(2, 3);

/* Binds the pattern's outputs, inputs and attributes to the node's. A failure may leave some bound.
 */
bool matcher_bind_operands(Matcher *matcher, const PatternNode *pattern, const Node *node,
                           bool swap);

size_t pattern_operand_count(const Operand *operand);
