#include "io/stream.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/system.h"
#include "io/binary/wire.h"
#include "io/recognize.h"
#include "io/text/lexer.h"

enum {
    CHUNK_BYTES = 16 << 10,

    /* What has come is looked at when it is this much, and again each time it has doubled. */
    FIRST_LOOK_BYTES = 64 << 10
};

/* The last field may be cut off. */
static bool may_start_binary(Bytes bytes)
{
    Field field;
    while (wire_next(&bytes, &field)) {
    }
    FieldHead head;
    return bytes.size < WIRE_HEAD_BYTES || wire_read_head(bytes, &head);
}

static bool may_start_text(Bytes decoded)
{
    TextLexer lexer;
    text_lexer_init(&lexer, decoded);
    return lexer.kind == TEXT_END || text_lexer_at(&lexer, "#@") ||
           (text_lexer_at(&lexer, "<") && !recognize_text(decoded));
}

static bool may_start_model(const Text *bytes)
{
    Text head = {.context = bytes->context};
    (void)text_decode(&head, (Bytes){bytes->bytes, FIRST_LOOK_BYTES});
    Bytes decoded = {text_string(&head), head.size};
    Bytes first = {decoded.data, decoded.size < RECOGNIZE_BYTES ? decoded.size : RECOGNIZE_BYTES};
    bool may = looks_like_text(first) ? may_start_text(decoded)
                                      : may_start_binary((Bytes){bytes->bytes, bytes->size});
    text_free(&head);
    return may;
}

static Status read_while_plausible(Text *bytes, int descriptor, const char *path)
{
    char chunk[CHUNK_BYTES];
    uint64_t next_look = FIRST_LOOK_BYTES;
    for (size_t count = 1; count > 0 && !bytes->failed;) {
        if (bytes->size >= next_look) {
            if (!may_start_model(bytes)) {
                /* The loader then says what it is instead. */
                break;
            }
            next_look *= 2;
        }
        int error = system_read(descriptor, chunk, sizeof chunk, &count);
        if (error) {
            return system_failure(error, "read", path);
        }
        if (count > LIMIT_MESSAGE_BYTES - bytes->size) {
            return FAIL(ONNXSURG_ERROR_LIMIT, "%s is larger than the limit of %d bytes", path,
                        LIMIT_MESSAGE_BYTES);
        }
        text_add_bytes(bytes, chunk, count);
    }
    return bytes->context->failure;
}

Status stream_read_model(Text *bytes, const char *path)
{
    int descriptor = -1;
    int error = system_open_read(path, &descriptor);
    if (error) {
        return system_failure(error, "open", path);
    }
    Status status = read_while_plausible(bytes, descriptor, path);
    system_close(descriptor);
    return status;
}
