/* Attributes that name an element type. */
#pragma once

#include "ir/attribute.h"

/* 0 gives `fallback` too, and a number that is no type gives undefined. */
static inline DType node_dtype(const Node *node, const char *name, DType fallback)
{
    int64_t number = node_int(node, name, 0);
    if (number == 0) {
        return fallback;
    }
    return number > 0 && number < DTYPE_COUNT ? (DType)number : ONNXSURG_UNDEFINED;
}
