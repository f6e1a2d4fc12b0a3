#include "numbers.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char unit_letters[] = "KMGTPE";

bool parse_count(const char *text, int64_t *count)
{
    char *end = NULL;
    errno = 0;
    *count = strtoll(text, &end, 10);
    return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0;
}

bool parse_real(const char *text, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && *value >= 0 && !strpbrk(text, "xX");
}

bool parse_size(const char *text, int64_t *bytes)
{
    if (parse_count(text, bytes)) {
        return true;
    }
    if (!isdigit((unsigned char)text[0])) {
        return false;
    }

    char *unit = NULL;
    double size = strtod(text, &unit);
    unit += *unit == ' ';
    const char *letter = *unit ? strchr(unit_letters, toupper((unsigned char)*unit)) : NULL;
    if (letter) {
        size *= (double)(UINT64_C(1) << (10 * (letter - unit_letters + 1)));
        unit += tolower((unsigned char)unit[1]) == 'i' ? 2 : 1;
    }
    unit += toupper((unsigned char)*unit) == 'B';
    if (*unit || !(size < (double)INT64_MAX)) {
        return false;
    }
    *bytes = (int64_t)size;
    return true;
}

Formatted format_count(uint64_t count)
{
    char digits[sizeof(Formatted)];
    int digit_count = snprintf(digits, sizeof digits, "%" PRIu64, count);

    Formatted formatted = {0};
    char *next = formatted.text;
    for (int i = 0; i < digit_count; i++) {
        if (i > 0 && (digit_count - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[i];
    }
    return formatted;
}

Formatted format_size(uint64_t bytes)
{
    Formatted formatted;
    if (bytes < 1024) {
        snprintf(formatted.text, sizeof formatted.text, "%" PRIu64 " B", bytes);
        return formatted;
    }

    const char *letter = unit_letters;
    double size = (double)bytes / 1024;
    while (size >= 1024) {
        size /= 1024;
        letter++;
    }
    snprintf(formatted.text, sizeof formatted.text, "%.1f %ciB", size, *letter);
    return formatted;
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
