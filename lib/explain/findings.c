#include "explain/findings.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "check/check.h"
#include "ir/model.h"
#include "ir/node.h"

typedef struct Reporter {
    Context *context;
    LogFacts *facts;
    const Program *program;
    const char *title;
    Model *model;
    const Target *target;
    Explanation *result;

    Report *checked;   /* What `check` says of the model; NULL without a model or a target. */
    Map checked_rules; /* The first finding of each rule, by the hash of its name. */
    Map checked_nodes; /* The first error at each node, by handle. */
    Map seen;          /* The keys of what is reported, and of what says more than its repeats. */
    bool unconfirmed;  /* An error of the log does not show in the model. */
} Reporter;

const char *explanation_keep(Context *context, Explanation *explanation, const char *text)
{
    const char *copy = arena_string(&explanation->report->strings, text, strlen(text));
    if (!copy) {
        context_out_of_memory(context);
    }
    return copy ? copy : "";
}

void explanation_add_note(Context *context, Explanation *explanation, const char *format, ...)
{
    Text text = {.context = context};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    bool is_new = true;
    for (size_t i = 0; i < explanation->notes.count; i++) {
        is_new &= strcmp(explanation->notes.items[i], text_string(&text)) != 0;
    }
    if (is_new) {
        const char *note = explanation_keep(context, explanation, text_string(&text));
        list_push(context, &explanation->notes, (void *)note);
    }
    text_free(&text);
}

/* True the first time that it is asked about a key. */
static bool mark_seen(Reporter *reporter, uint64_t key)
{
    return !map_get(&reporter->seen, key) &&
           map_put(reporter->context, &reporter->seen, key, reporter);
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

void locate_mentions(Model *model, LogFacts *facts)
{
    List in_order = {0};
    for (Node *node = model->graph->first_node; node; node = node->next) {
        list_push(&model->context, &in_order, node);
    }
    Mention *mentions = facts->mentions.items;
    for (size_t i = 0; i < facts->mentions.count; i++) {
        mentions[i].node = find_mentioned(model, &in_order, &mentions[i]);
    }
    list_free(&model->context, &in_order);
}

static Status check_model(Reporter *reporter)
{
    Context *context = reporter->context;
    reporter->checked = report_new(context);
    TRY(context->failure);
    TRY(target_check(reporter->model, reporter->target, reporter->checked));
    Finding *findings = reporter->checked->findings.items;
    for (size_t i = reporter->checked->findings.count; i > 0; i--) {
        Finding *finding = &findings[i - 1];
        map_put(context, &reporter->checked_rules, hash_string(finding->rule, 0), finding);
        if (finding->node_handle.id != 0 && finding->severity == SEVERITY_ERROR) {
            map_put(context, &reporter->checked_nodes, finding->node_handle.id, finding);
        }
    }
    return context->failure;
}

static uint64_t mentioned_handle(const Reporter *reporter, const Mention *mention)
{
    return mention && mention->node ? object_handle(reporter->model, &mention->node->object) : 0;
}

static void add_finding(Reporter *reporter, const Finding *finding, FaultKind kind)
{
    static const char *const FAULTS[] = {[FAULT_MODEL] = "model",
                                         [FAULT_FILE] = "file",
                                         [FAULT_SETUP] = "setup",
                                         [FAULT_GENERAL] = ""};
    Explanation *result = reporter->result;
    report_add_finding(reporter->context, result->report, finding);
    if (finding->severity == SEVERITY_ERROR && !*result->fault) {
        result->fault = FAULTS[kind];
    }
    if (kind == FAULT_SETUP) {
        explanation_add_note(reporter->context, result,
                             "%s is a fault of the set-up. No change of the model cures it.",
                             finding->rule);
    }
}

/* Reports all places of the model that break the rule, and first the one that the log names. */
static void copy_checked(Reporter *reporter, const char *rule, uint64_t named, Severity severity)
{
    if (!mark_seen(reporter, hash_string(rule, 0))) {
        return;
    }
    const Finding *findings = reporter->checked->findings.items;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < reporter->checked->findings.count; i++) {
            Finding finding = findings[i];
            if ((finding.node_handle.id == named) == (round == 0) &&
                strcmp(finding.rule, rule) == 0) {
                finding.severity = severity;
                add_finding(reporter, &finding, FAULT_MODEL);
            }
        }
    }
}

/* Where the log's words lead to no rule that the model breaks, its node still may. */
static bool explain_by_node(Reporter *reporter, const Mention *mention)
{
    uint64_t handle = mentioned_handle(reporter, mention);
    const Finding *finding = map_get(&reporter->checked_nodes, handle);
    if (finding) {
        copy_checked(reporter, finding->rule, handle, SEVERITY_ERROR);
    }
    return finding != NULL;
}

static bool is_confirmed(const Reporter *reporter, const char *rule)
{
    return map_get(&reporter->checked_rules, hash_string(rule, 0)) != NULL;
}

/* ---- The log's side. ---- */

/* The line without the spaces around it, cut to the limit between two characters. */
static const char *quote_line(Reporter *reporter, const char *line)
{
    line += strspn(line, " ");
    size_t size = 0;
    while (line[size] != '\0' && line[size] != '\n' && size < LIMIT_LOG_QUOTE_BYTES) {
        size++;
    }
    while (size > 0 && ((line[size] & 0xC0) == 0x80 || line[size - 1] == ' ')) {
        size--;
    }
    const char *quote = arena_string(&reporter->facts->arena, line, size);
    return quote ? quote : "";
}

/* A log of JSON lines leaves lines of punctuation before the reason. */
static const char *quote_message(Reporter *reporter, const Message *message)
{
    const char *line = NULL;
    for (const char *at = message->start; message->reason_follows && *at != '\0'; at++) {
        if (*at == '\n') {
            line = at + 1;
        } else if (line && *at >= 'a' && *at <= 'z') {
            return quote_line(reporter, line);
        }
    }
    bool starts_near = message->start - message->line < LIMIT_LOG_QUOTE_BYTES / 2;
    return quote_line(reporter, starts_near ? message->line : message->start);
}

static const char *mention_label(Reporter *reporter, const Mention *mention)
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
    const char *label = arena_format(&reporter->facts->arena, "#%" PRId64, mention->index);
    return label ? label : "";
}

/* What a message shows. A repeat of it that shows less is left out. */
typedef enum Detail {
    DETAIL_ERROR = 1,
    DETAIL_OP,
    DETAIL_NODE
} Detail;

static uint64_t detail_key(const Message *message, Detail detail)
{
    uint64_t rule = hash_string(message->check->name, detail);
    return detail == DETAIL_NODE ? hash_string(message->ops, rule) : rule;
}

static bool has_detail(const Message *message, Detail detail)
{
    const Mention *mention = message->mention;
    bool has_node = mention && (*mention->name || *mention->output || mention->index >= 0);
    return !message->is_warning &&
           (detail == DETAIL_ERROR || (detail == DETAIL_OP && *message->ops) ||
            (detail == DETAIL_NODE && has_node));
}

static bool is_less_detailed_repeat(Reporter *reporter, const Message *message)
{
    for (Detail detail = DETAIL_ERROR; detail <= DETAIL_NODE; detail++) {
        if (!has_detail(message, detail) && map_get(&reporter->seen, detail_key(message, detail))) {
            return true;
        }
    }
    return false;
}

/* Reports a message on the log's word alone. */
static void report_op(Reporter *reporter, const Message *message, const char *op)
{
    const Check *check = message->check;
    bool in_model = check->scope != SCOPE_LOG;
    Finding finding = {
        .rule = check->name,
        .severity = message->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR,
        .node = mention_label(reporter, message->mention),
        .op = op,
        .advice = check->advice,
        .fixable = !reporter->model && check->repairs && check->outcome != OUTCOME_RISKY,
        .node_handle.id = mentioned_handle(reporter, message->mention),
    };
    Text sentence = {.context = reporter->context};
    check_describe(check, reporter->title, op, &sentence);
    finding.message = text_string(&sentence);
    mark_seen(reporter, hash_string(check->name, 0));
    if (mark_seen(reporter, hash_string(finding.message, hash_string(finding.node, 0)))) {
        finding.cause = arena_format(&reporter->facts->arena, "the log says: %s",
                                     quote_message(reporter, message));
        add_finding(reporter, &finding, in_model ? FAULT_MODEL : check->kind);
        reporter->unconfirmed |= in_model && reporter->checked && !message->is_warning;
    }
    text_free(&sentence);
}

/* Each op of a list such as "com.example.First, Second-13" gets a finding. */
static void report_message(Reporter *reporter, const Message *message)
{
    const char *rest = message->ops;
    do {
        rest += strspn(rest, ", ");
        size_t size = strcspn(rest, ", -");
        while (size > 0 && rest[size - 1] == '.') {
            size--;
        }
        size_t name = size;
        while (name > 0 && rest[name - 1] != '.') {
            name--;
        }
        const char *op = arena_string(&reporter->facts->arena, rest + name, size - name);
        report_op(reporter, message, op ? op : "");
        rest += strcspn(rest, ",");
    } while (rest[strspn(rest, ", ")] != '\0');
}

static int rank_of(const Reporter *reporter, const Message *message)
{
    const Check *check = message->check;
    if (message_is_general(message)) {
        return 0;
    }
    /* A check that shares such a fault's message is one guess at its cause, and needs the model. */
    if (check->scope == SCOPE_LOG) {
        return 3;
    }
    if (is_confirmed(reporter, check->name)) {
        return 4;
    }
    return reporter->target && check_applies(check, reporter->target) ? 2 : 1;
}

static int compare_messages(const Reporter *reporter, const Message *a, const Message *b)
{
    int order = rank_of(reporter, a) - rank_of(reporter, b);
    if (order == 0 && a->start == b->start && !message_is_general(a)) {
        order = (a->length > b->length) - (a->length < b->length);
    }
    return order;
}

/* Of the checks that share some words, only the best counts. NULL when it is another program's. */
static const Message *best_message(const Reporter *reporter, size_t first, size_t end)
{
    const Message *messages = reporter->facts->messages.items;
    const Message *best = NULL;
    for (const Message *message = messages + first; message < messages + end; message++) {
        bool is_own = message->program == reporter->program;
        int order = best ? compare_messages(reporter, message, best) : 1;
        if (!is_own && !message_is_general(message) && best && !message_is_general(best)) {
            continue;
        }
        bool displaces_other =
            is_own && best && best->program != reporter->program && !message_is_general(message);
        if (displaces_other || order > 0 || (order == 0 && message->pattern < best->pattern)) {
            best = message;
        }
    }
    bool is_noise = best && best->is_warning && message_is_general(best);
    return best && best->program == reporter->program && !is_noise ? best : NULL;
}

static void note_other_checks(Reporter *reporter, const Message *best)
{
    const Message *messages = reporter->facts->messages.items;
    const Message *end = messages + reporter->facts->messages.count;
    Text others = {.context = reporter->context};
    for (const Message *other = best + 1; other < end && other->start == best->start; other++) {
        if (other->program == best->program && other->check->scope != SCOPE_LOG &&
            other->check != best->check && compare_messages(reporter, other, best) == 0) {
            text_format(&others, "%s%s", others.size > 0 ? ", " : "", other->check->name);
        }
    }
    if (others.size > 0) {
        explanation_add_note(reporter->context, reporter->result,
                             "The same message also stands for %s.", text_string(&others));
    }
    text_free(&others);
}

static void explain_known(Reporter *reporter, const Message *message)
{
    const Check *check = message->check;
    if (is_less_detailed_repeat(reporter, message)) {
        return;
    }
    if (is_confirmed(reporter, check->name)) {
        copy_checked(reporter, check->name, mentioned_handle(reporter, message->mention),
                     message->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR);
    } else if (!map_get(&reporter->seen, hash_string(check->name, UINT64_MAX)) &&
               (check->scope == SCOPE_LOG || !explain_by_node(reporter, message->mention))) {
        report_message(reporter, message);
        note_other_checks(reporter, message);
    }
}

static void explain_unknown(Reporter *reporter, const char *quote, const Mention *mention)
{
    Context *context = reporter->context;
    Explanation *result = reporter->result;
    if (!*result->unknown_error) {
        result->unknown_error = explanation_keep(context, result, quote);
    }
    const char *label = mention_label(reporter, mention);
    if (explain_by_node(reporter, mention)) {
        explanation_add_note(context, result,
                             "The findings are those of check at %s, which the log names.", label);
    } else if (*label) {
        explanation_add_note(context, result, "The log names the node %s%s%s.", label,
                             *mention->op ? ", a " : "", mention->op);
    }
}

/* What check finds at the log's node says more than a general wording does. */
static void explain_general(Reporter *reporter, const Message *message)
{
    if (map_get(&reporter->checked_nodes, mentioned_handle(reporter, message->mention))) {
        explain_unknown(reporter, quote_message(reporter, message), message->mention);
    } else {
        report_message(reporter, message);
    }
}

/*
 * A general wording counts only where its part of the log has no known error, and then only the
 * first, since later ones may be its consequences. Gives whether there is any error.
 */
static bool explain_messages(Reporter *reporter)
{
    const LogFacts *facts = reporter->facts;
    List chosen = {0};
    Map explained_parts = {0};
    for (size_t first = 0, end = 0; first < facts->messages.count; first = end) {
        end = log_message_end(facts, first);
        const Message *best = best_message(reporter, first, end);
        if (!best || !list_push(reporter->context, &chosen, (void *)best) ||
            message_is_general(best) || best->is_warning) {
            continue;
        }
        map_put(reporter->context, &explained_parts, best->part + 1, reporter);
        for (Detail detail = DETAIL_ERROR; detail <= DETAIL_NODE; detail++) {
            if (has_detail(best, detail)) {
                mark_seen(reporter, detail_key(best, detail));
            }
        }
        if (best->check->hides) {
            mark_seen(reporter, hash_string(best->check->hides, UINT64_MAX));
        }
    }
    bool has_error = false;
    for (size_t i = 0; i < chosen.count; i++) {
        const Message *message = chosen.items[i];
        has_error |= !message->is_warning;
        if (!message_is_general(message)) {
            explain_known(reporter, message);
        } else if (!map_get(&explained_parts, message->part + 1)) {
            map_put(reporter->context, &explained_parts, message->part + 1, reporter);
            explain_general(reporter, message);
        }
    }
    list_free(reporter->context, &chosen);
    map_free(reporter->context, &explained_parts);
    return has_error;
}

static void note_differences(Reporter *reporter)
{
    if (reporter->unconfirmed) {
        explanation_add_note(
            reporter->context, reporter->result,
            "check does not find the log's error in this model for %s. The log may "
            "come from another file, or the error may depend on the input.",
            reporter->target->title);
    }
    size_t others = 0;
    for (size_t i = 0; reporter->checked && i < reporter->checked->findings.count; i++) {
        const Finding *finding = (const Finding *)reporter->checked->findings.items + i;
        others += finding->severity == SEVERITY_ERROR &&
                  !map_get(&reporter->seen, hash_string(finding->rule, 0));
    }
    if (others > 0) {
        explanation_add_note(reporter->context, reporter->result,
                             "check finds %zu error%s for %s that the log does not show.", others,
                             others == 1 ? "" : "s", reporter->target->title);
    }
}

Status add_log_findings(LogFacts *facts, const Program *program, const char *title, Model *model,
                        const Target *target, Explanation *explanation)
{
    Context *context = facts->arena.context;
    Reporter reporter = {context, facts, program, title, model, target, explanation};
    bool is_first = explanation->report->findings.count == 0;
    Status status = model && target ? check_model(&reporter) : ONNXSURG_OK;
    if (status == ONNXSURG_OK) {
        if (!explain_messages(&reporter) && is_first && facts->error_line) {
            explain_unknown(&reporter, quote_line(&reporter, facts->error_line),
                            facts->mentions.count > 0 ? facts->mentions.items : NULL);
        }
        note_differences(&reporter);
    }
    report_free(reporter.checked);
    map_free(context, &reporter.checked_rules);
    map_free(context, &reporter.checked_nodes);
    map_free(context, &reporter.seen);
    return status != ONNXSURG_OK ? status : context->failure;
}
