#include "io/spelling.h"
#include "io/text/reader.h"
#include "ir/attribute.h"
#include "ir/graph.h"

typedef struct Items {
    AttributeKind kind; /* Of one item. */
    Array values;
} Items;

static void skip_past(TextLexer *lexer, const char *symbol)
{
    while (lexer->kind != TEXT_END && !text_lexer_at(lexer, symbol)) {
        text_lexer_advance(lexer);
    }
    text_lexer_advance(lexer);
}

static bool at_real(const TextLexer *lexer)
{
    return lexer->kind == TEXT_REAL || lexer->kind == TEXT_BITS ||
           (lexer->kind == TEXT_WORD && word_is_real(lexer->token));
}

/* One real makes a whole list of numbers a list of floats. */
static AttributeKind guess_number_kind(TextLexer lexer, bool in_list)
{
    while (in_list && (lexer.kind == TEXT_INTEGER || text_lexer_at(&lexer, ","))) {
        text_lexer_advance(&lexer);
    }
    return at_real(&lexer) ? ATTRIBUTE_FLOAT : ATTRIBUTE_INT;
}

static AttributeKind guess_item_kind(TextLexer lexer, bool in_list)
{
    if (lexer.kind == TEXT_INTEGER || at_real(&lexer)) {
        return guess_number_kind(lexer, in_list);
    }
    while (text_lexer_at(&lexer, "#@")) {
        skip_past(&lexer, ">");
    }
    TextLexer first = lexer;
    text_lexer_advance(&lexer);
    if (first.kind == TEXT_WORD && word_starts_type(first.token)) {
        if (text_lexer_at(&lexer, "[")) {
            skip_past(&lexer, "]");
        }
        bool has_elements = text_lexer_at(&lexer, "{") || text_lexer_at(&lexer, "=") ||
                            lexer.kind == TEXT_WORD || lexer.kind == TEXT_STRING;
        return has_elements ? ATTRIBUTE_TENSOR : ATTRIBUTE_TYPE;
    }
    if (text_lexer_at(&lexer, "(") || text_lexer_at(&lexer, "=>")) {
        return ATTRIBUTE_GRAPH;
    }
    return first.kind == TEXT_STRING ? ATTRIBUTE_STRING : ATTRIBUTE_UNDEFINED;
}

static Status parse_tensor_item(Reader *reader, Array *values)
{
    Header header = {0};
    const DeclaredType *type = NULL;
    Stored stored = {0};
    TRY(parse_annotations(reader, "", &header));
    TRY(parse_type(reader, &type));
    if (reader_at_name(reader)) {
        TRY(parse_name(reader, "a name", &stored.name));
    } else if (header.notes.spelling & SPELLING_EMPTY_NAME) {
        stored.name = reader->model->empty_name;
    }
    reader_accept(reader, "=");
    TRY(parse_elements(reader, type, &header, &stored));
    Status status = reader_push(reader, values, &stored, sizeof stored);
    if (status != ONNXSURG_OK) {
        data_release(stored.data);
    }
    return status;
}

static Status parse_graph_item(Reader *reader, Array *values)
{
    Graph *graph = graph_new(reader->model, reader->model->empty_name);
    if (!graph) {
        return ONNXSURG_ERROR_MEMORY;
    }
    TRY(parse_graph(reader, graph));
    return reader_push(reader, values, &graph, sizeof graph);
}

static Status parse_type_item(Reader *reader, Array *values)
{
    Header header = {0};
    const DeclaredType *type = NULL;
    TRY(parse_annotations(reader, "type", &header));
    TRY(parse_type(reader, &type));
    return reader_push(reader, values, header.type ? &header.type : &type, sizeof type);
}

static Status parse_item(Reader *reader, void *user)
{
    Items *items = user;
    int64_t integer = 0;
    float real = 0;
    Bytes bytes = {0};
    switch (items->kind) {
    case ATTRIBUTE_INT:
        TRY(parse_integer(reader, &integer));
        return reader_push(reader, &items->values, &integer, sizeof integer);
    case ATTRIBUTE_FLOAT:
        TRY(parse_real_bits(reader, true, &real));
        return reader_push(reader, &items->values, &real, sizeof real);
    case ATTRIBUTE_STRING:
        TRY(parse_string(reader, &bytes));
        return reader_push(reader, &items->values, &bytes, sizeof bytes);
    case ATTRIBUTE_SPARSE_TENSOR:
        TRY(parse_hex(reader, &bytes));
        return reader_push(reader, &items->values, &bytes, sizeof bytes);
    case ATTRIBUTE_TENSOR:
        return parse_tensor_item(reader, &items->values);
    case ATTRIBUTE_GRAPH:
        return parse_graph_item(reader, &items->values);
    case ATTRIBUTE_TYPE:
        return parse_type_item(reader, &items->values);
    default:
        return reader_expected(reader, "a number, a string in double quotes, a tensor or a graph");
    }
}

static Status parse_items(Reader *reader, Attribute *attribute, Items *items)
{
    bool stated = attribute->kind != ATTRIBUTE_UNDEFINED;
    items->kind = attribute_item_kind(attribute->kind);
    bool is_list = stated ? items->kind != attribute->kind : reader_at(reader, "[");
    if (is_list) {
        TRY(reader_expect(reader, "["));
    }
    if (!stated && is_list && reader_at(reader, "]")) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "an empty list needs its kind, as in `%s: ints = []`",
                    attribute->name);
    }
    if (!stated) {
        items->kind = guess_item_kind(reader->lexer, is_list);
        attribute->kind = is_list ? attribute_list_kind(items->kind) : items->kind;
    }
    return is_list ? parse_list(reader, "]", parse_item, items) : parse_item(reader, items);
}

Status parse_attribute(Reader *reader, Name name, const Notes *notes, Node *node)
{
    Attribute attribute = {.name = name, .notes = notes};
    bool stated = reader_accept(reader, ":");
    if (stated && !attribute_kind_from_word(reader->lexer.token, &attribute.kind)) {
        return reader_expected(reader, "a kind of attribute, such as int, floats or graph");
    }
    if (stated) {
        text_lexer_advance(&reader->lexer);
    }
    TRY(reader_expect(reader, "="));
    if (reader_accept(reader, "@")) {
        TRY(parse_name(reader, "the name of one of the function's attributes",
                       &attribute.reference));
        return node_append_attribute(node, &attribute);
    }
    if (stated && attribute.kind == ATTRIBUTE_UNDEFINED) {
        TRY(reader_expect(reader, "?"));
        return node_append_attribute(node, &attribute);
    }

    Items items = {0};
    Status status = parse_items(reader, &attribute, &items);
    if (status == ONNXSURG_OK) {
        attribute.count = items.values.count;
        attribute.ints = items.values.items;
        status = node_append_attribute(node, &attribute);
    }
    for (size_t i = 0; items.kind == ATTRIBUTE_TENSOR && i < items.values.count; i++) {
        data_release(((Stored *)items.values.items)[i].data);
    }
    return status;
}
