/* Matching one node's operands against one node of a pattern. */
#include "rewrite/operands.h"
#include "rewrite/queries.h"
#include "rewrite/rules/matcher.h"
#include "rewrite/state.h"

bool matcher_wants_reason(Matcher *matcher)
{
    size_t progress = matcher->depth * LIMIT_RULE_NAMES + matcher->bound + 1;
    if (!matcher->explains || progress <= matcher->progress) {
        return false;
    }
    matcher->progress = progress;
    text_clear(&matcher->reason);
    return true;
}

bool matcher_refuse(Matcher *matcher, const char *format, ...)
{
    if (matcher_wants_reason(matcher)) {
        va_list arguments;
        va_start(arguments, format);
        text_vformat(&matcher->reason, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool differs(Matcher *matcher, const Node *node, const char *what, Datum found, Datum wanted)
{
    if (matcher_wants_reason(matcher)) {
        Datum plain = datum_plain(matcher->attempt, found);
        text_format(&matcher->reason, "%s of %s is ", what, node_label(node));
        datum_print(plain.kind == DATUM_UNKNOWN ? found : plain, &matcher->reason);
        text_add(&matcher->reason, ", but the pattern needs ");
        datum_print(wanted, &matcher->reason);
    }
    return false;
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
    return operand->kind == PATTERN_ANY || bind(matcher, operand->slot, value, node, what);
}

bool matcher_bind_value(Matcher *matcher, const Operand *operand, Datum value, const Node *node,
                        const char *what)
{
    bool needs_tensor = operand->kind == PATTERN_ANY || operand->kind == PATTERN_VARIABLE;
    if (value.kind == DATUM_NONE && needs_tensor) {
        return matcher_refuse(matcher, "%s lacks %s that the pattern needs", node_label(node),
                              what);
    }
    return match_value(matcher, operand, value, node, what);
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
    while (!expected && (schema = schema_next_version(schema))) {
        expected = schema_attribute(schema, name);
    }
    return datum_from_default(attempt, expected);
}

static Datum input_operand(Attempt *attempt, const Node *node, size_t index)
{
    const Schema *schema = index < node->input_count ? NULL : node_schema(node);
    const char *name = schema ? operand_attribute_name(schema, index) : NULL;
    return name ? named_operand(attempt, node, name) : datum_tensor(node_input(node, index));
}

size_t pattern_operand_count(const Operand *operand)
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
    size_t others = *index + pattern_operand_count(operand->next);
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

static bool match_inputs(Matcher *matcher, const PatternNode *pattern, const Node *node, bool swap,
                         bool skips_first)
{
    size_t index = skips_first;
    for (const Operand *operand = skips_first ? pattern->inputs->next : pattern->inputs; operand;
         operand = operand->next) {
        if (operand->kind == PATTERN_VARIADIC) {
            if (!match_variadic(matcher, operand, node, false, &index)) {
                return false;
            }
            continue;
        }
        Datum value = input_operand(matcher->attempt, node, swap ? 1 - index : index);
        if (!matcher_bind_value(matcher, operand, value, node, "an input")) {
            return false;
        }
        index++;
    }
    for (; index < node->input_count; index++) {
        if (node_input(node, index) && !names_input(pattern, node, index)) {
            return matcher_refuse(matcher, "%s has %zu inputs, more than the pattern",
                                  node_label(node), node->input_count);
        }
    }
    return true;
}

static bool match_outputs(Matcher *matcher, const PatternNode *pattern, const Node *node)
{
    size_t index = 0;
    for (const Operand *operand = pattern->outputs; operand; operand = operand->next) {
        bool matched =
            operand->kind == PATTERN_VARIADIC
                ? match_variadic(matcher, operand, node, true, &index)
                : matcher_bind_value(matcher, operand, datum_tensor(node_output(node, index++)),
                                     node, "an output");
        if (!matched) {
            return false;
        }
    }
    for (; index < node->output_count; index++) {
        if (node->outputs[index] && node->outputs[index]->use_count > 0) {
            return matcher_refuse(matcher,
                                  "output %zu of %s is in use, and the pattern does not name it",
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
    size_t count = schema ? pattern_operand_count(pattern->inputs) : 0;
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
           matcher_refuse(matcher, "%s and %s differ in their attributes", node_label(node),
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
            return matcher_refuse(matcher,
                                  "%s sets %s, which the pattern does not name; %s<...> allows any "
                                  "attribute",
                                  node_label(node), attribute->name, node->op);
        }
    }
    return true;
}

bool matcher_bind_operands(Matcher *matcher, const PatternNode *pattern, const Node *node,
                           bool swap)
{
    return match_outputs(matcher, pattern, node) &&
           match_inputs(matcher, pattern, node, swap, false) &&
           match_attributes(matcher, pattern, node);
}

bool matcher_bind_link(Matcher *matcher, const PatternNode *pattern, const Node *node, bool swap)
{
    return match_inputs(matcher, pattern, node, swap, true) &&
           match_attributes(matcher, pattern, node);
}
