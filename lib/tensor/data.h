/*
 * Constant data: an element type, dimensions and elements. It is immutable once shared, counted
 * atomically, and may outlive its model. Large data stays in its file until something reads it.
 *
 * In memory, elements are row-major and aligned. Types narrower than a byte take one byte each,
 * with the bit pattern in the low bits and the rest zero. A string element is a Bytes.
 *
 * Functions that return a pointer give NULL on failure, which they latch in the context.
 */
#pragma once

#include "base/checked.h"
#include "base/context.h"
#include "tensor/dtype.h"
#include "tensor/source.h"

typedef struct Data {
    DType dtype;
    int rank;
    const int64_t *dims;
    size_t count;
    struct Storage *storage;
    _Atomic size_t references;
    _Atomic size_t fingerprint; /* 0 until data_fingerprint() is asked. */
} Data;

/* Where unread data lies, packed as ONNX's raw_data. */
typedef struct FileRange {
    Source *source;
    uint64_t offset;
    uint64_t size;
} FileRange;

/* The product of the dimensions. False when one is negative or the size in bytes could overflow. */
static inline bool dims_count(int rank, const int64_t *dims, size_t *count)
{
    /* Leaves room to multiply by any element's size: in bytes as a size_t, in bits as 64 bits. */
    const int64_t most = sizeof(size_t) < sizeof(int64_t) ? SIZE_MAX / 16 : INT64_MAX / 128;
    int64_t product = 1;
    bool empty = false;
    for (int i = 0; i < rank; i++) {
        if (dims[i] < 0) {
            return false;
        }
        empty = empty || dims[i] == 0;
        if (dims[i] > 0 && (!checked_multiply(product, dims[i], &product) || product > most)) {
            return false;
        }
    }
    *count = empty ? 0 : (size_t)product;
    return rank >= 0;
}

/* Data for its maker to fill through data_fill_pointer(). Only string elements start zeroed. */
Data *data_new(Context *context, DType dtype, int rank, const int64_t *dims);
void *data_fill_pointer(Data *data);

/* Stores a copy of a string that lives as long as `data`, which is still being filled. */
bool data_set_string(Context *context, Data *data, size_t index, Bytes string);

/* Copies elements that are laid out as in memory; strings are copied too. */
Data *data_from_elements(Context *context, DType dtype, int rank, const int64_t *dims,
                         const void *elements);

/* Copies bytes that are packed as raw_data. There must be packed_size(dtype, count) of them. */
Data *data_from_packed(Context *context, DType dtype, int rank, const int64_t *dims,
                       const void *packed);

/* The same without a copy, for bytes that the caller lends until the data is released. */
Data *data_from_lent(Context *context, DType dtype, int rank, const int64_t *dims,
                     const void *packed);

/* Leaves the bytes in the file. Retains the source. */
Data *data_from_file(Context *context, DType dtype, int rank, const int64_t *dims, Source *source,
                     uint64_t offset);

/* The same elements, shared and still unread, under other dimensions with the same product. */
Data *data_reshape(Context *context, const Data *data, int rank, const int64_t *dims);

/* Both take NULL. */
Data *data_retain(const Data *data);
void data_release(Data *data);

/* The elements, read now if need be. They live as long as the data. */
const void *data_elements(Context *context, const Data *data);

/* Bytes that `count` elements take as raw_data. */
uint64_t packed_size(DType dtype, size_t count);

/* Bytes in a file: the packed size, or the lengths of the strings. */
uint64_t data_file_size(const Data *data);

/* Copies part of the packed form without keeping the whole in memory. Not for strings. */
Status data_read_packed(Context *context, const Data *data, uint64_t offset, size_t size,
                        void *destination);

/* False when the data is not backed by a file. */
bool data_file_range(const Data *data, FileRange *range);

bool data_same_shape(const Data *a, const Data *b);

/* Same type, dimensions and bits. Stops reading at the first difference. */
bool data_equal(Context *context, const Data *a, const Data *b);

/* A hash of the type, the dimensions and a few elements: equal data has equal fingerprints. */
uint64_t data_fingerprint(Context *context, const Data *data);
