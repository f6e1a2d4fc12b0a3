/* Text as people save it: with a byte order mark, as UTF-16, with Windows line ends. */
#pragma once

#include "base/text.h"
#include "base/utf8.h"

/*
 * Appends `bytes` as UTF-8 with "\n" line ends and no byte order mark. UTF-16 is known by its
 * mark. Other bytes that are not valid UTF-8 pass unchanged.
 */
Status text_decode(Text *text, Bytes bytes);

/* Appends the bytes of a file or pipe as they are. More than `limit` is ONNXSURG_ERROR_LIMIT. */
Status text_read_bytes(Text *text, const char *path, uint64_t limit);

enum {
    FIRST_LOOK_BYTES = 64 << 10
};

/*
 * The same, but it stops without an error when `goes_on` says so. That is asked when
 * FIRST_LOOK_BYTES have come, and again each time the text has doubled.
 */
Status text_read_while(Text *text, const char *path, uint64_t limit,
                       bool (*goes_on)(const Text *text));
