#include "base/names.h"

#include <string.h>

#include "base/map.h"

/* The hash sits in the table, so that probing and growing touch no entry. */
typedef struct NameSlot {
    uint64_t hash;
    NameEntry *entry;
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
    arena_free(&names->arena);
}

static NameSlot *find_slot(const Names *names, uint64_t hash, const char *text, size_t size)
{
    size_t mask = names->capacity - 1;
    for (size_t i = (size_t)hash & mask;; i = (i + 1) & mask) {
        NameSlot *slot = &names->slots[i];
        if (!slot->entry || (slot->hash == hash && slot->entry->size == size &&
                             memcmp(slot->entry->text, text, size) == 0)) {
            return slot;
        }
    }
}

static bool grow(Names *names)
{
    size_t capacity = names->capacity ? 4 * names->capacity : 256;
    NameSlot *slots = memory_new(names->arena.context, capacity, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < names->capacity; i++) {
        if (names->slots[i].entry) {
            size_t index = (size_t)names->slots[i].hash & (capacity - 1);
            while (slots[index].entry) {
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
    if (names->count == 0) {
        return NULL;
    }
    text = size > 0 ? text : "";
    const NameEntry *entry = find_slot(names, hash_bytes(text, size, 0), text, size)->entry;
    return entry ? entry->text : NULL;
}

Name names_intern(Names *names, const char *text, size_t size)
{
    if (3 * (size_t)names->count >= 2 * names->capacity && !grow(names)) {
        return NULL;
    }
    text = size > 0 ? text : "";
    uint64_t hash = hash_bytes(text, size, 0);
    NameSlot *slot = find_slot(names, hash, text, size);
    if (slot->entry) {
        return slot->entry->text;
    }
    NameEntry *entry = arena_take(&names->arena, 1, offsetof(NameEntry, text) + size + 1);
    if (!entry) {
        return NULL;
    }
    entry->size = size;
    entry->id = names->count++;
    memcpy(entry->text, text, size);
    entry->text[size] = '\0';
    *slot = (NameSlot){hash, entry};
    return entry->text;
}
