/* The built-in rule and target files, which scripts/embed_files.py turns into C at build time. */
#pragma once

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *name; /* NULL ends a table. */
    const char *text;
    size_t size;
} EmbeddedFile;

/* By their names, without folder or extension; those of lib/ops as "ops/math/unary.rules". */
extern const EmbeddedFile embedded_rules[];

/* By their paths within targets/. */
extern const EmbeddedFile embedded_targets[];
