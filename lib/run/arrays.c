#include "run/arrays.h"

Arrays *arrays_new(Context *owner)
{
    Arrays *arrays = memory_new(owner, 1, sizeof *arrays);
    if (arrays) {
        context_init(&arrays->context, &owner->allocator);
        arena_init(&arrays->arena, &arrays->context);
    }
    return arrays;
}

void arrays_free(Arrays *arrays)
{
    if (!arrays) {
        return;
    }
    for (size_t i = 0; i < arrays->items.count; i++) {
        data_release(arrays_at(arrays, i)->data);
    }
    map_free(&arrays->context, &arrays->by_name);
    list_free(&arrays->context, &arrays->items);
    arena_free(&arrays->arena);
    memory_free(&arrays->context, arrays);
}

static NamedData *add_item(Arrays *arrays, const char *name)
{
    NamedData *item = arena_new(&arrays->arena, 1, sizeof *item);
    if (!item || !list_reserve(&arrays->context, &arrays->items, 1)) {
        return NULL;
    }
    item->name = arena_string(&arrays->arena, name, strlen(name));
    if (!item->name || !map_put(&arrays->context, &arrays->by_name, hash_string(name, 0), item)) {
        return NULL;
    }
    list_push(&arrays->context, &arrays->items, item);
    return item;
}

Status arrays_take(Context *owner, Arrays *arrays, const char *name, Data *data)
{
    NamedData *item = map_get(&arrays->by_name, hash_string(name, 0));
    item = item || !data ? item : add_item(arrays, name);
    if (!item || !data) {
        data_release(data);
        arrays->context.failure = ONNXSURG_OK;
        return owner->failure ? owner->failure : context_out_of_memory(owner);
    }
    data_release(item->data);
    item->data = data;
    return ONNXSURG_OK;
}

Status arrays_set(Context *owner, Arrays *arrays, const char *name, const Data *data)
{
    return arrays_take(owner, arrays, name, data_retain(data));
}

Arrays *arrays_copy(Context *owner, const Arrays *original)
{
    Arrays *copy = arrays_new(owner);
    for (size_t i = 0; copy && original && i < original->items.count; i++) {
        arrays_set(owner, copy, arrays_at(original, i)->name, arrays_at(original, i)->data);
    }
    return copy;
}

Data *arrays_find(const Arrays *arrays, const char *name)
{
    const NamedData *item = arrays ? map_get(&arrays->by_name, hash_string(name, 0)) : NULL;
    return item ? item->data : NULL;
}
