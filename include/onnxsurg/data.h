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
 * Makes constant data from a copy of its elements.
 *
 * @param model The model, which only lends its allocator.
 * @param dtype The element type.
 * @param rank The length of `dims`; 0 for a scalar.
 * @param dims The size of each axis.
 * @param elements The elements, laid out as onnxsurg_data_elements() says.
 * @param size Their size in bytes.
 * @param data Receives the data, which the caller frees with onnxsurg_data_free().
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT if the size does not fit the type and the shape.
 */
ONNXSURG_API onnxsurg_status onnxsurg_data_new(onnxsurg_model *model, onnxsurg_dtype dtype,
                                               int rank, const int64_t *dims, const void *elements,
                                               size_t size, onnxsurg_data **data);

/*
 * Takes another reference to data.
 *
 * @param data The data, or NULL.
 * @return The same data, which the caller frees.
 */
ONNXSURG_API onnxsurg_data *onnxsurg_data_retain(const onnxsurg_data *data);

/*
 * Gives up one reference to data.
 *
 * @param data The data, or NULL.
 */
ONNXSURG_API void onnxsurg_data_free(onnxsurg_data *data);

/*
 * Gives the type of the elements.
 *
 * @param data The data.
 * @return The element type.
 */
ONNXSURG_API onnxsurg_dtype onnxsurg_data_dtype(const onnxsurg_data *data);

/*
 * Gives the number of axes.
 *
 * @param data The data.
 * @return The rank; 0 for a scalar.
 */
ONNXSURG_API int onnxsurg_data_rank(const onnxsurg_data *data);

/*
 * Gives the shape.
 *
 * @param data The data.
 * @return One size for each axis. They live as long as the data.
 */
ONNXSURG_API const int64_t *onnxsurg_data_dims(const onnxsurg_data *data);

/*
 * Counts the elements.
 *
 * @param data The data.
 * @return The product of the sizes.
 */
ONNXSURG_API size_t onnxsurg_data_count(const onnxsurg_data *data);

/*
 * Gives the elements, row-major and aligned, each of onnxsurg_dtype_size() bytes. A type narrower
 * than a byte has its bits in the low end of one, and a string is an onnxsurg_bytes.
 *
 * @param data The data.
 * @return The elements, which live as long as the data.
 */
ONNXSURG_API const void *onnxsurg_data_elements(const onnxsurg_data *data);

/*
 * Reads one element of any real type or bool as an integer. A float is truncated.
 *
 * @param data The data.
 * @param index Its position in row-major order.
 * @param value Receives the value.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for a string, a complex number or an index that
 * is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_data_int(const onnxsurg_data *data, size_t index,
                                               int64_t *value);

/*
 * Reads one element of any real type or bool as a double.
 *
 * @param data The data.
 * @param index Its position in row-major order.
 * @param value Receives the value.
 * @return ONNXSURG_OK, or ONNXSURG_ERROR_ARGUMENT for a string, a complex number or an index that
 * is out of range.
 */
ONNXSURG_API onnxsurg_status onnxsurg_data_real(const onnxsurg_data *data, size_t index,
                                                double *value);

#ifdef __cplusplus
}
#endif

#endif
