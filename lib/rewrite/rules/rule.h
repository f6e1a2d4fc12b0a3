/* Parsed rules at work. */
#pragma once

#include "rewrite/rules/syntax.h"

/*
 * Parses a pattern with its `shared`, `where` and `let` clauses, which lives in the set's arena but
 * is not one of its rewrites. The word `match` may be left out.
 */
Status rule_parse_pattern(RewriteSet *set, const char *origin, const char *text, Rule **rule);

/* Reads the clauses that are `unread`. A failure is latched in `context`. */
bool rule_read_rest(Rule *rule, Context *context);

/* Room for one attempt. */
typedef struct Bindings {
    Datum slots[LIMIT_RULE_NAMES];
    Node *nodes[2 * LIMIT_RULE_NAMES];
} Bindings;

/* Whether the pattern and conditions hold with the root at `node`. If not, it refuses the edit. */
bool rule_match(Attempt *attempt, Edit *edit, const Rule *rule, Node *node, Bindings *bindings);

/* The same as a mere question, outside any edit. The bindings last until the rewriter's next use.
 */
bool rule_test(Attempt *attempt, Rewriter *rewriter, const Rule *rule, Node *node,
               Bindings *bindings);

/* The slot of that name, or -1. */
int rule_find_variable(const Rule *rule, Bytes name);

/* The place of a node among the matched ones, or their count. Takes NULL. */
size_t attempt_place_of(const Attempt *attempt, const Node *node);

/* The `at_node` of every rule. */
void rule_apply(Edit *edit, Node *node);

Datum rule_evaluate(Attempt *attempt, const Expression *expression);

/* The values of a chain of expressions, with splices spread out, as a list. */
Datum rule_evaluate_items(Attempt *attempt, const Expression *first);

/* Emits a EXPRESSION_OP, and gives the finished node or NULL. */
Node *rule_emit_op(Attempt *attempt, const Expression *expression, size_t output_count,
                   const bool *omitted);

/* A constant from a number or a list, of that shape (`none` for its own). NULL fails the edit. */
Tensor *rule_emit_constant(Attempt *attempt, Datum value, DType dtype, Datum shape);

/* Whether the pattern names that attribute of the node, as an attribute or as an input. */
bool pattern_names(const PatternNode *pattern, const Node *node, const char *attribute);
