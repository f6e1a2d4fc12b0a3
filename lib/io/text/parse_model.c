#include <string.h>

#include "io/text/reader.h"
#include "ir/model.h"

static Status copy_opsets(Context *context, const Header *header, Array *opsets)
{
    for (size_t i = 0; i < header->opsets.count; i++) {
        array_append(context, opsets, (const Opset *)header->opsets.items + i, sizeof(Opset));
    }
    return context->failure;
}

static Status parse_parameter(Reader *reader, void *user)
{
    Function *function = user;
    const Notes *notes = NULL;
    Name name = NULL;
    TRY(parse_notes(reader, &notes));
    TRY(parse_name(reader, "the name of an attribute", &name));
    if (reader_at(reader, ":") || reader_at(reader, "=")) {
        return parse_attribute(reader, name, notes, function->defaults);
    }
    bool added = list_push(&reader->model->context, &function->parameters, (void *)name);
    return added ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}

static Status parse_function(Reader *reader)
{
    Model *model = reader->model;
    Header header = {.domain = model->empty_name, .overload = model->empty_name};
    Name name = NULL;
    TRY(parse_annotations(reader, "", &header));
    if (reader_accept(reader, "<")) {
        TRY(parse_header(reader, "domain overload opset_import", &header));
    }
    TRY(parse_name(reader, "a function or the end", &name));
    Function *function = model_add_function(model, header.domain, name, header.overload);
    if (!function) {
        return ONNXSURG_ERROR_MEMORY;
    }
    TRY(header_notes(reader, &header, &function->notes));
    TRY(copy_opsets(&model->context, &header, &function->opsets));
    if (reader_accept(reader, "<")) {
        TRY(parse_list(reader, ">", parse_parameter, function));
    }
    return parse_function_body(reader, function->body);
}

static Status parse_whole(Reader *reader)
{
    Model *model = reader->model;
    Header header = {0};
    TRY(parse_annotations(reader, "", &header));
    if (!reader_accept(reader, "<")) {
        return reader_expected(reader,
                               "a header such as <ir_version: 8, opset_import: [\"\": 17]>");
    }
    TRY(parse_header(reader,
                     "ir_version opset_import producer_name producer_version domain model_version",
                     &header));
    model->ir_version = header.ir_version;
    model->model_version = header.model_version;
    model->producer_name = header.producer_name;
    model->producer_version = header.producer_version;
    model->domain = header.domain;
    TRY(copy_opsets(&model->context, &header, &model->opsets));
    TRY(parse_graph(reader, model->graph));
    while (reader->lexer.kind != TEXT_END) {
        TRY(parse_function(reader));
    }
    header.notes.spelling |= reader->files->spelling;
    return header_notes(reader, &header, &model->notes);
}

static bool holds_graph(Bytes source)
{
    TextLexer lexer;
    text_lexer_init(&lexer, source);
    while (lexer.kind != TEXT_END && !text_lexer_at(&lexer, "=>")) {
        text_lexer_advance(&lexer);
    }
    return lexer.kind != TEXT_END;
}

Status parse_model(Model *model, Bytes source, const char *label, DataFiles *files)
{
    Reader reader = {.model = model, .files = files};
    text_lexer_init(&reader.lexer, source);
    const char *start = reader.lexer.token.data;
    scope_init(&reader.scope, model);
    arena_init(&reader.scratch, &model->context);
    Status status = parse_whole(&reader);
    scope_free(&reader.scope);
    arena_free(&reader.scratch);

    const char *place = reader.error_place ? reader.error_place : reader.lexer.token.data;
    if (status == ONNXSURG_ERROR_FORMAT && place == start && !holds_graph(source)) {
        size_t shown = strcspn(start, "\n");
        return FAIL(status, "%s: it is %s text, not an ONNX model%s%.*s", label,
                    shown ? "plain" : "empty", shown ? "; it starts: " : "",
                    shown < 60 ? (int)shown : 60, start);
    }
    if (status != ONNXSURG_OK) {
        size_t line = 0;
        size_t column = 0;
        text_lexer_locate(&reader.lexer, place, &line, &column);
        error_prefix("%s:%zu:%zu", label, line, column);
    }
    return status;
}
