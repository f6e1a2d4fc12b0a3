#include "tensor/view.h"

#include <string.h>

#include "tensor/cast.h"

bool view_of(Context *context, const Data *data, View *view)
{
    const void *elements = data_elements(context, data);
    if (!elements) {
        return false;
    }
    *view = (View){
        .dtype = data->dtype,
        .item_size = dtype_size(data->dtype),
        .rank = data->rank,
        .dims = data->dims,
        .count = data->count,
        .elements = elements,
    };
    return true;
}

Data *data_for_one_use(Context *context, const Data *data)
{
    FileRange range;
    if (!data_file_range(data, &range)) {
        return data_retain(data);
    }
    return data_from_file(context, data->dtype, data->rank, data->dims, range.source, range.offset);
}

int64_t view_int(const View *view, size_t index)
{
    if (view->dtype == ONNXSURG_INT64) {
        return ((const int64_t *)view->elements)[index];
    }
    int64_t value;
    load_ints(view->dtype, view->elements, index, 1, &value);
    return value;
}

double view_real(const View *view, size_t index)
{
    if (view->dtype == ONNXSURG_FLOAT) {
        return ((const float *)view->elements)[index];
    }
    double value;
    load_reals(view->dtype, view->elements, index, 1, &value);
    return value;
}

void element_set_int(DType dtype, void *elements, size_t index, int64_t value)
{
    store_ints(dtype, elements, index, 1, &value);
}

void element_set_real(DType dtype, void *elements, size_t index, double value)
{
    if (dtype == ONNXSURG_FLOAT) {
        ((float *)elements)[index] = (float)value;
    } else {
        store_reals(dtype, elements, index, 1, &value);
    }
}

Data *data_from_ints(Context *context, DType dtype, int rank, const int64_t *dims,
                     const int64_t *values)
{
    Data *data = dtype_is_real(dtype) ? data_new(context, dtype, rank, dims) : NULL;
    if (data && data->count > 0) {
        store_ints(dtype, data_fill_pointer(data), 0, data->count, values);
    }
    return data;
}

Data *data_from_reals(Context *context, DType dtype, int rank, const int64_t *dims,
                      const double *values)
{
    Data *data = dtype_is_real(dtype) ? data_new(context, dtype, rank, dims) : NULL;
    if (data && data->count > 0) {
        store_reals(dtype, data_fill_pointer(data), 0, data->count, values);
    }
    return data;
}

typedef struct Uniformity {
    DType dtype;
    unsigned char first[sizeof(double)];
    double value;
} Uniformity;

static bool piece_is_uniform(void *user, const void *elements, size_t first, size_t count)
{
    Uniformity *seen = user;
    size_t size = dtype_size(seen->dtype);
    if (first == 0) {
        memcpy(seen->first, elements, size);
        load_reals(seen->dtype, elements, 0, 1, &seen->value);
    }
    return memcmp(seen->first, elements, size) == 0 &&
           memcmp(elements, (const char *)elements + size, (count - 1) * size) == 0;
}

bool data_is_uniform(Context *context, const Data *data, double *value)
{
    Uniformity seen = {.dtype = data->dtype};
    if (data->count == 0 || !dtype_is_real(data->dtype) ||
        !data_visit(context, data, piece_is_uniform, &seen)) {
        return false;
    }
    if (value) {
        *value = seen.value;
    }
    return true;
}

typedef struct Search {
    DType dtype;
    NumberTest test;
    const void *user;
    bool succeeded;
    FoundNumber found;
} Search;

static bool piece_lacks_number(void *user, const void *elements, size_t first, size_t count)
{
    (void)first;
    Search *search = user;
    double values[BLOCK_ELEMENTS];
    for (size_t done = 0; done < count; done += BLOCK_ELEMENTS) {
        size_t length = block_length(done, count);
        load_reals(search->dtype, elements, done, length, values);
        for (size_t i = 0; i < length; i++) {
            if (search->test(search->user, values[i])) {
                search->succeeded = true;
                search->found.real = values[i];
                load_ints(search->dtype, elements, done + i, 1, &search->found.integer);
                return false;
            }
        }
    }
    return true;
}

bool data_find(Context *context, const Data *data, NumberTest test, const void *user,
               FoundNumber *found)
{
    if (!data || !dtype_is_real(data->dtype)) {
        return false;
    }
    Search search = {data->dtype, test, user};
    data_visit(context, data, piece_lacks_number, &search);
    if (search.succeeded && found) {
        *found = search.found;
    }
    return search.succeeded;
}
