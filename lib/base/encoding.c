#include "base/encoding.h"

#include <inttypes.h>
#include <string.h>

#include "base/system.h"

static bool starts_with(Bytes bytes, const char *mark)
{
    return bytes.size >= strlen(mark) && memcmp(bytes.data, mark, strlen(mark)) == 0;
}

static void add_lines(Text *text, Bytes bytes)
{
    size_t start = starts_with(bytes, "\xEF\xBB\xBF") ? 3 : 0;
    while (start < bytes.size) {
        const char *found = memchr(bytes.data + start, '\r', bytes.size - start);
        size_t end = found ? (size_t)(found - bytes.data) : bytes.size;
        text_add_bytes(text, bytes.data + start, end - start);
        start = end + 1;
        if (found && (start == bytes.size || bytes.data[start] != '\n')) {
            text_add(text, "\n");
        }
    }
}

static Status add_utf16_lines(Text *text, Bytes bytes)
{
    /* One block holds a copy of the input, and then up to three bytes for each two. */
    size_t size = bytes.size / 2 * 3;
    char *block = memory_new(text->context, bytes.size + size, 1);
    if (!block) {
        return ONNXSURG_ERROR_MEMORY;
    }
    memcpy(block, bytes.data, bytes.size);
    int error = system_utf16_to_utf8(block, bytes.size, block + bytes.size, &size);
    if (!error) {
        add_lines(text, (Bytes){block + bytes.size, size});
    }
    memory_free(text->context, block);
    return error ? FAIL(ONNXSURG_ERROR_FORMAT, "the text starts as UTF-16, but cannot be read so")
                 : ONNXSURG_OK;
}

Status text_decode(Text *text, Bytes bytes)
{
    if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF")) {
        TRY(add_utf16_lines(text, bytes));
    } else {
        add_lines(text, bytes);
    }
    return text->failed ? ONNXSURG_ERROR_MEMORY : ONNXSURG_OK;
}

static Status read_to_end(Text *text, int descriptor, const char *path, uint64_t limit,
                          bool (*goes_on)(const Text *text))
{
    FileStamp stamp = {0};
    int error = system_file_stamp(descriptor, &stamp);
    if (stamp.is_directory) {
        return FAIL(ONNXSURG_ERROR_IO, "%s is a folder, not a file", path);
    }
    char chunk[16384];
    size_t count = sizeof chunk;
    uint64_t next_look = FIRST_LOOK_BYTES;
    for (uint64_t total = 0; !error && count > 0 && !text->failed; total += count) {
        if (total > limit || stamp.size > limit) {
            return FAIL(ONNXSURG_ERROR_LIMIT, "%s is larger than the limit of %" PRIu64 " bytes",
                        path, limit);
        }
        if (goes_on && total >= next_look) {
            if (!goes_on(text)) {
                break;
            }
            next_look *= 2;
        }
        error = system_read(descriptor, chunk, sizeof chunk, &count);
        text_add_bytes(text, chunk, count);
    }
    if (error) {
        return system_failure(error, "read", path);
    }
    return text->failed ? ONNXSURG_ERROR_MEMORY : ONNXSURG_OK;
}

Status text_read_bytes(Text *text, const char *path, uint64_t limit)
{
    return text_read_while(text, path, limit, NULL);
}

Status text_read_while(Text *text, const char *path, uint64_t limit,
                       bool (*goes_on)(const Text *text))
{
    int descriptor = -1;
    int error = system_open_read(path, &descriptor);
    if (error) {
        return system_failure(error, "open", path);
    }
    Status status = read_to_end(text, descriptor, path, limit, goes_on);
    system_close(descriptor);
    return status;
}
