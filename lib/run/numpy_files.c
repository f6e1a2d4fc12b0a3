/* Reading NumPy's .npy files, and .npz files, which are ZIP archives of them. */
#include <limits.h>
#include <stdlib.h>
#include <zlib.h>

#include "run/arrays.h"

enum {
    ZIP_END_BYTES = 22,
    ZIP_ENTRY_BYTES = 46,
    ZIP_LOCAL_BYTES = 30,
    ZIP_STORED = 0,
    ZIP_DEFLATED = 8,
    LARGEST_DEFLATE_RATIO = 1100
};

typedef struct Reader {
    Context *context;
    Arena arena;
    Arrays *arrays;
    const char *path;
} Reader;

typedef struct NumpyHeader {
    DType dtype;
    bool is_big_endian;
    bool is_column_major;
    int rank;
    int64_t dims[LIMIT_RANK];
    size_t count;
} NumpyHeader;

static Status refuse(const Reader *reader)
{
    return FAIL(ONNXSURG_ERROR_FORMAT, "%s is not a .npy or .npz file of plain arrays",
                reader->path);
}

static size_t little_endian(const char *bytes, int size)
{
    size_t number = 0;
    while (size-- > 0) {
        number = number << 8 | (uint8_t)bytes[size];
    }
    return number;
}

static bool starts_with(Bytes bytes, size_t offset, const char *prefix, size_t room)
{
    return offset <= bytes.size && room <= bytes.size - offset &&
           memcmp(bytes.data + offset, prefix, strlen(prefix)) == 0;
}

static const struct {
    const char *code;
    DType dtype;
} codes[] = {
    {"b1'", ONNXSURG_BOOL},   {"f2'", ONNXSURG_FLOAT16}, {"f4'", ONNXSURG_FLOAT},
    {"f8'", ONNXSURG_DOUBLE}, {"i1'", ONNXSURG_INT8},    {"i2'", ONNXSURG_INT16},
    {"i4'", ONNXSURG_INT32},  {"i8'", ONNXSURG_INT64},   {"u1'", ONNXSURG_UINT8},
    {"u2'", ONNXSURG_UINT16}, {"u4'", ONNXSURG_UINT32},  {"u8'", ONNXSURG_UINT64},
};

const char *numpy_code(DType dtype)
{
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (codes[i].dtype == dtype) {
            return codes[i].code;
        }
    }
    return NULL;
}

static DType dtype_of_code(const char *code)
{
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (strncmp(code, codes[i].code, 3) == 0) {
            return codes[i].dtype;
        }
    }
    return ONNXSURG_UNDEFINED;
}

/* What follows a key of the header, which is a Python dictionary; "" when it has no such key. */
static const char *value_of(const char *text, const char *key)
{
    const char *place = strstr(text, key);
    place = place ? place + strlen(key) : "";
    return place + strspn(place, " ");
}

static bool parse_header(const char *text, NumpyHeader *header)
{
    const char *type = value_of(text, "'descr':");
    const char *shape = value_of(text, "'shape':");
    if (type[0] != '\'' || type[1] == '\0' || *shape++ != '(') {
        return false;
    }
    header->dtype = dtype_of_code(type + 2);
    header->is_big_endian = type[1] == '>';
    header->is_column_major = value_of(text, "'fortran_order':")[0] == 'T';
    while (*shape != ')') {
        char *end = NULL;
        int64_t size = strtoll(shape, &end, 10);
        if (end == shape || header->rank == LIMIT_RANK) {
            return false;
        }
        header->dims[header->rank++] = size;
        shape = end + strspn(end, "L, ");
    }
    return header->dtype != ONNXSURG_UNDEFINED &&
           dims_count(header->rank, header->dims, &header->count);
}

static size_t column_major_index(const NumpyHeader *header, size_t index)
{
    size_t place = 0;
    for (int axis = header->rank - 1; axis >= 0; axis--) {
        place = place * (size_t)header->dims[axis] + index % (size_t)header->dims[axis];
        index /= (size_t)header->dims[axis];
    }
    return place;
}

static void copy_elements(const NumpyHeader *header, const char *source, char *destination)
{
    size_t size = dtype_size(header->dtype);
    for (size_t i = 0; i < header->count; i++) {
        const char *item =
            source + size * (header->is_column_major ? column_major_index(header, i) : i);
        for (size_t byte = 0; byte < size; byte++) {
            *destination++ = item[header->is_big_endian ? size - 1 - byte : byte];
        }
        if (header->dtype == ONNXSURG_BOOL) {
            destination[-1] = (char)(destination[-1] != 0);
        }
    }
}

static Status read_npy(Reader *reader, Bytes file, const char *name)
{
    if (!starts_with(file, 0, "\x93NUMPY", 12)) {
        return refuse(reader);
    }
    int length_bytes = file.data[6] == 1 ? 2 : 4;
    size_t start = 8 + (size_t)length_bytes;
    size_t length = little_endian(file.data + 8, length_bytes);
    if (length > file.size - start) {
        return refuse(reader);
    }
    const char *text = arena_string(&reader->arena, file.data + start, length);
    NumpyHeader header = {0};
    TRY(reader->context->failure);
    if (!parse_header(text, &header) ||
        header.count * dtype_size(header.dtype) > file.size - start - length) {
        return refuse(reader);
    }
    Data *data = data_new(reader->context, header.dtype, header.rank, header.dims);
    if (data) {
        copy_elements(&header, file.data + start + length, data_fill_pointer(data));
    }
    return arrays_take(reader->context, reader->arrays, name, data);
}

static void *allocate_for_zlib(void *context, uInt count, uInt size)
{
    return memory_new(context, count, size);
}

static void free_for_zlib(void *context, void *block)
{
    memory_free(context, block);
}

static Status inflate_member(Reader *reader, Bytes *member, size_t size)
{
    if (size / LARGEST_DEFLATE_RATIO > member->size) {
        return refuse(reader);
    }
    char *bytes = arena_take(&reader->arena, size, 1);
    TRY(reader->context->failure);
    z_stream stream = {
        .next_in = (Bytef *)member->data,
        .avail_in = (uInt)member->size,
        .next_out = (Bytef *)bytes,
        .avail_out = (uInt)size,
        .zalloc = allocate_for_zlib,
        .zfree = free_for_zlib,
        .opaque = reader->context,
    };
    /* A negative window size means a bare stream, without zlib's own header. */
    bool is_whole = inflateInit2(&stream, -MAX_WBITS) == Z_OK &&
                    inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    *member = (Bytes){bytes, size};
    TRY(reader->context->failure);
    return is_whole ? ONNXSURG_OK : refuse(reader);
}

/* `entry` is the member's record in the central directory, which is known to be whole. */
static Status read_member(Reader *reader, Bytes file, const char *entry)
{
    size_t method = little_endian(entry + 10, 2);
    size_t packed = little_endian(entry + 20, 4);
    size_t name_size = little_endian(entry + 28, 2);
    size_t local = little_endian(entry + 42, 4);
    if (!starts_with(file, local, "PK\3\4", ZIP_LOCAL_BYTES) || name_size < strlen(".npy") ||
        (method != ZIP_STORED && method != ZIP_DEFLATED)) {
        return refuse(reader);
    }
    size_t start = local + ZIP_LOCAL_BYTES + little_endian(file.data + local + 26, 2) +
                   little_endian(file.data + local + 28, 2);
    if (!starts_with(file, start, "", packed)) {
        return refuse(reader);
    }
    Bytes member = {file.data + start, packed};
    if (method == ZIP_DEFLATED) {
        TRY(inflate_member(reader, &member, little_endian(entry + 24, 4)));
    }
    if (crc32(0, (const Bytef *)member.data, (uInt)member.size) != little_endian(entry + 16, 4)) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "%s is damaged: a checksum is wrong", reader->path);
    }
    const char *name =
        arena_string(&reader->arena, entry + ZIP_ENTRY_BYTES, name_size - strlen(".npy"));
    return name ? read_npy(reader, member, name) : ONNXSURG_ERROR_MEMORY;
}

static Status read_npz(Reader *reader, Bytes file)
{
    size_t end = file.size;
    while (end > 0 && !starts_with(file, end - 1, "PK\5\6", ZIP_END_BYTES)) {
        end--;
    }
    if (end-- == 0) {
        return refuse(reader);
    }
    size_t place = little_endian(file.data + end + 16, 4);
    for (size_t left = little_endian(file.data + end + 10, 2); left > 0; left--) {
        if (!starts_with(file, place, "PK\1\2", ZIP_ENTRY_BYTES)) {
            return refuse(reader);
        }
        const char *entry = file.data + place;
        size_t size = ZIP_ENTRY_BYTES + little_endian(entry + 28, 2) +
                      little_endian(entry + 30, 2) + little_endian(entry + 32, 2);
        if (size > file.size - place) {
            return refuse(reader);
        }
        TRY(read_member(reader, file, entry));
        place += size;
    }
    return ONNXSURG_OK;
}

static Status read_source(Reader *reader, const Source *source, const char *name)
{
    if (source_size(source) > INT_MAX) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "%s is larger than the 2 GB that a file of inputs may be",
                    reader->path);
    }
    size_t size = (size_t)source_size(source);
    char *bytes = arena_take(&reader->arena, size, 1);
    TRY(bytes ? source_read(source, 0, size, bytes) : ONNXSURG_ERROR_MEMORY);
    Bytes file = {bytes, size};
    if (starts_with(file, 0, "PK", 2)) {
        return read_npz(reader, file);
    }
    if (!name && starts_with(file, 0, "\x93NUMPY", 6)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "say which input it is, as in NAME:%s", reader->path);
    }
    return read_npy(reader, file, name);
}

Status arrays_load(Context *owner, Arrays *arrays, const char *path, const char *name)
{
    Source *source = NULL;
    Reader reader = {.context = owner, .arrays = arrays, .path = path};
    TRY(source_open(owner, path, &source));
    arena_init(&reader.arena, owner);
    Status status = read_source(&reader, source, name);
    arena_free(&reader.arena);
    source_release(source);
    return status;
}
