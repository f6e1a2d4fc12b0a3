#include "tensor/data.h"

#include <stdatomic.h>
#include <string.h>

#include "tensor/packing.h"
#include "tensor/scaled.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "ONNX stores elements little-endian, and the library uses them as stored"
#endif

enum {
    /* Elements up to this size share the block of their header. */
    INLINE_BYTES = 256
};

typedef struct StringCopy {
    struct StringCopy *next;
    char text[];
} StringCopy;

/* The elements, which all reshaped copies share. It sits in one block with the first Data. */
typedef struct Storage {
    Data first;
    _Atomic size_t references;
    onnxsurg_allocator allocator;
    void *_Atomic elements; /* NULL until they are read. */
    bool owns_elements;
    const void *lent;
    Source *source;
    uint64_t offset;
    Data *factors; /* Of data_scaled(), already read. */
    size_t factor_run;
    StringCopy *strings;
    int64_t dims[];
} Storage;

typedef struct Reshaped {
    Data data;
    int64_t dims[];
} Reshaped;

uint64_t packed_size(DType dtype, size_t count)
{
    return ((uint64_t)count * (uint64_t)dtype_bits(dtype) + 7) / 8;
}

static void init_header(Data *data, DType dtype, int rank, const int64_t *dims, int64_t *own_dims)
{
    for (int i = 0; i < rank; i++) {
        own_dims[i] = dims[i];
    }
    data->dtype = dtype;
    data->rank = rank;
    data->dims = own_dims;
    atomic_init(&data->references, 1);
    atomic_init(&data->fingerprint, 0);
}

static Storage *storage_new(Context *context, DType dtype, int rank, const int64_t *dims,
                            bool with_elements)
{
    size_t count = 0;
    if (!dims_count(rank, dims, &count)) {
        context_latch(context, FAIL(ONNXSURG_ERROR_LIMIT, "a tensor is too large to hold"));
        return NULL;
    }
    size_t bytes = count * dtype_size(dtype);
    bool is_inline = with_elements && bytes <= INLINE_BYTES;
    size_t header = sizeof(Storage) + (size_t)rank * sizeof *dims;
    Storage *storage = memory_new(context, 1, header + (is_inline ? bytes : 0));
    if (!storage) {
        return NULL;
    }
    void *elements = is_inline ? (char *)storage + header : NULL;
    if (with_elements && !is_inline) {
        elements = memory_resize(context, NULL, bytes, 1);
        if (!elements) {
            memory_free(context, storage);
            return NULL;
        }
    }
    init_header(&storage->first, dtype, rank, dims, storage->dims);
    storage->first.count = count;
    storage->first.storage = storage;
    atomic_init(&storage->references, 1);
    atomic_init(&storage->elements, elements);
    storage->allocator = context->allocator;
    storage->owns_elements = !is_inline;
    return storage;
}

static void storage_release(Storage *storage)
{
    if (atomic_fetch_sub(&storage->references, 1) != 1) {
        return;
    }
    onnxsurg_allocator allocator = storage->allocator;
    while (storage->strings) {
        StringCopy *string = storage->strings;
        storage->strings = string->next;
        allocator.release(allocator.user, string);
    }
    void *elements = atomic_load(&storage->elements);
    if (elements && storage->owns_elements) {
        allocator.release(allocator.user, elements);
    }
    source_release(storage->source);
    data_release(storage->factors);
    allocator.release(allocator.user, storage);
}

/* Whatever joins a storage comes from the allocator that will free it, whichever model asks. */
static void *storage_allocate(Context *context, const Storage *storage, size_t size)
{
    void *block = storage->allocator.reallocate(storage->allocator.user, NULL, size ? size : 1);
    if (!block) {
        context_out_of_memory(context);
    }
    return block;
}

Data *data_new(Context *context, DType dtype, int rank, const int64_t *dims)
{
    Storage *storage = storage_new(context, dtype, rank, dims, true);
    if (!storage) {
        return NULL;
    }
    if (dtype == ONNXSURG_STRING) {
        memset(storage->elements, 0, storage->first.count * sizeof(Bytes));
    }
    return &storage->first;
}

void *data_fill_pointer(Data *data)
{
    return atomic_load(&data->storage->elements);
}

bool data_set_string(Context *context, Data *data, size_t index, Bytes string)
{
    Bytes *strings = data_fill_pointer(data);
    if (string.size == 0) {
        strings[index] = (Bytes){"", 0};
        return true;
    }
    StringCopy *copy = storage_allocate(context, data->storage, sizeof *copy + string.size + 1);
    if (!copy) {
        return false;
    }
    memcpy(copy->text, string.data, string.size);
    copy->text[string.size] = '\0';
    copy->next = data->storage->strings;
    data->storage->strings = copy;
    strings[index] = (Bytes){copy->text, string.size};
    return true;
}

Data *data_from_elements(Context *context, DType dtype, int rank, const int64_t *dims,
                         const void *elements)
{
    Data *data = data_new(context, dtype, rank, dims);
    if (!data || data->count == 0) {
        return data;
    }
    if (dtype != ONNXSURG_STRING) {
        memcpy(data_fill_pointer(data), elements, data->count * dtype_size(dtype));
        return data;
    }
    const Bytes *strings = elements;
    for (size_t i = 0; i < data->count; i++) {
        if (!data_set_string(context, data, i, strings[i])) {
            data_release(data);
            return NULL;
        }
    }
    return data;
}

Data *data_from_packed(Context *context, DType dtype, int rank, const int64_t *dims,
                       const void *packed)
{
    if (!dtype_is_packed(dtype)) {
        return data_from_elements(context, dtype, rank, dims, packed);
    }
    Data *data = data_new(context, dtype, rank, dims);
    if (data) {
        unpack_elements(dtype, packed, data->count, data_fill_pointer(data));
    }
    return data;
}

Data *data_from_lent(Context *context, DType dtype, int rank, const int64_t *dims,
                     const void *packed)
{
    Storage *storage = storage_new(context, dtype, rank, dims, false);
    if (!storage) {
        return NULL;
    }
    storage->lent = packed ? packed : "";
    return &storage->first;
}

Data *data_from_file(Context *context, DType dtype, int rank, const int64_t *dims, Source *source,
                     uint64_t offset)
{
    Storage *storage = storage_new(context, dtype, rank, dims, false);
    if (!storage) {
        return NULL;
    }
    storage->source = source_retain(source);
    storage->offset = offset;
    return &storage->first;
}

/* How many elements in a row share a factor. 0 unless the factors lie along one axis at most. */
static size_t factor_run(const Data *weight, const Data *factors)
{
    if (factors->rank > weight->rank) {
        return 0;
    }
    size_t run = 1;
    for (int depth = 1; depth <= factors->rank; depth++) {
        size_t size = (size_t)factors->dims[factors->rank - depth];
        size_t weight_size = (size_t)weight->dims[weight->rank - depth];
        if (size != 1) {
            return size == weight_size && size == factors->count ? run : 0;
        }
        run *= weight_size;
    }
    return weight->count;
}

Data *data_scaled(Context *context, const Data *weight, const Data *factors)
{
    FileRange range;
    size_t run = factor_run(weight, factors);
    if (weight->dtype != ONNXSURG_FLOAT || factors->dtype != ONNXSURG_FLOAT || run == 0 ||
        weight->count <= factors->count || !data_file_range(weight, &range) ||
        !data_elements(context, factors)) {
        return NULL;
    }
    Data *scaled = data_from_file(context, weight->dtype, weight->rank, weight->dims, range.source,
                                  range.offset);
    if (scaled) {
        scaled->storage->factors = data_retain(factors);
        scaled->storage->factor_run = run;
    }
    return scaled;
}

Data *data_reshape(Context *context, const Data *data, int rank, const int64_t *dims)
{
    Reshaped *reshaped =
        storage_allocate(context, data->storage, sizeof *reshaped + (size_t)rank * sizeof *dims);
    if (!reshaped) {
        return NULL;
    }
    init_header(&reshaped->data, data->dtype, rank, dims, reshaped->dims);
    reshaped->data.count = data->count;
    reshaped->data.storage = data->storage;
    atomic_fetch_add(&data->storage->references, 1);
    return &reshaped->data;
}

Data *data_retain(const Data *data)
{
    Data *counted = (Data *)data;
    if (counted) {
        atomic_fetch_add(&counted->references, 1);
    }
    return counted;
}

void data_release(Data *data)
{
    if (!data || atomic_fetch_sub(&data->references, 1) != 1) {
        return;
    }
    Storage *storage = data->storage;
    if (data != &storage->first) {
        storage->allocator.release(storage->allocator.user, data);
    }
    storage_release(storage);
}

/* `floats` need not be aligned. A step of 0 repeats the first factor. */
static inline void multiply(char *floats, size_t count, const float *restrict factors, size_t step)
{
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, floats + i * sizeof value, sizeof value);
        value *= factors[i * step];
        memcpy(floats + i * sizeof value, &value, sizeof value);
    }
}

/* `floats` holds `count` elements from index `first` on. */
static void apply_factors(const Storage *storage, size_t first, size_t count, char *floats)
{
    const float *factors = atomic_load(&storage->factors->storage->elements);
    size_t factor_count = storage->factors->count;
    size_t run = storage->factor_run;
    size_t length = 0;
    for (size_t done = 0; done < count; done += length) {
        size_t index = (first + done) / run % factor_count;
        length = run == 1 ? factor_count - index : run - (first + done) % run;
        length = length < count - done ? length : count - done;
        /* Two calls, so that each is vectorised for its step. */
        if (run == 1) {
            multiply(floats + done * sizeof(float), length, factors + index, 1);
        } else {
            multiply(floats + done * sizeof(float), length, factors + index, 0);
        }
    }
}

static Status read_from_file(Context *context, const Storage *storage, uint64_t offset, size_t size,
                             void *destination)
{
    Status status = source_read(storage->source, storage->offset + offset, size, destination);
    context_latch(context, status);
    if (status == ONNXSURG_OK && storage->factors) {
        apply_factors(storage, (size_t)offset / sizeof(float), size / sizeof(float), destination);
    }
    return status;
}

Status data_read_packed(Context *context, const Data *data, uint64_t offset, size_t size,
                        void *destination)
{
    const Storage *storage = data->storage;
    const uint8_t *elements = atomic_load(&data->storage->elements);
    if (size == 0) {
        return ONNXSURG_OK;
    }
    /* Half a float cannot be scaled. */
    if (storage->factors && (offset % sizeof(float) != 0 || size % sizeof(float) != 0)) {
        elements = data_elements(context, data);
        if (!elements) {
            return context->failure;
        }
    }
    if (elements && dtype_is_packed(data->dtype)) {
        pack_elements(data->dtype, elements, data->count, offset, size, destination);
    } else if (elements || storage->lent) {
        const uint8_t *bytes = elements ? elements : storage->lent;
        memcpy(destination, bytes + offset, size);
    } else {
        return read_from_file(context, storage, offset, size, destination);
    }
    return ONNXSURG_OK;
}

const void *data_elements(Context *context, const Data *data)
{
    Storage *storage = data->storage;
    void *known = atomic_load(&storage->elements);
    if (known) {
        return known;
    }
    void *elements = storage_allocate(context, storage, data->count * dtype_size(data->dtype));
    if (!elements) {
        return NULL;
    }
    size_t size = (size_t)packed_size(data->dtype, data->count);
    if (data_read_packed(context, data, 0, size, elements) == ONNXSURG_OK) {
        if (dtype_is_packed(data->dtype)) {
            unpack_elements(data->dtype, elements, data->count, elements);
        }
        /* A clone of the model on another thread may have read them meanwhile. */
        if (atomic_compare_exchange_strong(&storage->elements, &known, elements)) {
            return elements;
        }
    }
    storage->allocator.release(storage->allocator.user, elements);
    return known;
}

uint64_t data_file_size(const Data *data)
{
    if (data->dtype != ONNXSURG_STRING) {
        return packed_size(data->dtype, data->count);
    }
    const Bytes *strings = atomic_load(&data->storage->elements);
    uint64_t size = 0;
    for (size_t i = 0; i < data->count; i++) {
        size += strings[i].size;
    }
    return size;
}

bool data_file_range(const Data *data, FileRange *range)
{
    const Storage *storage = data->storage;
    *range = (FileRange){storage->source, storage->offset, packed_size(data->dtype, data->count)};
    return storage->source && !storage->factors;
}
