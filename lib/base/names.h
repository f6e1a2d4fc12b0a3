/* Interned strings: within one table, equal names are the same pointer. */
#pragma once

#include "base/arena.h"
#include "base/array.h"

/* NUL-terminated, and alive as long as its table. It may also hold NULs: see name_size(). */
typedef const char *Name;

typedef struct NameEntry {
    size_t size;
    uint32_t id;
    char text[];
} NameEntry;

typedef struct Names {
    Arena arena;
    struct NameSlot *slots;
    size_t capacity;
    List by_id; /* Name */
} Names;

void names_init(Names *names, Context *context);
void names_free(Names *names);

/* Makes the table large enough for that many more, which saves growing it step by step. */
bool names_reserve(Names *names, size_t extra);

Name names_intern(Names *names, const char *text, size_t size);

/* The same name in this table, from any. NULL stays NULL. */
Name names_import(Names *names, Name name);

/* NULL when the text was never interned. */
Name names_find(const Names *names, const char *text, size_t size);

/* For names of two tables. NULL equals only NULL. */
bool names_equal(Name a, Name b);

static inline const NameEntry *name_entry(Name name)
{
    return (const NameEntry *)(const void *)(name - offsetof(NameEntry, text));
}

static inline size_t name_size(Name name)
{
    return name_entry(name)->size;
}

/* Names are numbered from 0 in the order they were interned, so an array can serve as a map. */
static inline uint32_t name_id(Name name)
{
    return name_entry(name)->id;
}
