/* Interned strings: within one table, equal names are the same pointer. */
#pragma once

#include "base/arena.h"

/* NUL-terminated, and alive as long as its table. It may also hold NULs: see name_size(). */
typedef const char *Name;

typedef struct Names {
    Arena arena;
    struct NameSlot *slots;
    size_t capacity;
    uint32_t count;
} Names;

void names_init(Names *names, Context *context);
void names_free(Names *names);

Name names_intern(Names *names, const char *text, size_t size);

/* NULL when the text was never interned. */
Name names_find(const Names *names, const char *text, size_t size);

/* For names of two tables. NULL equals only NULL. */
bool names_equal(Name a, Name b);

size_t name_size(Name name);

/* Names are numbered from 0 in the order they were interned, so an array can serve as a map. */
uint32_t name_id(Name name);
