/* A borrowed look at row-major elements of any size: what kernels read. */
#pragma once

#include "tensor/data.h"

typedef struct View {
    DType dtype;
    size_t item_size; /* dtype_size(), except for symbolic elements. */
    int rank;
    const int64_t *dims;
    size_t count;
    const void *elements;
} View;

/* Reads the data if need be. The view lives as long as the data. */
bool view_of(Context *context, const Data *data, View *view);

/* The same data, but reading it does not make the original hold a weight that is in a file. */
Data *data_for_one_use(Context *context, const Data *data);

/* One element of any real type or bool, converted. Floats truncate and saturate; NaN gives 0. */
int64_t view_int(const View *view, size_t index);
double view_real(const View *view, size_t index);

/* Store one element of any real type or bool, rounding to nearest even. */
void element_set_int(DType dtype, void *elements, size_t index, int64_t value);
void element_set_real(DType dtype, void *elements, size_t index, double value);

/* New data of any real type or bool, from dims_count() values. */
Data *data_from_ints(Context *context, DType dtype, int rank, const int64_t *dims,
                     const int64_t *values);
Data *data_from_reals(Context *context, DType dtype, int rank, const int64_t *dims,
                      const double *values);

/* True when there are elements and all have the same bits. Stops reading at a difference. */
bool data_is_uniform(Context *context, const Data *data, double *value);

/* One element, as view_real() and as view_int() give it. */
typedef struct FoundNumber {
    double real;
    int64_t integer;
} FoundNumber;

typedef bool (*NumberTest)(const void *user, double value);

/*
 * Looks for the first element that passes the test, without keeping an unread weight in memory.
 * False too for NULL, and for a type that is not real. `found` may be NULL.
 */
bool data_find(Context *context, const Data *data, NumberTest test, const void *user,
               FoundNumber *found);
