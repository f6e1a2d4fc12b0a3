/* Growable arrays. A zeroed one is empty. */
#pragma once

#include <string.h>

#include "base/context.h"

/* Items of any one size. Read them through a typed pointer: `Finding *findings = array.items`. */
typedef struct Array {
    void *items;
    size_t count;
    size_t capacity;
} Array;

/* Makes room for `extra` more items, so that as many pushes cannot fail. */
bool array_reserve(Context *context, Array *array, size_t extra, size_t item_size);

/* Appends a zeroed item and returns it. Earlier items may move. */
static inline void *array_push(Context *context, Array *array, size_t item_size)
{
    if (array->count == array->capacity && !array_reserve(context, array, 1, item_size)) {
        return NULL;
    }
    void *item = (char *)array->items + array->count * item_size;
    array->count++;
    return memset(item, 0, item_size);
}

/* Appends a copy of an item that lies outside the array. */
static inline bool array_append(Context *context, Array *array, const void *item, size_t item_size)
{
    void *place = array_push(context, array, item_size);
    return place && memcpy(place, item, item_size);
}

void array_free(Context *context, Array *array);

/* Pointers. */
typedef struct List {
    void **items;
    size_t count;
    size_t capacity;
} List;

bool list_reserve(Context *context, List *list, size_t extra);

static inline bool list_push(Context *context, List *list, void *item)
{
    if (list->count == list->capacity && !list_reserve(context, list, 1)) {
        return false;
    }
    list->items[list->count++] = item;
    return true;
}

/* NULL when the list is empty. */
static inline void *list_pop(List *list)
{
    return list->count > 0 ? list->items[--list->count] : NULL;
}

/* Keeps the order of the rest. */
void list_remove_at(List *list, size_t index);
void list_free(Context *context, List *list);
