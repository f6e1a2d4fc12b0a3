#include "rewrite/rules/datum.h"

#include <math.h>

bool attempt_spend(Attempt *attempt, size_t steps)
{
    if (steps > LIMIT_RULE_STEPS - attempt->steps) {
        edit_refuse(attempt->edit, "the rule takes more than %d steps here", LIMIT_RULE_STEPS);
        return false;
    }
    attempt->steps += steps;
    return !edit_failed(attempt->edit);
}

Datum datum_real(double value)
{
    return (Datum){.kind = DATUM_REAL, .real = value};
}

Datum datum_string(const char *text, size_t size)
{
    return (Datum){.kind = DATUM_STRING, .string = text, .count = size};
}

Datum datum_truth(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? datum_unknown() : datum_int(truth == TRUTH_YES);
}

Datum datum_size(const Expr *size)
{
    int64_t value = 0;
    if (expr_int(size, &value)) {
        return datum_int(value);
    }
    return size ? (Datum){.kind = DATUM_SIZE, .size = size} : datum_unknown();
}

Datum *datum_new_list(Attempt *attempt, size_t count, Datum *list)
{
    Datum *items =
        attempt_spend(attempt, count) ? edit_scratch(attempt->edit, count, sizeof *items) : NULL;
    *list = items ? (Datum){.kind = DATUM_LIST, .items = items, .count = count} : datum_unknown();
    return items;
}

static Datum stored_real(double value, DType precision)
{
    return (Datum){.kind = DATUM_REAL, .real = value, .precision = precision};
}

static Datum attribute_item(const Attribute *attribute, size_t index)
{
    switch (attribute->kind) {
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        return datum_int(attribute->ints[index]);
    case ATTRIBUTE_FLOAT:
    case ATTRIBUTE_FLOATS:
        return stored_real(attribute->floats[index], ONNXSURG_FLOAT);
    case ATTRIBUTE_STRING:
    case ATTRIBUTE_STRINGS:
        return datum_string(attribute->strings[index].data, attribute->strings[index].size);
    case ATTRIBUTE_TENSOR:
        if (attribute->tensors[index].data) {
            return (Datum){.kind = DATUM_DATA, .data = attribute->tensors[index].data};
        }
        return datum_unknown();
    default:
        return datum_unknown();
    }
}

static bool is_list_kind(AttributeKind kind)
{
    return kind == ATTRIBUTE_INTS || kind == ATTRIBUTE_FLOATS || kind == ATTRIBUTE_STRINGS;
}

Datum datum_from_attribute(Attempt *attempt, const Attribute *attribute)
{
    if (!is_list_kind(attribute->kind)) {
        return attribute->count == 1 ? attribute_item(attribute, 0) : datum_unknown();
    }
    Datum list;
    Datum *items = datum_new_list(attempt, attribute->count, &list);
    for (size_t i = 0; items && i < attribute->count; i++) {
        items[i] = attribute_item(attribute, i);
    }
    return list;
}

static Datum default_item(const SchemaAttribute *attribute, size_t index)
{
    if (attribute->ints) {
        return datum_int(attribute->ints[index]);
    }
    if (attribute->floats) {
        return stored_real(attribute->floats[index], ONNXSURG_FLOAT);
    }
    if (attribute->strings) {
        return datum_string(attribute->strings[index], strlen(attribute->strings[index]));
    }
    return datum_unknown();
}

Datum datum_from_default(Attempt *attempt, const SchemaAttribute *attribute)
{
    if (!attribute || !attribute->has_default) {
        return datum_none();
    }
    if (!is_list_kind(attribute->kind)) {
        return default_item(attribute, 0);
    }
    Datum list;
    Datum *items = datum_new_list(attempt, attribute->count, &list);
    for (size_t i = 0; items && i < attribute->count; i++) {
        items[i] = default_item(attribute, i);
    }
    return list;
}

const Data *datum_data(Datum datum)
{
    if (datum.kind == DATUM_TENSOR) {
        return datum.tensor->value.data;
    }
    return datum.kind == DATUM_DATA ? datum.data : NULL;
}

static Datum view_item(const View *view, size_t index)
{
    if (dtype_is_float(view->dtype)) {
        return stored_real(view_real(view, index), view->dtype);
    }
    if (view->dtype == ONNXSURG_STRING) {
        const Bytes *strings = view->elements;
        return datum_string(strings[index].data, strings[index].size);
    }
    if (view->dtype == ONNXSURG_UINT64 && ((const uint64_t *)view->elements)[index] > INT64_MAX) {
        return datum_unknown();
    }
    bool is_whole = dtype_is_integer(view->dtype) || view->dtype == ONNXSURG_BOOL;
    return is_whole ? datum_int(view_int(view, index)) : datum_unknown();
}

static Datum plain_data(Attempt *attempt, const Data *data)
{
    View view;
    if (data->count > LIMIT_SYMBOLIC_ELEMENTS ||
        !view_of(&edit_model(attempt->edit)->context, data, &view)) {
        return datum_unknown();
    }
    if (view.rank == 0) {
        return view_item(&view, 0);
    }
    Datum list;
    Datum *items = datum_new_list(attempt, view.count, &list);
    for (size_t i = 0; items && i < view.count; i++) {
        items[i] = view_item(&view, i);
    }
    return list;
}

Datum datum_plain(Attempt *attempt, Datum datum)
{
    const Data *data = datum_data(datum);
    if (data) {
        return plain_data(attempt, data);
    }
    if (datum.kind != DATUM_TENSOR) {
        return datum;
    }
    const Value *value = &datum.tensor->value;
    size_t count = 0;
    if (!value->elements || !value_static_shape(value, NULL, &count)) {
        return datum_unknown();
    }
    if (value->rank == 0) {
        return datum_size(tensor_element(datum.tensor, 0));
    }
    Datum list;
    Datum *items = datum_new_list(attempt, count, &list);
    for (size_t i = 0; items && i < count; i++) {
        items[i] = datum_size(tensor_element(datum.tensor, i));
    }
    return list;
}

Datum datum_single(Attempt *attempt, Datum datum)
{
    datum = datum_plain(attempt, datum);
    return datum.kind == DATUM_LIST && datum.count == 1 ? datum.items[0] : datum;
}

bool datum_as_int(Attempt *attempt, Datum datum, int64_t *value)
{
    datum = datum_single(attempt, datum);
    if (datum.kind == DATUM_INT) {
        *value = datum.integer;
        return true;
    }
    if (datum.kind == DATUM_REAL && datum.real == floor(datum.real) && fabs(datum.real) < 0x1p63) {
        *value = (int64_t)datum.real;
        return true;
    }
    return false;
}

bool datum_as_real(Attempt *attempt, Datum datum, double *value)
{
    datum = datum_single(attempt, datum);
    if (datum.kind != DATUM_INT && datum.kind != DATUM_REAL) {
        return false;
    }
    *value = datum.kind == DATUM_INT ? (double)datum.integer : datum.real;
    return true;
}

const Expr *datum_expr(Attempt *attempt, Datum datum)
{
    if (datum.kind == DATUM_INT) {
        return sym_int(analysis_sym(edit_model(attempt->edit)), datum.integer);
    }
    return datum.kind == DATUM_SIZE ? datum.size : NULL;
}

void datum_print(Datum datum, Text *text)
{
    switch (datum.kind) {
    case DATUM_NONE:
        text_add(text, "none");
        break;
    case DATUM_INT:
        text_format(text, "%lld", (long long)datum.integer);
        break;
    case DATUM_REAL:
        text_format(text, "%g", datum.real);
        break;
    case DATUM_SIZE:
        expr_print(datum.size, text);
        break;
    case DATUM_STRING:
        text_format(text, "\"%.*s\"", (int)datum.count, datum.string);
        break;
    case DATUM_LIST:
        text_add(text, "[");
        for (size_t i = 0; i < datum.count; i++) {
            text_add(text, i > 0 ? ", " : "");
            datum_print(datum.items[i], text);
        }
        text_add(text, "]");
        break;
    case DATUM_TENSOR:
        text_add(text, datum.tensor->name);
        break;
    default:
        text_add(text, datum.kind == DATUM_DATA ? "a tensor" : "unknown");
    }
}
