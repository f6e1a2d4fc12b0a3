#include "base/names.h"

#include <string.h>

#include "base/map.h"

/* Small, so that the table stays in the cache. Probing and growing touch no entry. */
typedef struct NameSlot {
    uint32_t hash;
    uint32_t number; /* The name's id plus one; 0 in a free slot. */
} NameSlot;

bool names_equal(Name a, Name b)
{
    return a == b || (a && b && bytes_equal((Bytes){a, name_size(a)}, (Bytes){b, name_size(b)}));
}

void names_init(Names *names, Context *context)
{
    *names = (Names){0};
    arena_init(&names->arena, context);
}

void names_free(Names *names)
{
    memory_free(names->arena.context, names->slots);
    list_free(names->arena.context, &names->by_id);
    arena_free(&names->arena);
}

static NameSlot *find_slot(const Names *names, uint32_t hash, Bytes text)
{
    size_t mask = names->capacity - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        NameSlot *slot = &names->slots[i];
        Name name =
            slot->number && slot->hash == hash ? names->by_id.items[slot->number - 1] : NULL;
        if (!slot->number || (name && bytes_equal((Bytes){name, name_size(name)}, text))) {
            return slot;
        }
    }
}

bool names_reserve(Names *names, size_t extra)
{
    size_t capacity = names->capacity ? names->capacity : 256;
    while (2 * capacity < 3 * (names->by_id.count + extra)) {
        capacity *= 2;
    }
    if (capacity == names->capacity) {
        return true;
    }
    NameSlot *slots = memory_new(names->arena.context, capacity, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < names->capacity; i++) {
        if (names->slots[i].number) {
            size_t index = names->slots[i].hash & (capacity - 1);
            while (slots[index].number) {
                index = (index + 1) & (capacity - 1);
            }
            slots[index] = names->slots[i];
        }
    }
    memory_free(names->arena.context, names->slots);
    names->slots = slots;
    names->capacity = capacity;
    return true;
}

Name names_find(const Names *names, const char *text, size_t size)
{
    if (names->capacity == 0) {
        return NULL;
    }
    Bytes bytes = {size > 0 ? text : "", size};
    const NameSlot *slot = find_slot(names, (uint32_t)hash_bytes(bytes.data, size, 0), bytes);
    return slot->number ? names->by_id.items[slot->number - 1] : NULL;
}

Name names_intern(Names *names, const char *text, size_t size)
{
    List *by_id = &names->by_id;
    if (3 * by_id->count >= 2 * names->capacity && !names_reserve(names, 1)) {
        return NULL;
    }
    Bytes bytes = {size > 0 ? text : "", size};
    uint32_t hash = (uint32_t)hash_bytes(bytes.data, size, 0);
    NameSlot *slot = find_slot(names, hash, bytes);
    if (slot->number) {
        return by_id->items[slot->number - 1];
    }
    NameEntry *entry = arena_take(&names->arena, 1, offsetof(NameEntry, text) + size + 1);
    if (!entry || !list_push(names->arena.context, by_id, entry->text)) {
        return NULL;
    }
    entry->size = size;
    entry->id = (uint32_t)by_id->count - 1;
    memcpy(entry->text, bytes.data, size);
    entry->text[size] = '\0';
    *slot = (NameSlot){hash, entry->id + 1};
    return entry->text;
}

Name names_import(Names *names, Name name)
{
    const List *own = &names->by_id;
    if (!name || (name_id(name) < own->count && own->items[name_id(name)] == name)) {
        return name;
    }
    return names_intern(names, name, name_size(name));
}
