#include "target/log/scan.h"

#include <stdlib.h>
#include <string.h>

#include "schema/schema.h"
#include "target/log/pattern.h"

enum {
    /* Bytes between two lines that still speak of the same node. */
    NEAR = 1000,

    /* Other programs print shorter messages too, so those count only in a runtime's own log. */
    UNMISTAKABLE_LENGTH = 24
};

/* What a pattern stands for: a clue, or else a sighting. */
typedef struct Meaning {
    const Clue *clue;
    Sighting sighting;
} Meaning;

typedef struct Scanner {
    Context *context;
    LogFacts *facts;
    List patterns;
    Array meanings; /* Meaning, one for each pattern */

    LogSource latest_source;
    const Clue *version_clues[SOURCE_COUNT];
    const char *info_line;
    const char *warning_line;
    bool error_line_has_cause;
    const char *sought_plugin;
    bool awaits_dump_name;
} Scanner;

static void add_pattern(Scanner *scanner, const char *pattern, Meaning meaning)
{
    Meaning *stored = array_push(scanner->context, &scanner->meanings, sizeof meaning);
    if (stored) {
        *stored = meaning;
        stored->sighting.length = strlen(pattern);
        list_push(scanner->context, &scanner->patterns, (void *)pattern);
    }
}

static void add_mishap(Scanner *scanner, const Mishap *mishap, bool is_fallback)
{
    Sighting sighting = {.mishap = mishap,
                         .rule = mishap->name,
                         .advice = mishap->advice,
                         .is_fallback = is_fallback};
    for (size_t p = 0; p < MISHAP_PATTERNS && mishap->patterns[p]; p++) {
        add_pattern(scanner, mishap->patterns[p], (Meaning){.sighting = sighting});
    }
}

static void list_patterns(Scanner *scanner)
{
    const Clue *clue = NULL;
    for (size_t i = 0; (clue = clue_at(i)); i++) {
        add_pattern(scanner, clue->pattern, (Meaning){.clue = clue});
    }
    const Mishap *mishap = NULL;
    for (size_t i = 0; (mishap = mishap_at(i)); i++) {
        add_mishap(scanner, mishap, false);
    }
    for (size_t i = 0; (mishap = fallback_at(i)); i++) {
        add_mishap(scanner, mishap, true);
    }
    for (LogSource source = SOURCE_ONNX; source <= SOURCE_TENSORRT; source++) {
        static const char *const NAMES[] = {"", "onnx", "ort", "trt"};
        Target target;
        if (context_latch(scanner->context,
                          target_open(scanner->context, NAMES[source], NULL, &target))) {
            return;
        }
        const Runtime *table = scanner->facts->runtimes[source] = target.runtime;
        for (size_t i = 0; i < table->checks.count; i++) {
            const Check *row = table->checks.items[i];
            for (const LogMessage *message = row->messages; message; message = message->next) {
                Sighting sighting = {table, row, .rule = row->name, .advice = row->advice};
                if (message->is_standard == table->is_standard) {
                    add_pattern(scanner, message->pattern, (Meaning){.sighting = sighting});
                }
            }
        }
    }
}

bool sighting_applies(const Sighting *sighting, const Target *target)
{
    return sighting->table->is_standard ||
           (target->runtime && strcmp(sighting->table->name, target->runtime->name) == 0 &&
            check_applies(sighting->row, target));
}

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
    bool usable = field.size > 0 && field.size < 9;
    return usable ? (int)strtol(field_text(scanner, field), NULL, 10) : -1;
}

static bool differ(const char *a, const char *b)
{
    return *a && *b && strcmp(a, b) != 0;
}

static Mention *last_mention(const Scanner *scanner)
{
    const Array *mentions = &scanner->facts->mentions;
    return mentions->count > 0 ? (Mention *)mentions->items + mentions->count - 1 : NULL;
}

/* Adds to the last mention if this may be about the same node, and else starts another. */
static void mention_node(Scanner *scanner, const LogMatch *match, const char *op)
{
    const LogFields *fields = &match->fields;
    Mention told = {
        .name = field_text(scanner, fields->node),
        .op = op,
        .output = field_text(scanner, fields->tensor),
        .index = field_number(scanner, fields->number),
        .first_line = match->line,
        .last_clue = match->start,
    };
    Mention *last = last_mention(scanner);
    bool same = last && match->start - last->last_clue <= NEAR && !differ(last->name, told.name) &&
                !differ(last->op, told.op) && !differ(last->output, told.output) &&
                (last->index < 0 || told.index < 0 || last->index == told.index);
    if (same) {
        last->name = *last->name ? last->name : told.name;
        last->op = *last->op ? last->op : told.op;
        last->output = *last->output ? last->output : told.output;
        last->index = last->index >= 0 ? last->index : told.index;
        last->last_clue = match->start;
    } else if ((last = array_push(scanner->context, &scanner->facts->mentions, sizeof told))) {
        *last = told;
    }
}

static void read_node_clue(Scanner *scanner, ClueKind kind, const LogMatch *match)
{
    const char *op = field_text(scanner, match->fields.op);
    switch (kind) {
    case CLUE_NODE:
        mention_node(scanner, match, op);
        break;
    case CLUE_IMPORTER:
        mention_node(scanner, match, schema_find("", op, schema_latest_opset("")) ? op : "");
        break;
    case CLUE_PLUGIN_SOUGHT:
        scanner->sought_plugin = op;
        break;
    case CLUE_PLUGIN_MISSING:
        if (!last_mention(scanner) || !*last_mention(scanner)->op) {
            mention_node(scanner, match, scanner->sought_plugin);
        }
        break;
    case CLUE_DUMP_START:
        scanner->awaits_dump_name = true;
        break;
    case CLUE_DUMP_NAME:
    case CLUE_DUMP_OP:
        /* The names after the node's op belong to its attributes and subgraphs. */
        if (scanner->awaits_dump_name) {
            mention_node(scanner, match, op);
            scanner->awaits_dump_name = kind == CLUE_DUMP_NAME;
        }
        break;
    default:
        if (last_mention(scanner)) {
            last_mention(scanner)->last_clue = match->start;
        }
        break;
    }
}

/* trtexec writes 8.6.1 as 8601, and 10.3.0 as 100300. */
static const char *unpack_version(Scanner *scanner, int packed)
{
    int unit = packed >= 100000 ? 10000 : 1000;
    return arena_format(&scanner->facts->arena, "%d.%d.%d", packed / unit, packed % unit / 100,
                        packed % 100);
}

static void read_version(Scanner *scanner, const Clue *clue, Bytes number)
{
    const Clue **best = &scanner->version_clues[clue->source];
    if (*best && *best <= clue) {
        return;
    }
    while (number.size > 0 && number.data[number.size - 1] == '.') {
        number.size--;
    }
    const char *version = NULL;
    if (clue->kind == CLUE_PACKED_VERSION && field_number(scanner, number) >= 1000) {
        version = unpack_version(scanner, field_number(scanner, number));
    } else if (memchr(number.data, '.', number.size)) {
        version = field_text(scanner, number);
    }
    if (version) {
        *best = clue;
        scanner->facts->versions[clue->source] = version;
    }
}

static void read_error_line(Scanner *scanner, const char *line, bool has_cause)
{
    if (line == scanner->info_line || line == scanner->warning_line) {
        return;
    }
    if (!scanner->facts->error_line || (has_cause && !scanner->error_line_has_cause)) {
        scanner->facts->error_line = line;
        scanner->error_line_has_cause = has_cause;
    }
}

static void read_harmless(Scanner *scanner, const Clue *clue, const char *line)
{
    List *harmless = &scanner->facts->harmless;
    /* What stands before it on the line, such as an error code, is as harmless. */
    Sighting *sightings = scanner->facts->sightings.items;
    size_t count = scanner->warning_line == line ? 0 : scanner->facts->sightings.count;
    for (; count > 0 && sightings[count - 1].line == line; count--) {
        sightings[count - 1].is_warning |= sightings[count - 1].is_fallback;
    }
    scanner->warning_line = line;
    for (size_t i = 0; i < harmless->count; i++) {
        if (harmless->items[i] == clue) {
            return;
        }
    }
    list_push(scanner->context, harmless, (void *)clue);
}

static void read_clue(Scanner *scanner, const Clue *clue, const LogMatch *match)
{
    LogFacts *facts = scanner->facts;
    if (clue->source != SOURCE_NONE) {
        facts->signed_by[clue->source] = true;
        facts->first_source = facts->first_source ? facts->first_source : clue->source;
        scanner->latest_source = clue->source;
    }
    switch (clue->kind) {
    case CLUE_SOURCE:
        break;
    case CLUE_VERSION:
    case CLUE_PACKED_VERSION:
        read_version(scanner, clue, match->fields.number);
        break;
    case CLUE_RELEASE_FROM:
        facts->tensorrt_from = clue->release;
        break;
    case CLUE_RELEASE_UNTIL:
        if (facts->tensorrt_until == 0 || clue->release < facts->tensorrt_until) {
            facts->tensorrt_until = clue->release;
        }
        break;
    case CLUE_MAX_IR_VERSION:
        facts->max_ir_version = field_number(scanner, match->fields.number);
        break;
    case CLUE_MAX_OPSET:
        facts->max_opset = field_number(scanner, match->fields.number);
        break;
    case CLUE_INFO_LINE:
        scanner->info_line = match->line;
        break;
    case CLUE_WARNING_LINE:
        scanner->warning_line = match->line;
        break;
    case CLUE_ERROR_LINE:
    case CLUE_CAUSE_LINE:
        read_error_line(scanner, match->line, clue->kind == CLUE_CAUSE_LINE);
        break;
    case CLUE_HARMLESS:
        read_harmless(scanner, clue, match->line);
        break;
    default:
        read_node_clue(scanner, clue->kind, match);
        break;
    }
}

static void read_message(Scanner *scanner, Sighting sighting, const LogMatch *match)
{
    if (match->line == scanner->info_line) {
        return;
    }
    sighting.pattern = match->pattern;
    sighting.line = match->line;
    sighting.start = match->start;
    sighting.op = field_text(scanner, match->fields.op);
    sighting.source = scanner->latest_source;
    sighting.is_warning = match->line == scanner->warning_line;
    Sighting *stored = array_push(scanner->context, &scanner->facts->sightings, sizeof sighting);
    if (stored) {
        *stored = sighting;
    }
}

/* The standard's rules are enforced by every runtime, so only the log says which one speaks. */
static LogSource source_of(const LogFacts *facts, const Sighting *sighting)
{
    if (sighting->mishap && sighting->mishap->source != SOURCE_NONE) {
        return sighting->mishap->source;
    }
    if (sighting->row && !sighting->table->is_standard) {
        return sighting->table == facts->runtimes[SOURCE_ORT] ? SOURCE_ORT : SOURCE_TENSORRT;
    }
    LogSource source = sighting->source ? sighting->source : facts->first_source;
    return source == SOURCE_NONE || source == SOURCE_TORCH ? SOURCE_ONNX : source;
}

static bool fits_op(const Sighting *sighting, const Mention *mention)
{
    return !sighting->row || !*mention->op || check_covers_op(sighting->row, mention->op);
}

/* A message follows the lines that name its node, or now and then comes before them. */
static bool attach_mention(Sighting *sighting, Mention *before, Mention *after)
{
    /* The distance is counted from the clue's start, so it includes the names in the clue. */
    ptrdiff_t names = before ? (ptrdiff_t)(strlen(before->name) + strlen(before->output)) : 0;
    before = before && sighting->start - before->last_clue <= NEAR + names ? before : NULL;
    after = after && after->first_line - sighting->start <= NEAR ? after : NULL;
    /* A kind has no op by which to tell whether a later node is the same one. */
    after = sighting->is_fallback ? NULL : after;
    if (sighting->is_warning || (!before && !after)) {
        return true;
    }
    if (before && fits_op(sighting, before)) {
        sighting->mention = before;
    } else if (after && fits_op(sighting, after) &&
               !(before && before->last_clue >= sighting->line)) {
        sighting->mention = after;
    }
    return sighting->mention != NULL;
}

/* NULL when there is none. A log of JSON lines leaves lines of punctuation in between. */
static const char *next_line_with_words(const char *text)
{
    const char *line = NULL;
    for (; *text != '\0'; text++) {
        if (*text == '\n') {
            line = text + 1;
        } else if (line && *text >= 'a' && *text <= 'z') {
            return line;
        }
    }
    return NULL;
}

/* Only the first error counts, since later ones may be its consequences. */
static void offer_fallback(LogFacts *facts, const Sighting *offered)
{
    Sighting *best = &facts->fallback;
    bool is_better =
        !best->rule || (offered->line == best->line && offered->pattern < best->pattern);
    if (offered->is_warning || !is_better) {
        return;
    }
    *best = *offered;
    if (strncmp(best->start, LOG_INVALID_NODE, strlen(LOG_INVALID_NODE)) == 0) {
        const char *reason = next_line_with_words(best->start);
        best->line = reason ? reason : best->line;
        best->start = reason ? reason : best->start;
    }
}

/* Drops the sightings that may be chance, and those whose row is about another op. */
static void settle_sightings(LogFacts *facts)
{
    Sighting *sightings = facts->sightings.items;
    Mention *mentions = facts->mentions.items;
    size_t kept = 0;
    size_t passed = 0;
    for (size_t i = 0; i < facts->sightings.count; i++) {
        Sighting sighting = sightings[i];
        while (passed < facts->mentions.count && mentions[passed].first_line <= sighting.line) {
            passed++;
        }
        sighting.source = source_of(facts, &sighting);
        if (!attach_mention(&sighting, passed > 0 ? &mentions[passed - 1] : NULL,
                            passed < facts->mentions.count ? &mentions[passed] : NULL)) {
            continue;
        }
        if (sighting.mention && !*sighting.op) {
            sighting.op = sighting.mention->op;
        }
        if (sighting.length < UNMISTAKABLE_LENGTH && !facts->signed_by[sighting.source] &&
            !sighting.mention) {
            continue;
        }
        if (sighting.is_fallback) {
            offer_fallback(facts, &sighting);
        } else {
            sightings[kept++] = sighting;
        }
    }
    facts->sightings.count = kept;
}

Status log_scan(Context *context, const char *log, LogFacts *facts)
{
    *facts = (LogFacts){0};
    arena_init(&facts->arena, context);
    Scanner scanner = {.context = context, .facts = facts, .sought_plugin = ""};
    Array matches = {0};

    list_patterns(&scanner);
    if (context->failure == ONNXSURG_OK) {
        log_find_patterns(context, log, &scanner.patterns, &matches);
    }
    for (size_t i = 0; i < matches.count && context->failure == ONNXSURG_OK; i++) {
        const LogMatch *match = (const LogMatch *)matches.items + i;
        const Meaning *meaning = (const Meaning *)scanner.meanings.items + match->pattern;
        if (meaning->clue) {
            read_clue(&scanner, meaning->clue, match);
        } else {
            read_message(&scanner, meaning->sighting, match);
        }
    }
    settle_sightings(facts);

    array_free(context, &matches);
    array_free(context, &scanner.meanings);
    list_free(context, &scanner.patterns);
    return context->failure;
}

size_t log_message_end(const LogFacts *facts, size_t first)
{
    const Sighting *sightings = facts->sightings.items;
    size_t end = first + 1;
    for (; end < facts->sightings.count; end++) {
        const Sighting *previous = &sightings[end - 1];
        bool overlaps = sightings[end].start < previous->start + previous->length;
        if (sightings[end].line != previous->line && !overlaps) {
            break;
        }
    }
    return end;
}

void log_facts_free(LogFacts *facts)
{
    Context *context = facts->arena.context;
    array_free(context, &facts->mentions);
    array_free(context, &facts->sightings);
    list_free(context, &facts->harmless);
    arena_free(&facts->arena);
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        runtime_free(facts->runtimes[i]);
    }
}
