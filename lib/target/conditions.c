#include "target/conditions.h"

#include <inttypes.h>

#include "base/words.h"
#include "target/predicates.h"

static bool is_given(Site *site, const Condition *condition, Tensor *input)
{
    return site_blame(site, "%s is given as %s", input->name, condition->subject);
}

bool input_given(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, is_given);
}

bool input_absent(Site *site, const Condition *condition)
{
    const char *names = condition->subject;
    Bytes name;
    while (words_next(&names, &name)) {
        int index = site_input_index(site, name);
        if (index >= 0 && node_input(site->node, (size_t)index)) {
            return false;
        }
    }
    return true;
}

bool input_blank(Site *site, const Condition *condition)
{
    const char *names = condition->subject;
    Bytes name;
    while (words_next(&names, &name)) {
        int index = site_input_index(site, name);
        if (index >= 0 && (size_t)index < site->node->input_count &&
            !node_input(site->node, (size_t)index)) {
            return site_blame(site, "%.*s is listed with an empty name", (int)name.size, name.data);
        }
    }
    return false;
}

static bool may_hold_elements(Site *site, const Condition *condition, Tensor *input)
{
    (void)site;
    (void)condition;
    return value_static_dim(&input->value, 0) != 0;
}

/* Each is absent, or a list without elements. */
static bool input_empty(Site *site, const Condition *condition)
{
    return !site_any_input(site, condition, may_hold_elements);
}

static bool last_input_blank(Site *site, const Condition *condition)
{
    (void)condition;
    size_t count = site->node->input_count;
    return count > 0 && !node_input(site->node, count - 1) &&
           site_blame(site, "its last input has an empty name");
}

static bool has_listed_type(Site *site, const Condition *condition, Tensor *input)
{
    const Value *value = &input->value;
    return value->kind == TYPE_TENSOR && dtype_in_mask(condition->types, value->dtype) &&
           site_blame(site, "%s is %s", input->name, dtype_name(value->dtype));
}

bool type_is(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, has_listed_type);
}

bool type_is_not(Site *site, const Condition *condition)
{
    Condition others = *condition;
    others.types = ~(condition->types | DTYPE_BIT(ONNXSURG_UNDEFINED));
    return type_is(site, &others);
}

static bool is_within(const Condition *condition, double value)
{
    return value >= (double)condition->low && value <= (double)condition->high;
}

static bool has_rank_within(Site *site, const Condition *condition, Tensor *input)
{
    int rank = value_rank(&input->value);
    return rank >= 0 && is_within(condition, rank) &&
           site_blame(site, "%s has rank %d", input->name, rank);
}

bool rank_within(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, has_rank_within);
}

static bool has_rank_outside(Site *site, const Condition *condition, Tensor *input)
{
    int rank = value_rank(&input->value);
    return rank >= 0 && !is_within(condition, rank) &&
           site_blame(site, "%s has rank %d", input->name, rank);
}

bool rank_outside(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, has_rank_outside);
}

static bool is_outside(const void *condition, double value)
{
    return !is_within(condition, value);
}

static bool has_element_outside(Site *site, const Condition *condition, Tensor *input)
{
    FoundNumber found;
    return constant_has(input, is_outside, condition, &found) &&
           site_blame(site, "%s holds %.10g", input->name, found.real);
}

bool element_outside(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, has_element_outside);
}

static bool has_dynamic_shape(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    for (int axis = 0; axis < value_rank(&input->value); axis++) {
        if (size_follows_input(value_dim(&input->value, axis))) {
            return site_blame(site, "%s is %s", input->name, site_value_text(site, &input->value));
        }
    }
    return false;
}

bool shape_dynamic(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, has_dynamic_shape);
}

bool attribute_set(Site *site, const Condition *condition)
{
    return node_attribute(site->node, condition->subject) &&
           site_blame(site, "%s is set", condition->subject);
}

bool attribute_unset(Site *site, const Condition *condition)
{
    return !node_attribute(site->node, condition->subject) &&
           site_blame(site, "%s is not set", condition->subject);
}

static bool value_matches(Site *site, const Condition *condition, const Attribute *attribute,
                          size_t index, bool wanted)
{
    switch (attribute->kind) {
    case ATTRIBUTE_STRING:
    case ATTRIBUTE_STRINGS: {
        const char *text = attribute->strings[index].data;
        return words_contain(condition->words, text) == wanted &&
               site_blame(site, "%s is \"%s\"", attribute->name, text);
    }
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        return is_within(condition, (double)attribute->ints[index]) == wanted &&
               site_blame(site, "%s %s %" PRId64, attribute->name,
                          attribute->kind == ATTRIBUTE_INT ? "is" : "holds",
                          attribute->ints[index]);
    case ATTRIBUTE_FLOAT:
        return is_within(condition, attribute->floats[index]) == wanted &&
               site_blame(site, "%s is %g", attribute->name, attribute->floats[index]);
    default:
        return false;
    }
}

static bool any_value_matches(Site *site, const Condition *condition, bool wanted)
{
    const Attribute *attribute = node_attribute(site->node, condition->subject);
    for (size_t i = 0; attribute && i < attribute->count; i++) {
        if (value_matches(site, condition, attribute, i, wanted)) {
            return true;
        }
    }
    return false;
}

bool attribute_among(Site *site, const Condition *condition)
{
    return any_value_matches(site, condition, true);
}

bool attribute_outside(Site *site, const Condition *condition)
{
    return any_value_matches(site, condition, false);
}

bool opset_at_least(Site *site, const Condition *condition)
{
    return site->opset >= condition->low && site_blame(site, "the opset is %" PRId64, site->opset);
}

bool opset_at_most(Site *site, const Condition *condition)
{
    return site->opset > 0 && site->opset <= condition->high &&
           site_blame(site, "the opset is %" PRId64, site->opset);
}

bool extra_output_named(Site *site, const Condition *condition)
{
    (void)condition;
    for (size_t i = 1; i < site->node->output_count; i++) {
        const Tensor *output = site->node->outputs[i];
        if (output) {
            return site_blame(site, "it also gives %s, which is %s", output->name,
                              output->use_count > 0 ? "used" : "not used");
        }
    }
    return false;
}

/* From opset 7 to 13, only the further outputs tell the mode. */
bool normalizes_in_training(Site *site, const Condition *condition)
{
    if (site->opset >= 7 && site->opset < 14 && extra_output_named(site, condition)) {
        return true;
    }
    return attribute_outside(site, &(Condition){.subject = "training_mode"});
}

static bool is_not_constant(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    bool is_stored = input->is_initializer || tensor_made_by(input, "Constant");
    return !is_stored && site_blame(site, "%s is not stored as a constant", input->name);
}

static bool not_constant(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, is_not_constant);
}

bool otherwise_valid(Site *site, const Condition *condition)
{
    (void)condition;
    return !site->refused;
}

bool is_floored_mod(Site *site, const Condition *condition)
{
    (void)condition;
    return node_int(site->node, "fmod", 0) == 0 && site_blame(site, "fmod is 0");
}

const Predicate COMMON_PREDICATES[] = {
    {"attribute_among", attribute_among, SCOPE_NODE, NEEDS_NAME},
    {"attribute_outside", attribute_outside, SCOPE_NODE, NEEDS_NAME},
    {"attribute_set", attribute_set, SCOPE_NODE, NEEDS_NAME},
    {"attribute_unset", attribute_unset, SCOPE_NODE, NEEDS_NAME},
    {"element_outside", element_outside},
    {"extra_output_named", extra_output_named},
    {"input_absent", input_absent, SCOPE_NODE, NEEDS_NAME},
    {"input_blank", input_blank, SCOPE_NODE, NEEDS_NAME},
    {"input_empty", input_empty, SCOPE_NODE, NEEDS_NAME},
    {"input_given", input_given, SCOPE_NODE, NEEDS_NAME},
    {"is_floored_mod", is_floored_mod},
    {"last_input_blank", last_input_blank},
    {"normalizes_in_training", normalizes_in_training},
    {"not_constant", not_constant},
    {"opset_at_least", opset_at_least},
    {"opset_at_most", opset_at_most},
    {"otherwise_valid", otherwise_valid, SCOPE_ANY},
    {"rank_outside", rank_outside},
    {"rank_within", rank_within},
    {"shape_dynamic", shape_dynamic},
    {"type_is", type_is},
    {"type_is_not", type_is_not},
    {NULL},
};
