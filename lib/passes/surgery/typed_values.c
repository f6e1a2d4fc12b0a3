#include "passes/surgery/typed_values.h"

#include <errno.h>
#include <stdlib.h>

#include "base/real_text.h"
#include "base/spelling.h"
#include "base/words.h"
#include "ir/attribute.h"
#include "ir/declared.h"
#include "ir/model.h"
#include "ir/node.h"
#include "tensor/view.h"

typedef struct Items {
    Bytes *items; /* Each ends in NUL. */
    size_t count;
    bool is_list;
} Items;

static Bytes trimmed(const char *start, size_t size, const char *unwanted)
{
    while (size > 0 && strchr(unwanted, start[0])) {
        start++;
        size--;
    }
    while (size > 0 && strchr(unwanted, start[size - 1])) {
        size--;
    }
    return (Bytes){start, size};
}

static Status split_items(Arena *arena, const char *text, Items *items)
{
    static const char WRAPPING[] = " \t[]()\"'";
    size_t most = strlen(text) / 2 + 1;
    *items = (Items){.is_list = strpbrk(text, ",[") != NULL};
    items->items = arena_new(arena, most, sizeof *items->items);
    for (const char *rest = text; items->items && *rest;) {
        size_t length = strcspn(rest, ",");
        Bytes item = trimmed(rest, length, WRAPPING);
        if (item.size > 0) {
            item.data = arena_string(arena, item.data, item.size);
            items->items[items->count++] = item;
        }
        rest += length + (rest[length] == ',');
    }
    return arena->context->failure;
}

static bool read_int(Bytes item, int64_t *value)
{
    if (words_contain("true True false False", item.data)) {
        *value = item.data[0] == 't' || item.data[0] == 'T';
        return true;
    }
    char *end = NULL;
    errno = 0;
    *value = strtoll(item.data, &end, 10);
    return errno == 0 && end == item.data + item.size;
}

static bool read_natural(Bytes item, uint64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoull(item.data, &end, 10);
    return errno == 0 && end == item.data + item.size && !memchr(item.data, '-', item.size);
}

static Status store_item(Context *context, Data *data, size_t index, Bytes item)
{
    void *elements = data_fill_pointer(data);
    View view = {data->dtype, dtype_size(data->dtype), data->rank, data->dims, data->count,
                 elements};
    double real = 0;
    int64_t integer = 0;
    if (data->dtype == ONNXSURG_STRING) {
        return data_set_string(context, data, index, item) ? ONNXSURG_OK : context->failure;
    }
    if (dtype_is_float(data->dtype) && parse_real(item, data->dtype == ONNXSURG_FLOAT, &real)) {
        element_set_real(data->dtype, elements, index, real);
        return ONNXSURG_OK;
    }
    if (data->dtype == ONNXSURG_UINT64 && read_natural(item, (uint64_t *)elements + index)) {
        return ONNXSURG_OK;
    }
    if ((dtype_is_integer(data->dtype) || data->dtype == ONNXSURG_BOOL) &&
        read_int(item, &integer)) {
        element_set_int(data->dtype, elements, index, integer);
        if (view_int(&view, index) == integer &&
            (integer >= 0 || !dtype_is_unsigned(data->dtype))) {
            return ONNXSURG_OK;
        }
    }
    return FAIL(ONNXSURG_ERROR_ARGUMENT, "'%s' is not a value of type %s", item.data,
                dtype_name(data->dtype));
}

static Status data_of_items(Context *context, const Items *items, DType dtype, int rank,
                            const int64_t *dims, Data **result)
{
    Data *data = data_new(context, dtype, rank, dims);
    if (!data) {
        return context->failure;
    }
    Status status = ONNXSURG_OK;
    if (items->count != 1 && items->count != data->count) {
        status = FAIL(ONNXSURG_ERROR_ARGUMENT, "%zu values are needed, or one to repeat, not %zu",
                      data->count, items->count);
    }
    for (size_t i = 0; status == ONNXSURG_OK && i < data->count; i++) {
        status = store_item(context, data, i, items->items[items->count == 1 ? 0 : i]);
    }
    if (status != ONNXSURG_OK) {
        data_release(data);
        return status;
    }
    *result = data;
    return ONNXSURG_OK;
}

static Status input_value(const Tensor *input, const Items *items, Data **data)
{
    const DeclaredType *type = input->input ? input->input->declaration.type : NULL;
    if (!type || type->kind != TYPE_TENSOR || !dtype_is_known(type->dtype) || type->rank < 0 ||
        type->rank > LIMIT_RANK) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "it is not an input with a declared type and shape");
    }
    int64_t dims[LIMIT_RANK];
    for (int i = 0; i < type->rank; i++) {
        bool is_fixed = declared_size(type, i) >= 0;
        if (!is_fixed && type->rank > 1) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "its shape is dynamic: give it an input shape");
        }
        dims[i] = is_fixed ? type->dims[i].value : (int64_t)items->count;
    }
    return data_of_items(&input->graph->model->context, items, type->dtype, type->rank, dims, data);
}

Status typed_input_value(const Tensor *input, const char *text, Data **data)
{
    Arena arena = {.context = &input->graph->model->context};
    Items items;
    Status status = split_items(&arena, text, &items);
    if (status == ONNXSURG_OK) {
        status = input_value(input, &items, data);
    }
    arena_free(&arena);
    if (status != ONNXSURG_OK) {
        error_prefix("the value of '%s'", input->name);
    }
    return status;
}

static AttributeKind apparent_kind(const Items *items)
{
    bool all_ints = true;
    bool all_reals = true;
    for (size_t i = 0; i < items->count; i++) {
        int64_t integer = 0;
        double real = 0;
        all_ints = all_ints && read_int(items->items[i], &integer);
        all_reals = all_reals && parse_real(items->items[i], true, &real);
    }
    if (all_ints && (items->count > 0 || items->is_list)) {
        return items->is_list ? ATTRIBUTE_INTS : ATTRIBUTE_INT;
    }
    if (all_reals && items->count > 0) {
        return items->is_list ? ATTRIBUTE_FLOATS : ATTRIBUTE_FLOAT;
    }
    return ATTRIBUTE_STRING;
}

static Status attribute_kind(const Node *node, const char *name, const Items *items,
                             AttributeKind *kind)
{
    const Schema *schema = node_schema(node);
    const SchemaAttribute *standard = schema ? schema_attribute(schema, name) : NULL;
    const Attribute *present = node_attribute(node, name);
    if (schema && !standard) {
        Nearest nearest = nearest_to(name, strlen(name));
        for (size_t i = 0; i < schema->attribute_count; i++) {
            nearest_offer(&nearest, schema->attributes[i].name);
        }
        if (schema_input_index(schema, name) >= 0) {
            return FAIL(ONNXSURG_ERROR_NOT_FOUND, "at this opset it is an input of %s", node->op);
        }
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "%s has no such attribute%s%s", node->op,
                    nearest.best ? "; the nearest is " : "", nearest.best ? nearest.best : "");
    }
    if (standard || present) {
        *kind = standard ? standard->kind : present->kind;
    } else {
        *kind = apparent_kind(items);
    }
    return ONNXSURG_OK;
}

static Status set_numbers(Node *node, const char *name, AttributeKind kind, const Items *items)
{
    Model *model = node_model(node);
    bool is_single = kind == ATTRIBUTE_INT || kind == ATTRIBUTE_FLOAT;
    bool is_real = kind == ATTRIBUTE_FLOAT || kind == ATTRIBUTE_FLOATS;
    if (is_single && items->count != 1) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "it takes one number");
    }
    if (kind == ATTRIBUTE_INT && dtype_from_name(items->items[0].data, items->items[0].size)) {
        return node_set_int(node, name,
                            dtype_from_name(items->items[0].data, items->items[0].size));
    }
    int64_t length = (int64_t)items->count;
    Data *data = NULL;
    TRY(data_of_items(&model->context, items, is_real ? ONNXSURG_FLOAT : ONNXSURG_INT64, 1, &length,
                      &data));
    Attribute attribute = {.name = model_name(model, name), .kind = kind, .count = items->count};
    attribute.ints = data_fill_pointer(data);
    Status status = node_set_attribute(node, &attribute);
    data_release(data);
    return status;
}

static Status set_attribute(Arena *arena, Node *node, const char *name, const char *text)
{
    Items items;
    AttributeKind kind = ATTRIBUTE_UNDEFINED;
    TRY(split_items(arena, text, &items));
    TRY(attribute_kind(node, name, &items, &kind));
    if (kind == ATTRIBUTE_STRING) {
        return node_set_string(node, name, text);
    }
    if (kind == ATTRIBUTE_STRINGS) {
        Attribute strings = {.kind = kind, .count = items.count, .strings = items.items};
        strings.name = model_name(node_model(node), name);
        return node_set_attribute(node, &strings);
    }
    if (kind != ATTRIBUTE_INT && kind != ATTRIBUTE_INTS && kind != ATTRIBUTE_FLOAT &&
        kind != ATTRIBUTE_FLOATS) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "only numbers and strings can be given as text");
    }
    return set_numbers(node, name, kind, &items);
}

Status typed_set_attribute(Node *node, const char *name, const char *text)
{
    Arena arena = {.context = &node_model(node)->context};
    Status status = set_attribute(&arena, node, name, text);
    arena_free(&arena);
    if (status != ONNXSURG_OK) {
        error_prefix("attribute '%s' of '%s'", name, node_label(node));
    }
    return status;
}
