/* Matching a rule's pattern, with backtracking over alternatives, operand orders and siblings. */
#include "base/words.h"
#include "rewrite/queries.h"
#include "rewrite/rules/matcher.h"
#include "rewrite/state.h"

static bool match_remaining(Matcher *matcher);

static void unbind_to(Matcher *matcher, size_t bound)
{
    while (matcher->bound > bound) {
        matcher->attempt->slots[matcher->trail[--matcher->bound]].kind = DATUM_UNBOUND;
    }
}

static bool has_op(const Node *node, const PatternNode *pattern)
{
    for (size_t i = 0; i < pattern->name_count; i++) {
        OpName name = pattern->names[i];
        if (same_string(node->op, name.op) &&
            (name.domain[0] == '\0' ? node->standard : strcmp(node->domain, name.domain) == 0)) {
            return true;
        }
    }
    return pattern->name_count == 0;
}

static const char *op_label(const PatternNode *pattern)
{
    return pattern->name_count > 0 ? pattern->names[0].op : "an op";
}

static bool may_swap(const PatternNode *pattern, const Node *node)
{
    if (node->input_count != 2 || pattern_operand_count(pattern->inputs) != 2 ||
        pattern->inputs->kind == PATTERN_VARIADIC ||
        pattern->inputs->next->kind == PATTERN_VARIADIC) {
        return false;
    }
    return node_commutes(node);
}

static bool is_candidate(const Attempt *attempt, const Node *node, const PatternNode *pattern)
{
    return node && has_op(node, pattern) && node->graph == attempt->nodes[0]->graph &&
           !edit_owns(attempt->edit, &node->object) && !node_has_references(node);
}

static bool match_node(Matcher *matcher, size_t step, Node *node)
{
    Attempt *attempt = matcher->attempt;
    const PatternNode *pattern = &attempt->rule->nodes[step];
    if (!attempt_spend(attempt, 1)) {
        return false;
    }
    attempt->nodes[step] = node;
    size_t bound = matcher->bound;
    size_t depth = matcher->depth;
    for (int swap = 0; swap == 0 || (swap == 1 && may_swap(pattern, node)); swap++) {
        matcher->step = step;
        matcher->depth = depth + 1;
        if (matcher_bind_operands(matcher, pattern, node, swap) && match_remaining(matcher)) {
            return true;
        }
        unbind_to(matcher, bound);
    }
    matcher->depth = depth;
    attempt->nodes[step] = step == 0 ? node : NULL;
    return false;
}

/* A constant is judged by the node that reads it. */
static const Node *matched_reader(const Attempt *attempt, const Tensor *tensor)
{
    for (size_t i = 0; i < attempt->node_count; i++) {
        const Node *node = attempt->nodes[i];
        for (size_t k = 0; node && k < node->input_count; k++) {
            if (node_input(node, k) == tensor) {
                return node;
            }
        }
    }
    return attempt->nodes[0];
}

/* Goes on with `operand` standing for the tensor, with no node between. */
static bool match_as(Matcher *matcher, const Operand *operand, Tensor *tensor)
{
    size_t bound = matcher->bound;
    size_t depth = matcher->depth;
    const Node *reader = matched_reader(matcher->attempt, tensor);
    if (attempt_spend(matcher->attempt, 1) &&
        matcher_bind_value(matcher, operand, datum_tensor(tensor), reader, "an input") &&
        match_remaining(matcher)) {
        return true;
    }
    unbind_to(matcher, bound);
    matcher->depth = depth;
    return false;
}

static bool match_choice(Matcher *matcher, const PatternNode *pattern, Tensor *tensor)
{
    for (const Operand *choice = pattern->inputs; choice; choice = choice->next) {
        if (match_as(matcher, choice, tensor)) {
            return true;
        }
    }
    return false;
}

/* Matches as many further links as it can, and then fewer. `tensor` feeds the last one so far. */
static bool match_links(Matcher *matcher, size_t step, Tensor *tensor)
{
    Attempt *attempt = matcher->attempt;
    const PatternNode *pattern = &attempt->rule->nodes[step];
    Node *node = tensor->producer;
    bool is_first = attempt->nodes[step] == NULL;
    if (is_candidate(attempt, node, pattern) && tensor == node_output(node, 0) &&
        attempt->node_count < attempt->rule->node_count + LIMIT_RULE_NAMES &&
        attempt_spend(attempt, 1)) {
        size_t bound = matcher->bound;
        size_t place = is_first ? step : attempt->node_count++;
        attempt->nodes[place] = node;
        for (int swap = 0; swap == 0 || (swap == 1 && may_swap(pattern, node)); swap++) {
            Tensor *source = node_input(node, (size_t)swap);
            matcher->step = step;
            if (source && matcher_bind_link(matcher, pattern, node, swap) &&
                match_links(matcher, step, source)) {
                return true;
            }
            unbind_to(matcher, bound);
        }
        attempt->nodes[place] = NULL;
        attempt->node_count -= !is_first;
    }
    if (is_first && pattern->kind == PATTERN_SOME) {
        return matcher_refuse(matcher, "%s is not made by %s", tensor->name, op_label(pattern));
    }
    return match_as(matcher, pattern->inputs, tensor);
}

static bool match_reader(Matcher *matcher, size_t step, const Tensor *tensor)
{
    Attempt *attempt = matcher->attempt;
    const PatternNode *pattern = &attempt->rule->nodes[step];
    for (const Use *use = tensor->first_use; use && attempt_spend(attempt, 1); use = use->next) {
        if (is_candidate(attempt, use->node, pattern) && !node_is_dead(use->node) &&
            attempt_place_of(attempt, use->node) == attempt->node_count &&
            match_node(matcher, step, use->node)) {
            return true;
        }
    }
    return matcher_refuse(matcher, "no other %s reads %s", op_label(pattern), tensor->name);
}

static bool match_producer(Matcher *matcher, size_t step, Tensor *tensor)
{
    const PatternNode *pattern = &matcher->attempt->rule->nodes[step];
    Node *producer = tensor->producer;
    bool fits = is_candidate(matcher->attempt, producer, pattern);
    if (fits && match_node(matcher, step, producer)) {
        return true;
    }
    if (pattern->kind == PATTERN_MAYBE) {
        return match_as(matcher, pattern->inputs, tensor);
    }
    if (fits || !matcher->explains) {
        return false;
    }
    if (producer && has_op(producer, pattern)) {
        return matcher_refuse(
            matcher, "%s is made in another graph, or with a function's attributes", tensor->name);
    }
    if (pattern->is_alternative) {
        return matcher_refuse(matcher,
                              "%s is made by %s, which fits none of the alternatives there",
                              tensor->name, producer ? producer->op : "no node");
    }
    return matcher_refuse(matcher, "%s is made by %s, not by %s", tensor->name,
                          producer ? producer->op : "no node", op_label(pattern));
}

static bool match_step(Matcher *matcher, size_t step)
{
    const PatternNode *pattern = &matcher->attempt->rule->nodes[step];
    Datum via = matcher->attempt->slots[pattern->via_slot];
    if (via.kind != DATUM_TENSOR) {
        return matcher_refuse(matcher, "there is no tensor where the pattern has %s",
                              op_label(pattern));
    }
    if (pattern->via_readers) {
        return match_reader(matcher, step, via.tensor);
    }
    if (pattern->kind == PATTERN_CHOICE) {
        return match_choice(matcher, pattern, via.tensor);
    }
    bool repeats = pattern->kind == PATTERN_ANY_NUMBER || pattern->kind == PATTERN_SOME;
    return repeats ? match_links(matcher, step, via.tensor)
                   : match_producer(matcher, step, via.tensor);
}

/* What only the parts that are not there would have named is `none`. */
static bool finish_match(Matcher *matcher)
{
    Attempt *attempt = matcher->attempt;
    for (size_t slot = 0; slot < attempt->rule->matched_variable_count; slot++) {
        if (attempt->slots[slot].kind == DATUM_UNBOUND) {
            attempt->slots[slot] = datum_none();
            matcher->trail[matcher->bound++] = (int)slot;
        }
    }
    return matcher_conditions_hold(matcher);
}

/* A pattern node that nothing leads to belongs to an alternative that was not taken. */
static bool match_remaining(Matcher *matcher)
{
    const Attempt *attempt = matcher->attempt;
    const Rule *rule = attempt->rule;
    for (size_t step = 1; step < rule->node_count; step++) {
        if (!matcher->done[step] &&
            attempt->slots[rule->nodes[step].via_slot].kind != DATUM_UNBOUND) {
            matcher->done[step] = true;
            bool matched = match_step(matcher, step);
            matcher->done[step] = matched;
            return matched;
        }
    }
    return finish_match(matcher);
}

static bool match_root(Matcher *matcher, Node *node)
{
    const PatternNode *root = &matcher->attempt->rule->nodes[0];
    if (root->kind != PATTERN_CHOICE) {
        return has_op(node, root) && match_node(matcher, 0, node);
    }
    Tensor *result = node_output(node, 0);
    matcher->attempt->nodes[0] = node;
    return matcher_bind_value(matcher, root->outputs, datum_tensor(result), node, "an output") &&
           match_choice(matcher, root, result);
}

size_t attempt_place_of(const Attempt *attempt, const Node *node)
{
    size_t place = node ? 0 : attempt->node_count;
    while (place < attempt->node_count && attempt->nodes[place] != node) {
        place++;
    }
    return place;
}

bool rule_match(Attempt *attempt, Edit *edit, const Rule *rule, Node *node, Bindings *bindings)
{
    if (rule->unread && !rule_read_rest((Rule *)rule, edit->context)) {
        return false;
    }
    *attempt = (Attempt){edit, rule, bindings->slots, bindings->nodes, rule->node_count};
    Matcher matcher; /* Not zeroed as a whole: this runs for each rule at each node. */
    for (size_t i = 0; i < rule->variable_count; i++) {
        bindings->slots[i].kind = DATUM_UNBOUND;
    }
    for (size_t i = 0; i < rule->node_count; i++) {
        bindings->nodes[i] = NULL;
        matcher.done[i] = false;
    }
    matcher.attempt = attempt;
    matcher.bound = 0;
    matcher.step = 0;
    matcher.depth = 0;
    matcher.explains = edit->explains;
    matcher.progress = 0;
    text_init(&matcher.reason, edit->context);
    bool matched = match_root(&matcher, node);
    if (!matched) {
        edit_refuse(edit, "%s", text_string(&matcher.reason));
    }
    text_free(&matcher.reason);
    return matched && !edit_failed(edit);
}

bool rule_test(Attempt *attempt, Rewriter *rewriter, const Rule *rule, Node *node,
               Bindings *bindings)
{
    Edit *edit = &rewriter->edit;
    edit_start(edit, node);
    edit->explains = false;
    return !node_has_references(node) && rule_match(attempt, edit, rule, node, bindings);
}

int rule_find_variable(const Rule *rule, Bytes name)
{
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (rule->variables[i].name && word_is(name, rule->variables[i].name)) {
            return (int)i;
        }
    }
    return -1;
}
