/*
 * The one UTF-8 decoder: C's own, mbrtoc32(), follows the host's locale. The command uses it too,
 * so this header stands alone.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Bytes of the valid UTF-8 character that starts `bytes`, or 0. `code_point` may be NULL. */
static inline size_t utf8_next(const char *bytes, size_t size, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    if (size == 0) {
        return 0;
    }
    uint32_t value = (uint8_t)bytes[0];
    size_t trailing = (value >= 0xC0) + (value >= 0xE0) + (value >= 0xF0);
    if ((value >= 0x80 && trailing == 0) || value >= 0xF8 || trailing >= size) {
        return 0;
    }
    value &= trailing ? 0x3FU >> trailing : 0x7F;
    for (size_t i = 1; i <= trailing; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3F);
    }
    if (value < smallest[trailing] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
        return 0;
    }
    if (code_point) {
        *code_point = value;
    }
    return trailing + 1;
}
