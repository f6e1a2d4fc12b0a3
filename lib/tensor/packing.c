#include "tensor/packing.h"

void unpack_elements(DType dtype, const uint8_t *packed, size_t count, uint8_t *elements)
{
    unsigned bits = (unsigned)dtype_bits(dtype);

    /* Backwards, so that unpacking in place reads each byte before it is overwritten. */
    for (size_t i = count; i-- > 0;) {
        uint64_t first_bit = (uint64_t)i * bits;
        unsigned shift = (unsigned)(first_bit % 8);
        unsigned window = packed[first_bit / 8];
        if (shift + bits > 8) {
            window |= (unsigned)packed[first_bit / 8 + 1] << 8;
        }
        elements[i] = (uint8_t)((window >> shift) & ((1U << bits) - 1));
    }
}

void pack_elements(DType dtype, const uint8_t *elements, size_t count, uint64_t offset, size_t size,
                   uint8_t *packed)
{
    unsigned bits = (unsigned)dtype_bits(dtype);
    unsigned mask = (1U << bits) - 1;
    for (size_t byte = 0; byte < size; byte++) {
        uint64_t first_bit = (offset + byte) * 8;
        uint64_t index = first_bit / bits;
        unsigned skipped = (unsigned)(first_bit % bits);
        unsigned window = index < count ? (elements[index] & mask) >> skipped : 0;
        for (unsigned filled = bits - skipped; filled < 8 && ++index < count; filled += bits) {
            window |= (elements[index] & mask) << filled;
        }
        packed[byte] = (uint8_t)window;
    }
}
