#include "io/spelling.h"
#include "io/text/parser.h"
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

static Status parse_tensor_item(TextParser *parser, Array *values)
{
    Header header = {0};
    const DeclaredType *type = NULL;
    Stored stored = {0};
    TRY(parse_annotations(parser, "", &header));
    TRY(parse_type(parser, &type));
    if (parser_at_name(parser)) {
        TRY(parse_name(parser, "a name", &stored.name));
    } else if (header.notes.spelling & SPELLING_EMPTY_NAME) {
        stored.name = parser->model->empty_name;
    }
    parser_accept(parser, "=");
    TRY(parse_elements(parser, type, &header, &stored));
    Status status = parser_push(parser, values, &stored, sizeof stored);
    if (status != ONNXSURG_OK) {
        data_release(stored.data);
    }
    return status;
}

static Status parse_graph_item(TextParser *parser, Array *values)
{
    Graph *graph = graph_new(parser->model, parser->model->empty_name);
    if (!graph) {
        return ONNXSURG_ERROR_MEMORY;
    }
    TRY(parse_graph(parser, graph));
    return parser_push(parser, values, &graph, sizeof graph);
}

static Status parse_type_item(TextParser *parser, Array *values)
{
    Header header = {0};
    const DeclaredType *type = NULL;
    TRY(parse_annotations(parser, "type", &header));
    TRY(parse_type(parser, &type));
    return parser_push(parser, values, header.type ? &header.type : &type, sizeof type);
}

static Status parse_item(TextParser *parser, void *user)
{
    Items *items = user;
    int64_t integer = 0;
    float real = 0;
    Bytes bytes = {0};
    switch (items->kind) {
    case ATTRIBUTE_INT:
        TRY(parse_integer(parser, &integer));
        return parser_push(parser, &items->values, &integer, sizeof integer);
    case ATTRIBUTE_FLOAT:
        TRY(parse_real_bits(parser, true, &real));
        return parser_push(parser, &items->values, &real, sizeof real);
    case ATTRIBUTE_STRING:
        TRY(parse_string(parser, &bytes));
        return parser_push(parser, &items->values, &bytes, sizeof bytes);
    case ATTRIBUTE_SPARSE_TENSOR:
        TRY(parse_hex(parser, &bytes));
        return parser_push(parser, &items->values, &bytes, sizeof bytes);
    case ATTRIBUTE_TENSOR:
        return parse_tensor_item(parser, &items->values);
    case ATTRIBUTE_GRAPH:
        return parse_graph_item(parser, &items->values);
    case ATTRIBUTE_TYPE:
        return parse_type_item(parser, &items->values);
    default:
        return parser_expected(parser, "a number, a string in double quotes, a tensor or a graph");
    }
}

static Status parse_items(TextParser *parser, Attribute *attribute, Items *items)
{
    bool stated = attribute->kind != ATTRIBUTE_UNDEFINED;
    items->kind = attribute_item_kind(attribute->kind);
    bool is_list = stated ? items->kind != attribute->kind : parser_at(parser, "[");
    if (is_list) {
        TRY(parser_expect(parser, "["));
    }
    if (!stated && is_list && parser_at(parser, "]")) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "an empty list needs its kind, as in `%s: ints = []`",
                    attribute->name);
    }
    if (!stated) {
        items->kind = guess_item_kind(parser->lexer, is_list);
        attribute->kind = is_list ? attribute_list_kind(items->kind) : items->kind;
    }
    return is_list ? parse_list(parser, "]", parse_item, items) : parse_item(parser, items);
}

Status parse_attribute(TextParser *parser, Name name, const Notes *notes, Node *node)
{
    Attribute attribute = {.name = name, .notes = notes};
    bool stated = parser_accept(parser, ":");
    if (stated && !attribute_kind_from_word(parser->lexer.token, &attribute.kind)) {
        return parser_expected(parser, "a kind of attribute, such as int, floats or graph");
    }
    if (stated) {
        text_lexer_advance(&parser->lexer);
    }
    TRY(parser_expect(parser, "="));
    if (parser_accept(parser, "@")) {
        TRY(parse_name(parser, "the name of one of the function's attributes",
                       &attribute.reference));
        return node_append_attribute(node, &attribute);
    }
    if (stated && attribute.kind == ATTRIBUTE_UNDEFINED) {
        TRY(parser_expect(parser, "?"));
        return node_append_attribute(node, &attribute);
    }

    Items items = {0};
    Status status = parse_items(parser, &attribute, &items);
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
