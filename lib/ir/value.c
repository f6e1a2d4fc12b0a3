#include "ir/value.h"

#include "base/limits.h"

const char *type_kind_name(TypeKind kind)
{
    static const char *const names[] = {
        [TYPE_UNKNOWN] = "?",         [TYPE_TENSOR] = "tensor", [TYPE_SEQUENCE] = "seq",
        [TYPE_OPTIONAL] = "optional", [TYPE_MAP] = "map",       [TYPE_SPARSE] = "sparse_tensor",
        [TYPE_OPAQUE] = "opaque",
    };
    return names[kind];
}

bool value_static_shape(const Value *value, int64_t *dims, size_t *count)
{
    int rank = value_rank(value);
    int64_t own_dims[LIMIT_RANK];
    size_t own_count = 0;
    dims = dims ? dims : own_dims;
    for (int i = 0; i < rank; i++) {
        if (!expr_int(value->dims[i], &dims[i])) {
            return false;
        }
    }
    return dims_count(rank, dims, count ? count : &own_count);
}

bool value_may_be_empty(const Value *value)
{
    bool may = value_rank(value) < 0;
    for (int axis = 0; axis < value_rank(value); axis++) {
        may |= expr_lower_bound(value->dims[axis]) < 1;
    }
    return may;
}

bool value_same_shape(const Value *a, const Value *b)
{
    int rank = value_rank(a);
    if (rank < 0 || rank != value_rank(b)) {
        return false;
    }
    for (int i = 0; i < rank; i++) {
        if (!a->dims[i] || a->dims[i] != b->dims[i]) {
            return false;
        }
    }
    return true;
}

bool values_contradict(Sym *sym, const Value *a, const Value *b)
{
    if (a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN) {
        return false;
    }
    if (a->kind != b->kind || (a->dtype && b->dtype && a->dtype != b->dtype)) {
        return true;
    }
    if (!a->has_shape || !b->has_shape) {
        return false;
    }
    if (a->rank != b->rank) {
        return true;
    }
    for (int i = 0; i < a->rank; i++) {
        if (a->dims[i] != b->dims[i] && sym_equal(sym, a->dims[i], b->dims[i]) == TRUTH_NO) {
            return true;
        }
    }
    return false;
}

static void release_data(const Value *value)
{
    data_release(value->data);
    if (value->inner) {
        release_data(value->inner);
    }
    for (size_t i = 0; value->has_items && i < value->item_count; i++) {
        release_data(&value->items[i]);
    }
}

void value_clear(Value *value)
{
    if (value) {
        release_data(value);
        *value = (Value){0};
    }
}

static void print_tensor(const Value *value, Text *text)
{
    text_add(text, dtype_is_known(value->dtype) ? dtype_name(value->dtype) : "?");
    int rank = value_rank(value);
    if (rank == 0) {
        return;
    }
    text_add(text, "[");
    for (int i = 0; i < rank; i++) {
        text_add(text, i > 0 ? "," : "");
        expr_print(value->dims[i], text);
    }
    text_add(text, "]");
}

void value_print(const Value *value, Text *text)
{
    if (!value || value->kind == TYPE_UNKNOWN) {
        text_add(text, "?");
        return;
    }
    if (value->kind == TYPE_TENSOR) {
        print_tensor(value, text);
        return;
    }
    text_format(text, "%s(", type_kind_name(value->kind));
    if (value->kind == TYPE_MAP) {
        text_format(text, "%s, ", dtype_name(value->dtype));
    }
    if (value->kind == TYPE_SPARSE) {
        print_tensor(value, text);
    } else if (value->kind != TYPE_OPAQUE) {
        value_print(value->inner, text);
    }
    text_add(text, ")");
}

const char *value_to_string(const Value *value, Arena *arena)
{
    Text text = {.context = arena->context};
    value_print(value, &text);
    return text_move_to(&text, arena);
}
