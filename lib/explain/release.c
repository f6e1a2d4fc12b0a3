#include "explain/release.h"

#include <string.h>

#include "check/survey.h"

/* Later errors may be its consequences. Gives the count of messages when there is none. */
static size_t first_error(const LogFacts *facts, const Program *program)
{
    const Message *messages = facts->messages.items;
    size_t general = facts->messages.count;
    for (size_t i = 0; i < facts->messages.count; i++) {
        if (messages[i].program != program || messages[i].is_warning) {
            continue;
        }
        if (!message_is_general(&messages[i])) {
            return i;
        }
        general = i < general ? i : general;
    }
    return general;
}

/* "8.6" and "8.6.1" agree. */
static bool versions_agree(const char *a, const char *b)
{
    for (; *a && *a == *b; a++) {
        b++;
    }
    return (*a == '\0' && (*b == '\0' || *b == '.')) || (*b == '\0' && *a == '.');
}

const char *log_stated_version(const LogFacts *facts, const Program *program)
{
    size_t error = first_error(facts, program);
    const Message *messages = facts->messages.items;
    size_t part = error < facts->messages.count ? messages[error].part : 0;
    const StatedVersion *versions = facts->versions.items;
    const StatedVersion *best = NULL;
    bool contradicted = false;
    for (size_t i = 0; i < facts->versions.count; i++) {
        const StatedVersion *version = &versions[i];
        if (version->program != program) {
            continue;
        }
        int order = best ? (version->part == part) - (best->part == part) : 1;
        order = order != 0 ? order : (version->clue < best->clue) - (version->clue > best->clue);
        if (order > 0) {
            best = version;
            contradicted = false;
        } else if (order == 0) {
            contradicted |= !versions_agree(version->text, best->text);
        }
    }
    return best && !contradicted ? best->text : "";
}

static bool wording_allows(const Program *program, const Target *target)
{
    return range_contains(program->releases, target->release->number) &&
           (program->max_ir_version <= 0 ||
            target_max_ir_version(target) <= program->max_ir_version) &&
           (program->max_opset <= 0 || target_max_opset(target, "") <= program->max_opset);
}

static bool could_print(const Target *target, const Message *message)
{
    const Check *check = message->check;
    if (check->scope == SCOPE_LOG || message->is_warning || !check_applies(check, target)) {
        return false;
    }
    /* Which ops a release lacks is in its list, not in these checks. */
    bool lacks_op = strcmp(check->name, "op-unsupported") == 0 ||
                    strcmp(check->name, "function-unsupported") == 0;
    return !lacks_op || !target_lists_op(target, "", "", message->ops);
}

static bool violates(const Survey *survey, const Check *check)
{
    const Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        if (violations[i].check == check) {
            return true;
        }
    }
    return false;
}

typedef enum Fit {
    FIT_NONE,
    FIT_WORDING,
    FIT_RISK,  /* The release may have the log's error as well. */
    FIT_ERROR, /* It does have it. */
    FIT_MODEL  /* And it would refuse the model with that error. */
} Fit;

static Fit measure_fit(const LogFacts *facts, const Program *program, Model *model,
                       const Target *target)
{
    if (!wording_allows(program, target)) {
        return FIT_NONE;
    }
    Survey survey;
    if (model) {
        survey_init(&survey, model, target);
        context_latch(&model->context, survey_run(&survey));
    }
    Fit fit = FIT_WORDING;
    const Message *messages = facts->messages.items;
    size_t first = first_error(facts, program);
    size_t end = first < facts->messages.count ? log_message_end(facts, first) : first;
    for (size_t i = first; i < end; i++) {
        if (messages[i].program == program && could_print(target, &messages[i])) {
            Fit own = messages[i].check->outcome == OUTCOME_RISKY ? FIT_RISK : FIT_ERROR;
            own = model && violates(&survey, messages[i].check) ? FIT_MODEL : own;
            fit = own > fit ? own : fit;
        }
    }
    if (model) {
        survey_free(&survey);
    }
    return fit;
}

Status log_infer_release(const LogFacts *facts, const Program *program, Model *model,
                         Target *target)
{
    const List *releases = &program->runtime->releases;
    Release *chosen = releases->items[0]; /* Limits below those of every release lead here. */
    Fit best = FIT_NONE;
    for (size_t i = releases->count; i > 0 && best < (model ? FIT_MODEL : FIT_ERROR); i--) {
        TRY(target_choose_release(target, program->runtime, releases->items[i - 1]));
        Fit fit = measure_fit(facts, program, model, target);
        if (fit > best) {
            best = fit;
            chosen = releases->items[i - 1];
        }
    }
    return target_choose_release(target, program->runtime, chosen);
}
