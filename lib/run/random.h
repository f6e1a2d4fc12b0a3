/* Seeded numbers, the same on every platform. The state is any number. */
#pragma once

#include <stdint.h>

/* SplitMix64. */
static inline uint64_t random_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* In [0, 1). */
static inline double random_uniform(uint64_t *state)
{
    return (double)(random_bits(state) >> 11) * 0x1p-53;
}

/* Nearly normal: a sum of eight uniform numbers needs no logarithm, which libraries round apart. */
static inline double random_normal(uint64_t *state)
{
    const double deviation = 0.816496580927726 * 0x1p16;
    uint64_t total = 0;
    for (int half = 0; half < 2; half++) {
        uint64_t bits = random_bits(state);
        total += (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF) + (bits >> 48);
    }
    return ((double)total - 4.0 * 0xFFFF) / deviation;
}
