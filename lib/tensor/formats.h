/* The floating-point formats that C lacks: float16, bfloat16 and those of 8 bits and fewer. */
#pragma once

#include "tensor/dtype.h"

/* How float8e8m0, which holds only powers of two, picks one. */
typedef enum PowerRounding {
    POWER_UP,
    POWER_DOWN,
    POWER_NEAREST
} PowerRounding;

/* Cast's attributes. Zeroed, it is their defaults. */
typedef struct Rounding {
    bool overflow; /* A float8 out of range becomes infinity or NaN instead of saturating. */
    PowerRounding power;
} Rounding;

/* `dtype` is a float type of 16 bits or fewer. Encoding rounds once, to nearest even. */
double narrow_float_decode(DType dtype, uint16_t bits);
uint16_t narrow_float_encode(DType dtype, double value, Rounding rounding);

/* The largest finite value of any real type or bool, and the lowest. Rounded for 64-bit integers.
 */
double dtype_highest(DType dtype);
double dtype_lowest(DType dtype);

/* The same conversions for whole weights. */
void floats_to_float16(const float *values, uint16_t *bits, size_t count);
void floats_from_float16(const uint16_t *bits, float *values, size_t count);
void floats_to_bfloat16(const float *values, uint16_t *bits, size_t count);
void floats_from_bfloat16(const uint16_t *bits, float *values, size_t count);

/* Whether every value of `narrow` is one of `wide` too. Either may be any type. */
bool dtype_holds(DType wide, DType narrow);
