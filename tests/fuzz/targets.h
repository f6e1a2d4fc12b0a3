/* What the fuzzers feed. Each aborts when the library breaks a promise. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A model in either form, on through simplify, fix, conversion and saving. */
void fuzz_model(const uint8_t *bytes, size_t size);
void fuzz_rules(const uint8_t *bytes, size_t size);
void fuzz_log(const uint8_t *bytes, size_t size);

/* Input shapes as users type them, and dimension names on through the algebra. */
void fuzz_sizes(const uint8_t *bytes, size_t size);
