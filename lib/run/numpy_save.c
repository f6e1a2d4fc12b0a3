/* Writing a .npz file: a ZIP archive, without compression, of .npy files. */
#include <inttypes.h>
#include <zlib.h>

#include "base/text.h"
#include "io/staged_file.h"
#include "run/arrays.h"
#include "tensor/cast.h"

enum {
    NPY_PREFIX_BYTES = 10,
    ZIP_VERSION = 20,
    ZIP_UTF8_NAMES = 1 << 11,
    ZIP_FIRST_DAY = 1 << 5 | 1 /* 1 January 1980, so that the same arrays give the same bytes. */
};

typedef struct Archive {
    Output file;
    Output directory;
    size_t count;
} Archive;

static void add_number(Output *output, uint64_t number, size_t size)
{
    char bytes[sizeof number];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (char)(number >> 8 * i);
    }
    output_add(output, (Bytes){bytes, size});
}

static void write_npy(const Data *data, Text *npy)
{
    Text header = {.context = npy->context};
    text_format(&header, "{'descr': '<%s, 'fortran_order': False, 'shape': (",
                numpy_code(data->dtype));
    for (int axis = 0; axis < data->rank; axis++) {
        text_format(&header, "%" PRId64 ",", data->dims[axis]);
    }
    text_add(&header, ")}\n");
    char prefix[NPY_PREFIX_BYTES] = "\x93NUMPY\1";
    prefix[8] = (char)(header.size & 0xFF);
    prefix[9] = (char)(header.size >> 8);
    text_add_bytes(npy, prefix, sizeof prefix);
    text_add(npy, text_string(&header));
    text_free(&header);
    const void *elements = data_elements(npy->context, data);
    if (elements) {
        text_add_bytes(npy, elements, data->count * dtype_size(data->dtype));
    }
}

/* What a member's own header and its entry in the directory have in common. */
static void add_description(Output *output, const char *name, size_t size, uint32_t crc)
{
    add_number(output, ZIP_VERSION, 2);
    add_number(output, ZIP_UTF8_NAMES, 2);
    output_add_zeros(output, 4); /* The method and the time. */
    add_number(output, ZIP_FIRST_DAY, 2);
    add_number(output, crc, 4);
    add_number(output, size, 4);
    add_number(output, size, 4);
    add_number(output, strlen(name) + strlen(".npy"), 2);
    output_add_zeros(output, 2);
}

static void add_name(Output *output, const char *name)
{
    output_add(output, (Bytes){name, strlen(name)});
    output_add(output, (Bytes){".npy", strlen(".npy")});
}

static void add_member(Archive *archive, const char *name, Bytes content)
{
    uint32_t crc = (uint32_t)crc32(0, (const Bytef *)content.data, (uInt)content.size);
    output_add(&archive->directory, (Bytes){"PK\1\2", 4});
    add_number(&archive->directory, ZIP_VERSION, 2);
    add_description(&archive->directory, name, content.size, crc);
    output_add_zeros(&archive->directory, 10); /* No comment, the first disk, no attributes. */
    add_number(&archive->directory, output_size(&archive->file), 4);
    add_name(&archive->directory, name);

    output_add(&archive->file, (Bytes){"PK\3\4", 4});
    add_description(&archive->file, name, content.size, crc);
    add_name(&archive->file, name);
    output_add(&archive->file, content);
    archive->count++;
}

static Status add_array(Archive *archive, const NamedData *array)
{
    Context *context = archive->file.context;
    if (array->data->dtype == ONNXSURG_STRING || strlen(array->name) > INT16_MAX) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "a .npz file of plain arrays cannot hold '%s'",
                    array->name);
    }
    Data *data = numpy_code(array->data->dtype) ? data_retain(array->data)
                                                : data_cast(context, array->data, ONNXSURG_FLOAT);
    Text npy = {.context = context};
    if (data) {
        write_npy(data, &npy);
        add_member(archive, array->name, (Bytes){text_string(&npy), npy.size});
    }
    text_free(&npy);
    data_release(data);
    return context->failure;
}

static Status write_archive(Archive *archive, const Arrays *arrays, const char *path)
{
    Output *file = &archive->file;
    for (size_t i = 0; i < arrays->items.count; i++) {
        TRY(add_array(archive, arrays_at(arrays, i)));
    }
    uint64_t start = output_size(file);
    output_add(file, output_bytes(&archive->directory));
    output_add(file, (Bytes){"PK\5\6", 4});
    output_add_zeros(file, 4);
    add_number(file, archive->count, 2);
    add_number(file, archive->count, 2);
    add_number(file, output_size(&archive->directory), 4);
    add_number(file, start, 4);
    output_add_zeros(file, 2);
    TRY(file->context->failure);
    if (output_size(file) > INT32_MAX || archive->count >= UINT16_MAX) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "%s would hold over 2 GB or 65,534 arrays", path);
    }
    return write_whole_file(file, path);
}

Status arrays_save(Context *context, const Arrays *arrays, const char *path)
{
    Archive archive = {0};
    output_init(&archive.file, context);
    output_init(&archive.directory, context);
    Status status = write_archive(&archive, arrays, path);
    output_free(&archive.file);
    output_free(&archive.directory);
    return status;
}
