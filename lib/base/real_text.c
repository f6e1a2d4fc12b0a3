#include "base/real_text.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

static double read_local(const char *digits, bool single, char **end)
{
    return single ? (double)strtof(digits, end) : strtod(digits, end);
}

void text_add_real(Text *text, double value, bool single)
{
    if (!isfinite(value)) {
        text_add(text, signbit(value) ? "-" : "");
        text_add(text, isnan(value) ? "nan" : "inf");
        return;
    }
    char digits[48];
    int enough = single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (int precision = single ? FLT_DIG + 1 : DBL_DIG; precision <= enough; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (precision == enough || read_local(digits, single, NULL) == value) {
            break;
        }
    }
    size_t whole = strspn(digits, "-0123456789");
    text_add_bytes(text, digits, whole);
    if (digits[whole] == 'e') {
        text_add(text, digits + whole);
        return;
    }
    text_add(text, ".");
    text_add(text, digits[whole] ? digits + whole + strlen(system_decimal_point()) : "0");
}

bool parse_real(Bytes bytes, bool single, double *value)
{
    const char *radix = system_decimal_point();
    const char *point = bytes.size ? memchr(bytes.data, '.', bytes.size) : NULL;
    char local[LIMIT_NUMBER_BYTES];
    if (bytes.size == 0 || bytes.size + strlen(radix) >= sizeof local) {
        return false;
    }
    int whole = (int)(point ? (size_t)(point - bytes.data) : bytes.size);
    int size = snprintf(local, sizeof local, "%.*s%s%.*s", whole, bytes.data, point ? radix : "",
                        point ? (int)bytes.size - whole - 1 : 0, point ? point + 1 : "");
    char *end = NULL;
    errno = 0;
    *value = read_local(local, single, &end);
    return size > 0 && end == local + size && !(errno == ERANGE && isinf(*value));
}
