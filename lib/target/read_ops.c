/* The `ops` and `tensor_types` lines of a target file. */
#include "ir/model.h"
#include "target/reader.h"

static DType type_at(const Parser *parser)
{
    Lexeme word = parser->current;
    return word.kind == LEXEME_WORD ? dtype_from_name(word.start, word.size) : ONNXSURG_UNDEFINED;
}

static uint64_t read_types(Parser *parser)
{
    uint64_t types = 0;
    for (DType dtype; (dtype = type_at(parser)) != ONNXSURG_UNDEFINED;) {
        types |= DTYPE_BIT(dtype);
        parser_advance(parser);
        parser_accept(parser, ",");
    }
    if (types == 0) {
        parser_expected(parser, "a type, such as float, float16 or int32");
    }
    return types;
}

static int64_t read_count(Parser *parser, const char *what)
{
    int64_t count = 0;
    if (parser->current.kind != LEXEME_INT || !lexeme_int(parser->current, false, &count)) {
        parser_expected(parser, what);
    }
    parser_advance(parser);
    return count;
}

static void read_operand(Parser *parser, Kernel *kernel, OperandPlace place)
{
    OperandTypes *operand = parser_new(parser, 1, sizeof *operand);
    if (operand) {
        operand->place = place;
        operand->index = place == OPERAND_DATA ? 0 : (size_t)read_count(parser, "a number, from 0");
        operand->types = read_types(parser);
        operand->next = kernel->operands;
        kernel->operands = operand;
    }
}

static void read_opsets(Parser *parser, Kernel *kernel)
{
    if (parser_accept(parser, "none")) {
        kernel->last_opset = INT64_MIN;
        return;
    }
    kernel->first_opset = read_count(parser, "the first opset, or 'none'");
    parser_expect(parser, "to");
    kernel->last_opset = read_count(parser, "the last opset");
}

static bool accept_kernel_clause(Parser *parser, Kernel *kernel)
{
    if (parser_accept(parser, "input")) {
        read_operand(parser, kernel, OPERAND_INPUT);
    } else if (parser_accept(parser, "output")) {
        read_operand(parser, kernel, OPERAND_OUTPUT);
    } else if (parser_accept(parser, "types")) {
        read_operand(parser, kernel, OPERAND_DATA);
    } else if (parser_accept(parser, "opsets")) {
        read_opsets(parser, kernel);
    } else if (parser_accept(parser, "in")) {
        kernel->list = read_word(parser, "the name of a list");
    } else {
        return accept_release_bound(parser, &kernel->releases);
    }
    return true;
}

static void list_op(Reader *reader, char *dotted, const Kernel *kernel)
{
    ListedOp *listed = parser_new(&reader->parser, 1, sizeof *listed);
    if (!listed) {
        return;
    }
    *listed = (ListedOp){.domain = "", .op = dotted, .kernel = kernel};
    char *dot = strrchr(dotted, '.');
    if (dot) {
        *dot = '\0';
        listed->domain = domain_is_default(dotted) ? "" : dotted;
        listed->op = dot + 1;
    }
    uint64_t key = hash_string(listed->op, 0);
    listed->next = map_get(&reader->runtime->ops, key);
    map_put(reader->parser.context, &reader->runtime->ops, key, listed);
}

void read_ops(Reader *reader)
{
    Parser *parser = &reader->parser;
    Kernel *kernel = parser_new(parser, 1, sizeof *kernel);
    if (!kernel) {
        return;
    }
    *kernel = (Kernel){.list = "", .first_opset = INT64_MIN, .last_opset = INT64_MAX};
    if (reader->is_table) {
        kernel->releases = (ReleaseRange){reader->release->number, reader->release->number};
    }
    size_t count = 0;
    for (char *op; (op = accept_op(parser)) != NULL; count++) {
        list_op(reader, op, kernel);
    }
    if (count == 0) {
        Nearest nearest = nearest_to(parser->current.start, parser->current.size);
        standard_ops_offer(&nearest);
        refuse_word(parser, "an op", nearest.best);
    }
    while (accept_kernel_clause(parser, kernel)) {
    }
    reader->runtime->lists_ops |= *kernel->list == '\0';
}

void read_tensor_types(Reader *reader)
{
    Parser *parser = &reader->parser;
    TensorTypes *entry = parser_push(parser, &reader->runtime->tensor_types, sizeof *entry);
    if (entry) {
        entry->types = read_types(parser);
        while (accept_release_bound(parser, &entry->releases)) {
        }
    }
}
