/* Numbers as people type and read them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A whole number from 0 up. */
bool parse_count(const char *text, int64_t *count);

/* Any number from 0 up, such as "1e-3". */
bool parse_real(const char *text, double *value);

/* Bytes: "4096", "100KB", "1.5MiB". As in other ONNX tools, a K is 1024 however it is spelled. */
bool parse_size(const char *text, int64_t *bytes);

/* Returned by value, so that `format_count(n).text` can be an argument. */
typedef struct Formatted {
    char text[32];
} Formatted;

/* "1,234,567" */
Formatted format_count(uint64_t count);

/* "12.3 MiB" */
Formatted format_size(uint64_t bytes);

/* The ending of a regular noun. */
const char *plural(uint64_t count);
