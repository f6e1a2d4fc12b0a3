/* Real numbers as text, with a point whatever the host's locale. */
#pragma once

#include "base/text.h"

/* Few digits that read back as the same float or double, always with a point or an exponent. */
void text_add_real(Text *text, double value, bool single);

/* A decimal number, "inf" or "nan", rounded once. False for anything else, and for an overflow. */
bool parse_real(Bytes bytes, bool single, double *value);
