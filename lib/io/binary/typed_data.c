#include "io/binary/typed_data.h"

#include "io/binary/fields.h"

TypedLayout typed_layout(DType dtype, size_t count)
{
    size_t size = dtype_size(dtype);
    switch (dtype) {
    case ONNXSURG_FLOAT:
        return (TypedLayout){FIELD_TENSOR_FLOAT_DATA, count, size};
    case ONNXSURG_COMPLEX64:
        return (TypedLayout){FIELD_TENSOR_FLOAT_DATA, 2 * count, size / 2};
    case ONNXSURG_DOUBLE:
        return (TypedLayout){FIELD_TENSOR_DOUBLE_DATA, count, size};
    case ONNXSURG_COMPLEX128:
        return (TypedLayout){FIELD_TENSOR_DOUBLE_DATA, 2 * count, size / 2};
    case ONNXSURG_INT64:
        return (TypedLayout){FIELD_TENSOR_INT64_DATA, count, size};
    case ONNXSURG_UINT32:
    case ONNXSURG_UINT64:
        return (TypedLayout){FIELD_TENSOR_UINT64_DATA, count, size};
    case ONNXSURG_STRING:
        return (TypedLayout){FIELD_TENSOR_STRING_DATA, count, size};
    default:
        break;
    }
    if (dtype_bits(dtype) <= 4) {
        return (TypedLayout){FIELD_TENSOR_INT32_DATA, (size_t)packed_size(dtype, count), 1, true};
    }
    return (TypedLayout){FIELD_TENSOR_INT32_DATA, count, size};
}
