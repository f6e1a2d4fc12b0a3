/* The built-in .rules files, which scripts/embed_rules.py turns into C at build time. */
#pragma once

#include <stddef.h>

typedef struct EmbeddedRules {
    const char *name; /* The file's, without folder or extension. NULL ends the table. */
    const char *text;
    size_t size;
} EmbeddedRules;

extern const EmbeddedRules embedded_rules[];
