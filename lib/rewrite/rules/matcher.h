/* What the parts of the matcher share. */
#pragma once

#include "rewrite/rules/rule.h"

typedef struct Matcher {
    Attempt *attempt;
    int trail[LIMIT_RULE_NAMES]; /* The slots that are bound, in order. */
    size_t bound;
    bool done[LIMIT_RULE_NAMES]; /* By pattern node. */
    size_t step;                 /* The pattern node at hand. */
    size_t depth;                /* Nodes and conditions that hold so far. */

    /* Why the attempt that got furthest failed, if anybody asks. */
    bool explains;
    size_t progress;
    Text reason;
} Matcher;

/* Whether to write the reason for a failure here. It is then empty. */
bool matcher_wants_reason(Matcher *matcher);

/* Notes the reason if it is wanted. Gives false. */
bool matcher_refuse(Matcher *matcher, const char *format, ...) PRINTF_LIKE(2, 3);

/* These may leave some slots bound when they fail. */
bool matcher_bind_value(Matcher *matcher, const Operand *operand, Datum value, const Node *node,
                        const char *what);
bool matcher_bind_operands(Matcher *matcher, const PatternNode *pattern, const Node *node,
                           bool swap);

/* The same for one link of a repeat: all but its outputs and its first operand. */
bool matcher_bind_link(Matcher *matcher, const PatternNode *pattern, const Node *node, bool swap);

/* With all nodes matched: works out each `let`, and tests each `where`. */
bool matcher_conditions_hold(Matcher *matcher);

size_t pattern_operand_count(const Operand *operand);
