/* What the files that read the text form share. */
#pragma once

#include "io/scope.h"
#include "io/text/lexer.h"
#include "io/text/text_form.h"
#include "io/text/vocabulary.h"

typedef struct TextParser {
    Model *model;
    TextLexer lexer;
    Scope scope;
    DataFiles *files;
    Arena scratch;
    const char *error_place; /* NULL means the current token. */
} TextParser;

/* What `<key: value, ...>` can say: at the top of a model or function, or in a `#@` line. */
typedef struct Header {
    Notes notes;
    Array opsets; /* Opset, in the scratch arena. */
    Array sparse; /* Bytes, likewise. */
    const DeclaredType *type;
    int64_t ir_version;
    int64_t model_version;
    Name producer_name;
    Name producer_version;
    Name domain;
    Name overload;
} Header;

/* "expected WHAT, but found ...". */
Status parser_expected(TextParser *parser, const char *what);

/* Puts the failure at an earlier place. */
Status parser_blame(TextParser *parser, const char *place, Status status);

bool parser_at(const TextParser *parser, const char *symbol);
bool parser_accept(TextParser *parser, const char *symbol);
Status parser_expect(TextParser *parser, const char *symbol);

/* Reads items with commas between them, then the closing symbol. */
typedef Status (*ItemParser)(TextParser *parser, void *user);
Status parse_list(TextParser *parser, const char *close, ItemParser parse_item, void *user);

/* Appends a copy to an array that lives in the scratch arena. */
Status parser_push(TextParser *parser, Array *array, const void *item, size_t size);

bool parser_at_name(const TextParser *parser);

/* A word or a string. `what` is for the message. */
Status parse_name(TextParser *parser, const char *what, Name *name);

/* These two give bytes in the scratch arena. */
Status parse_string(TextParser *parser, Bytes *bytes);
Status parse_hex(TextParser *parser, Bytes *bytes);

Status parse_integer(TextParser *parser, int64_t *value);
Status parse_unsigned(TextParser *parser, uint64_t *value);

/* Into a float or a double. */
Status parse_real_bits(TextParser *parser, bool single, void *value);

/* `"key": "value", ...]`, as Property. */
Status parse_properties(TextParser *parser, Array *properties);

/* After the `<`. `keys` lists those allowed besides doc_string and the other parts of Notes. */
Status parse_header(TextParser *parser, const char *keys, Header *header);

/* Any `#@` lines here. */
Status parse_annotations(TextParser *parser, const char *keys, Header *header);

/* NULL when the header notes nothing. */
Status header_notes(TextParser *parser, const Header *header, const Notes **notes);

/* Both steps, for what has only notes. */
Status parse_notes(TextParser *parser, const Notes **notes);

Status parse_type(TextParser *parser, const DeclaredType **type);

/* `{...}` or `["location": ...]`. The caller releases `stored->data`. */
Status parse_elements(TextParser *parser, const DeclaredType *type, Header *header, Stored *stored);

/* From the `:` or `=` after the name. */
Status parse_attribute(TextParser *parser, Name name, const Notes *notes, Node *node);

Status parse_graph(TextParser *parser, Graph *graph);

/* From the `(` of the inputs. */
Status parse_function_body(TextParser *parser, Graph *body);
