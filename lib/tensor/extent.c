#include "tensor/extent.h"

#include <math.h>
#include <string.h>

#include "tensor/cast.h"

typedef struct Survey {
    DType dtype;
    Extent extent;
} Survey;

/* Maps a float's bits to an integer of the same order, and back. */
static int32_t ordered(int32_t bits)
{
    return bits < 0 ? bits ^ INT32_MAX : bits;
}

/* Compilers vectorise the extremes of integers, but not of floats. False unless all are finite. */
static bool survey_finite_floats(Extent *extent, const float *values, size_t count)
{
    int32_t least = INT32_MAX;
    int32_t most = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        int32_t key;
        memcpy(&key, &values[i], sizeof key);
        key = ordered(key);
        least = key < least ? key : least;
        most = key > most ? key : most;
    }
    int32_t bits[] = {ordered(least), ordered(most)};
    float ends[2];
    memcpy(ends, bits, sizeof ends);
    if (!isfinite(ends[0]) || !isfinite(ends[1])) {
        return false;
    }
    extent->lowest = fmin(extent->lowest, ends[0]);
    extent->highest = fmax(extent->highest, ends[1]);
    return true;
}

static bool survey_piece(void *user, const void *elements, size_t first, size_t count)
{
    Survey *survey = user;
    Extent *extent = &survey->extent;
    (void)first;
    if (survey->dtype == ONNXSURG_FLOAT && survey_finite_floats(extent, elements, count)) {
        return true;
    }
    for (size_t done = 0; done < count; done += BLOCK_ELEMENTS) {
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
