#include "tensor/dtype.h"

#include "base/words.h"

typedef enum Family {
    FAMILY_OTHER,
    FAMILY_FLOAT,
    FAMILY_SIGNED,
    FAMILY_UNSIGNED
} Family;

typedef struct Facts {
    const char *name;
    int bits;
    Family family;
} Facts;

static const Facts table[DTYPE_COUNT] = {
    [ONNXSURG_UNDEFINED] = {"undefined", 0, FAMILY_OTHER},
    [ONNXSURG_FLOAT] = {"float", 32, FAMILY_FLOAT},
    [ONNXSURG_UINT8] = {"uint8", 8, FAMILY_UNSIGNED},
    [ONNXSURG_INT8] = {"int8", 8, FAMILY_SIGNED},
    [ONNXSURG_UINT16] = {"uint16", 16, FAMILY_UNSIGNED},
    [ONNXSURG_INT16] = {"int16", 16, FAMILY_SIGNED},
    [ONNXSURG_INT32] = {"int32", 32, FAMILY_SIGNED},
    [ONNXSURG_INT64] = {"int64", 64, FAMILY_SIGNED},
    [ONNXSURG_STRING] = {"string", 0, FAMILY_OTHER},
    [ONNXSURG_BOOL] = {"bool", 8, FAMILY_OTHER},
    [ONNXSURG_FLOAT16] = {"float16", 16, FAMILY_FLOAT},
    [ONNXSURG_DOUBLE] = {"double", 64, FAMILY_FLOAT},
    [ONNXSURG_UINT32] = {"uint32", 32, FAMILY_UNSIGNED},
    [ONNXSURG_UINT64] = {"uint64", 64, FAMILY_UNSIGNED},
    [ONNXSURG_COMPLEX64] = {"complex64", 64, FAMILY_OTHER},
    [ONNXSURG_COMPLEX128] = {"complex128", 128, FAMILY_OTHER},
    [ONNXSURG_BFLOAT16] = {"bfloat16", 16, FAMILY_FLOAT},
    [ONNXSURG_FLOAT8E4M3FN] = {"float8e4m3fn", 8, FAMILY_FLOAT},
    [ONNXSURG_FLOAT8E4M3FNUZ] = {"float8e4m3fnuz", 8, FAMILY_FLOAT},
    [ONNXSURG_FLOAT8E5M2] = {"float8e5m2", 8, FAMILY_FLOAT},
    [ONNXSURG_FLOAT8E5M2FNUZ] = {"float8e5m2fnuz", 8, FAMILY_FLOAT},
    [ONNXSURG_UINT4] = {"uint4", 4, FAMILY_UNSIGNED},
    [ONNXSURG_INT4] = {"int4", 4, FAMILY_SIGNED},
    [ONNXSURG_FLOAT4E2M1] = {"float4e2m1", 4, FAMILY_FLOAT},
    [ONNXSURG_FLOAT8E8M0] = {"float8e8m0", 8, FAMILY_FLOAT},
    [ONNXSURG_UINT2] = {"uint2", 2, FAMILY_UNSIGNED},
    [ONNXSURG_INT2] = {"int2", 2, FAMILY_SIGNED},
    [ONNXSURG_FLOAT6E2M3] = {"float6e2m3", 6, FAMILY_FLOAT},
    [ONNXSURG_FLOAT6E3M2] = {"float6e3m2", 6, FAMILY_FLOAT},
};

bool dtype_is_known(DType dtype)
{
    return (int)dtype > 0 && (int)dtype < DTYPE_COUNT;
}

static const Facts *facts(DType dtype)
{
    return &table[dtype_is_known(dtype) ? dtype : ONNXSURG_UNDEFINED];
}

const char *dtype_name(DType dtype)
{
    return facts(dtype)->name;
}

DType dtype_from_name(const char *name, size_t size)
{
    for (int i = 1; size > 0 && i < DTYPE_COUNT; i++) {
        if (table[i].name[0] == name[0] && word_is((Bytes){name, size}, table[i].name)) {
            return (DType)i;
        }
    }
    return ONNXSURG_UNDEFINED;
}

size_t dtype_size(DType dtype)
{
    return dtype == ONNXSURG_STRING ? sizeof(Bytes) : (size_t)(facts(dtype)->bits + 7) / 8;
}

int dtype_bits(DType dtype)
{
    return facts(dtype)->bits;
}

bool dtype_is_float(DType dtype)
{
    return facts(dtype)->family == FAMILY_FLOAT;
}

bool dtype_is_integer(DType dtype)
{
    return facts(dtype)->family == FAMILY_SIGNED || dtype_is_unsigned(dtype);
}

bool dtype_is_half(DType dtype)
{
    return dtype == ONNXSURG_FLOAT16 || dtype == ONNXSURG_BFLOAT16;
}

bool dtype_is_unsigned(DType dtype)
{
    return facts(dtype)->family == FAMILY_UNSIGNED;
}
