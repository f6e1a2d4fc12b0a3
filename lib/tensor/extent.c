#include "tensor/extent.h"

#include <math.h>
#include <string.h>

#include "tensor/cast.h"

enum {
    LANES = 20,
    PIECE_FLOATS = 16 << 10
};

typedef struct Survey {
    DType dtype;
    Extent extent;
} Survey;

/* Compilers vectorise the extremes of floats only lane by lane. False unless all are finite. */
static bool survey_finite_floats(Extent *extent, const float *values, size_t rows)
{
    float least[LANES];
    float most[LANES];
    float sums[LANES] = {0}; /* A sum that is finite has had only finite terms. */
    memcpy(least, values, sizeof least);
    memcpy(most, values, sizeof most);
    for (size_t row = 0; row < rows; row++, values += LANES) {
        for (size_t i = 0; i < LANES; i++) {
            least[i] = least[i] < values[i] ? least[i] : values[i];
            most[i] = most[i] > values[i] ? most[i] : values[i];
            sums[i] += values[i];
        }
    }
    for (size_t i = 0; i < LANES; i++) {
        if (!isfinite(sums[i])) {
            return false;
        }
        extent->lowest = fmin(extent->lowest, least[i]);
        extent->highest = fmax(extent->highest, most[i]);
    }
    return true;
}

static bool survey_piece(void *user, const void *elements, size_t first, size_t count)
{
    Survey *survey = user;
    Extent *extent = &survey->extent;
    (void)first;
    size_t rows = survey->dtype == ONNXSURG_FLOAT ? count / LANES : 0;
    size_t start = rows > 0 && survey_finite_floats(extent, elements, rows) ? rows * LANES : 0;
    for (size_t done = start; done < count; done += BLOCK_ELEMENTS) {
        double block[BLOCK_ELEMENTS];
        size_t length = block_length(done, count);
        load_reals(survey->dtype, elements, done, length, block);
        for (size_t i = 0; i < length; i++) {
            if (isnan(block[i])) {
                extent->nans++;
            } else if (isinf(block[i])) {
                extent->infinities++;
            } else {
                extent->lowest = block[i] < extent->lowest ? block[i] : extent->lowest;
                extent->highest = block[i] > extent->highest ? block[i] : extent->highest;
            }
        }
    }
    return true;
}

Extent data_extent(Context *context, const Data *data)
{
    Survey survey = {data->dtype, {.lowest = INFINITY, .highest = -INFINITY}};
    if (dtype_is_real(data->dtype)) {
        data_visit(context, data, survey_piece, &survey);
    }
    Extent extent = survey.extent;
    if (extent.lowest > extent.highest) {
        extent.lowest = 0;
        extent.highest = 0;
    }
    extent.peak = fmax(-extent.lowest, extent.highest);
    return extent;
}

/* Magnitudes are ordered as their bits are, so one that reaches the limit carries into the sign. */
static bool bits_are_below(const uint32_t *floats, size_t count, float limit)
{
    const uint32_t sign = UINT32_C(1) << 31;
    uint32_t limit_bits = 0;
    uint32_t sums = 0;
    memcpy(&limit_bits, &limit, sizeof limit_bits);
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        sums |= (floats[i] & ~sign) + (sign - limit_bits);
    }
    return sums < sign;
}

bool floats_are_below(Context *context, const Data *data, size_t first, size_t end, float limit)
{
    uint32_t *piece = memory_resize(context, NULL, PIECE_FLOATS, sizeof *piece);
    bool below = piece && data->dtype == ONNXSURG_FLOAT;
    for (; below && first < end; first += PIECE_FLOATS) {
        size_t count = end - first < PIECE_FLOATS ? end - first : PIECE_FLOATS;
        below = !data_read_packed(context, data, (uint64_t)first * sizeof *piece,
                                  count * sizeof *piece, piece) &&
                bits_are_below(piece, count, limit);
    }
    memory_free(context, piece);
    return below;
}
