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

static Program *find_program(const LogFacts *facts, const char *source)
{
    for (size_t i = 0; i < facts->programs.count; i++) {
        Program *program = facts->programs.items[i];
        if (strcmp(program->runtime->source, source) == 0) {
            return program;
        }
    }
    return NULL;
}

static bool add_program(LogFacts *facts, Runtime *runtime)
{
    Program *program = arena_new(&facts->arena, 1, sizeof *program);
    if (!program || !list_push(facts->arena.context, &facts->programs, program)) {
        return false;
    }
    program->runtime = runtime;
    facts->standard = runtime->is_standard ? program : facts->standard;
    return true;
}

/* The given target comes first. Of the files that have one source, the first speaks for all. */
static Status read_programs(Explainer *explainer)
{
    LogFacts *facts = &explainer->facts;
    add_program(facts, explainer->given->runtime);
    for (size_t i = 0; explainer->context->failure == ONNXSURG_OK; i++) {
        Runtime *runtime = NULL;
        TRY(runtime_read_builtin(explainer->context, i, READ_WHOLE, &runtime));
        if (!runtime) {
            break;
        }
        if (find_program(facts, runtime->source) || !add_program(facts, runtime)) {
            runtime_free(runtime);
        }
    }
    return explainer->context->failure;
}

static void free_facts(LogFacts *facts)
{
    Context *context = facts->arena.context;
    for (size_t i = 1; i < facts->programs.count; i++) {
        runtime_free(((Program *)facts->programs.items[i])->runtime);
    }
    list_free(context, &facts->programs);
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

static int program_weight(const LogFacts *facts, const Program *program)
{
    const Message *messages = facts->messages.items;
    int weight = 0;
    for (size_t i = 0; i < facts->messages.count; i++) {
        if (messages[i].program == program && weight_of(&messages[i]) > weight) {
            weight = weight_of(&messages[i]);
        }
    }
    return weight;
}

/* The given target if it has an error, else the program of the first one, or of the log. */
static Program *main_program(const Explainer *explainer)
{
    const LogFacts *facts = &explainer->facts;
    if (explainer->target_given && program_weight(facts, facts->programs.items[0]) > 1) {
        return facts->programs.items[0];
    }
    const Message *messages = facts->messages.items;
    const Message *best = NULL;
    for (size_t i = 0; i < facts->messages.count; i++) {
        if (weight_of(&messages[i]) > (best ? weight_of(best) : 0)) {
            best = &messages[i];
        }
    }
    return best && (weight_of(best) > 1 || !facts->first_named) ? best->program
                                                                : facts->first_named;
}

/* What the log shows of a program's release, and the target that follows. */
typedef struct Choice {
    Target target;
    const char *version;
    const char *name; /* For --target. */
    bool assumed;
} Choice;

static Status choose_release(Explainer *explainer, const Program *program, Choice *choice)
{
    Runtime *runtime = program->runtime;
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
    TRY(log_infer_release(&explainer->facts, program, explainer->model, target));
    choice->name = target->name;
    choice->assumed = has_releases;
    return ONNXSURG_OK;
}

/* A fault of the set-up in a log that names nobody is not the standard's. */
static bool is_anonymous(const LogFacts *facts, const Program *program)
{
    const Message *messages = facts->messages.items;
    bool anonymous = program == facts->standard && !program->is_named;
    for (size_t i = 0; anonymous && i < facts->messages.count; i++) {
        const Check *check = messages[i].check;
        anonymous = messages[i].program != program ||
                    (check->scope == SCOPE_LOG && check->kind == FAULT_SETUP);
    }
    return anonymous;
}

static Status explain_program(Explainer *explainer, const Program *program, bool is_main)
{
    Context *context = explainer->context;
    Explanation *result = explainer->result;
    bool anonymous = is_anonymous(&explainer->facts, program);
    Choice choice = {*explainer->given, log_stated_version(&explainer->facts, program), ""};
    const char *title = anonymous ? "the program" : program->runtime->title;
    if (is_main && explainer->target_given) {
        const Target *given = explainer->given;
        choice.name = given->patch < 0 ? given->name
                                       : arena_format(&explainer->facts.arena, "%s.%d", given->name,
                                                      given->patch);
        title = given->runtime == program->runtime ? given->title : title;
    } else if (program->runtime->is_target && !anonymous) {
        TRY(choose_release(explainer, program, &choice));
        title = choice.assumed ? title : choice.target.title;
    }
    TRY(context->failure);
    if (is_main) {
        result->source =
            explanation_keep(context, result, anonymous ? "" : program->runtime->source);
        result->version = explanation_keep(context, result, choice.version);
        result->target = explanation_keep(context, result, choice.name);
        result->target_assumed = choice.assumed;
    }

    size_t earlier = result->report->findings.count;
    TRY(add_log_findings(&explainer->facts, program, title, explainer->model,
                         *choice.name ? &choice.target : NULL, result));
    bool blames_model = !*result->fault || strcmp(result->fault, "model") == 0;
    if (is_main && choice.assumed && !*choice.version && blames_model) {
        explanation_add_note(context, result,
                             "The log states no version. Assumed %s, which fits it best.",
                             choice.target.title);
    } else if (!is_main && *choice.name && result->report->findings.count > earlier) {
        explanation_add_note(context, result,
                             "%s wrote part of the log too. For it, use --target %s.",
                             program->runtime->title, choice.name);
    }
    return context->failure;
}

static Status explain_facts(Explainer *explainer)
{
    LogFacts *facts = &explainer->facts;
    if (explainer->model) {
        locate_mentions(explainer->model, facts);
    }
    const Program *first = main_program(explainer);
    TRY(explain_program(explainer, first ? first : facts->standard, true));
    for (size_t i = 0; i < facts->programs.count; i++) {
        const Program *program = facts->programs.items[i];
        if (first && program != first && program_weight(facts, program) > 0) {
            TRY(explain_program(explainer, program, false));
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
        status = read_programs(&explainer);
    }
    if (status == ONNXSURG_OK) {
        status = log_scan(text_string(&lines), facts->programs.items[0], facts);
    }
    if (status == ONNXSURG_OK) {
        status = explain_facts(&explainer);
    }
    free_facts(facts);
    text_free(&lines);
    return status;
}
