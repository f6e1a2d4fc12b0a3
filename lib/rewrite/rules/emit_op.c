/* Turning an op of an `emit` into a node, and its values into inputs and attributes. */
#include "ir/model.h"
#include "rewrite/operands.h"
#include "rewrite/rules/rule.h"
#include "rewrite/state.h"

/* A number as a list of one. */
static Datum as_list(const Datum *value)
{
    return value->kind == DATUM_LIST ? *value
                                     : (Datum){.kind = DATUM_LIST, .items = value, .count = 1};
}

static bool has_reals(Datum list)
{
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].kind == DATUM_REAL) {
            return true;
        }
    }
    return false;
}

static int64_t *ints_of(Attempt *attempt, Datum list)
{
    int64_t *values = edit_scratch(attempt->edit, list.count, sizeof *values);
    for (size_t i = 0; values && i < list.count; i++) {
        if (!datum_as_int(attempt, list.items[i], &values[i])) {
            return NULL;
        }
    }
    return values;
}

static double *reals_of(Attempt *attempt, Datum list)
{
    double *values = edit_scratch(attempt->edit, list.count, sizeof *values);
    for (size_t i = 0; values && i < list.count; i++) {
        if (!datum_as_real(attempt, list.items[i], &values[i])) {
            return NULL;
        }
    }
    return values;
}

static Data *data_of(Attempt *attempt, Datum value, DType dtype, Datum shape)
{
    value = datum_plain(attempt, value);
    shape = datum_plain(attempt, shape);
    Datum list = as_list(&value);
    int64_t length = (int64_t)list.count;
    int rank = value.kind == DATUM_LIST;
    const int64_t *dims = &length;
    size_t count = list.count;
    if (shape.kind != DATUM_NONE) {
        dims =
            shape.kind == DATUM_LIST && shape.count <= LIMIT_RANK ? ints_of(attempt, shape) : NULL;
        rank = (int)shape.count;
        if (!dims || !dims_count(rank, dims, &count)) {
            return NULL;
        }
    }
    Datum *filled = count != list.count && rank > 0 && value.kind != DATUM_LIST
                        ? datum_new_list(attempt, count, &list)
                        : NULL;
    for (size_t i = 0; filled && i < count; i++) {
        filled[i] = value;
    }
    Context *context = attempt->edit->context;
    if (list.kind == DATUM_LIST && count == list.count && dtype_is_float(dtype)) {
        const double *reals = reals_of(attempt, list);
        return reals ? data_from_reals(context, dtype, rank, dims, reals) : NULL;
    }
    bool is_whole = dtype_is_integer(dtype) || dtype == ONNXSURG_BOOL;
    const int64_t *ints =
        list.kind == DATUM_LIST && count == list.count && is_whole ? ints_of(attempt, list) : NULL;
    return ints ? data_from_ints(context, dtype, rank, dims, ints) : NULL;
}

static void refuse_value(Attempt *attempt, Datum value, const char *wanted, const char *name)
{
    Edit *edit = attempt->edit;
    if (edit->explains) {
        text_clear(&edit->name);
        datum_print(value, &edit->name);
    }
    edit_refuse(edit, "cannot make %s %s from %s", wanted, name, text_string(&edit->name));
}

Tensor *rule_emit_constant(Attempt *attempt, Datum value, DType dtype, Datum shape)
{
    Data *data = edit_failed(attempt->edit) ? NULL : data_of(attempt, value, dtype, shape);
    if (!data) {
        refuse_value(attempt, value, "a constant of type", dtype ? dtype_name(dtype) : "unknown");
    }
    return edit_constant_owned(attempt->edit, data);
}

/* The version at the edit's opset, or the latest where that lacks input `index`. */
static const Schema *schema_with_input(const Attempt *attempt, OpName name, size_t index)
{
    int64_t opset = graph_opset(attempt->edit->anchor->graph, name.domain);
    const Schema *schema = schema_find(name.domain, name.op, opset);
    if (!schema || !schema_input(schema, index)) {
        schema = schema_find(name.domain, name.op, schema_latest_opset(name.domain));
    }
    return schema && schema_input(schema, index) ? schema : NULL;
}

/* The input whose type the op wants for input `index` too, or NULL. */
static Tensor *tied_input(const Schema *schema, Datum inputs, size_t index)
{
    Tensor *tied = NULL;
    for (size_t i = 0; schema && i < inputs.count && schema_input(schema, i); i++) {
        Tensor *input = inputs.items[i].kind == DATUM_TENSOR ? inputs.items[i].tensor : NULL;

        /* An exponent may have its own type, but not every runtime takes that. */
        if (input &&
            (schema_input(schema, i)->constraint == schema_input(schema, index)->constraint ||
             (strcmp(schema->name, "Pow") == 0 && dtype_is_float(input->value.dtype)))) {
            tied = tied && tied->value.dtype ? tied : input;
        }
    }
    return tied;
}

/* A constant for a plain number or list. */
static Tensor *literal_input(Attempt *attempt, OpName name, Datum inputs, size_t index)
{
    Datum value = inputs.items[index];
    DType natural = has_reals(as_list(&value)) ? ONNXSURG_FLOAT : ONNXSURG_INT64;
    const Schema *schema = schema_with_input(attempt, name, index);
    Tensor *tied = tied_input(schema, inputs, index);
    if (tied && tied->value.dtype == ONNXSURG_UNDEFINED && edit_goal_opset(attempt->edit) >= 15) {
        /* Within a function, the type may differ from call to call. */
        Tensor *constant = rule_emit_constant(attempt, value, natural, datum_none());
        return edit_binary(attempt->edit, "CastLike", constant, tied);
    }
    const DType preferred[] = {natural, ONNXSURG_FLOAT, ONNXSURG_INT32, ONNXSURG_BOOL, natural};
    size_t choice = 0;
    while (schema && choice + 1 < COUNT_OF(preferred) &&
           !schema_input_allows(schema, index, preferred[choice])) {
        choice++;
    }
    return rule_emit_constant(attempt, value, tied ? tied->value.dtype : preferred[choice],
                              datum_none());
}

static Tensor *input_from(Attempt *attempt, OpName name, Datum inputs, size_t index)
{
    Datum value = inputs.items[index];
    switch (value.kind) {
    case DATUM_NONE:
        return NULL;
    case DATUM_TENSOR:
        return value.tensor;
    case DATUM_DATA:
        return edit_constant(attempt->edit, value.data);
    default:
        return literal_input(attempt, name, inputs, index);
    }
}

/* As some version of the op declares it, else as the value suggests. */
static AttributeKind attribute_kind(const Node *node, const char *name, Datum value)
{
    const Schema *schema = node_schema(node);
    const SchemaAttribute *expected = schema ? schema_attribute(schema, name) : NULL;
    size_t count = 0;
    const Schema *versions = schema_versions(node->domain, node->op, &count);
    while (!expected && count > 0) {
        expected = schema_attribute(&versions[--count], name);
    }
    if (expected) {
        return expected->kind;
    }
    if (value.kind == DATUM_TENSOR || value.kind == DATUM_DATA) {
        return ATTRIBUTE_TENSOR;
    }
    Datum list = as_list(&value);
    bool is_list = value.kind == DATUM_LIST;
    if (list.count > 0 && list.items[0].kind == DATUM_STRING) {
        return is_list ? ATTRIBUTE_STRINGS : ATTRIBUTE_STRING;
    }
    if (has_reals(list)) {
        return is_list ? ATTRIBUTE_FLOATS : ATTRIBUTE_FLOAT;
    }
    return is_list ? ATTRIBUTE_INTS : ATTRIBUTE_INT;
}

static const float *floats_of(Attempt *attempt, Datum list)
{
    const double *reals = reals_of(attempt, list);
    float *floats = reals ? edit_scratch(attempt->edit, list.count, sizeof *floats) : NULL;
    for (size_t i = 0; floats && i < list.count; i++) {
        element_set_real(ONNXSURG_FLOAT, floats, i, reals[i]);
    }
    return floats;
}

static const Bytes *strings_of(Attempt *attempt, Datum list)
{
    Bytes *strings = edit_scratch(attempt->edit, list.count, sizeof *strings);
    for (size_t i = 0; strings && i < list.count; i++) {
        if (list.items[i].kind != DATUM_STRING) {
            return NULL;
        }
        strings[i] = (Bytes){list.items[i].string, list.items[i].count};
    }
    return strings;
}

static bool fill_attribute(Attempt *attempt, Attribute *attribute, Datum value)
{
    value = datum_plain(attempt, value);
    Datum list = as_list(&value);
    attribute->count = list.count;
    switch (attribute->kind) {
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        attribute->ints = ints_of(attempt, list);
        return attribute->ints && (attribute->kind == ATTRIBUTE_INTS || list.count == 1);
    case ATTRIBUTE_FLOAT:
    case ATTRIBUTE_FLOATS:
        attribute->floats = floats_of(attempt, list);
        return attribute->floats && (attribute->kind == ATTRIBUTE_FLOATS || list.count == 1);
    case ATTRIBUTE_STRING:
    case ATTRIBUTE_STRINGS:
        attribute->strings = strings_of(attempt, list);
        return attribute->strings && (attribute->kind == ATTRIBUTE_STRINGS || list.count == 1);
    default:
        return false;
    }
}

static void set_attribute(Attempt *attempt, Node *node, const char *name, Datum value)
{
    Edit *edit = attempt->edit;
    const Schema *schema = node_schema(node);
    int index = schema && !schema_attribute(schema, name) ? operand_input_index(schema, name) : -1;
    if (value.kind == DATUM_NONE) {
        node_remove_attribute(node, name);
        return;
    }
    if (index >= 0 && value.kind == DATUM_TENSOR) {
        edit_input(edit, node, (size_t)index, value.tensor);
        return;
    }
    Attribute attribute = {.name = model_name(edit->model, name),
                           .kind = attribute_kind(node, name, value)};
    if (attribute.kind == ATTRIBUTE_TENSOR && datum_data(value)) {
        edit_tensor_attribute(edit, node, name, datum_data(value));
    } else if (attribute.name && fill_attribute(attempt, &attribute, value)) {
        edit_attribute(edit, node, &attribute);
    } else {
        refuse_value(attempt, value, "the attribute", name);
    }
}

static void set_rest(Attempt *attempt, Node *node, Datum rest)
{
    if (rest.kind == DATUM_NONE) {
        return;
    }
    if (rest.kind != DATUM_REST) {
        edit_refuse(attempt->edit, "'...' needs a name that a pattern binds with '...'");
        return;
    }
    const Node *source = attempt->nodes[rest.integer];
    for (size_t i = 0; i < source->attribute_count; i++) {
        const Attribute *attribute = &source->attributes[i];
        if (!pattern_names(&attempt->rule->nodes[rest.integer], source, attribute->name)) {
            edit_attribute(attempt->edit, node, attribute);
        }
    }
}

static void set_attributes(Attempt *attempt, Node *node, const Expression *first)
{
    for (const Expression *expression = first; expression; expression = expression->next) {
        if (!expression->attribute) {
            set_rest(attempt, node, rule_evaluate(attempt, expression));
        }
    }
    for (const Expression *expression = first; expression && !edit_failed(attempt->edit);
         expression = expression->next) {
        if (expression->attribute) {
            set_attribute(attempt, node, expression->attribute, rule_evaluate(attempt, expression));
        }
    }
}

static void set_outputs(Edit *edit, Node *node, size_t count, const bool *omitted)
{
    while (omitted && count > 1 && omitted[count - 1]) {
        count--;
    }
    edit_outputs(edit, node, count);
}

/* A new node is easier to find under the name of the matched one with its op. */
static void inherit(Attempt *attempt, Node *node)
{
    for (size_t i = 0; i < attempt->rule->node_count; i++) {
        if (attempt->nodes[i] && attempt->nodes[i]->op == node->op) {
            edit_inherit(attempt->edit, node, attempt->nodes[i]);
            return;
        }
    }
}

Node *rule_emit_op(Attempt *attempt, const Expression *expression, size_t output_count,
                   const bool *omitted)
{
    Edit *edit = attempt->edit;
    OpName name = expression->name;
    Datum inputs = rule_evaluate_items(attempt, expression->operands);
    if (inputs.kind != DATUM_LIST) {
        edit_refuse(edit, "the inputs of the new %s are not known", name.op);
        return NULL;
    }
    Tensor **tensors = edit_scratch(edit, inputs.count, sizeof *tensors);
    size_t count = 0;
    for (size_t i = 0; tensors && i < inputs.count; i++) {
        tensors[i] = input_from(attempt, name, inputs, i);
        count = tensors[i] ? i + 1 : count;
    }
    Node *node = edit_custom_node(edit, name.domain, name.import_version, name.op, tensors, count);
    if (!node) {
        return NULL;
    }
    inherit(attempt, node);
    set_outputs(edit, node, output_count, omitted);
    set_attributes(attempt, node, expression->attributes);
    edit_finish(edit, node);
    return edit_failed(edit) ? NULL : node;
}
