#include "io/text/reader.h"
#include "ir/node.h"

typedef struct Named {
    Name name;
    Declaration declaration;
} Named;

/* What is written before the nodes but can only be resolved after them. */
typedef struct Signature {
    bool is_function;
    Array outputs;     /* Named */
    Array value_infos; /* Named */
} Signature;

/* `float x` has a type, but `float` alone is a name. */
static bool at_type(const Reader *reader)
{
    TextLexer next = reader->lexer;
    text_lexer_advance(&next);
    bool ends = text_lexer_at(&next, ",") || text_lexer_at(&next, ")") || text_lexer_at(&next, ">");
    bool continues = next.kind == TEXT_WORD || text_lexer_at(&next, "[");
    return reader->lexer.kind == TEXT_WORD &&
           (word_starts_type(reader->lexer.token) ? !ends : continues);
}

static Status parse_named(Reader *reader, Header *header, Named *named)
{
    TRY(parse_annotations(reader, "type", header));
    if (at_type(reader)) {
        TRY(parse_type(reader, &named->declaration.type));
    }
    named->declaration.type = header->type ? header->type : named->declaration.type;
    TRY(parse_name(reader, "the name of a tensor", &named->name));
    return header_notes(reader, header, &named->declaration.notes);
}

static Status parse_initializer(Reader *reader, const Named *named, Header *header)
{
    Stored stored = {0};
    TRY(parse_elements(reader, named->declaration.type, header, &stored));
    Status status = scope_add_initializer(&reader->scope, named->name, &stored);
    data_release(stored.data);
    return status;
}

/* A function's ports have no types, so one that is written there becomes a value_info. */
static Status keep_port_type(Reader *reader, Signature *signature, Named *named)
{
    if (signature->is_function && named->declaration.type) {
        TRY(reader_push(reader, &signature->value_infos, named, sizeof *named));
        named->declaration = (Declaration){0};
    }
    return ONNXSURG_OK;
}

static Status parse_input(Reader *reader, void *signature)
{
    Header header = {0};
    Named named = {0};
    TRY(parse_named(reader, &header, &named));
    TRY(keep_port_type(reader, signature, &named));
    TRY(scope_add_input(&reader->scope, named.name, &named.declaration));
    return reader_accept(reader, "=") ? parse_initializer(reader, &named, &(Header){0})
                                      : ONNXSURG_OK;
}

static Status parse_output(Reader *reader, void *user)
{
    Signature *signature = user;
    Named named = {0};
    TRY(parse_named(reader, &(Header){0}, &named));
    TRY(keep_port_type(reader, signature, &named));
    return reader_push(reader, &signature->outputs, &named, sizeof named);
}

static Status parse_local(Reader *reader, void *user)
{
    Signature *signature = user;
    Header header = {0};
    Named named = {0};
    TRY(parse_named(reader, &header, &named));
    if (reader_accept(reader, "=")) {
        return parse_initializer(reader, &named, &header);
    }
    return reader_push(reader, &signature->value_infos, &named, sizeof named);
}

/* An omitted operand is `""`, or nothing before a comma. */
static Status parse_operand(Reader *reader, void *names)
{
    Name name = reader->model->empty_name;
    if (!reader_at(reader, ",")) {
        TRY(parse_name(reader, "the name of a tensor", &name));
    }
    return reader_push(reader, names, &name, sizeof name);
}

static Status parse_node_attribute(Reader *reader, void *node)
{
    const Notes *notes = NULL;
    Name name = NULL;
    TRY(parse_notes(reader, &notes));
    TRY(parse_name(reader, "the name of an attribute", &name));
    return parse_attribute(reader, name, notes, node);
}

static Status parse_dotted_op(Reader *reader, Text *domain, NodeSpec *spec)
{
    TRY(parse_name(reader, "an operator", &spec->op));
    while (reader_accept(reader, ".")) {
        text_add(domain, domain->size > 0 ? "." : "");
        text_add_bytes(domain, spec->op, name_size(spec->op));
        TRY(parse_name(reader, "an operator", &spec->op));
    }
    spec->domain = names_intern(&reader->model->names, text_string(domain), domain->size);
    TRY(reader->model->context.failure);
    return reader_accept(reader, ":") ? parse_name(reader, "an overload", &spec->overload)
                                      : ONNXSURG_OK;
}

/* `[name] outputs = domain.Op:overload` */
static Status parse_node_head(Reader *reader, NodeSpec *spec, Array *outputs)
{
    if (reader_accept(reader, "[")) {
        TRY(reader_at(reader, "]") ? ONNXSURG_OK : parse_name(reader, "a name", &spec->name));
        TRY(reader_expect(reader, "]"));
    }
    TRY(parse_list(reader, "=", parse_operand, outputs));
    spec->output_count = outputs->count;
    Text domain = {.context = &reader->model->context};
    Status status = parse_dotted_op(reader, &domain, spec);
    text_free(&domain);
    return status;
}

static Status parse_node_inputs(Reader *reader, Node *node)
{
    Array inputs = {0};
    TRY(reader_expect(reader, "("));
    TRY(parse_list(reader, ")", parse_operand, &inputs));
    TRY(node_resize_inputs(node, inputs.count));
    for (size_t i = 0; i < inputs.count; i++) {
        TRY(scope_set_input(&reader->scope, node, i, ((Name *)inputs.items)[i]));
    }
    return ONNXSURG_OK;
}

static Status parse_node(Reader *reader)
{
    const Notes *notes = NULL;
    NodeSpec spec = {0};
    Array outputs = {0};
    TRY(parse_notes(reader, &notes));
    TRY(parse_node_head(reader, &spec, &outputs));
    Node *node = node_new(reader->scope.graph, NULL, &spec);
    if (!node) {
        return ONNXSURG_ERROR_MEMORY;
    }
    node->notes = notes;
    if (reader_accept(reader, "<")) {
        TRY(parse_list(reader, ">", parse_node_attribute, node));
    }
    TRY(parse_node_inputs(reader, node));
    if (reader_accept(reader, "<")) {
        TRY(parse_list(reader, ">", parse_node_attribute, node));
    }
    for (size_t i = 0; i < outputs.count; i++) {
        TRY(scope_set_output(&reader->scope, node, i, ((Name *)outputs.items)[i]));
    }
    return ONNXSURG_OK;
}

static Status parse_nodes(Reader *reader)
{
    TRY(reader_expect(reader, "{"));
    ArenaMark mark = arena_mark(&reader->scratch);
    while (!reader_accept(reader, "}")) {
        TRY(reader->lexer.kind == TEXT_END ? reader_expected(reader, "`}`") : parse_node(reader));
        arena_rewind(&reader->scratch, mark);
    }
    return ONNXSURG_OK;
}

static Status parse_contents(Reader *reader, Graph *graph, const Array *sparse)
{
    Scope *scope = &reader->scope;
    Signature signature = {.is_function = graph->function != NULL};
    ScopeMark mark;
    TRY(scope_enter(scope, graph, &mark));
    if (reader_accept(reader, "(")) {
        TRY(parse_list(reader, ")", parse_input, &signature));
    }
    TRY(reader_expect(reader, "=>"));
    TRY(reader_expect(reader, "("));
    TRY(parse_list(reader, ")", parse_output, &signature));
    if (reader_accept(reader, "<")) {
        TRY(parse_list(reader, ">", parse_local, &signature));
    }
    for (size_t i = 0; i < sparse->count; i++) {
        TRY(scope_add_sparse(scope, ((const Bytes *)sparse->items)[i]));
    }
    TRY(parse_nodes(reader));

    for (size_t i = 0; i < signature.outputs.count; i++) {
        const Named *output = (const Named *)signature.outputs.items + i;
        TRY(scope_add_output(scope, output->name, &output->declaration));
    }
    for (size_t i = 0; i < signature.value_infos.count; i++) {
        Named *info = (Named *)signature.value_infos.items + i;
        info->declaration.order = (uint32_t)i + 1;
        TRY(scope_add_value_info(scope, info->name, &info->declaration));
    }
    scope_leave(scope, mark);
    return ONNXSURG_OK;
}

Status parse_graph(Reader *reader, Graph *graph)
{
    Header header = {0};
    TRY(parse_annotations(reader, "sparse_initializer", &header));
    TRY(header_notes(reader, &header, &graph->notes));
    TRY(parse_name(reader, "the name of a graph", &graph->name));
    return parse_contents(reader, graph, &header.sparse);
}

Status parse_function_body(Reader *reader, Graph *body)
{
    return parse_contents(reader, body, &(Array){0});
}
