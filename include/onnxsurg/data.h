/* Constant data: the elements of a weight or of a tensor attribute. */
#ifndef ONNXSURG_DATA_H
#define ONNXSURG_DATA_H

#include <onnxsurg/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Immutable and counted: whoever is handed one frees it. It may outlive its model, go into any
 * number of tensors and models without a copy, and be read from any thread.
 */
typedef struct onnxsurg_data onnxsurg_data;

/*
 * Copies `size` bytes of elements, laid out as onnxsurg_data_elements() says. The model lends only
 * its allocator. The caller frees the data.
 */
ONNXSURG_API onnxsurg_status onnxsurg_data_new(onnxsurg_model *model, onnxsurg_dtype dtype,
                                               int rank, const int64_t *dims, const void *elements,
                                               size_t size, onnxsurg_data **data);

/* Another reference to the same data, which the caller frees. Takes NULL. */
ONNXSURG_API onnxsurg_data *onnxsurg_data_retain(const onnxsurg_data *data);

/* Gives up one reference. Takes NULL. */
ONNXSURG_API void onnxsurg_data_free(onnxsurg_data *data);

/* The type of the elements. */
ONNXSURG_API onnxsurg_dtype onnxsurg_data_dtype(const onnxsurg_data *data);

/* 0 for a scalar. */
ONNXSURG_API int onnxsurg_data_rank(const onnxsurg_data *data);

/* One size for each axis. They live as long as the data. */
ONNXSURG_API const int64_t *onnxsurg_data_dims(const onnxsurg_data *data);

/* The number of elements. */
ONNXSURG_API size_t onnxsurg_data_count(const onnxsurg_data *data);

/*
 * The elements, row-major and aligned, each of onnxsurg_dtype_size() bytes. A type narrower than a
 * byte has its bits in the low end of one; a string is an onnxsurg_bytes. They live as long as the
 * data.
 */
ONNXSURG_API const void *onnxsurg_data_elements(const onnxsurg_data *data);

/* One element of any real type or bool. A float is truncated. */
ONNXSURG_API onnxsurg_status onnxsurg_data_int(const onnxsurg_data *data, size_t index,
                                               int64_t *value);

/* One element of any real type or bool. */
ONNXSURG_API onnxsurg_status onnxsurg_data_real(const onnxsurg_data *data, size_t index,
                                                double *value);

#ifdef __cplusplus
}
#endif

#endif
