/* Matching a rule's pattern and conditions, with backtracking over orders and siblings. */
#include "rewrite/operands.h"
#include "rewrite/queries.h"
#include "rewrite/rules/rule.h"
#include "rewrite/state.h"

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

static bool match_from(Matcher *matcher, size_t step);

/* Whether to write the reason for a failure here. It is then empty. */
static bool wants_reason(Matcher *matcher)
{
    size_t progress = matcher->step * LIMIT_RULE_NAMES + matcher->bound + 1;
    if (!matcher->explains || progress <= matcher->progress) {
        return false;
    }
    matcher->progress = progress;
    text_clear(&matcher->reason);
    return true;
}

PRINTF_LIKE(2, 3) static bool mismatch(Matcher *matcher, const char *format, ...)
{
    if (wants_reason(matcher)) {
        va_list arguments;
        va_start(arguments, format);
        text_vformat(&matcher->reason, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool differs(Matcher *matcher, const Node *node, const char *what, Datum found, Datum wanted)
{
    if (wants_reason(matcher)) {
        Datum plain = datum_plain(matcher->attempt, found);
        text_format(&matcher->reason, "%s of %s is ", what, node_label(node));
        datum_print(plain.kind == DATUM_UNKNOWN ? found : plain, &matcher->reason);
        text_add(&matcher->reason, ", but the pattern needs ");
        datum_print(wanted, &matcher->reason);
    }
    return false;
}

static void unbind_to(Matcher *matcher, size_t bound)
{
    while (matcher->bound > bound) {
        matcher->attempt->slots[matcher->trail[--matcher->bound]].kind = DATUM_UNBOUND;
    }
}

static bool bind(Matcher *matcher, int slot, Datum value, const Node *node, const char *what)
{
    Datum *bound = &matcher->attempt->slots[slot];
    if (bound->kind == DATUM_UNBOUND) {
        *bound = value;
        matcher->trail[matcher->bound++] = slot;
        return true;
    }
    return datum_equal(matcher->attempt, *bound, value) == TRUTH_YES ||
           differs(matcher, node, what, value, *bound);
}

/* Whether a constant input has the form of the literal: see docs/rules.md. */
static bool has_literal_form(const Node *node, const Tensor *input, Datum literal)
{
    const Data *data = input->value.data;
    if (!data || literal.kind == DATUM_LIST) {
        return data && data->rank == 1;
    }
    const Op *op = data->rank > 0 ? analysis_op(node) : NULL;
    for (size_t i = 0; op && (op->traits & OP_ELEMENTWISE) && i < node->input_count; i++) {
        const Tensor *other = node_input(node, i);
        if (other && other != input && value_rank(&other->value) >= data->rank) {
            return data->count == 1;
        }
    }
    return data->rank == 0;
}

static bool equals_literal(Attempt *attempt, const Operand *operand, const Node *node, Datum value)
{
    Datum literal = operand->literal;
    if (value.kind == DATUM_TENSOR && !has_literal_form(node, value.tensor, literal)) {
        return false;
    }
    if (operand->kind == PATTERN_NEAR) {
        return datum_near(attempt, value, literal) == TRUTH_YES;
    }
    if (literal.kind != DATUM_LIST && datum_data(value)) {
        value = datum_single(attempt, value);
    }
    return datum_equal(attempt, value, literal) == TRUTH_YES;
}

static bool match_value(Matcher *matcher, const Operand *operand, Datum value, const Node *node,
                        const char *what)
{
    if (operand->kind == PATTERN_LITERAL || operand->kind == PATTERN_NEAR) {
        return equals_literal(matcher->attempt, operand, node, value) ||
               differs(matcher, node, what, value, operand->literal);
    }
    if (value.kind == DATUM_NONE && operand->kind != PATTERN_OPTIONAL && !operand->attribute) {
        return mismatch(matcher, "%s lacks %s that the pattern needs", node_label(node), what);
    }
    return operand->kind == PATTERN_ANY || bind(matcher, operand->slot, value, node, what);
}

/* The value of an attribute, wherever this version of the op keeps it. */
static Datum named_operand(Attempt *attempt, const Node *node, const char *name)
{
    const Attribute *attribute = node_attribute(node, name);
    const Schema *schema = node_schema(node);
    if (attribute || !schema) {
        return attribute ? datum_from_attribute(attempt, attribute) : datum_none();
    }
    const SchemaAttribute *expected = schema_attribute(schema, name);
    int index = expected ? -1 : operand_input_index(schema, name);
    if (index >= 0) {
        return datum_tensor(node_input(node, (size_t)index));
    }

    /* An attribute that comes in a later version has the meaning of its first default. */
    size_t count = 0;
    const Schema *versions = schema_versions(schema->domain, schema->name, &count);
    for (const Schema *later = schema; !expected && later < versions + count; later++) {
        expected = schema_attribute(later, name);
    }
    return datum_from_default(attempt, expected);
}

static Datum input_operand(Attempt *attempt, const Node *node, size_t index)
{
    const Schema *schema = index < node->input_count ? NULL : node_schema(node);
    const char *name = schema ? operand_attribute_name(schema, index) : NULL;
    return name ? named_operand(attempt, node, name) : datum_tensor(node_input(node, index));
}

static size_t count_operands(const Operand *operand)
{
    size_t count = 0;
    for (; operand; operand = operand->next) {
        count++;
    }
    return count;
}

static bool match_variadic(Matcher *matcher, const Operand *operand, const Node *node,
                           bool of_outputs, size_t *index)
{
    size_t total = of_outputs ? node->output_count : node->input_count;
    size_t others = *index + count_operands(operand->next);
    size_t count = total > others ? total - others : 0;
    Datum list;
    Datum *items = datum_new_list(matcher->attempt, count, &list);
    for (size_t i = 0; items && i < count; i++, ++*index) {
        items[i] = datum_tensor(of_outputs ? node_output(node, *index) : node_input(node, *index));
    }
    return items && bind(matcher, operand->slot, list, node, "a list of operands");
}

static bool names_input(const PatternNode *pattern, const Node *node, size_t index)
{
    const Schema *schema = node_schema(node);
    for (const Operand *named = pattern->attributes; named && schema; named = named->next) {
        if (operand_input_index(schema, named->attribute) == (int)index) {
            return true;
        }
    }
    return false;
}

static bool match_inputs(Matcher *matcher, const PatternNode *pattern, const Node *node, bool swap)
{
    size_t index = 0;
    for (const Operand *operand = pattern->inputs; operand; operand = operand->next) {
        if (operand->kind == PATTERN_VARIADIC) {
            if (!match_variadic(matcher, operand, node, false, &index)) {
                return false;
            }
            continue;
        }
        Datum value = input_operand(matcher->attempt, node, swap ? 1 - index : index);
        if (!match_value(matcher, operand, value, node, "an input")) {
            return false;
        }
        index++;
    }
    for (; index < node->input_count; index++) {
        if (node_input(node, index) && !names_input(pattern, node, index)) {
            return mismatch(matcher, "%s has %zu inputs, more than the pattern", node_label(node),
                            node->input_count);
        }
    }
    return true;
}

static bool match_outputs(Matcher *matcher, const PatternNode *pattern, const Node *node)
{
    size_t index = 0;
    for (const Operand *operand = pattern->outputs; operand; operand = operand->next) {
        bool matched = operand->kind == PATTERN_VARIADIC
                           ? match_variadic(matcher, operand, node, true, &index)
                           : match_value(matcher, operand, datum_tensor(node_output(node, index++)),
                                         node, "an output");
        if (!matched) {
            return false;
        }
    }
    for (; index < node->output_count; index++) {
        if (node->outputs[index] && node->outputs[index]->use_count > 0) {
            return mismatch(matcher, "output %zu of %s is in use, and the pattern does not name it",
                            index, node_label(node));
        }
    }
    return true;
}

bool pattern_names(const PatternNode *pattern, const Node *node, const char *attribute)
{
    for (const Operand *named = pattern->attributes; named; named = named->next) {
        if (strcmp(named->attribute, attribute) == 0) {
            return true;
        }
    }
    const Schema *schema = node_schema(node);
    size_t count = schema ? count_operands(pattern->inputs) : 0;
    for (size_t i = node->input_count; i < count; i++) {
        const char *name = operand_attribute_name(schema, i);
        if (name && strcmp(name, attribute) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether two nodes agree on the attributes that their patterns leave to one `...rest`. */
static bool rest_is_within(const Attempt *attempt, size_t step, size_t other_step)
{
    const Node *node = attempt->nodes[step];
    const Node *other = attempt->nodes[other_step];
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        const Attribute *twin = node_attribute(other, attribute->name);
        const Schema *schema = node_schema(other);
        bool agrees = twin ? attributes_equal(attempt->edit->context, attribute, twin)
                           : schema && attribute_is_default(
                                           attribute, schema_attribute(schema, attribute->name));
        if (!agrees && !pattern_names(&attempt->rule->nodes[step], node, attribute->name)) {
            return false;
        }
    }
    return true;
}

static bool match_rest(Matcher *matcher, int slot, const Node *node)
{
    const Attempt *attempt = matcher->attempt;
    Datum first = attempt->slots[slot];
    if (first.kind != DATUM_REST) {
        Datum rest = {.kind = DATUM_REST, .integer = (int64_t)matcher->step};
        return bind(matcher, slot, rest, node, "an attribute");
    }
    return (rest_is_within(attempt, matcher->step, (size_t)first.integer) &&
            rest_is_within(attempt, (size_t)first.integer, matcher->step)) ||
           mismatch(matcher, "%s and %s differ in their attributes", node_label(node),
                    node_label(attempt->nodes[first.integer]));
}

static bool match_attributes(Matcher *matcher, const PatternNode *pattern, const Node *node)
{
    for (const Operand *named = pattern->attributes; named; named = named->next) {
        Datum value = named_operand(matcher->attempt, node, named->attribute);
        if (!match_value(matcher, named, value, node, named->attribute)) {
            return false;
        }
    }
    if (pattern->takes_rest) {
        return pattern->rest_slot < 0 || match_rest(matcher, pattern->rest_slot, node);
    }
    const Schema *schema = node_schema(node);
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        if (!pattern_names(pattern, node, attribute->name) &&
            !(schema &&
              attribute_is_default(attribute, schema_attribute(schema, attribute->name)))) {
            return mismatch(matcher,
                            "%s sets %s, which the pattern does not name; %s<...> allows any "
                            "attribute",
                            node_label(node), attribute->name, node->op);
        }
    }
    return true;
}

static bool is_op(const Node *node, OpName name)
{
    return node->op[0] == name.op[0] && strcmp(node->op, name.op) == 0 &&
           (name.domain[0] == '\0' ? node->standard : strcmp(node->domain, name.domain) == 0);
}

static bool may_swap(const PatternNode *pattern, const Node *node)
{
    if (node->input_count != 2 || count_operands(pattern->inputs) != 2 ||
        pattern->inputs->kind == PATTERN_VARIADIC ||
        pattern->inputs->next->kind == PATTERN_VARIADIC) {
        return false;
    }
    return node_commutes(node);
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
    for (int swap = 0; swap == 0 || (swap == 1 && may_swap(pattern, node)); swap++) {
        matcher->step = step;
        if (match_outputs(matcher, pattern, node) && match_inputs(matcher, pattern, node, swap) &&
            match_attributes(matcher, pattern, node) && match_from(matcher, step + 1)) {
            return true;
        }
        unbind_to(matcher, bound);
    }
    return false;
}

static bool is_candidate(const Attempt *attempt, const Node *node, const PatternNode *pattern)
{
    return node && is_op(node, pattern->name) && node->graph == attempt->nodes[0]->graph &&
           !edit_owns(attempt->edit, &node->object) && !node_has_references(node);
}

static bool is_matched(const Attempt *attempt, const Node *node, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (attempt->nodes[i] == node) {
            return true;
        }
    }
    return false;
}

static bool match_reader(Matcher *matcher, size_t step, const Tensor *tensor)
{
    Attempt *attempt = matcher->attempt;
    const PatternNode *pattern = &attempt->rule->nodes[step];
    for (const Use *use = tensor->first_use; use && attempt_spend(attempt, 1); use = use->next) {
        if (is_candidate(attempt, use->node, pattern) && !node_is_dead(use->node) &&
            !is_matched(attempt, use->node, step) && match_node(matcher, step, use->node)) {
            return true;
        }
    }
    matcher->step = step;
    return mismatch(matcher, "no other %s reads %s", pattern->name.op, tensor->name);
}

/* The first part of `a and b and c` that fails. */
static const Phrase *failing_part(Attempt *attempt, const Phrase *phrase)
{
    while (phrase->kind == PHRASE_AND) {
        const Phrase *left = phrase->operands;
        phrase =
            datum_is_true(attempt, rule_evaluate(attempt, left)) == TRUTH_YES ? left->next : left;
    }
    return phrase;
}

static void explain_condition(Matcher *matcher, const Phrase *phrase)
{
    Attempt *attempt = matcher->attempt;
    Text *reason = &matcher->reason;
    phrase = failing_part(attempt, phrase);
    bool is_false = datum_is_true(attempt, rule_evaluate(attempt, phrase)) == TRUTH_NO;
    text_format(reason, "the condition %.*s %s", (int)phrase->source.size, phrase->source.data,
                is_false ? "is false" : "cannot be proved");
    if (phrase->kind == PHRASE_OPERATOR) {
        text_add(reason, ": the two sides are ");
        datum_print(rule_evaluate(attempt, phrase->operands), reason);
        text_add(reason, " and ");
        datum_print(rule_evaluate(attempt, phrase->operands->next), reason);
    }
}

static bool conditions_hold(Matcher *matcher)
{
    Attempt *attempt = matcher->attempt;
    for (const Statement *statement = attempt->rule->conditions; statement;
         statement = statement->next) {
        Datum value = rule_evaluate(attempt, statement->phrase);
        matcher->step++;
        if (statement->targets && statement->targets->kind != PATTERN_ANY) {
            attempt->slots[statement->targets->slot] = value;
        } else if (!statement->targets && datum_is_true(attempt, value) != TRUTH_YES) {
            if (wants_reason(matcher)) {
                explain_condition(matcher, statement->phrase);
            }
            return false;
        }
    }
    matcher->step++;
    return !attempt->rule->condition || attempt->rule->condition(attempt) ||
           mismatch(matcher, "the condition's callback said no");
}

static bool match_from(Matcher *matcher, size_t step)
{
    Attempt *attempt = matcher->attempt;
    matcher->step = step;
    if (step == attempt->rule->node_count) {
        return conditions_hold(matcher);
    }
    const PatternNode *pattern = &attempt->rule->nodes[step];
    Datum via = attempt->slots[pattern->via_slot];
    if (via.kind != DATUM_TENSOR) {
        return mismatch(matcher, "there is no tensor where the pattern has %s", pattern->name.op);
    }
    if (pattern->via_readers) {
        return match_reader(matcher, step, via.tensor);
    }
    Node *producer = via.tensor->producer;
    if (is_candidate(attempt, producer, pattern)) {
        return match_node(matcher, step, producer);
    }
    if (!matcher->explains) {
        return false;
    }
    if (producer && is_op(producer, pattern->name)) {
        return mismatch(matcher, "%s is made in another graph, or with a function's attributes",
                        via.tensor->name);
    }
    return mismatch(matcher, "%s is made by %s, not by %s", via.tensor->name,
                    producer ? producer->op : "no node", pattern->name.op);
}

bool rule_match(Attempt *attempt, Edit *edit, const Rule *rule, Node *node, Bindings *bindings)
{
    *attempt = (Attempt){edit, rule, bindings->slots, bindings->nodes, 0};
    for (size_t i = 0; i < rule->variable_count; i++) {
        bindings->slots[i].kind = DATUM_UNBOUND;
    }
    Matcher matcher; /* Not zeroed as a whole: this runs for each rule at each node. */
    matcher.attempt = attempt;
    matcher.bound = 0;
    matcher.step = 0;
    matcher.explains = edit->explains;
    matcher.progress = 0;
    text_init(&matcher.reason, edit->context);
    bool matched = is_op(node, rule->nodes[0].name) && match_node(&matcher, 0, node);
    if (!matched) {
        edit_refuse(edit, "%s", text_string(&matcher.reason));
    }
    text_free(&matcher.reason);
    return matched && !edit_failed(edit);
}
