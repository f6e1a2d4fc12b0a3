#include "base/encoding.h"

#include <inttypes.h>
#include <string.h>

#include "base/system.h"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT_CHARACTER = 0xFFFD,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_MASK = 0xFC00,
    LAST_CODE_POINT = 0x10FFFF,
};

typedef enum Encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG
} Encoding;

static bool is_surrogate(uint32_t code_point)
{
    return code_point >= HIGH_SURROGATE && code_point < LOW_SURROGATE + 0x400;
}

void text_add_code_point(Text *text, uint32_t code_point)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (is_surrogate(code_point) || code_point > LAST_CODE_POINT) {
        code_point = REPLACEMENT_CHARACTER;
    }
    size_t trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    char bytes[4];
    for (size_t i = trailing; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    bytes[0] = (char)(leads[trailing] | code_point);
    text_add_bytes(text, bytes, trailing + 1);
}

size_t utf8_next(const char *bytes, size_t size, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    if (size == 0) {
        return 0;
    }
    uint32_t value = (uint8_t)bytes[0];
    size_t trailing = (value >= 0xC0) + (value >= 0xE0) + (value >= 0xF0);
    if ((value >= 0x80 && trailing == 0) || value >= 0xF8 || trailing >= size) {
        return 0;
    }
    value &= trailing ? 0x3FU >> trailing : 0x7F;
    for (size_t i = 1; i <= trailing; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3F);
    }
    if (value < smallest[trailing] || value > LAST_CODE_POINT || is_surrogate(value)) {
        return 0;
    }
    if (code_point) {
        *code_point = value;
    }
    return trailing + 1;
}

/* Without a mark, UTF-16 shows by its first two characters being ASCII beside a zero byte. */
static Encoding detect_encoding(Bytes bytes)
{
    const uint8_t *b = (const uint8_t *)bytes.data;
    if (bytes.size < 2) {
        return ENCODING_UTF8;
    }
    bool two_units = bytes.size >= 4;
    if ((b[0] == 0xFF && b[1] == 0xFE) || (two_units && b[0] && !b[1] && b[2] && !b[3])) {
        return ENCODING_UTF16_LITTLE;
    }
    if ((b[0] == 0xFE && b[1] == 0xFF) || (two_units && !b[0] && b[1] && !b[2] && b[3])) {
        return ENCODING_UTF16_BIG;
    }
    return ENCODING_UTF8;
}

static uint32_t utf16_unit(Bytes bytes, size_t index, Encoding encoding)
{
    const uint8_t *pair = (const uint8_t *)bytes.data + 2 * index;
    return encoding == ENCODING_UTF16_BIG ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0];
}

static void decode_utf16(Text *text, Bytes bytes, Encoding encoding)
{
    size_t count = bytes.size / 2;
    for (size_t i = 0; i < count; i++) {
        uint32_t unit = utf16_unit(bytes, i, encoding);
        uint32_t next = i + 1 < count ? utf16_unit(bytes, i + 1, encoding) : 0;
        if ((unit & SURROGATE_MASK) == HIGH_SURROGATE && (next & SURROGATE_MASK) == LOW_SURROGATE) {
            text_add_code_point(text, 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF)));
            i++;
        } else if (unit == '\r') {
            text_add(text, next == '\n' ? "" : "\n");
        } else if (unit != BYTE_ORDER_MARK) {
            text_add_code_point(text, unit);
        }
    }
}

static void decode_utf8(Text *text, Bytes bytes)
{
    size_t start = bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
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

Status text_decode(Text *text, Bytes bytes)
{
    Encoding encoding = detect_encoding(bytes);
    if (encoding == ENCODING_UTF8) {
        decode_utf8(text, bytes);
    } else {
        decode_utf16(text, bytes, encoding);
    }
    return text->failed ? ONNXSURG_ERROR_MEMORY : ONNXSURG_OK;
}

static Status read_to_end(Text *text, int descriptor, const char *path, uint64_t limit)
{
    FileStamp stamp = {0};
    int error = system_file_stamp(descriptor, &stamp);
    if (stamp.is_directory) {
        return FAIL(ONNXSURG_ERROR_IO, "%s is a folder, not a file", path);
    }
    char chunk[16384];
    size_t count = sizeof chunk;
    for (uint64_t total = 0; !error && count > 0 && !text->failed; total += count) {
        if (total > limit || stamp.size > limit) {
            return FAIL(ONNXSURG_ERROR_LIMIT, "%s is larger than the limit of %" PRIu64 " bytes",
                        path, limit);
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
    int descriptor = -1;
    int error = system_open_read(path, &descriptor);
    if (error) {
        return system_failure(error, "open", path);
    }
    Status status = read_to_end(text, descriptor, path, limit);
    system_close(descriptor);
    return status;
}
