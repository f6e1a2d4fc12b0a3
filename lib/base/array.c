#include "base/array.h"

#include <string.h>

bool array_reserve(Context *context, Array *array, size_t extra, size_t item_size)
{
    if (array->capacity - array->count >= extra) {
        return true;
    }
    if (extra > SIZE_MAX / 2 - array->count) {
        context_out_of_memory(context);
        return false;
    }
    size_t capacity = array->capacity ? 2 * array->capacity : 4;
    if (capacity < array->count + extra) {
        capacity = array->count + extra;
    }
    void *items = memory_resize(context, array->items, capacity, item_size);
    if (!items) {
        return false;
    }
    array->items = items;
    array->capacity = capacity;
    return true;
}

void array_free(Context *context, Array *array)
{
    memory_free(context, array->items);
    *array = (Array){0};
}

bool list_reserve(Context *context, List *list, size_t extra)
{
    Array array = {list->items, list->count, list->capacity};
    if (!array_reserve(context, &array, extra, sizeof *list->items)) {
        return false;
    }
    list->items = array.items;
    list->capacity = array.capacity;
    return true;
}

void list_remove_at(List *list, size_t index)
{
    list->count--;
    memmove(&list->items[index], &list->items[index + 1],
            (list->count - index) * sizeof *list->items);
}

void list_free(Context *context, List *list)
{
    memory_free(context, list->items);
    *list = (List){0};
}
