#include <onnxsurg/data.h>

#include "api/call.h"
#include "tensor/cast.h"
#include "tensor/view.h"

Status finish_data(Model *model, const Data *data, onnxsurg_data **result)
{
    if (data && !data_elements(&model->context, data)) {
        return finish_failed(model);
    }
    TRY(finish(model, ONNXSURG_OK));
    *result = (onnxsurg_data *)data_retain(data);
    return ONNXSURG_OK;
}

static Status check_elements(DType dtype, size_t count, const void *elements)
{
    if (dtype == ONNXSURG_STRING) {
        const Bytes *strings = elements;
        for (size_t i = 0; i < count; i++) {
            REQUIRE_ARRAY(strings[i].data, strings[i].size);
        }
    }

    int bits = dtype == ONNXSURG_BOOL ? 1 : dtype_bits(dtype);
    const uint8_t *bytes = elements;
    for (size_t i = 0; bits > 0 && bits < 8 && i < count; i++) {
        if (bytes[i] >> bits) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "element %zu is 0x%02x, too wide for %s", i,
                        bytes[i], dtype_name(dtype));
        }
    }
    return ONNXSURG_OK;
}

Status onnxsurg_data_new(Model *model, DType dtype, int rank, const int64_t *dims,
                         const void *elements, size_t size, onnxsurg_data **data)
{
    size_t count = 0;
    REQUIRE(model);
    REQUIRE_ARRAY(dims, rank);
    REQUIRE_ARRAY(elements, size);
    REQUIRE(data);
    TRY(check_dtype(dtype));
    if (rank < 0 || !dims_count(rank, dims, &count)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the shape is negative or too large");
    }
    if (size != count * dtype_size(dtype)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "%zu elements of %s take %zu bytes, not %zu", count,
                    dtype_name(dtype), count * dtype_size(dtype), size);
    }
    elements = elements ? elements : "";
    TRY(check_elements(dtype, count, elements));

    Data *made = data_from_elements(&model->context, dtype, rank, dims, elements);
    Status status = finish_data(model, made, data);
    data_release(made);
    return status;
}

onnxsurg_data *onnxsurg_data_retain(const onnxsurg_data *data)
{
    return (onnxsurg_data *)data_retain(inner_data(data));
}

void onnxsurg_data_free(onnxsurg_data *data)
{
    data_release((Data *)data);
}

DType onnxsurg_data_dtype(const onnxsurg_data *data)
{
    return data ? inner_data(data)->dtype : ONNXSURG_UNDEFINED;
}

int onnxsurg_data_rank(const onnxsurg_data *data)
{
    return data ? inner_data(data)->rank : 0;
}

const int64_t *onnxsurg_data_dims(const onnxsurg_data *data)
{
    return data ? inner_data(data)->dims : NULL;
}

size_t onnxsurg_data_count(const onnxsurg_data *data)
{
    return data ? inner_data(data)->count : 0;
}

const void *onnxsurg_data_elements(const onnxsurg_data *data)
{
    /* The elements have been read, so the context has nothing to allocate. */
    Context context;
    context_init(&context, NULL);
    return data ? data_elements(&context, inner_data(data)) : NULL;
}

static Status view_number(const Data *data, size_t index, View *view)
{
    REQUIRE(data);
    TRY(check_index(index, data->count, "element"));
    if (!dtype_is_real(data->dtype)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "an element of %s is not a real number",
                    dtype_name(data->dtype));
    }

    Context context;
    context_init(&context, NULL);
    return view_of(&context, data, view) ? ONNXSURG_OK : context_out_of_memory(&context);
}

Status onnxsurg_data_int(const onnxsurg_data *data, size_t index, int64_t *value)
{
    View view;
    REQUIRE(value);
    TRY(view_number(inner_data(data), index, &view));
    *value = view_int(&view, index);
    return ONNXSURG_OK;
}

Status onnxsurg_data_real(const onnxsurg_data *data, size_t index, double *value)
{
    View view;
    REQUIRE(value);
    TRY(view_number(inner_data(data), index, &view));
    *value = view_real(&view, index);
    return ONNXSURG_OK;
}
