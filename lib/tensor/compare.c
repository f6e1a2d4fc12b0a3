/* Comparing constant data without holding, or even reading, more of it than that takes. */
#include <stdatomic.h>
#include <string.h>

#include "base/map.h"
#include "tensor/data.h"

enum {
    SAMPLE_BYTES = 512,
    CHUNK_BYTES = 16 << 10
};

bool data_same_shape(const Data *a, const Data *b)
{
    return a->rank == b->rank && memcmp(a->dims, b->dims, (size_t)a->rank * sizeof *a->dims) == 0;
}

static bool strings_equal(Context *context, const Data *a, const Data *b)
{
    const Bytes *left = data_elements(context, a);
    const Bytes *right = data_elements(context, b);
    for (size_t i = 0; i < a->count; i++) {
        if (!bytes_equal(left[i], right[i])) {
            return false;
        }
    }
    return true;
}

bool data_equal(Context *context, const Data *a, const Data *b)
{
    if (a == b) {
        return true;
    }
    if (a->dtype != b->dtype || !data_same_shape(a, b)) {
        return false;
    }
    if (a->storage == b->storage) {
        return true;
    }
    if (a->dtype == ONNXSURG_STRING) {
        return strings_equal(context, a, b);
    }
    uint64_t total = packed_size(a->dtype, a->count);
    for (uint64_t offset = 0; offset < total; offset += CHUNK_BYTES) {
        char left[CHUNK_BYTES];
        char right[CHUNK_BYTES];
        size_t size = total - offset < CHUNK_BYTES ? (size_t)(total - offset) : CHUNK_BYTES;
        if (data_read_packed(context, a, offset, size, left) != ONNXSURG_OK ||
            data_read_packed(context, b, offset, size, right) != ONNXSURG_OK ||
            memcmp(left, right, size) != 0) {
            return false;
        }
    }
    return true;
}

static uint64_t hash_sample(Context *context, const Data *data)
{
    uint64_t hash = hash_bytes(data->dims, (size_t)data->rank * sizeof *data->dims, data->dtype);
    if (data->dtype == ONNXSURG_STRING) {
        const Bytes *strings = data_elements(context, data);
        for (size_t i = 0; i < data->count; i++) {
            hash = hash_bytes(strings[i].data, strings[i].size, hash);
        }
        return hash;
    }
    /* From the middle: masks and padded tables often start alike. */
    char sample[SAMPLE_BYTES];
    uint64_t total = packed_size(data->dtype, data->count);
    size_t size = total < SAMPLE_BYTES ? (size_t)total : SAMPLE_BYTES;

    /* A read that starts within a float would bring all of a scaled weight into memory. */
    uint64_t middle = (total - size) / 2;
    middle -= middle % sizeof(float);
    if (size == 0 || data_read_packed(context, data, middle, size, sample) != ONNXSURG_OK) {
        return hash;
    }
    return hash_bytes(sample, size, hash);
}

uint64_t data_fingerprint(Context *context, const Data *data)
{
    Data *cache = (Data *)data;
    size_t fingerprint = atomic_load_explicit(&cache->fingerprint, memory_order_relaxed);
    if (fingerprint == 0) {
        fingerprint = (size_t)hash_sample(context, data);
        atomic_store_explicit(&cache->fingerprint, context->failure ? 0 : fingerprint,
                              memory_order_relaxed);
    }
    return fingerprint;
}
