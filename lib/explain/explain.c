#include "explain/explain.h"

#include <string.h>

#include "base/limits.h"
#include "explain/clean.h"
#include "explain/findings.h"
#include "explain/release.h"

typedef struct Explainer {
    Context *context;
    Model *model; /* May be NULL. */
    const Target *given;
    bool target_given;
    LogFacts facts;
    Explanation *result;
} Explainer;

static Writer *find_writer(const LogFacts *facts, const char *source)
{
    for (size_t i = 0; i < facts->writers.count; i++) {
        Writer *writer = facts->writers.items[i];
        if (strcmp(writer->runtime->source, source) == 0) {
            return writer;
        }
    }
    return NULL;
}

static bool add_writer(LogFacts *facts, Runtime *runtime)
{
    Writer *writer = arena_new(&facts->arena, 1, sizeof *writer);
    if (!writer || !list_push(facts->arena.context, &facts->writers, writer)) {
        return false;
    }
    writer->runtime = runtime;
    facts->standard = runtime->is_standard ? writer : facts->standard;
    return true;
}

/*
 * The given target comes first. Else, of the files that have one source, that with the shortest
 * name speaks for all, since the others are its variants.
 */
static Status read_writers(Explainer *explainer)
{
    LogFacts *facts = &explainer->facts;
    add_writer(facts, explainer->given->runtime);
    for (size_t i = 0; explainer->context->failure == ONNXSURG_OK; i++) {
        Runtime *runtime = NULL;
        TRY(runtime_read_builtin(explainer->context, i, READ_WHOLE, &runtime));
        if (!runtime) {
            break;
        }
        Writer *same = find_writer(facts, runtime->source);
        if (same && same != facts->writers.items[0] &&
            strlen(runtime->name) < strlen(same->runtime->name)) {
            runtime_free(same->runtime);
            same->runtime = runtime;
        } else if (same || !add_writer(facts, runtime)) {
            runtime_free(runtime);
        }
    }
    return explainer->context->failure;
}

static void free_facts(LogFacts *facts)
{
    Context *context = facts->arena.context;
    for (size_t i = 1; i < facts->writers.count; i++) {
        runtime_free(((Writer *)facts->writers.items[i])->runtime);
    }
    list_free(context, &facts->writers);
    array_free(context, &facts->mentions);
    array_free(context, &facts->messages);
    array_free(context, &facts->versions);
    list_free(context, &facts->harmless);
    arena_free(&facts->arena);
}

/* 3 for an error whose cause is known, 2 for another, 1 for a warning. */
static int weight_of(const Message *message)
{
    bool general = message_is_general(message);
    return message->is_warning ? !general : general ? 2 : 3;
}

static int writer_weight(const LogFacts *facts, const Writer *writer)
{
    const Message *messages = facts->messages.items;
    int weight = 0;
    for (size_t i = 0; i < facts->messages.count; i++) {
        if (messages[i].writer == writer && weight_of(&messages[i]) > weight) {
            weight = weight_of(&messages[i]);
        }
    }
    return weight;
}

/* The given target if it has an error, else the writer of the first one, or of the log. */
static Writer *main_writer(const Explainer *explainer)
{
    const LogFacts *facts = &explainer->facts;
    if (explainer->target_given && writer_weight(facts, facts->writers.items[0]) > 1) {
        return facts->writers.items[0];
    }
    const Message *messages = facts->messages.items;
    const Message *best = NULL;
    for (size_t i = 0; i < facts->messages.count; i++) {
        if (weight_of(&messages[i]) > (best ? weight_of(best) : 0)) {
            best = &messages[i];
        }
    }
    return best && (weight_of(best) > 1 || !facts->first_named) ? best->writer : facts->first_named;
}

/* What the log shows of a writer's release, and the target that follows. */
typedef struct Choice {
    Target target;
    const char *version;
    const char *name; /* For --target. */
    bool assumed;
} Choice;

static Status choose_release(Explainer *explainer, const Writer *writer, Choice *choice)
{
    Runtime *runtime = writer->runtime;
    Target *target = &choice->target;
    bool has_releases = ((const Release *)runtime->releases.items[0])->number != 0;
    if (*choice->version && has_releases) {
        TRY(target_choose_version(target, runtime, choice->version));
        choice->name =
            arena_format(&explainer->facts.arena, "%s%s", runtime->name, choice->version);
        choice->assumed = target->is_nearest;
        if (choice->assumed) {
            explanation_add_note(
                explainer->context, explainer->result,
                "There is no table for version %s. Assumed %s, the nearest with one.",
                choice->version, target->title);
        }
        return explainer->context->failure;
    }
    TRY(log_infer_release(&explainer->facts, writer, explainer->model, target));
    choice->name = target->name;
    choice->assumed = has_releases;
    return ONNXSURG_OK;
}

/* A fault of the set-up in a log that names nobody is not the standard's. */
static bool is_anonymous(const LogFacts *facts, const Writer *writer)
{
    const Message *messages = facts->messages.items;
    bool anonymous = writer == facts->standard && !writer->is_named;
    for (size_t i = 0; anonymous && i < facts->messages.count; i++) {
        const Check *check = messages[i].check;
        anonymous = messages[i].writer != writer ||
                    (check->scope == SCOPE_LOG && check->kind == FAULT_SETUP);
    }
    return anonymous;
}

static Status explain_writer(Explainer *explainer, const Writer *writer, bool is_main)
{
    Context *context = explainer->context;
    Explanation *result = explainer->result;
    bool anonymous = is_anonymous(&explainer->facts, writer);
    Choice choice = {*explainer->given, log_stated_version(&explainer->facts, writer), ""};
    const char *title = anonymous ? "the program" : writer->runtime->title;
    if (is_main && explainer->target_given) {
        const Target *given = explainer->given;
        choice.name = given->patch < 0 ? given->name
                                       : arena_format(&explainer->facts.arena, "%s.%d", given->name,
                                                      given->patch);
        title = given->runtime == writer->runtime ? given->title : title;
    } else if (writer->runtime->is_target && !anonymous) {
        TRY(choose_release(explainer, writer, &choice));
        title = choice.assumed ? title : choice.target.title;
    }
    TRY(context->failure);
    if (is_main) {
        result->source =
            explanation_keep(context, result, anonymous ? "" : writer->runtime->source);
        result->version = explanation_keep(context, result, choice.version);
        result->target = explanation_keep(context, result, choice.name);
        result->target_assumed = choice.assumed;
    }

    size_t earlier = result->report->findings.count;
    TRY(add_log_findings(&explainer->facts, writer, title, explainer->model,
                         *choice.name ? &choice.target : NULL, result));
    bool blames_model = !*result->fault || strcmp(result->fault, "model") == 0;
    if (is_main && choice.assumed && !*choice.version && blames_model) {
        explanation_add_note(context, result,
                             "The log states no version. Assumed %s, which fits it best.",
                             choice.target.title);
    } else if (!is_main && *choice.name && result->report->findings.count > earlier) {
        explanation_add_note(context, result,
                             "%s wrote part of the log too. For it, use --target %s.",
                             writer->runtime->title, choice.name);
    }
    return context->failure;
}

static Status explain_facts(Explainer *explainer)
{
    LogFacts *facts = &explainer->facts;
    if (explainer->model) {
        locate_mentions(explainer->model, facts);
    }
    const Writer *first = main_writer(explainer);
    TRY(explain_writer(explainer, first ? first : facts->standard, true));
    for (size_t i = 0; i < facts->writers.count; i++) {
        const Writer *writer = facts->writers.items[i];
        if (first && writer != first && writer_weight(facts, writer) > 0) {
            TRY(explain_writer(explainer, writer, false));
        }
    }
    for (size_t i = 0; i < facts->harmless.count; i++) {
        explanation_add_note(explainer->context, explainer->result, "%s",
                             (const char *)facts->harmless.items[i]);
    }
    return explainer->context->failure;
}

Status log_explain(Context *context, Bytes log, Model *model, const Target *target,
                   bool target_given, Explanation *explanation)
{
    if (log.size > LIMIT_LOG_BYTES) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "the log is larger than the limit of %d bytes",
                    LIMIT_LOG_BYTES);
    }
    explanation->fault = "";
    explanation->unknown_error = "";
    Explainer explainer = {context, model, target, target_given, .result = explanation};
    LogFacts *facts = &explainer.facts;
    arena_init(&facts->arena, context);
    Text lines = {.context = context};

    Status status = log_clean(log, &lines);
    if (status == ONNXSURG_OK) {
        status = read_writers(&explainer);
    }
    if (status == ONNXSURG_OK) {
        status = log_scan(text_string(&lines), facts->writers.items[0], facts);
    }
    if (status == ONNXSURG_OK) {
        status = explain_facts(&explainer);
    }
    free_facts(facts);
    text_free(&lines);
    return status;
}
