/* What the files that read the text form share. */
#pragma once

#include "io/scope.h"
#include "io/text/lexer.h"
#include "io/text/text_form.h"
#include "io/text/vocabulary.h"

typedef struct Reader {
    Model *model;
    TextLexer lexer;
    Scope scope;
    DataFiles *files;
    Arena scratch;
    const char *error_place; /* NULL means the current token. */
} Reader;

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
Status reader_expected(Reader *reader, const char *what);

/* Puts the failure at an earlier place. */
Status reader_blame(Reader *reader, const char *place, Status status);

bool reader_at(const Reader *reader, const char *symbol);
bool reader_accept(Reader *reader, const char *symbol);
Status reader_expect(Reader *reader, const char *symbol);

/* Reads items with commas between them, then the closing symbol. */
typedef Status (*ItemParser)(Reader *reader, void *user);
Status parse_list(Reader *reader, const char *close, ItemParser parse_item, void *user);

/* Appends a copy to an array that lives in the scratch arena. */
Status reader_push(Reader *reader, Array *array, const void *item, size_t size);

bool reader_at_name(const Reader *reader);

/* A word or a string. `what` is for the message. */
Status parse_name(Reader *reader, const char *what, Name *name);

/* These two give bytes in the scratch arena. */
Status parse_string(Reader *reader, Bytes *bytes);
Status parse_hex(Reader *reader, Bytes *bytes);

Status parse_integer(Reader *reader, int64_t *value);
Status parse_unsigned(Reader *reader, uint64_t *value);

/* Into a float or a double. */
Status parse_real_bits(Reader *reader, bool single, void *value);

/* `"key": "value", ...]`, as Property. */
Status parse_properties(Reader *reader, Array *properties);

/* After the `<`. `keys` lists those allowed besides doc_string and the other parts of Notes. */
Status parse_header(Reader *reader, const char *keys, Header *header);

/* Any `#@` lines here. */
Status parse_annotations(Reader *reader, const char *keys, Header *header);

/* NULL when the header notes nothing. */
Status header_notes(Reader *reader, const Header *header, const Notes **notes);

/* Both steps, for what has only notes. */
Status parse_notes(Reader *reader, const Notes **notes);

Status parse_type(Reader *reader, const DeclaredType **type);

/* `{...}` or `["location": ...]`. The caller releases `stored->data`. */
Status parse_elements(Reader *reader, const DeclaredType *type, Header *header, Stored *stored);

/* From the `:` or `=` after the name. */
Status parse_attribute(Reader *reader, Name name, const Notes *notes, Node *node);

Status parse_graph(Reader *reader, Graph *graph);

/* From the `(` of the inputs. */
Status parse_function_body(Reader *reader, Graph *body);
