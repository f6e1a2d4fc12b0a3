/* A hash map from 64-bit keys (ids, pointers or hashes) to pointers. A zeroed one is empty. */
#pragma once

#include "base/context.h"

typedef struct Map {
    struct MapSlot *slots;
    size_t count;
    size_t capacity;
} Map;

/* NULL when absent. */
void *map_get(const Map *map, uint64_t key);

/* Storing NULL makes the key absent, and cannot fail. */
bool map_put(Context *context, Map *map, uint64_t key, void *value);

/* Makes room, so that storing `extra` new keys cannot fail. */
bool map_reserve(Context *context, Map *map, size_t extra);
void map_free(Context *context, Map *map);

static inline uint64_t pointer_key(const void *pointer)
{
    return (uint64_t)(uintptr_t)pointer;
}

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
uint64_t hash_string(const char *string, uint64_t seed);
uint64_t hash_combine(uint64_t hash, uint64_t value);
bool bytes_equal(Bytes a, Bytes b);
