/* Putting a value on its tensor, in memory that lasts. */
#include "analysis/state.h"

static bool same_data(Context *context, const Data *a, const Data *b)
{
    if (!a || !b || a == b) {
        return a == b;
    }
    bool is_cheap = a->storage == b->storage || a->count <= LIMIT_ROUTINE_INPUT_ELEMENTS;
    return is_cheap && data_equal(context, a, b);
}

static bool same_dims(const Value *a, const Value *b)
{
    return value_rank(a) == value_rank(b) &&
           (value_rank(a) <= 0 || memcmp(a->dims, b->dims, (size_t)a->rank * sizeof *a->dims) == 0);
}

static size_t element_count(const Value *value)
{
    size_t count = 0;
    return value->elements && value_static_shape(value, NULL, &count) ? count : 0;
}

static bool same_elements(const Value *a, const Value *b)
{
    size_t count = element_count(a);
    if (count != element_count(b)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const Element *left = &a->elements[i];
        const Element *right = &b->elements[i];
        if (left->value != right->value || left->divisor != right->divisor ||
            left->rounded != right->rounded) {
            return false;
        }
    }
    return true;
}

static bool same_value(Context *context, const Value *a, const Value *b)
{
    if (!a || !b) {
        return a == b;
    }
    if (a->kind != b->kind || a->dtype != b->dtype || a->from_data != b->from_data ||
        a->past_unknown_op != b->past_unknown_op || a->omitted != b->omitted ||
        a->has_items != b->has_items || a->item_count != b->item_count || a->length != b->length ||
        !same_dims(a, b) || !same_elements(a, b) || !same_data(context, a->data, b->data)) {
        return false;
    }
    for (size_t i = 0; a->has_items && i < a->item_count; i++) {
        if (!same_value(context, &a->items[i], &b->items[i])) {
            return false;
        }
    }
    return same_value(context, a->inner, b->inner);
}

bool tensors_look_alike(const Tensor *a, const Tensor *b)
{
    /* A remark may name the constant that a node reads. */
    const Analysis *analysis = a->graph->model->analysis;
    return analysis && a->value.has_shape && (!a->value.data || analysis->remarks.count == 0) &&
           same_value(analysis->context, &a->value, &b->value);
}

/* What cannot be copied becomes unknown. */
static Value lasting_copy(Arena *arena, const Value *value, int depth)
{
    Value copy = *value;
    if (value->has_shape) {
        copy.dims = arena_copy(arena, value->dims, (size_t)value->rank, sizeof *value->dims);
    }
    if (depth > LIMIT_NESTING || (value->has_shape && !copy.dims)) {
        return (Value){0};
    }
    size_t count = element_count(value);
    copy.elements = count > 0 ? arena_copy(arena, value->elements, count, sizeof(Element)) : NULL;
    copy.data = data_retain(value->data);

    Value *inner = value->inner ? arena_new(arena, 1, sizeof *inner) : NULL;
    if (inner) {
        *inner = lasting_copy(arena, value->inner, depth + 1);
    }
    copy.inner = inner;

    Value *items = value->has_items ? arena_new(arena, value->item_count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < value->item_count; i++) {
        items[i] = lasting_copy(arena, &value->items[i], depth + 1);
    }
    copy.items = items;
    copy.has_items = items != NULL;
    copy.item_count = items ? value->item_count : 0;
    return copy;
}

bool store_value(Analysis *analysis, Tensor *tensor, const Value *value)
{
    if (same_value(analysis->context, &tensor->value, value)) {
        return false;
    }
    Value copy =
        lasting_copy(analysis->frame ? &analysis->call_values : &analysis->values, value, 0);
    value_clear(&tensor->value);
    tensor->value = copy;
    if (analysis->changed && !analysis->frame) {
        list_push(analysis->context, analysis->changed, tensor);
    }
    return true;
}
