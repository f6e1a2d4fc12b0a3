#include "io/stream.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "io/binary/wire.h"
#include "io/recognize.h"
#include "io/text/lexer.h"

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

Status stream_read_model(Text *bytes, const char *path)
{
    /* Where it stops early, the loader says what the stream is instead. */
    return text_read_while(bytes, path, LIMIT_MESSAGE_BYTES, may_start_model);
}
