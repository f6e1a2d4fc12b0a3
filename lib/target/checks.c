/* What a check means for a target, and whether it is broken at a place. */
#include <stdio.h>

#include "base/spelling.h"
#include "base/words.h"
#include "rewrite/rules/rule.h"
#include "target/site.h"

/* One list of names serves for several targets, so only a name that none has is a mistake. */
static Status require_builtin_check(Context *context, const char *name)
{
    char nearest_name[TARGET_NAME_BYTES] = "";
    Nearest nearest = nearest_to(name, strlen(name));
    for (size_t index = 0;; index++) {
        Runtime *runtime = NULL;
        TRY(runtime_read_builtin(context, index, READ_WHOLE, &runtime));
        if (!runtime) {
            break;
        }
        bool found = runtime_find_check(runtime, name) != NULL;
        for (size_t i = 0; i < runtime->checks.count; i++) {
            nearest_offer(&nearest, ((const Check *)runtime->checks.items[i])->name);
        }
        if (nearest.best && nearest.best != nearest_name) {
            snprintf(nearest_name, sizeof nearest_name, "%s", nearest.best);
            nearest.best = nearest_name;
        }
        runtime_free(runtime);
        if (found) {
            return ONNXSURG_OK;
        }
    }
    if (nearest.best) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "no check is called %s; did you mean %s?", name,
                    nearest_name);
    }
    return FAIL(ONNXSURG_ERROR_NOT_FOUND, "no check is called %s", name);
}

Status target_ignore_check(Target *target, const char *name)
{
    bool is_known = strchr(name, '*') != NULL;
    for (size_t i = 0; i < target->runtime->checks.count; i++) {
        Check *check = target->runtime->checks.items[i];
        check->unreported |= name_matches(name, check->name);
        is_known |= name_matches(name, check->name);
    }
    return is_known ? ONNXSURG_OK : require_builtin_check(target->runtime->rules.context, name);
}

bool check_applies(const Check *check, const Target *target)
{
    return range_contains(check->releases, target->release->number);
}

bool check_covers_op(const Check *check, const char *op)
{
    return !check->ops || words_contain(check->ops, op);
}

Severity check_severity(const Check *check)
{
    bool is_error = check->outcome == OUTCOME_REFUSED || check->outcome == OUTCOME_MISREAD;
    return is_error && !check->tolerated ? SEVERITY_ERROR : SEVERITY_WARNING;
}

bool template_next(const char **rest, Bytes *before, Bytes *name)
{
    const char *start = *rest;
    const char *open = strchr(start, '{');
    const char *close = open ? strchr(open, '}') : NULL;
    *before = (Bytes){start, close ? (size_t)(open - start) : strlen(start)};
    *name = close ? (Bytes){open + 1, (size_t)(close - open - 1)} : (Bytes){"", 0};
    *rest = close ? close + 1 : start + before->size;
    return *start != '\0';
}

void check_describe(const Check *check, const char *title, const char *op, Text *text)
{
    text_format(text, "%s ", check->tolerated && check->is_standard ? "ONNX" : title);
    const char *rest = check->demand;
    Bytes before;
    Bytes name;
    while (template_next(&rest, &before, &name)) {
        text_add_bytes(text, before.data, before.size);
        if (word_is(name, "op")) {
            bool is_denied =
                before.size >= 3 && strncmp(before.data + before.size - 3, "no ", 3) == 0;
            text_add(text, op && *op ? op : is_denied ? "such op" : "the op");
        } else if (name.size > 0) {
            text_format(text, "{%.*s}", (int)name.size, name.data);
        }
    }
}

static bool condition_holds(Site *site, const Condition *condition)
{
    if (!condition->negated) {
        return condition->holds(site, condition);
    }
    Site silent = *site;
    silent.cause = NULL;
    return !condition->holds(&silent, condition);
}

/* The first tensor that the cause names is the one at fault. `attempt` is NULL without a pattern.
 */
static void write_cause(Site *site, const char *rest, const Attempt *attempt)
{
    text_clear(site->cause);
    Tensor *first = NULL;
    Bytes before;
    Bytes name;
    while (template_next(&rest, &before, &name)) {
        text_add_bytes(site->cause, before.data, before.size);
        int slot = attempt ? rule_find_variable(attempt->rule, name) : -1;
        if (slot >= 0) {
            Datum value = attempt->slots[slot];
            datum_print(value, site->cause);
            first = !first && value.kind == DATUM_TENSOR ? value.tensor : first;
        }
    }
    site->tensor = first ? first : site->tensor;
}

static bool pattern_matches(Site *site, const Check *check)
{
    Attempt attempt;
    Bindings bindings;
    for (size_t i = 0; i < check->form_count; i++) {
        if (rule_test(&attempt, site->rewriter, check->forms[i]->data, site->node, &bindings)) {
            if (check->cause) {
                write_cause(site, check->cause, &attempt);
            }
            return true;
        }
    }
    return false;
}

bool check_is_broken(const Check *check, Site *site)
{
    text_clear(site->cause);
    for (const Condition *condition = check->conditions; condition; condition = condition->next) {
        if (!condition_holds(site, condition)) {
            return false;
        }
    }
    if (check->form_count > 0) {
        return pattern_matches(site, check);
    }
    if (check->cause) {
        write_cause(site, check->cause, NULL);
    }
    return true;
}
