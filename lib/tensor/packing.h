/* Types narrower than a byte: a byte each in memory, a little-endian stream of bits in a file. */
#pragma once

#include "tensor/dtype.h"

static inline bool dtype_is_packed(DType dtype)
{
    return dtype_bits(dtype) % 8 != 0;
}

/* `packed` may lie at the start of `elements`. */
void unpack_elements(DType dtype, const uint8_t *packed, size_t count, uint8_t *elements);

/* Writes `size` bytes of the stream of `count` elements, from byte `offset` on. */
void pack_elements(DType dtype, const uint8_t *elements, size_t count, uint64_t offset, size_t size,
                   uint8_t *packed);
