/* From the messages of a log to findings: the model's where it has them, else the log's own. */
#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "check/check.h"
#include "ir/model.h"
#include "ir/node.h"
#include "target/log/explainer.h"

/* True the first time that it is asked about a key. */
static bool is_news(Explainer *explainer, uint64_t key)
{
    return !map_get(&explainer->told, key) &&
           map_put(explainer->context, &explainer->told, key, explainer);
}

/* ---- The model's side. ---- */

static Node *find_mentioned(const Model *model, const List *in_order, const Mention *mention)
{
    Node *node = *mention->name ? model_find_node(model, mention->name) : NULL;
    Tensor *output = *mention->output ? model_find_tensor(model, mention->output) : NULL;
    if (!node && output) {
        node = output->producer;
    }
    bool only_numbered = !*mention->name && !*mention->output && mention->index >= 0;
    if (only_numbered && (size_t)mention->index < in_order->count) {
        node = in_order->items[mention->index];
    }
    return node && (!*mention->op || strcmp(node->op, mention->op) == 0) ? node : NULL;
}

void explainer_locate_mentions(Explainer *explainer)
{
    List in_order = {0};
    for (Node *node = explainer->model->graph->first_node; node; node = node->next) {
        list_push(explainer->context, &in_order, node);
    }
    Mention *mentions = explainer->facts.mentions.items;
    for (size_t i = 0; i < explainer->facts.mentions.count; i++) {
        mentions[i].node = find_mentioned(explainer->model, &in_order, &mentions[i]);
    }
    list_free(explainer->context, &in_order);
}

static Status check_model(Explainer *explainer)
{
    explainer->checked = report_new(explainer->context);
    if (!explainer->checked) {
        return explainer->context->failure;
    }
    TRY(target_check(explainer->model, &explainer->target, explainer->checked));
    Finding *findings = explainer->checked->findings.items;
    for (size_t i = explainer->checked->findings.count; i > 0; i--) {
        Finding *finding = &findings[i - 1];
        map_put(explainer->context, &explainer->checked_rules, hash_string(finding->rule, 0),
                finding);
        if (finding->node_handle.id != 0 && finding->severity == SEVERITY_ERROR) {
            map_put(explainer->context, &explainer->checked_nodes, finding->node_handle.id,
                    finding);
        }
    }
    return explainer->context->failure;
}

static uint64_t mentioned_handle(const Explainer *explainer, const Mention *mention)
{
    return mention && mention->node ? object_handle(explainer->model, &mention->node->object) : 0;
}

/* Reports all places of the model that break the rule, and first the one that the log names. */
static void copy_checked(Explainer *explainer, const char *rule, uint64_t named, Severity severity)
{
    if (!is_news(explainer, hash_string(rule, 0))) {
        return;
    }
    const Finding *findings = explainer->checked->findings.items;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < explainer->checked->findings.count; i++) {
            Finding finding = findings[i];
            if ((finding.node_handle.id == named) == (round == 0) &&
                strcmp(finding.rule, rule) == 0) {
                finding.severity = severity;
                report_add_finding(explainer->context, explainer->result->report, &finding);
            }
        }
    }
}

/* Where the log's words lead to no rule that the model breaks, its node still may. */
static bool explain_by_node(Explainer *explainer, const Mention *mention)
{
    uint64_t handle = mentioned_handle(explainer, mention);
    const Finding *finding = map_get(&explainer->checked_nodes, handle);
    if (finding) {
        copy_checked(explainer, finding->rule, handle, SEVERITY_ERROR);
    }
    return finding != NULL;
}

/* ---- The log's side. ---- */

static bool is_confirmed(const Explainer *explainer, const Sighting *sighting)
{
    return sighting->row && map_get(&explainer->checked_rules, hash_string(sighting->row->name, 0));
}

static int rank_of(const Explainer *explainer, const Sighting *sighting)
{
    if (is_confirmed(explainer, sighting)) {
        return 3;
    }
    /* A row that shares a mishap's message is one guess at its cause, which needs the model. */
    if (sighting->mishap) {
        return 2;
    }
    return sighting_applies(sighting, &explainer->target) ? 1 : 0;
}

static int compare_sightings(const Explainer *explainer, const Sighting *a, const Sighting *b)
{
    int order = rank_of(explainer, a) - rank_of(explainer, b);
    if (order == 0 && a->start == b->start) {
        order = (a->length > b->length) - (a->length < b->length);
    }
    return order;
}

/* The line without the spaces before it, cut to the limit between two characters. */
static Bytes quote_line(const char *line)
{
    line += strspn(line, " ");
    size_t size = 0;
    while (line[size] != '\0' && line[size] != '\n' && size < LIMIT_LOG_QUOTE_BYTES) {
        size++;
    }
    while (size > 0 && (line[size] & 0xC0) == 0x80) {
        size--;
    }
    while (size > 0 && (line[size - 1] == ' ' || line[size - 1] == '\t')) {
        size--;
    }
    return (Bytes){line, size};
}

static const char *mention_label(Explainer *explainer, const Mention *mention)
{
    if (!mention) {
        return "";
    }
    if (mention->node) {
        return node_label(mention->node);
    }
    if (*mention->name || *mention->output || mention->index < 0) {
        return *mention->name ? mention->name : mention->output;
    }
    const char *label = arena_format(&explainer->facts.arena, "#%" PRId64, mention->index);
    return label ? label : "";
}

/* Reports a message on the log's word alone. */
static void report_sighting(Explainer *explainer, const Sighting *sighting)
{
    const Check *row = sighting->row;
    Finding finding = {
        .rule = sighting->rule,
        .severity = sighting->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR,
        .node = mention_label(explainer, sighting->mention),
        .op = sighting->op,
        .advice = sighting->advice,
        .fixable = !explainer->model && row && row->repairs && row->outcome != OUTCOME_RISKY,
        .node_handle.id = mentioned_handle(explainer, sighting->mention),
    };
    bool new_rule = is_news(explainer, hash_string(finding.rule, 0));
    bool new_node = is_news(
        explainer, hash_combine(hash_string(finding.rule, 0), hash_string(finding.node, 0)));
    if (!new_rule && !(new_node && *finding.node)) {
        return;
    }
    Text message;
    text_init(&message, explainer->context);
    if (row) {
        check_describe(row, explainer->target.title, sighting->op, &message);
    } else if (sighting->mishap) {
        text_add(&message, sighting->mishap->message);
    }
    bool starts_near = sighting->start - sighting->line < LIMIT_LOG_QUOTE_BYTES / 2;
    Bytes quote = quote_line(starts_near ? sighting->line : sighting->start);
    finding.message = text_string(&message);
    finding.cause =
        arena_format(&explainer->facts.arena, "the log says: %.*s", (int)quote.size, quote.data);
    if (finding.cause) {
        report_add_finding(explainer->context, explainer->result->report, &finding);
    }
    explainer->unconfirmed |= row && explainer->checked && !sighting->is_warning;
    text_free(&message);
}

static void note_rivals(Explainer *explainer, const Sighting *best, const Sighting *end)
{
    Text rivals;
    text_init(&rivals, explainer->context);
    for (const Sighting *other = best + 1; other < end; other++) {
        if (other->row && other->row != best->row && other->start == best->start &&
            compare_sightings(explainer, other, best) == 0) {
            text_format(&rivals, "%s%s", rivals.size > 0 ? ", " : "", other->row->name);
        }
    }
    if (rivals.size > 0 && is_news(explainer, hash_string(text_string(&rivals), 1))) {
        explainer_add_note(explainer, "The same message also stands for %s.", text_string(&rivals));
    }
    text_free(&rivals);
}

/* Of the rows and mishaps that share a message, only the best is reported. */
static void explain_message(Explainer *explainer, const Sighting *first, const Sighting *end)
{
    const Sighting *best = NULL;
    for (const Sighting *sighting = first; sighting < end; sighting++) {
        bool belongs = sighting->mishap ||
                       (explainer->source != SOURCE_TORCH &&
                        (sighting->table->is_standard || sighting->source == explainer->source));
        int order = best ? compare_sightings(explainer, sighting, best) : 1;
        if (belongs && (order > 0 || (order == 0 && sighting->pattern < best->pattern))) {
            best = sighting;
        }
    }
    if (!best) {
        return;
    }
    if (is_confirmed(explainer, best)) {
        copy_checked(explainer, best->row->name, mentioned_handle(explainer, best->mention),
                     best->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR);
    } else if (!best->row || !explain_by_node(explainer, best->mention)) {
        report_sighting(explainer, best);
        note_rivals(explainer, best, end);
    }
    if (best->mishap && best->mishap->consequence && !best->is_warning) {
        /* It counts as told, unless the model does have that fault. */
        uint64_t key = hash_string(best->mishap->consequence, 0);
        if (!map_get(&explainer->checked_rules, key)) {
            is_news(explainer, key);
        }
    }
}

static size_t count_errors(const Report *report)
{
    const Finding *findings = report->findings.items;
    size_t count = 0;
    for (size_t i = 0; i < report->findings.count; i++) {
        count += findings[i].severity == SEVERITY_ERROR;
    }
    return count;
}

static void explain_unknown_error(Explainer *explainer, const char *line, const Mention *mention)
{
    Bytes quote = quote_line(line);
    explainer->result->unknown_error = explainer_keep(explainer, quote.data, quote.size);
    if (!mention) {
        return;
    }
    const char *label = mention_label(explainer, mention);
    if (explain_by_node(explainer, mention)) {
        explainer_add_note(explainer, "The findings are those of check at %s, which the log names.",
                           label);
    } else if (*label) {
        explainer_add_note(explainer, "The log names the node %s%s%s.", label,
                           *mention->op ? ", a " : "", mention->op);
    }
}

/* What check finds at the log's node says more than the kind of the error does. */
static void explain_by_kind(Explainer *explainer)
{
    const LogFacts *facts = &explainer->facts;
    const Sighting *kind = &facts->fallback;
    if (!kind->rule) {
        if (facts->error_line) {
            explain_unknown_error(explainer, facts->error_line,
                                  facts->mentions.count > 0 ? facts->mentions.items : NULL);
        }
    } else if (map_get(&explainer->checked_nodes, mentioned_handle(explainer, kind->mention))) {
        explain_unknown_error(explainer, kind->line, kind->mention);
    } else {
        report_sighting(explainer, kind);
    }
}

static void note_differences(Explainer *explainer)
{
    if (explainer->unconfirmed) {
        explainer_add_note(
            explainer,
            "check does not find the log's error in this model for %s. The log may come from "
            "another file, or the error may depend on the input.",
            explainer->target.title);
    }
    size_t others = 0;
    for (size_t i = 0; explainer->checked && i < explainer->checked->findings.count; i++) {
        const Finding *finding = (const Finding *)explainer->checked->findings.items + i;
        others += finding->severity == SEVERITY_ERROR &&
                  !map_get(&explainer->told, hash_string(finding->rule, 0));
    }
    if (others > 0) {
        explainer_add_note(explainer,
                           "check finds %zu error%s in the model that the log does not show.",
                           others, others == 1 ? "" : "s");
    }
}

Status explainer_add_findings(Explainer *explainer)
{
    const LogFacts *facts = &explainer->facts;
    const Explanation *result = explainer->result;
    if (explainer->model && *result->target && explainer->context->failure == ONNXSURG_OK) {
        TRY(check_model(explainer));
    }
    const Sighting *sightings = facts->sightings.items;
    for (size_t first = 0, end = 0; first < facts->sightings.count; first = end) {
        end = log_message_end(facts, first);
        explain_message(explainer, sightings + first, sightings + end);
    }
    if (count_errors(result->report) == 0) {
        explain_by_kind(explainer);
    }
    note_differences(explainer);
    return explainer->context->failure;
}
