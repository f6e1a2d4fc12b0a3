#include "explain/scan.h"

#include <stdlib.h>
#include <string.h>

#include "explain/pattern.h"
#include "schema/schema.h"

enum {
    /* Bytes between two lines that still speak of the same node. */
    NEAR = 1000,

    /* Other programs print shorter messages too, so those count only in a runtime's own log. */
    UNMISTAKABLE_LENGTH = 24,

    LONGEST_NUMBER = 8,
    LONGEST_VERSION = 16
};

typedef struct Scanner Scanner;
typedef struct PatternRole PatternRole;
typedef void ClueReader(Scanner *scanner, const PatternRole *role, const LogMatch *match);

/* What a pattern stands for: a clue, or else a message of a check. */
struct PatternRole {
    Program *owner;
    const LogClue *clue;
    ClueReader *read;
    const Check *check;
};

struct Scanner {
    Context *context;
    LogFacts *facts;
    List patterns;
    Array roles; /* PatternRole, one for each pattern */

    size_t part;
    Program *latest;
    const char *latest_line;
    const char *info_line;
    const char *warning_line;
    bool error_line_has_cause;
    bool in_node_dump;
};

/* A copy without the line ends that wrapping put in. Never NULL. */
static const char *field_text(Scanner *scanner, Bytes field)
{
    char *copy = field.size > 0 ? arena_new(&scanner->facts->arena, field.size + 1, 1) : NULL;
    for (size_t from = 0, to = 0; copy && from < field.size; from++) {
        if (field.data[from] != '\n') {
            copy[to++] = field.data[from];
        }
    }
    return copy ? copy : "";
}

/* -1 when there is none, or when it is too long to mean anything. */
static int field_number(Scanner *scanner, Bytes field)
{
    bool usable = field.size > 0 && field.size <= LONGEST_NUMBER;
    return usable ? (int)strtol(field_text(scanner, field), NULL, 10) : -1;
}

/* ---- Clues to the node. ---- */

static bool differ(const char *a, const char *b)
{
    return *a && *b && strcmp(a, b) != 0;
}

static Mention *last_mention(const Scanner *scanner)
{
    const Array *mentions = &scanner->facts->mentions;
    Mention *last = mentions->count > 0 ? (Mention *)mentions->items + mentions->count - 1 : NULL;
    return last && last->part == scanner->part ? last : NULL;
}

/* Adds to the last mention if this may be about the same node, and else starts another. */
static void read_node(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    Mention found = {
        .program = role->owner->runtime->is_standard ? scanner->latest : role->owner,
        .name = field_text(scanner, match->fields.node),
        .op = field_text(scanner, match->fields.op),
        .output = field_text(scanner, match->fields.tensor),
        .index = field_number(scanner, match->fields.number),
        .first_line = match->line,
        .last_clue = match->start,
        .part = scanner->part,
    };
    Mention *last = last_mention(scanner);
    bool same = last && match->start - last->last_clue <= NEAR &&
                (last->program == found.program || !last->program) &&
                !differ(last->name, found.name) && !differ(last->op, found.op) &&
                !differ(last->output, found.output) &&
                (last->index < 0 || found.index < 0 || last->index == found.index);
    if (same) {
        last->program = found.program;
        last->name = *last->name ? last->name : found.name;
        last->op = *last->op ? last->op : found.op;
        last->output = *last->output ? last->output : found.output;
        last->index = last->index >= 0 ? last->index : found.index;
        last->last_clue = match->start;
    } else {
        array_append(scanner->context, &scanner->facts->mentions, &found, sizeof found);
    }
}

/* The op comes from the name of a function, which may be a helper's. */
static void read_standard_node(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    LogMatch kept = *match;
    if (!schema_find("", field_text(scanner, match->fields.op), schema_latest_opset(""))) {
        kept.fields.op.size = 0;
    }
    read_node(scanner, role, &kept);
}

static void read_node_passed(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    (void)role;
    (void)match;
    scanner->facts->mentions.count -= last_mention(scanner) != NULL;
}

/* At either end of a node in protobuf's text form, which may be long. */
static void read_dump(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    scanner->in_node_dump = strcmp(role->clue->kind, "dump_start") == 0;
    if (!scanner->in_node_dump && last_mention(scanner)) {
        last_mention(scanner)->last_clue = match->start;
    }
}

/* The names after the node's op belong to its attributes and subgraphs. */
static void read_dump_field(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    if (scanner->in_node_dump) {
        read_node(scanner, role, match);
        scanner->in_node_dump = match->fields.op.size == 0;
    }
}

/* ---- Clues to the release. ---- */

static void add_version(Scanner *scanner, const PatternRole *role, const LogMatch *match,
                        const char *text)
{
    array_append(scanner->context, &scanner->facts->versions,
                 &(StatedVersion){role->owner, text ? text : "", match->pattern, scanner->part},
                 sizeof(StatedVersion));
}

static void read_version(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    Bytes number = match->fields.number;
    while (number.size > 0 && number.data[number.size - 1] == '.') {
        number.size--;
    }
    if (number.size > 0 && number.size <= LONGEST_VERSION && number.data[0] != '.' &&
        memchr(number.data, '.', number.size)) {
        add_version(scanner, role, match, field_text(scanner, number));
    }
}

/* 8601 is 8.6.1, and 100300 is 10.3.0. */
static void read_packed_version(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    int packed = field_number(scanner, match->fields.number);
    int unit = packed >= 100000 ? 10000 : 1000;
    if (packed >= 1000) {
        add_version(scanner, role, match,
                    arena_format(&scanner->facts->arena, "%d.%d.%d", packed / unit,
                                 packed % unit / 100, packed % 100));
    }
}

static void read_limit(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    Program *program = role->owner;
    const LogClue *clue = role->clue;
    if (strcmp(clue->kind, "max_ir") == 0) {
        program->max_ir_version = field_number(scanner, match->fields.number);
    } else if (strcmp(clue->kind, "max_opset") == 0) {
        program->max_opset = field_number(scanner, match->fields.number);
    } else if (strcmp(clue->kind, "since") == 0) {
        program->releases.since = clue->release;
    } else if (program->releases.until == 0 || clue->release < program->releases.until) {
        program->releases.until = clue->release;
    }
}

/* ---- Clues to what a line is. ---- */

static void read_level(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    const char *kind = role->clue->kind;
    bool has_cause = strcmp(kind, "cause") == 0;
    if (strcmp(kind, "info") == 0) {
        scanner->info_line = match->line;
    } else if (strcmp(kind, "warning") == 0) {
        scanner->warning_line = match->line;
    } else if (match->line != scanner->info_line && match->line != scanner->warning_line &&
               (!scanner->facts->error_line || (has_cause && !scanner->error_line_has_cause))) {
        scanner->facts->error_line = match->line;
        scanner->error_line_has_cause = has_cause;
    }
}

static void read_harmless(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    /* What stands before it on the line, such as an error code, is as harmless. */
    Message *messages = scanner->facts->messages.items;
    size_t count = scanner->warning_line == match->line ? 0 : scanner->facts->messages.count;
    for (; count > 0 && messages[count - 1].line == match->line; count--) {
        messages[count - 1].is_warning |= message_is_general(&messages[count - 1]);
    }
    scanner->warning_line = match->line;

    List *notes = &scanner->facts->harmless;
    const char *note = role->clue->note;
    for (size_t i = 0; note && i < notes->count; i++) {
        note = strcmp(notes->items[i], note) == 0 ? NULL : note;
    }
    if (note) {
        list_push(scanner->context, notes, (void *)note);
    }
}

static void read_start(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    (void)role;
    (void)match;
    scanner->part++;
    scanner->latest = NULL;
}

static const struct {
    const char *kind;
    ClueReader *read;
} READERS[] = {
    {"signature", NULL},
    {"start", read_start},
    {"version", read_version},
    {"packed_version", read_packed_version},
    {"since", read_limit},
    {"until", read_limit},
    {"max_ir", read_limit},
    {"max_opset", read_limit},
    {"node", read_node},
    {"standard_node", read_standard_node},
    {"node_passed", read_node_passed},
    {"dump_start", read_dump},
    {"dump_end", read_dump},
    {"dump_field", read_dump_field},
    {"info", read_level},
    {"warning", read_level},
    {"error", read_level},
    {"cause", read_level},
    {"harmless", read_harmless},
};

static void read_clue(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    if (role->read) {
        role->read(scanner, role, match);
    }
    /* The standard's clues may stand in anybody's log, unless they are its signature. */
    if (!role->owner->runtime->is_standard || !role->read) {
        LogFacts *facts = scanner->facts;
        role->owner->is_named = true;
        facts->first_named = facts->first_named ? facts->first_named : role->owner;
        scanner->latest = role->owner;
        scanner->latest_line = match->line;
    }
}

/* ---- Patterns and messages. ---- */

static void add_pattern(Scanner *scanner, const char *pattern, PatternRole role)
{
    if (array_append(scanner->context, &scanner->roles, &role, sizeof role)) {
        list_push(scanner->context, &scanner->patterns, (void *)pattern);
    }
}

static Status add_clues(Scanner *scanner, Program *program)
{
    const Runtime *runtime = program->runtime;
    /* Each target starts with the standard's clues. */
    size_t inherited = runtime->is_target && !runtime->is_standard
                           ? scanner->facts->standard->runtime->clues.count
                           : 0;
    for (size_t i = inherited; i < runtime->clues.count; i++) {
        const LogClue *clue = runtime->clues.items[i];
        size_t kind = 0;
        while (kind < COUNT_OF(READERS) && strcmp(READERS[kind].kind, clue->kind) != 0) {
            kind++;
        }
        if (kind == COUNT_OF(READERS)) {
            return FAIL(ONNXSURG_ERROR_NOT_FOUND, "the target %s has a clue of the unknown kind %s",
                        runtime->name, clue->kind);
        }
        add_pattern(scanner, clue->pattern, (PatternRole){program, clue, READERS[kind].read});
    }
    return scanner->context->failure;
}

static void add_messages(Scanner *scanner, Program *program)
{
    for (size_t i = 0; i < program->runtime->checks.count; i++) {
        const Check *check = program->runtime->checks.items[i];
        for (const LogMessage *message = check->messages; message; message = message->next) {
            if (!message->is_standard || program->runtime->is_standard) {
                add_pattern(scanner, message->pattern, (PatternRole){program, .check = check});
            }
        }
    }
}

static void read_message(Scanner *scanner, const PatternRole *role, const LogMatch *match)
{
    Message *message =
        match->line == scanner->info_line
            ? NULL
            : array_push(scanner->context, &scanner->facts->messages, sizeof *message);
    if (message) {
        *message = (Message){
            .check = role->check,
            .program = role->owner,
            .pattern = match->pattern,
            .length = strlen(scanner->patterns.items[match->pattern]),
            .line = match->line,
            .start = match->start,
            .ops = field_text(scanner, match->fields.op),
            .part = scanner->part,
            .is_warning = match->line == scanner->warning_line,
            .reason_follows = match->fields.reason_follows,
            .context = scanner->latest,
            .context_on_line = scanner->latest && scanner->latest_line == match->line,
        };
    }
}

/* Every runtime enforces the standard, so only the log says which one speaks. */
static void find_program(const LogFacts *facts, Program *presumed, Message *message)
{
    if (message->program != facts->standard) {
        return;
    }
    Program *program = message->context ? message->context : facts->first_named;
    program = program ? program : presumed;
    if (program->runtime->is_target || message->check->scope == SCOPE_LOG) {
        const Check *own = runtime_find_check(program->runtime, message->check->name);
        message->program = program;
        message->check = own ? own : message->check;
    }
}

static bool fits_op(const Message *message, const Mention *mention)
{
    return !*mention->op || check_covers_op(message->check, mention->op);
}

/*
 * A message follows the lines that name its node, or now and then comes before them. False when
 * those lines are about another op than its check.
 */
static bool attach_mention(Message *message, Mention *before, Mention *after)
{
    /* The distance is counted from the clue's start, so it includes the names in the clue. */
    ptrdiff_t names = before ? (ptrdiff_t)(strlen(before->name) + strlen(before->output)) : 0;
    bool follows = before && before->part == message->part &&
                   message->start - before->last_clue <= NEAR + names;
    /* A general wording has no op by which to tell whether a later node is the same one. */
    bool precedes = after && after->part == message->part && !message_is_general(message) &&
                    after->first_line - message->start <= NEAR;
    bool names_own_line = follows && before->last_clue >= message->line;
    follows =
        follows && (names_own_line || before->program == message->program || !before->program);
    precedes = precedes && (after->program == message->program || !after->program);
    if (message->is_warning || (!follows && !precedes)) {
        return true;
    }
    if (follows && fits_op(message, before)) {
        message->mention = before;
    } else if (precedes && fits_op(message, after) && !names_own_line) {
        message->mention = after;
    }
    return message->mention != NULL;
}

static bool is_coincidence(const Message *message)
{
    if (message->program->is_named) {
        return false;
    }
    return message->context_on_line || (message->length < UNMISTAKABLE_LENGTH && !message->mention);
}

/* Where two runtimes have one wording, it is that of the one whose lines these are. */
static bool has_likelier_program(const Message *messages, size_t count, size_t index)
{
    const Message *message = &messages[index];
    while (index > 0 && messages[index - 1].start == message->start) {
        index--;
    }
    for (; index < count && messages[index].start == message->start; index++) {
        if (messages[index].program == message->context && message->program != message->context) {
            return true;
        }
    }
    return false;
}

static void resolve_messages(LogFacts *facts, Program *presumed)
{
    Message *messages = facts->messages.items;
    Mention *mentions = facts->mentions.items;
    size_t count = facts->messages.count;
    for (size_t i = 0; i < count; i++) {
        find_program(facts, presumed, &messages[i]);
    }
    for (size_t i = 0, passed = 0; i < count; i++) {
        Message *message = &messages[i];
        while (passed < facts->mentions.count && mentions[passed].first_line <= message->line) {
            passed++;
        }
        if (!attach_mention(message, passed > 0 ? &mentions[passed - 1] : NULL,
                            passed < facts->mentions.count ? &mentions[passed] : NULL) ||
            is_coincidence(message) || has_likelier_program(messages, count, i)) {
            message->check = NULL;
        } else if (message->mention && !*message->ops) {
            message->ops = message->mention->op;
        }
    }
    facts->messages.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (messages[i].check) {
            messages[facts->messages.count++] = messages[i];
        }
    }
}

Status log_scan(const char *log, Program *presumed, LogFacts *facts)
{
    Context *context = facts->arena.context;
    Scanner scanner = {.context = context, .facts = facts};
    Array matches = {0};
    Status status = ONNXSURG_OK;

    /* Clues come first, so that a line's level is known at a message in the same place. */
    for (size_t i = 0; i < facts->programs.count && status == ONNXSURG_OK; i++) {
        status = add_clues(&scanner, facts->programs.items[i]);
    }
    /* A runtime's own wording says more than the standard's. */
    for (size_t i = 0; i < facts->programs.count; i++) {
        if (facts->programs.items[i] != facts->standard) {
            add_messages(&scanner, facts->programs.items[i]);
        }
    }
    add_messages(&scanner, facts->standard);
    if (status == ONNXSURG_OK && context->failure == ONNXSURG_OK) {
        log_find_patterns(context, log, &scanner.patterns, &matches);
    }
    for (size_t i = 0; i < matches.count && context->failure == ONNXSURG_OK; i++) {
        const LogMatch *match = (const LogMatch *)matches.items + i;
        const PatternRole *role = (const PatternRole *)scanner.roles.items + match->pattern;
        (role->clue ? read_clue : read_message)(&scanner, role, match);
    }
    resolve_messages(facts, presumed);

    array_free(context, &matches);
    array_free(context, &scanner.roles);
    list_free(context, &scanner.patterns);
    return status != ONNXSURG_OK ? status : context->failure;
}

bool message_is_general(const Message *message)
{
    return message->check->scope == SCOPE_LOG && message->check->kind == FAULT_GENERAL;
}

size_t log_message_end(const LogFacts *facts, size_t first)
{
    const Message *messages = facts->messages.items;
    size_t end = first + 1;
    for (; end < facts->messages.count; end++) {
        const Message *previous = &messages[end - 1];
        size_t reach = previous->reason_follows ? NEAR : previous->length;
        bool overlaps = (size_t)(messages[end].start - previous->start) < reach;
        if (messages[end].line != previous->line && !overlaps) {
            break;
        }
    }
    return end;
}
