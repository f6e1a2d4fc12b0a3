/* Facts about element types. Each function takes any number: files hold types from the future. */
#pragma once

#include "base/error.h"

typedef onnxsurg_dtype DType;

enum {
    DTYPE_COUNT = ONNXSURG_FLOAT6E3M2 + 1
};

bool dtype_is_known(DType dtype);

/* As in ONNX's text syntax: "float", "int64", "bfloat16". */
const char *dtype_name(DType dtype);

/* ONNXSURG_UNDEFINED when there is no such type. */
DType dtype_from_name(const char *name, size_t size);

/* Bytes of one element in memory, where narrower types take a whole byte and a string is a Bytes.
 */
size_t dtype_size(DType dtype);

/* Bits of one element in a file; 0 for strings. */
int dtype_bits(DType dtype);

bool dtype_is_float(DType dtype);

/* float16 or bfloat16. */
bool dtype_is_half(DType dtype);

/* Signed or unsigned; not bool. */
bool dtype_is_integer(DType dtype);
bool dtype_is_unsigned(DType dtype);
