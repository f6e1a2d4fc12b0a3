/* What C11 has no word for. The command uses it too, so this header stands alone. */
#pragma once

#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(gnu_printf, format_index, first_index)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index)
#endif

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#include <intrin.h>
#define ALWAYS_INLINE static __forceinline
#endif

/* Ahead of a short loop over much data, which GCC would not unroll by itself. */
#if defined(__GNUC__) && !defined(__clang__)
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define UNROLLED
#endif

/* The position of the lowest bit that is set. `bits` is not 0. */
static inline int lowest_set_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    unsigned long position = 0;
    _BitScanForward64(&position, bits);
    return (int)position;
#endif
}
