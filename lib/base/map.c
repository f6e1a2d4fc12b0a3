#include "base/map.h"

#include <string.h>

/* Compiled in, so that the library needs no libxxhash at run time. */
#define XXH_INLINE_ALL
#include <xxhash.h>

/* Open addressing with linear probing; a NULL value marks a free slot. */
typedef struct MapSlot {
    uint64_t key;
    void *value;
} MapSlot;

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t hash_string(const char *string, uint64_t seed)
{
    return hash_bytes(string, strlen(string), seed);
}

uint64_t hash_combine(uint64_t hash, uint64_t value)
{
    return XXH3_64bits_withSeed(&value, sizeof value, hash);
}

bool bytes_equal(Bytes a, Bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* Fibonacci hashing: the top bits of the product depend on every bit of the key. */
static size_t home_slot(const Map *map, uint64_t key)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    return (size_t)(key * golden_ratio >> (64 - lowest_set_bit(map->capacity)));
}

static MapSlot *find_slot(const Map *map, uint64_t key)
{
    size_t index = home_slot(map, key);
    while (map->slots[index].value && map->slots[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

void *map_get(const Map *map, uint64_t key)
{
    return map->count > 0 ? find_slot(map, key)->value : NULL;
}

static bool grow(Context *context, Map *map, size_t extra)
{
    Map larger = {.count = map->count, .capacity = 16};
    while (larger.capacity < 2 * (map->count + extra)) {
        larger.capacity *= 2;
    }
    larger.slots = memory_new(context, larger.capacity, sizeof *larger.slots);
    if (!larger.slots) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value) {
            *find_slot(&larger, map->slots[i].key) = map->slots[i];
        }
    }
    memory_free(context, map->slots);
    *map = larger;
    return true;
}

bool map_reserve(Context *context, Map *map, size_t extra)
{
    return 2 * (map->count + extra) <= map->capacity || grow(context, map, extra);
}

/* Later slots of the same run move up, so that no search stops early at the hole. */
static void free_slot(Map *map, MapSlot *slot)
{
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(slot - map->slots);
    for (size_t i = (hole + 1) & mask; map->slots[i].value; i = (i + 1) & mask) {
        size_t from_home = (i - home_slot(map, map->slots[i].key)) & mask;
        if (from_home >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole].value = NULL;
    map->count--;
}

bool map_put(Context *context, Map *map, uint64_t key, void *value)
{
    MapSlot *slot = map->capacity > 0 ? find_slot(map, key) : NULL;
    if (slot && slot->value) {
        if (value) {
            slot->value = value;
        } else {
            free_slot(map, slot);
        }
        return true;
    }
    if (!value) {
        return true;
    }
    if (!slot || 2 * (map->count + 1) > map->capacity) {
        if (!grow(context, map, 1)) {
            return false;
        }
        slot = find_slot(map, key);
    }
    *slot = (MapSlot){key, value};
    map->count++;
    return true;
}

void map_free(Context *context, Map *map)
{
    memory_free(context, map->slots);
    *map = (Map){0};
}
