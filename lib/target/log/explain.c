#include "target/log/explain.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "target/log/clean.h"
#include "target/log/explainer.h"
#include "target/log/release.h"

static const char *const SOURCE_NAMES[SOURCE_COUNT] = {"", "onnx", "onnxruntime", "tensorrt",
                                                       "torch"};

const char *explainer_keep(Explainer *explainer, const char *text, size_t size)
{
    const char *copy = arena_string(&explainer->result->report->strings, text, size);
    if (!copy) {
        context_out_of_memory(explainer->context);
    }
    return copy ? copy : "";
}

void explainer_add_note(Explainer *explainer, const char *format, ...)
{
    Text text;
    text_init(&text, explainer->context);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    const char *note = explainer_keep(explainer, text_string(&text), text.size);
    list_push(explainer->context, &explainer->result->notes, (void *)note);
    text_free(&text);
}

/* The writer of the first error, or else of the log. */
static LogSource main_source(const LogFacts *facts)
{
    const Sighting *sightings = facts->sightings.items;
    for (size_t i = 0; i < facts->sightings.count; i++) {
        if (!sightings[i].is_warning) {
            return sightings[i].source;
        }
    }
    if (facts->fallback.rule) {
        return facts->fallback.source;
    }
    if (facts->signed_by[SOURCE_TENSORRT] || facts->signed_by[SOURCE_ORT]) {
        return facts->signed_by[SOURCE_TENSORRT] ? SOURCE_TENSORRT : SOURCE_ORT;
    }
    return facts->sightings.count > 0 ? sightings[0].source : facts->first_source;
}

static void choose_target(Explainer *explainer, bool given)
{
    Explanation *result = explainer->result;
    const Target *target = &explainer->target;
    ReleaseBasis basis = RELEASE_STATED;
    if (!given) {
        basis = log_choose_target(&explainer->facts, explainer->source, explainer->model,
                                  &explainer->target);
    }
    char name[2 * sizeof target->name];
    bool has_patch = strcmp(target->runtime->name, "trt") == 0 && target->patch >= 0;
    snprintf(name, sizeof name, has_patch ? "%s.%d" : "%s", target->name, target->patch);
    result->target = explainer_keep(explainer, name, strlen(name));
    result->target_assumed = basis != RELEASE_STATED;
    if (basis == RELEASE_NEAREST) {
        explainer_add_note(explainer,
                           "There is no table for version %s. Assumed %s, the nearest with one.",
                           result->version, target->title);
    } else if (basis == RELEASE_INFERRED) {
        explainer_add_note(explainer, "The log states no version. Assumed %s, which fits it best.",
                           target->title);
    }
}

static Status explain_facts(Explainer *explainer, bool given)
{
    const LogFacts *facts = &explainer->facts;
    Explanation *result = explainer->result;
    explainer->source = main_source(facts);
    const char *version = facts->versions[explainer->source];
    result->source = SOURCE_NAMES[explainer->source];
    result->version = version ? explainer_keep(explainer, version, strlen(version)) : "";
    result->target = "";
    result->unknown_error = "";

    if (explainer->model) {
        explainer_locate_mentions(explainer);
    }
    if (given || (explainer->source != SOURCE_NONE && explainer->source != SOURCE_TORCH)) {
        choose_target(explainer, given);
    }
    TRY(explainer_add_findings(explainer));
    for (size_t i = 0; i < facts->harmless.count; i++) {
        explainer_add_note(explainer, "%s", ((const Clue *)facts->harmless.items[i])->note);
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
    Explainer explainer = {
        .context = context, .model = model, .target = *target, .result = explanation};
    Text lines;
    text_init(&lines, context);
    Status status = log_clean(log, &lines);
    if (status == ONNXSURG_OK) {
        status = log_scan(context, text_string(&lines), &explainer.facts);
        if (status == ONNXSURG_OK) {
            status = explain_facts(&explainer, target_given);
        }
        log_facts_free(&explainer.facts);
    }
    report_free(explainer.checked);
    map_free(context, &explainer.checked_rules);
    map_free(context, &explainer.checked_nodes);
    map_free(context, &explainer.told);
    text_free(&lines);
    return status;
}
