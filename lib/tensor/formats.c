#include "tensor/formats.h"

#include <float.h>
#include <math.h>
#include <string.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#endif

/* What a format does with its special bit patterns. */
typedef enum SpecialValues {
    SPECIALS_IEEE,          /* The highest exponent is infinity or NaN. */
    SPECIALS_NAN_ONLY,      /* All ones is NaN; there is no infinity. */
    SPECIALS_UNSIGNED_ZERO, /* The pattern of -0 is the only NaN. */
    SPECIALS_NONE
} SpecialValues;

typedef struct Format {
    int exponent_bits;
    int mantissa_bits;
    int bias;
    SpecialValues specials;
} Format;

enum {
    POWER_BIAS = 127,
    POWER_NAN = 0xFF
};

static Format format_of(DType dtype)
{
    switch (dtype) {
    case ONNXSURG_BFLOAT16:
        return (Format){8, 7, 127, SPECIALS_IEEE};
    case ONNXSURG_FLOAT8E4M3FN:
        return (Format){4, 3, 7, SPECIALS_NAN_ONLY};
    case ONNXSURG_FLOAT8E4M3FNUZ:
        return (Format){4, 3, 8, SPECIALS_UNSIGNED_ZERO};
    case ONNXSURG_FLOAT8E5M2:
        return (Format){5, 2, 15, SPECIALS_IEEE};
    case ONNXSURG_FLOAT8E5M2FNUZ:
        return (Format){5, 2, 16, SPECIALS_UNSIGNED_ZERO};
    case ONNXSURG_FLOAT6E2M3:
        return (Format){2, 3, 1, SPECIALS_NONE};
    case ONNXSURG_FLOAT6E3M2:
        return (Format){3, 2, 3, SPECIALS_NONE};
    case ONNXSURG_FLOAT4E2M1:
        return (Format){2, 1, 1, SPECIALS_NONE};
    default:
        return (Format){5, 10, 15, SPECIALS_IEEE};
    }
}

static unsigned sign_bit(Format format)
{
    return 1U << (format.exponent_bits + format.mantissa_bits);
}

static unsigned highest_bits(Format format)
{
    switch (format.specials) {
    case SPECIALS_IEEE:
        return sign_bit(format) - (1U << format.mantissa_bits) - 1;
    case SPECIALS_NAN_ONLY:
        return sign_bit(format) - 2;
    default:
        return sign_bit(format) - 1;
    }
}

static unsigned nan_bits(Format format, unsigned sign)
{
    switch (format.specials) {
    case SPECIALS_IEEE:
        return sign | (highest_bits(format) + 1) | (1U << (format.mantissa_bits - 1));
    case SPECIALS_NAN_ONLY:
        return sign | (sign_bit(format) - 1);
    case SPECIALS_UNSIGNED_ZERO:
        return sign_bit(format);
    default:
        return sign ^ sign_bit(format); /* No NaN: a zero, as in onnx's reference. */
    }
}

/* For exponents that a normal double has. Faster than ldexp(). */
static double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double narrow_float_decode(DType dtype, uint16_t bits)
{
    if (dtype == ONNXSURG_FLOAT8E8M0) {
        return bits >= POWER_NAN ? NAN : power_of_two(bits - POWER_BIAS);
    }
    Format format = format_of(dtype);
    double sign = (bits & sign_bit(format)) ? -1 : 1;
    unsigned magnitude = bits & (sign_bit(format) - 1);
    if (format.specials == SPECIALS_UNSIGNED_ZERO && bits == sign_bit(format)) {
        return NAN;
    }
    if (magnitude > highest_bits(format)) {
        bool infinite = format.specials == SPECIALS_IEEE && magnitude == highest_bits(format) + 1;
        return copysign(infinite ? INFINITY : NAN, sign);
    }
    unsigned hidden_bit = 1U << format.mantissa_bits;
    unsigned significand = magnitude & (hidden_bit - 1);
    int exponent = (int)(magnitude >> format.mantissa_bits);
    if (exponent == 0) {
        exponent = 1;
    } else {
        significand |= hidden_bit;
    }
    return sign * significand * power_of_two(exponent - format.bias - format.mantissa_bits);
}

static uint16_t encode_power(double value, Rounding rounding)
{
    if (isnan(value)) {
        return POWER_NAN;
    }
    int exponent = isinf(value) ? POWER_BIAS + 1 : -POWER_BIAS - 1;
    if (isfinite(value) && value != 0) {
        double fraction = frexp(fabs(value), &exponent);
        bool up = rounding.power == POWER_UP ? fraction > 0.5
                                             : rounding.power == POWER_NEAREST && fraction >= 0.75;
        exponent -= up ? 0 : 1;
    }
    if (exponent < -POWER_BIAS) {
        return rounding.overflow ? POWER_NAN : 0;
    }
    if (exponent > POWER_BIAS) {
        return rounding.overflow ? POWER_NAN : POWER_NAN - 1;
    }
    return (uint16_t)(exponent + POWER_BIAS);
}

/* The pattern of a finite magnitude, as if the exponent had no upper end. */
static uint64_t round_magnitude(Format format, double magnitude)
{
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    int exponent = (int)(bits >> 52) - 1023;
    int lowest = 1 - format.bias;
    if (exponent < lowest) {
        exponent = lowest;
    }
    /* A carry out of the significand lands in the exponent, as it should. */
    double steps = rint(magnitude * power_of_two(format.mantissa_bits - exponent));
    return ((uint64_t)(exponent - lowest) << format.mantissa_bits) + (uint64_t)steps;
}

uint16_t narrow_float_encode(DType dtype, double value, Rounding rounding)
{
    if (dtype == ONNXSURG_FLOAT8E8M0) {
        return encode_power(value, rounding);
    }
    Format format = format_of(dtype);
    unsigned sign = signbit(value) ? sign_bit(format) : 0;
    if (isnan(value)) {
        return (uint16_t)nan_bits(format, sign);
    }
    uint64_t magnitude = isinf(value) ? UINT64_MAX : round_magnitude(format, fabs(value));
    if (magnitude == 0 && format.specials == SPECIALS_UNSIGNED_ZERO) {
        return 0;
    }
    if (magnitude <= highest_bits(format)) {
        return (uint16_t)(sign | magnitude);
    }
    bool is_wide = dtype_is_half(dtype);
    if (format.specials == SPECIALS_NONE || (!is_wide && !rounding.overflow)) {
        return (uint16_t)(sign | highest_bits(format));
    }
    if (format.specials == SPECIALS_IEEE) {
        return (uint16_t)(sign | (highest_bits(format) + 1));
    }
    return (uint16_t)nan_bits(format, sign);
}

double dtype_highest(DType dtype)
{
    switch (dtype) {
    case ONNXSURG_FLOAT:
        return FLT_MAX;
    case ONNXSURG_DOUBLE:
        return DBL_MAX;
    case ONNXSURG_BOOL:
        return 1;
    case ONNXSURG_FLOAT8E8M0:
        return power_of_two(POWER_BIAS);
    default:
        break;
    }
    if (dtype_is_integer(dtype)) {
        return power_of_two(dtype_bits(dtype) - (dtype_is_unsigned(dtype) ? 0 : 1)) - 1;
    }
    return narrow_float_decode(dtype, (uint16_t)highest_bits(format_of(dtype)));
}

double dtype_lowest(DType dtype)
{
    if (dtype == ONNXSURG_FLOAT8E8M0) {
        return power_of_two(-POWER_BIAS);
    }
    if (dtype == ONNXSURG_BOOL || dtype_is_unsigned(dtype)) {
        return 0;
    }
    return dtype_is_integer(dtype) ? -power_of_two(dtype_bits(dtype) - 1) : -dtype_highest(dtype);
}

static uint32_t bits_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static float float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* NaNs keep their payload and become quiet in both directions, as in the processor's own code. */
static uint16_t float16_of_float(float value)
{
    uint16_t bits = narrow_float_encode(ONNXSURG_FLOAT16, value, (Rounding){0});
    return isnan(value) ? (uint16_t)(bits | ((bits_of_float(value) >> 13) & 0x3FF)) : bits;
}

static float float_of_float16(uint16_t bits)
{
    if ((bits & 0x7FFF) > 0x7C00) {
        return float_of_bits(((bits & 0x8000U) << 16) | 0x7FC00000U | ((bits & 0x3FFU) << 13));
    }
    return (float)narrow_float_decode(ONNXSURG_FLOAT16, bits);
}

/* These convert as many leading elements as the processor has instructions for. */
#if defined(__x86_64__) && defined(__GNUC__)

__attribute__((target("avx,f16c"))) static size_t narrow_f16c(const float *values, uint16_t *bits,
                                                              size_t count)
{
    size_t done = 0;
    for (; done + 8 <= count; done += 8) {
        __m128i half = _mm256_cvtps_ph(_mm256_loadu_ps(values + done), _MM_FROUND_TO_NEAREST_INT);
        memcpy(bits + done, &half, sizeof half);
    }
    return done;
}

__attribute__((target("avx,f16c"))) static size_t widen_f16c(const uint16_t *bits, float *values,
                                                             size_t count)
{
    size_t done = 0;
    for (; done + 8 <= count; done += 8) {
        __m128i half;
        memcpy(&half, bits + done, sizeof half);
        _mm256_storeu_ps(values + done, _mm256_cvtph_ps(half));
    }
    return done;
}

/* Older compilers cannot ask for F16C, but every processor with AVX2 has it. */
static size_t narrow_natively(const float *values, uint16_t *bits, size_t count)
{
    return __builtin_cpu_supports("avx2") ? narrow_f16c(values, bits, count) : 0;
}

static size_t widen_natively(const uint16_t *bits, float *values, size_t count)
{
    return __builtin_cpu_supports("avx2") ? widen_f16c(bits, values, count) : 0;
}

#else

static size_t narrow_natively(const float *values, uint16_t *bits, size_t count)
{
    (void)values, (void)bits, (void)count;
    return 0;
}

static size_t widen_natively(const uint16_t *bits, float *values, size_t count)
{
    (void)bits, (void)values, (void)count;
    return 0;
}

#endif

void floats_to_float16(const float *values, uint16_t *bits, size_t count)
{
    for (size_t i = narrow_natively(values, bits, count); i < count; i++) {
        bits[i] = float16_of_float(values[i]);
    }
}

void floats_from_float16(const uint16_t *bits, float *values, size_t count)
{
    for (size_t i = widen_natively(bits, values, count); i < count; i++) {
        values[i] = float_of_float16(bits[i]);
    }
}

void floats_to_bfloat16(const float *values, uint16_t *bits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t wide = bits_of_float(values[i]);
        uint32_t rounded = (wide + 0x7FFF + ((wide >> 16) & 1)) >> 16;
        uint32_t quiet_nan = ((wide >> 16) & 0x8000) | 0x7FC0;
        bits[i] = (uint16_t)((wide & 0x7FFFFFFF) > 0x7F800000 ? quiet_nan : rounded);
    }
}

void floats_from_bfloat16(const uint16_t *bits, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = float_of_bits((uint32_t)bits[i] << 16);
    }
}

/* Binary digits that a value can have; 0 for a type that is not real. */
static int precision(DType dtype)
{
    if (dtype == ONNXSURG_FLOAT || dtype == ONNXSURG_DOUBLE) {
        return dtype == ONNXSURG_FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG;
    }
    if (dtype == ONNXSURG_BOOL || dtype == ONNXSURG_FLOAT8E8M0) {
        return 1;
    }
    if (dtype_is_integer(dtype)) {
        return dtype_bits(dtype) - (dtype_is_unsigned(dtype) ? 0 : 1);
    }
    return dtype_is_float(dtype) ? format_of(dtype).mantissa_bits + 1 : 0;
}

bool dtype_holds(DType wide, DType narrow)
{
    if (wide == narrow || precision(wide) == 0 || precision(narrow) == 0) {
        return wide == narrow;
    }
    /* The formats of 8 bits and fewer differ in their infinities, NaNs and zeros. */
    if (dtype_is_float(narrow) && (!dtype_is_float(wide) || dtype_bits(wide) < 16)) {
        return false;
    }
    return precision(wide) >= precision(narrow) && dtype_highest(wide) >= dtype_highest(narrow) &&
           dtype_lowest(wide) <= dtype_lowest(narrow);
}
