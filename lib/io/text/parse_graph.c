#include "io/text/parser.h"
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
static bool at_type(const TextParser *parser)
{
    TextLexer next = parser->lexer;
    text_lexer_advance(&next);
    bool ends = text_lexer_at(&next, ",") || text_lexer_at(&next, ")") || text_lexer_at(&next, ">");
    bool continues = next.kind == TEXT_WORD || text_lexer_at(&next, "[");
    return parser->lexer.kind == TEXT_WORD &&
           (word_starts_type(parser->lexer.token) ? !ends : continues);
}

static Status parse_named(TextParser *parser, Header *header, Named *named)
{
    TRY(parse_annotations(parser, "type", header));
    if (at_type(parser)) {
        TRY(parse_type(parser, &named->declaration.type));
    }
    named->declaration.type = header->type ? header->type : named->declaration.type;
    TRY(parse_name(parser, "the name of a tensor", &named->name));
    return header_notes(parser, header, &named->declaration.notes);
}

static Status parse_initializer(TextParser *parser, const Named *named, Header *header)
{
    Stored stored = {0};
    TRY(parse_elements(parser, named->declaration.type, header, &stored));
    Status status = scope_add_initializer(&parser->scope, named->name, &stored);
    data_release(stored.data);
    return status;
}

/* A function's ports have no types, so one that is written there becomes a value_info. */
static Status keep_port_type(TextParser *parser, Signature *signature, Named *named)
{
    if (signature->is_function && named->declaration.type) {
        TRY(parser_push(parser, &signature->value_infos, named, sizeof *named));
        named->declaration = (Declaration){0};
    }
    return ONNXSURG_OK;
}

static Status parse_input(TextParser *parser, void *signature)
{
    Header header = {0};
    Named named = {0};
    TRY(parse_named(parser, &header, &named));
    TRY(keep_port_type(parser, signature, &named));
    TRY(scope_add_input(&parser->scope, named.name, &named.declaration));
    return parser_accept(parser, "=") ? parse_initializer(parser, &named, &(Header){0})
                                      : ONNXSURG_OK;
}

static Status parse_output(TextParser *parser, void *user)
{
    Signature *signature = user;
    Named named = {0};
    TRY(parse_named(parser, &(Header){0}, &named));
    TRY(keep_port_type(parser, signature, &named));
    return parser_push(parser, &signature->outputs, &named, sizeof named);
}

static Status parse_local(TextParser *parser, void *user)
{
    Signature *signature = user;
    Header header = {0};
    Named named = {0};
    TRY(parse_named(parser, &header, &named));
    if (parser_accept(parser, "=")) {
        return parse_initializer(parser, &named, &header);
    }
    return parser_push(parser, &signature->value_infos, &named, sizeof named);
}

/* An omitted operand is `""`, or nothing before a comma. */
static Status parse_operand(TextParser *parser, void *names)
{
    Name name = parser->model->empty_name;
    if (!parser_at(parser, ",")) {
        TRY(parse_name(parser, "the name of a tensor", &name));
    }
    return parser_push(parser, names, &name, sizeof name);
}

static Status parse_node_attribute(TextParser *parser, void *node)
{
    const Notes *notes = NULL;
    Name name = NULL;
    TRY(parse_notes(parser, &notes));
    TRY(parse_name(parser, "the name of an attribute", &name));
    return parse_attribute(parser, name, notes, node);
}

static Status parse_dotted_op(TextParser *parser, Text *domain, NodeSpec *spec)
{
    TRY(parse_name(parser, "an operator", &spec->op));
    while (parser_accept(parser, ".")) {
        text_add(domain, domain->size > 0 ? "." : "");
        text_add_bytes(domain, spec->op, name_size(spec->op));
        TRY(parse_name(parser, "an operator", &spec->op));
    }
    spec->domain = names_intern(&parser->model->names, text_string(domain), domain->size);
    TRY(parser->model->context.failure);
    return parser_accept(parser, ":") ? parse_name(parser, "an overload", &spec->overload)
                                      : ONNXSURG_OK;
}

/* `[name] outputs = domain.Op:overload` */
static Status parse_node_head(TextParser *parser, NodeSpec *spec, Array *outputs)
{
    if (parser_accept(parser, "[")) {
        TRY(parser_at(parser, "]") ? ONNXSURG_OK : parse_name(parser, "a name", &spec->name));
        TRY(parser_expect(parser, "]"));
    }
    TRY(parse_list(parser, "=", parse_operand, outputs));
    spec->output_count = outputs->count;
    Text domain;
    text_init(&domain, &parser->model->context);
    Status status = parse_dotted_op(parser, &domain, spec);
    text_free(&domain);
    return status;
}

static Status parse_node_inputs(TextParser *parser, Node *node)
{
    Array inputs = {0};
    TRY(parser_expect(parser, "("));
    TRY(parse_list(parser, ")", parse_operand, &inputs));
    TRY(node_resize_inputs(node, inputs.count));
    for (size_t i = 0; i < inputs.count; i++) {
        TRY(scope_set_input(&parser->scope, node, i, ((Name *)inputs.items)[i]));
    }
    return ONNXSURG_OK;
}

static Status parse_node(TextParser *parser)
{
    const Notes *notes = NULL;
    NodeSpec spec = {0};
    Array outputs = {0};
    TRY(parse_notes(parser, &notes));
    TRY(parse_node_head(parser, &spec, &outputs));
    Node *node = node_new(parser->scope.graph, NULL, &spec);
    if (!node) {
        return ONNXSURG_ERROR_MEMORY;
    }
    node->notes = notes;
    if (parser_accept(parser, "<")) {
        TRY(parse_list(parser, ">", parse_node_attribute, node));
    }
    TRY(parse_node_inputs(parser, node));
    if (parser_accept(parser, "<")) {
        TRY(parse_list(parser, ">", parse_node_attribute, node));
    }
    for (size_t i = 0; i < outputs.count; i++) {
        TRY(scope_set_output(&parser->scope, node, i, ((Name *)outputs.items)[i]));
    }
    return ONNXSURG_OK;
}

static Status parse_nodes(TextParser *parser)
{
    TRY(parser_expect(parser, "{"));
    ArenaMark mark = arena_mark(&parser->scratch);
    while (!parser_accept(parser, "}")) {
        TRY(parser->lexer.kind == TEXT_END ? parser_expected(parser, "`}`") : parse_node(parser));
        arena_rewind(&parser->scratch, mark);
    }
    return ONNXSURG_OK;
}

static Status parse_contents(TextParser *parser, Graph *graph, const Array *sparse)
{
    Scope *scope = &parser->scope;
    Signature signature = {.is_function = graph->function != NULL};
    ScopeMark mark;
    TRY(scope_enter(scope, graph, &mark));
    if (parser_accept(parser, "(")) {
        TRY(parse_list(parser, ")", parse_input, &signature));
    }
    TRY(parser_expect(parser, "=>"));
    TRY(parser_expect(parser, "("));
    TRY(parse_list(parser, ")", parse_output, &signature));
    if (parser_accept(parser, "<")) {
        TRY(parse_list(parser, ">", parse_local, &signature));
    }
    for (size_t i = 0; i < sparse->count; i++) {
        TRY(scope_add_sparse(scope, ((const Bytes *)sparse->items)[i]));
    }
    TRY(parse_nodes(parser));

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

Status parse_graph(TextParser *parser, Graph *graph)
{
    Header header = {0};
    TRY(parse_annotations(parser, "sparse_initializer", &header));
    TRY(header_notes(parser, &header, &graph->notes));
    TRY(parse_name(parser, "the name of a graph", &graph->name));
    return parse_contents(parser, graph, &header.sparse);
}

Status parse_function_body(TextParser *parser, Graph *body)
{
    return parse_contents(parser, body, &(Array){0});
}
