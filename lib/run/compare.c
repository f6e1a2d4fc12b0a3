#include "run/compare.h"

#include <math.h>

#include "base/map.h"
#include "tensor/cast.h"
#include "tensor/view.h"

/* The scale of a result that is all zeros, or nearly. */
static const double SMALLEST_SCALE = 1e-6;

static void compare_floats(const View *want, const View *got, Difference *difference)
{
    double scale = SMALLEST_SCALE;
    for (size_t done = 0; done < want->count; done += BLOCK_ELEMENTS) {
        double a[BLOCK_ELEMENTS];
        double b[BLOCK_ELEMENTS];
        size_t count = block_length(done, want->count);
        load_reals(want->dtype, want->elements, done, count, a);
        load_reals(got->dtype, got->elements, done, count, b);
        for (size_t i = 0; i < count; i++) {
            double gap = fabs(a[i] - b[i]);
            if (isfinite(a[i]) && isfinite(b[i])) {
                difference->absolute = gap > difference->absolute ? gap : difference->absolute;
                scale = fabs(a[i]) > scale ? fabs(a[i]) : scale;
            } else if (a[i] != b[i] && !(isnan(a[i]) && isnan(b[i]))) {
                difference->specials++;
            }
        }
    }
    difference->relative = difference->absolute / scale;
}

static bool elements_equal(const View *want, const View *got, size_t index)
{
    if (dtype_is_real(want->dtype) && dtype_is_real(got->dtype)) {
        return dtype_is_float(got->dtype) ? view_real(want, index) == view_real(got, index)
                                          : view_int(want, index) == view_int(got, index);
    }
    if (want->dtype != got->dtype) {
        return false;
    }
    if (want->dtype == ONNXSURG_STRING) {
        return bytes_equal(((const Bytes *)want->elements)[index],
                           ((const Bytes *)got->elements)[index]);
    }
    size_t size = want->item_size;
    return bytes_equal((Bytes){(const char *)want->elements + index * size, size},
                       (Bytes){(const char *)got->elements + index * size, size});
}

Difference data_difference(Context *context, const Data *want, const Data *got)
{
    Difference difference = {.of_shape = !data_same_shape(want, got)};
    View a;
    View b;
    if (difference.of_shape || !view_of(context, want, &a) || !view_of(context, got, &b)) {
        return difference;
    }
    if (dtype_is_float(a.dtype) && dtype_is_real(b.dtype)) {
        compare_floats(&a, &b, &difference);
        return difference;
    }
    for (size_t i = 0; i < a.count; i++) {
        difference.unequal += !elements_equal(&a, &b, i);
    }
    return difference;
}

bool difference_exceeds(Difference difference, double tolerance)
{
    return difference.of_shape || difference.specials > 0 || difference.unequal > 0 ||
           difference.relative > tolerance;
}
