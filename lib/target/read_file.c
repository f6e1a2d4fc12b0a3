/* The top level of a target file, and the files that it includes. */
#include "base/encoding.h"
#include "io/path.h"
#include "rewrite/rules/embedded.h"
#include "target/reader.h"

static const char STANDARD_FILE[] = "onnx.target";

/* In the order of their bits. */
static const char *const TRAITS[] = {"ignores_domains", "half_as_float", "constant_initializers",
                                     "tracks_weights", NULL};

static const EmbeddedFile *find_builtin(const char *path)
{
    const EmbeddedFile *file = embedded_targets;
    while (file->name && strcmp(file->name, path) != 0) {
        file++;
    }
    return file->name ? file : NULL;
}

/* A string is a path from the folder of this file, and a bare word is a built-in runtime's file. */
static TableFile read_path(Reader *reader)
{
    Parser *parser = &reader->parser;
    const char *position = parser->place.data;
    TableFile file = {.is_builtin = reader->is_builtin};
    if (parser->current.kind == LEXEME_STRING) {
        const char *path = read_string(parser, "");
        int folder_size = *path == '/' ? 0 : (int)(path_base_name(reader->path) - reader->path);
        file.path = arena_format(parser->arena, "%.*s%s", folder_size, reader->path, path);
    } else {
        file.path = arena_format(parser->arena, "%s.target", read_word(parser, "a file's name"));
        file.is_builtin = true;
    }
    if (!file.path) {
        parser_stop(parser, ONNXSURG_ERROR_MEMORY);
    } else if (file.is_builtin && !find_builtin(file.path)) {
        parser_fail_at(parser, position, "no built-in file is called %s", file.path);
    }
    return file;
}

static void include_file(Reader *reader, TableFile file)
{
    Parser *parser = &reader->parser;
    if (++*reader->file_count > LIMIT_TARGET_FILES) {
        parser_fail_at(parser, parser->previous_end - 1,
                       "a target may include at most %d files; do some include each other?",
                       LIMIT_TARGET_FILES);
    }
    if (parser->status || !file.path) {
        return;
    }
    Reader inner = *reader;
    inner.path = file.path;
    inner.is_builtin = file.is_builtin;
    Status status = read_target_file(inner);
    if (status != ONNXSURG_OK) {
        parser_stop(parser, status);
    }
}

static void read_include(Reader *reader)
{
    include_file(reader, read_path(reader));
}

/* That of an included file is passed over. */
static void read_heading(Reader *reader, bool is_target)
{
    Parser *parser = &reader->parser;
    Runtime *runtime = reader->runtime;
    const char *name = read_word(parser, "the target's name");
    const char *title = parser->current.kind == LEXEME_STRING ? read_string(parser, "") : name;
    const char *aliases = parser_accept(parser, "also") ? read_words(parser, "a name") : NULL;
    if (runtime->name) {
        return;
    }
    runtime->name = name;
    runtime->source = name;
    runtime->title = title;
    runtime->aliases = aliases;
    runtime->is_target = is_target;
    runtime->is_standard = reader->is_standard;
    if (runtime->depth == READ_HEADING) {
        parser_seek(parser, parser->end);
    } else if (is_target && !runtime->is_standard && runtime->depth == READ_WHOLE) {
        include_file(reader, (TableFile){STANDARD_FILE, true});
    }
}

static void read_target_heading(Reader *reader)
{
    read_heading(reader, true);
}

static void read_logs_heading(Reader *reader)
{
    read_heading(reader, false);
}

static void read_source(Reader *reader)
{
    reader->runtime->source = read_string(&reader->parser, "a string");
}

static void read_traits(Reader *reader)
{
    do {
        reader->runtime->traits |= 1U << read_choice(&reader->parser, TRAITS);
    } while (parser_accept(&reader->parser, ","));
}

static void read_release(Reader *reader)
{
    Parser *parser = &reader->parser;
    List *releases = &reader->runtime->releases;
    const char *position = parser->place.data;
    const char *text = NULL;
    int64_t number = read_release_number(parser, &text);
    for (size_t i = 0; i < releases->count; i++) {
        reader->release = releases->items[i];
        if (reader->release->number == number) {
            return;
        }
    }
    Release *last = reader->release;
    if (number < last->number || releases->count >= LIMIT_TARGET_ENTRIES) {
        parser_fail_at(parser, position, "list the releases from the oldest on, and at most %d",
                       LIMIT_TARGET_ENTRIES);
    }
    /* The first takes the place of the one that a file has without saying so. */
    Release *release = last->number == 0 ? last : parser_new(parser, 1, sizeof *release);
    if (release && release != last) {
        *release = (Release){.opsets = last->opsets, .ir_version = last->ir_version};
        list_push(parser->context, releases, release);
    }
    if (release) {
        release->number = number;
        release->text = text;
        reader->release = release;
    }
}

static int read_small_version(Parser *parser)
{
    int64_t version = parse_version(parser);
    return version > INT16_MAX ? INT16_MAX : (int)version;
}

static void read_release_aliases(Reader *reader)
{
    Parser *parser = &reader->parser;
    reader->release->aliases = read_words(parser, "a name");
    reader->release->alias_patch = parser_accept(parser, "patch") ? read_small_version(parser) : 0;
}

static void read_opset(Reader *reader)
{
    Parser *parser = &reader->parser;
    OpsetLimit *limit = parser_new(parser, 1, sizeof *limit);
    const char *domain = parser->current.kind == LEXEME_WORD ? parse_domain(parser) : "";
    if (limit && domain) {
        *limit = (OpsetLimit){domain, read_small_version(parser), reader->release->opsets};
        reader->release->opsets = limit;
    }
}

static void read_ir_version(Reader *reader)
{
    reader->release->ir_version = read_small_version(&reader->parser);
}

static void read_table(Reader *reader)
{
    TableFile *table = parser_new(&reader->parser, 1, sizeof *table);
    if (table) {
        *table = read_path(reader);
        table->next = reader->release->unread_tables;
        reader->release->unread_tables = table;
    }
}

static Check *read_known_check(Reader *reader)
{
    const char *position = reader->parser.place.data;
    const char *name = read_word(&reader->parser, "the name of a check");
    Check *check = runtime_find_check(reader->runtime, name);
    if (!check) {
        parser_fail_at(&reader->parser, position, "no check so far is called %s", name);
    }
    return check;
}

static void read_tolerated(Reader *reader)
{
    do {
        Check *check = read_known_check(reader);
        if (check) {
            check->tolerated = true;
        }
    } while (parser_accept(&reader->parser, ","));
}

static void read_ignored(Reader *reader)
{
    do {
        runtime_remove_check(reader->runtime, read_known_check(reader));
    } while (parser_accept(&reader->parser, ","));
}

static void read_clue(Reader *reader)
{
    Parser *parser = &reader->parser;
    LogClue *clue = parser_new(parser, 1, sizeof *clue);
    if (!clue) {
        return;
    }
    clue->kind = read_word(parser, "the kind of the clue");
    clue->pattern = read_string(parser, "a part of a log, as a string");
    if (parser->current.kind == LEXEME_STRING) {
        clue->note = read_text(parser, "");
    } else if (parser->current.kind == LEXEME_INT || parser->current.kind == LEXEME_REAL) {
        const char *text = NULL;
        clue->release = read_release_number(parser, &text);
    }
    list_push(parser->context, &reader->runtime->clues, clue);
}

static void read_format_version(Reader *reader)
{
    const char *position = reader->parser.place.data;
    if (parse_version(&reader->parser) > 1) {
        parser_fail_at(&reader->parser, position, "this release reads targets of version 1 only");
    }
}

typedef struct TopLevel {
    const char *keyword;
    void (*read)(Reader *reader);
} TopLevel;

/* The first few may stand ahead of the heading, and the next few describe the releases. */
enum {
    OPENING_KEYWORDS = 3,
    RELEASE_KEYWORDS = 9
};

static const TopLevel TOP_LEVEL[] = {
    {"version", read_format_version},
    {"target", read_target_heading},
    {"logs", read_logs_heading},
    {"release", read_release},
    {"also", read_release_aliases},
    {"opset", read_opset},
    {"ir", read_ir_version},
    {"table", read_table},
    {"include", read_include},
    {"ops", read_ops},
    {"check", read_check},
    {"clue", read_clue},
    {"source", read_source},
    {"trait", read_traits},
    {"tensor_types", read_tensor_types},
    {"tolerate", read_tolerated},
    {"ignore", read_ignored},
};

static void refuse_statement(Parser *parser)
{
    Nearest nearest = nearest_to(parser->current.start, parser->current.size);
    for (size_t i = 0; i < COUNT_OF(TOP_LEVEL); i++) {
        nearest_offer(&nearest, TOP_LEVEL[i].keyword);
    }
    for (DType dtype = ONNXSURG_FLOAT; dtype_is_known(dtype); dtype++) {
        nearest_offer(&nearest, dtype_name(dtype));
    }
    standard_ops_offer(&nearest);
    refuse_word(parser, "a keyword such as 'ops' or 'check'", nearest.best);
}

static void read_statement(Reader *reader)
{
    Parser *parser = &reader->parser;
    const Runtime *runtime = reader->runtime;
    size_t count = runtime->depth == READ_WHOLE ? COUNT_OF(TOP_LEVEL) : RELEASE_KEYWORDS;
    for (size_t i = 0; i < (runtime->name ? count : OPENING_KEYWORDS); i++) {
        if (parser_accept(parser, TOP_LEVEL[i].keyword)) {
            TOP_LEVEL[i].read(reader);
            return;
        }
    }
    if (!runtime->name) {
        parser_expected(parser, "'target' and its name");
    } else if (runtime->depth != READ_WHOLE) {
        parser_skip_lines(parser, NULL);
    } else if (!accept_rule_statement(parser, &reader->runtime->rules)) {
        refuse_statement(parser);
    }
}

/* The text lives as long as the runtime, since rules and places point into it. */
static Status load_text(const Reader *reader, Bytes *text)
{
    if (reader->is_builtin) {
        const EmbeddedFile *file = find_builtin(reader->path);
        *text = (Bytes){file->text, file->size};
        return ONNXSURG_OK;
    }
    RewriteSet *set = &reader->runtime->rules;
    Text raw = {.context = set->context};
    Text decoded = {.context = set->context};
    Status status = text_read_bytes(&raw, reader->path, LIMIT_RULE_FILE_BYTES);
    if (status == ONNXSURG_OK) {
        status = text_decode(&decoded, (Bytes){text_string(&raw), raw.size});
    }
    text_free(&raw);
    text->size = decoded.size;
    text->data = text_move_to(&decoded, &set->arena);
    return status == ONNXSURG_OK ? set->context->failure : status;
}

Status read_target_file(Reader reader)
{
    Bytes text;
    TRY(load_text(&reader, &text));
    reader.is_standard |= reader.is_builtin && strcmp(reader.path, STANDARD_FILE) == 0;
    reader.parser = parser_start(&reader.runtime->rules, reader.path, text.data, text.size);
    reader.parser.has_other_clauses = true;
    while (reader.parser.current.kind != LEXEME_END || !reader.runtime->name) {
        read_statement(&reader);
        if (reader.parser.status || reader.parser.context->failure) {
            break;
        }
    }
    TRY(parser_finish(&reader.parser));
    return reader.parser.context->failure;
}
