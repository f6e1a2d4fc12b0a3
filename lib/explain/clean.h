/* From a log as it was saved to plain lines. */
#pragma once

#include "base/text.h"

/*
 * Appends the text of `log`, in any encoding that text_decode() takes, without terminal escapes
 * and control characters. Escapes, as in JSON logs and HTML, and curly quotes are undone. A byte
 * that belongs to no UTF-8 character, as in a Windows code page, becomes '?'.
 */
Status log_clean(Bytes log, Text *lines);
