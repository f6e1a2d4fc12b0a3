/* Bits of Notes.spelling: how a file wrote a message, where that differs from how we would. */
#pragma once

#include "ir/ir.h"

enum {
    /* An empty string or a zero that is written out. */
    SPELLING_EMPTY_NAME = 1 << 0,
    SPELLING_EMPTY_DOMAIN = 1 << 1,
    SPELLING_EMPTY_OVERLOAD = 1 << 2,
    SPELLING_ZERO_VERSION = 1 << 3,
    SPELLING_DEFAULT_LOCATION = 1 << 4,

    /* An empty string or a zero that is left out. */
    SPELLING_NO_DOMAIN = 1 << 5,
    SPELLING_NO_VALUE = 1 << 6,

    /* An attribute of IR version 1, which has no type field. */
    SPELLING_NO_TYPE = 1 << 7,

    /* A tensor's elements are in float_data and the like, not in raw_data. */
    SPELLING_TYPED_DATA = 1 << 8,

    /* A tensor's elements are in a data file. Of a model: some are. */
    SPELLING_EXTERNAL = 1 << 9,

    /* The library cannot read this tensor or attribute, so `unparsed` holds its content. */
    SPELLING_OPAQUE = 1 << 10,

    /* Of a model: its external tensors state the checksum of their file. */
    SPELLING_CHECKSUMS = 1 << 11,
};

static inline bool spelled(const Notes *notes, uint32_t bit)
{
    return notes && (notes->spelling & bit);
}

static inline uint32_t spelling_if(bool condition, uint32_t bit)
{
    return condition ? bit : 0;
}
