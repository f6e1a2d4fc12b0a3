#include <string.h>

#include "base/words.h"
#include "io/binary/decode.h"
#include "io/spelling.h"
#include "io/text/parser.h"
#include "ir/declared.h"

#define NOTE_KEYS "doc_string metadata_props spelling unparsed"

typedef struct HeaderReading {
    const char *keys;
    Header *header;
} HeaderReading;

/* `?` stands for a key or a value that the file leaves out. */
static Status parse_property_part(TextParser *parser, Name *name)
{
    return parser_accept(parser, "?") ? ONNXSURG_OK : parse_name(parser, "a string", name);
}

static Status parse_property(TextParser *parser, void *properties)
{
    Property property = {0};
    TRY(parse_property_part(parser, &property.key));
    TRY(parser_expect(parser, ":"));
    TRY(parse_property_part(parser, &property.value));
    return parser_push(parser, properties, &property, sizeof property);
}

Status parse_properties(TextParser *parser, Array *properties)
{
    return parse_list(parser, "]", parse_property, properties);
}

static Status parse_opset(TextParser *parser, void *opsets)
{
    Opset opset = {0};
    TRY(parse_notes(parser, &opset.notes));
    TRY(parse_name(parser, "a domain, such as \"\"", &opset.domain));
    TRY(parser_expect(parser, ":"));
    TRY(parse_integer(parser, &opset.version));
    return parser_push(parser, opsets, &opset, sizeof opset);
}

static Status parse_spelling(TextParser *parser, void *spelling)
{
    uint32_t bit = spelling_from_word(parser->lexer.token);
    if (!bit) {
        return parser_expected(parser, "a spelling, such as typed_data");
    }
    *(uint32_t *)spelling |= bit;
    text_lexer_advance(&parser->lexer);
    return ONNXSURG_OK;
}

static Status parse_list_value(TextParser *parser, const char *key, Header *header)
{
    TRY(parser_expect(parser, "["));
    if (strcmp(key, "opset_import") == 0) {
        return parse_list(parser, "]", parse_opset, &header->opsets);
    }
    if (strcmp(key, "spelling") == 0) {
        return parse_list(parser, "]", parse_spelling, &header->notes.spelling);
    }
    Array properties = {0};
    TRY(parse_properties(parser, &properties));
    header->notes.metadata = properties.items;
    header->notes.metadata_count = properties.count;
    return ONNXSURG_OK;
}

static Status parse_encoded_value(TextParser *parser, const char *key, Header *header)
{
    const char *place = parser->lexer.token.data;
    Bytes bytes;
    TRY(parse_hex(parser, &bytes));
    if (strcmp(key, "type") == 0) {
        return parser_blame(parser, place, decode_lone_type(parser->model, bytes, &header->type));
    }
    if (strcmp(key, "sparse_initializer") == 0) {
        return parser_push(parser, &header->sparse, &bytes, sizeof bytes);
    }
    header->notes.unparsed = bytes;
    return ONNXSURG_OK;
}

static Name *text_field(const char *key, Header *header)
{
    const struct {
        const char *key;
        Name *field;
    } fields[] = {
        {"doc_string", &header->notes.doc},
        {"producer_name", &header->producer_name},
        {"producer_version", &header->producer_version},
        {"domain", &header->domain},
        {"overload", &header->overload},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (strcmp(key, fields[i].key) == 0) {
            return fields[i].field;
        }
    }
    return NULL;
}

static Status parse_value(TextParser *parser, const char *key, Header *header)
{
    Name *text = text_field(key, header);
    if (text) {
        return parse_name(parser, "a string", text);
    }
    if (strcmp(key, "ir_version") == 0) {
        return parse_integer(parser, &header->ir_version);
    }
    if (strcmp(key, "model_version") == 0) {
        TRY(parse_integer(parser, &header->model_version));
        header->notes.spelling |= spelling_if(header->model_version == 0, SPELLING_ZERO_VERSION);
        return ONNXSURG_OK;
    }
    if (words_contain("opset_import spelling metadata_props", key)) {
        return parse_list_value(parser, key, header);
    }
    return parse_encoded_value(parser, key, header);
}

static Status parse_entry(TextParser *parser, void *user)
{
    const HeaderReading *reading = user;
    const char *place = parser->lexer.token.data;
    Name key = NULL;
    TRY(parse_name(parser, "a key", &key));
    if (!words_contain(NOTE_KEYS, key) && !words_contain(reading->keys, key)) {
        error_set("`%s` is no key here; the keys are %s doc_string metadata_props", key,
                  reading->keys);
        return parser_blame(parser, place, ONNXSURG_ERROR_FORMAT);
    }
    TRY(parser_expect(parser, ":"));
    return parse_value(parser, key, reading->header);
}

Status parse_header(TextParser *parser, const char *keys, Header *header)
{
    return parse_list(parser, ">", parse_entry, &(HeaderReading){keys, header});
}

Status parse_annotations(TextParser *parser, const char *keys, Header *header)
{
    while (parser_accept(parser, "#@")) {
        TRY(parser_expect(parser, "<"));
        TRY(parse_header(parser, keys, header));
    }
    return ONNXSURG_OK;
}

Status header_notes(TextParser *parser, const Header *header, const Notes **notes)
{
    const Notes *given = &header->notes;
    bool any = given->doc || given->metadata_count || given->unparsed.size || given->spelling;
    return notes_copy(parser->model, any ? given : NULL, notes);
}

Status parse_notes(TextParser *parser, const Notes **notes)
{
    Header header = {0};
    TRY(parse_annotations(parser, "", &header));
    return header_notes(parser, &header, notes);
}
