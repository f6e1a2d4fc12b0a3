/* Telling from its first bytes what a file is, when it is not a binary ONNX model. */
#pragma once

#include "base/error.h"

enum {
    RECOGNIZE_BYTES = 512
};

/* True when the bytes, decoded by text_decode(), hold no control character. */
bool looks_like_text(Bytes decoded);

/* What the file is and what to do about it, or NULL when it is nothing that we know. */
const char *recognize_text(Bytes decoded);
const char *recognize_binary(Bytes head);
