#include "base/words.h"
#include "io/binary/decode.h"
#include "io/binary/wire.h"
#include "io/text/reader.h"
#include "ir/declared.h"

static Status parse_dtype(Reader *reader, DType *dtype)
{
    Bytes word = reader->lexer.token;
    *dtype = dtype_from_name(word.data, word.size);
    if (*dtype == ONNXSURG_UNDEFINED && !word_is(word, "undefined")) {
        return reader_expected(reader, "a type, such as float or int64");
    }
    text_lexer_advance(&reader->lexer);
    return ONNXSURG_OK;
}

static Status parse_dim(Reader *reader, void *dims)
{
    DeclaredDim dim = {.has_value = reader->lexer.kind == TEXT_INTEGER};
    if (dim.has_value) {
        TRY(parse_integer(reader, &dim.value));
    } else if (!reader_accept(reader, "?")) {
        TRY(parse_name(reader, "a dimension", &dim.name));
    }
    return reader_push(reader, dims, &dim, sizeof dim);
}

/* `float` is a scalar, and `float[]` has no known rank. */
static Status parse_tensor_type(Reader *reader, DeclaredType *type)
{
    TRY(parse_dtype(reader, &type->dtype));
    type->rank = 0;
    if (reader_accept(reader, "[")) {
        Array dims = {0};
        TRY(parse_list(reader, "]", parse_dim, &dims));
        type->rank = dims.count > 0 ? (int)dims.count : -1;
        type->dims = dims.items;
    }
    return ONNXSURG_OK;
}

static Status parse_dotted(Reader *reader, Text *text)
{
    text_clear(text);
    for (bool more = reader_at_name(reader); more;) {
        Name part = NULL;
        TRY(parse_name(reader, "a name", &part));
        more = reader_accept(reader, ".");
        text_format(text, "%s%s", part, more ? "." : "");
    }
    return ONNXSURG_OK;
}

static Status encode_opaque(Reader *reader, Text *part, Output *output)
{
    Frame frame = output_open(output, FIELD_TYPE_OPAQUE_TYPE);
    TRY(parse_dotted(reader, part));
    if (reader_accept(reader, ",")) {
        output_add_field(output, FIELD_TYPE_OPAQUE_DOMAIN, (Bytes){part->bytes, part->size});
        TRY(parse_dotted(reader, part));
    }
    if (part->size > 0) {
        output_add_field(output, FIELD_TYPE_OPAQUE_NAME, (Bytes){part->bytes, part->size});
    }
    output_close(output, frame);
    return reader->model->context.failure;
}

/* The IR keeps an opaque type's domain and name only in its encoded form. */
static Status parse_opaque(Reader *reader, DeclaredType *type)
{
    Text part = {.context = &reader->model->context};
    Output output;
    output_init(&output, &reader->model->context);
    const DeclaredType *decoded = NULL;
    Status status = encode_opaque(reader, &part, &output);
    if (status == ONNXSURG_OK) {
        status = decode_lone_type(reader->model, output_bytes(&output), &decoded);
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

static Status parse_nested(Reader *reader, int depth, DeclaredType *type)
{
    if (depth > LIMIT_NESTING) {
        return nesting_failure("types");
    }
    *type = (DeclaredType){.kind = container_kind(reader->lexer.token), .rank = -1};
    if (type->kind == TYPE_TENSOR) {
        return parse_tensor_type(reader, type);
    }
    text_lexer_advance(&reader->lexer);
    TRY(reader_expect(reader, "("));
    if (type->kind == TYPE_MAP) {
        TRY(parse_dtype(reader, &type->dtype));
        TRY(reader_expect(reader, ","));
    }
    if (type->kind == TYPE_SPARSE) {
        TRY(parse_tensor_type(reader, type));
    } else if (type->kind == TYPE_OPAQUE) {
        TRY(parse_opaque(reader, type));
    } else if (!reader_at(reader, ")")) {
        DeclaredType *inner = arena_new(&reader->scratch, 1, sizeof *inner);
        type->inner = inner;
        TRY(inner ? parse_nested(reader, depth + 1, inner) : ONNXSURG_ERROR_MEMORY);
    }
    return reader_expect(reader, ")");
}

Status parse_type(Reader *reader, const DeclaredType **type)
{
    DeclaredType parsed;
    TRY(parse_nested(reader, 0, &parsed));
    *type = declared_copy(reader->model, &parsed);
    return *type ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}
