#include "base/words.h"
#include "io/binary/decode.h"
#include "io/binary/wire.h"
#include "io/text/parser.h"
#include "ir/declared.h"

static Status parse_dtype(TextParser *parser, DType *dtype)
{
    Bytes word = parser->lexer.token;
    *dtype = dtype_from_name(word.data, word.size);
    if (*dtype == ONNXSURG_UNDEFINED && !word_is(word, "undefined")) {
        return parser_expected(parser, "a type, such as float or int64");
    }
    text_lexer_advance(&parser->lexer);
    return ONNXSURG_OK;
}

static Status parse_dim(TextParser *parser, void *dims)
{
    DeclaredDim dim = {.has_value = parser->lexer.kind == TEXT_INTEGER};
    if (dim.has_value) {
        TRY(parse_integer(parser, &dim.value));
    } else if (!parser_accept(parser, "?")) {
        TRY(parse_name(parser, "a dimension", &dim.name));
    }
    return parser_push(parser, dims, &dim, sizeof dim);
}

/* `float` is a scalar, and `float[]` has no known rank. */
static Status parse_tensor_type(TextParser *parser, DeclaredType *type)
{
    TRY(parse_dtype(parser, &type->dtype));
    type->rank = 0;
    if (parser_accept(parser, "[")) {
        Array dims = {0};
        TRY(parse_list(parser, "]", parse_dim, &dims));
        type->rank = dims.count > 0 ? (int)dims.count : -1;
        type->dims = dims.items;
    }
    return ONNXSURG_OK;
}

static Status parse_dotted(TextParser *parser, Text *text)
{
    text_clear(text);
    for (bool more = parser_at_name(parser); more;) {
        Name part = NULL;
        TRY(parse_name(parser, "a name", &part));
        more = parser_accept(parser, ".");
        text_format(text, "%s%s", part, more ? "." : "");
    }
    return ONNXSURG_OK;
}

static Status encode_opaque(TextParser *parser, Text *part, Output *output)
{
    Frame frame = output_open(output, FIELD_TYPE_OPAQUE_TYPE);
    TRY(parse_dotted(parser, part));
    if (parser_accept(parser, ",")) {
        output_add_field(output, FIELD_TYPE_OPAQUE_DOMAIN, (Bytes){part->bytes, part->size});
        TRY(parse_dotted(parser, part));
    }
    if (part->size > 0) {
        output_add_field(output, FIELD_TYPE_OPAQUE_NAME, (Bytes){part->bytes, part->size});
    }
    output_close(output, frame);
    return parser->model->context.failure;
}

/* The IR keeps an opaque type's domain and name only in its encoded form. */
static Status parse_opaque(TextParser *parser, DeclaredType *type)
{
    Text part;
    Output output;
    text_init(&part, &parser->model->context);
    output_init(&output, &parser->model->context);
    const DeclaredType *decoded = NULL;
    Status status = encode_opaque(parser, &part, &output);
    if (status == ONNXSURG_OK) {
        status = decode_lone_type(parser->model, output_bytes(&output), &decoded);
    }
    if (status == ONNXSURG_OK) {
        *type = *decoded;
    }
    text_free(&part);
    output_free(&output);
    return status;
}

static TypeKind container_kind(Bytes word)
{
    static const char *const words[] = {
        [TYPE_SEQUENCE] = "seq",         [TYPE_OPTIONAL] = "optional", [TYPE_MAP] = "map",
        [TYPE_SPARSE] = "sparse_tensor", [TYPE_OPAQUE] = "opaque",
    };
    for (size_t kind = 0; kind < COUNT_OF(words); kind++) {
        if (words[kind] && word_is(word, words[kind])) {
            return (TypeKind)kind;
        }
    }
    return TYPE_TENSOR;
}

static Status parse_nested(TextParser *parser, int depth, DeclaredType *type)
{
    if (depth > LIMIT_NESTING) {
        return nesting_failure("types");
    }
    *type = (DeclaredType){.kind = container_kind(parser->lexer.token), .rank = -1};
    if (type->kind == TYPE_TENSOR) {
        return parse_tensor_type(parser, type);
    }
    text_lexer_advance(&parser->lexer);
    TRY(parser_expect(parser, "("));
    if (type->kind == TYPE_MAP) {
        TRY(parse_dtype(parser, &type->dtype));
        TRY(parser_expect(parser, ","));
    }
    if (type->kind == TYPE_SPARSE) {
        TRY(parse_tensor_type(parser, type));
    } else if (type->kind == TYPE_OPAQUE) {
        TRY(parse_opaque(parser, type));
    } else if (!parser_at(parser, ")")) {
        DeclaredType *inner = arena_new(&parser->scratch, 1, sizeof *inner);
        type->inner = inner;
        TRY(inner ? parse_nested(parser, depth + 1, inner) : ONNXSURG_ERROR_MEMORY);
    }
    return parser_expect(parser, ")");
}

Status parse_type(TextParser *parser, const DeclaredType **type)
{
    DeclaredType parsed;
    TRY(parse_nested(parser, 0, &parsed));
    *type = declared_copy(parser->model, &parsed);
    return *type ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}
