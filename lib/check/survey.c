#include "check/survey.h"

#include "check/inlined.h"
#include "rewrite/rewriter.h"
#include "target/site.h"
#include "target/weights.h"

/* The checks that hold for one scope and op. */
typedef struct Checks {
    size_t count;
    const Check *items[];
} Checks;

void survey_init(Survey *survey, Model *model, const Target *target)
{
    *survey = (Survey){.model = model, .target = target};
    arena_init(&survey->arena, &model->context);
    text_init(&survey->cause, &model->context);
}

void survey_free(Survey *survey)
{
    Context *context = &survey->model->context;
    array_free(context, &survey->violations);
    map_free(context, &survey->checks_by_op);
    map_free(context, &survey->first_bearers);
    map_free(context, &survey->placements);
    rewriter_free(survey->rewriter);
    text_free(&survey->cause);
    arena_free(&survey->arena);
}

static Checks *select_checks(Survey *survey, Scope scope, const char *op)
{
    const List *all = &survey->target->runtime->checks;
    Checks *checks =
        arena_new(&survey->arena, 1, sizeof *checks + all->count * sizeof checks->items[0]);
    for (size_t i = 0; checks && op && i < all->count; i++) {
        const Check *check = all->items[i];
        if (check->scope == scope && check_applies(check, survey->target) &&
            check_covers_op(check, op)) {
            checks->items[checks->count++] = check;
        }
    }
    return checks;
}

/* A call of a local function is subject only to the checks for every op. */
static const Checks *checks_for_node(Survey *survey, const Node *node)
{
    bool by_name = node->standard || (survey->target->runtime->traits & TRAIT_IGNORES_DOMAINS);
    Name op = node_callee(node) ? survey->model->empty_name : node->op;
    uint64_t key = (uint64_t)(by_name ? 0 : name_id(node->domain) + 1) << 32 | name_id(op);
    Checks *checks = map_get(&survey->checks_by_op, key);
    if (!checks) {
        const char *name = by_name ? op : arena_format(&survey->arena, "%s.%s", node->domain, op);
        checks = select_checks(survey, SCOPE_NODE, name);
        map_put(&survey->model->context, &survey->checks_by_op, key, checks);
    }
    return checks;
}

void survey_add(Survey *survey, const Violation *violation)
{
    Violation *kept = array_push(&survey->model->context, &survey->violations, sizeof *kept);
    if (!kept) {
        return;
    }
    *kept = *violation;
    if (survey->visit) {
        survey->visit(survey->visit_user, kept);
    }
}

static void record(Survey *survey, const Site *site, const Check *check)
{
    Violation violation = {
        .check = check,
        .severity = check_severity(check),
        .node = site->node,
        .tensor = site->tensor,
        .label = site->tensor ? site->tensor->name : "",
        .op = "",
        .cause = arena_string(&survey->arena, text_string(&survey->cause), survey->cause.size),
    };
    if (site->node) {
        violation.label = node_label(site->node);
        violation.op = site->node->op;
    }
    if (violation.cause) {
        survey_add(survey, &violation);
    }
}

static bool is_gone(const Site *site)
{
    return (site->node && site->node->object.removed) ||
           (site->tensor && site->tensor->object.removed);
}

static void apply_checks(Survey *survey, const Checks *checks, Site place)
{
    place.cause = &survey->cause;
    place.arena = &survey->arena;
    place.first_bearers = &survey->first_bearers;
    place.placements = &survey->placements;
    place.weights = survey->weights;
    place.rewriter = survey->rewriter;
    place.model = survey->model;
    place.target = survey->target;
    uint64_t edit_count = survey->model->edit_count;
    for (size_t i = 0; checks && i < checks->count && !is_gone(&place); i++) {
        Site site = place;
        if (!check_is_broken(checks->items[i], &site)) {
            continue;
        }
        record(survey, &site, checks->items[i]);
        place.refused |= check_severity(checks->items[i]) == SEVERITY_ERROR;
        if (survey->model->edit_count != edit_count) {
            context_latch(&survey->model->context, analysis_update(survey->model));
        }
    }
}

static void survey_ports(Survey *survey, const Checks *checks, const List *ports)
{
    for (size_t i = 0; i < ports->count; i++) {
        const Port *port = ports->items[i];
        apply_checks(survey, checks, (Site){.port = port, .tensor = port->use.tensor});
    }
}

static void survey_tensors(Survey *survey)
{
    const Checks *checks = select_checks(survey, SCOPE_TENSOR, "");
    List tensors = {0};
    for (Graph *graph = NULL; (graph = model_next_graph(survey->model, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            list_push(&survey->model->context, &tensors, tensor);
        }
    }
    for (size_t i = 0; i < tensors.count; i++) {
        Tensor *tensor = tensors.items[i];
        apply_checks(survey, checks, (Site){.tensor = tensor, .node = tensor->producer});
    }
    list_free(&survey->model->context, &tensors);
}

/* Some runtimes pick an op by its name alone, whatever the domain and opset. */
static const Schema *naming_schema(const Node *node)
{
    const Schema *schema = node_schema(node);
    if (schema || node_callee(node)) {
        return schema;
    }
    size_t count;
    return schema_versions("", node->op, &count);
}

void survey_node(Survey *survey, Node *node)
{
    Site site = {.node = node, .opset = graph_opset(node->graph, "")};
    site.schema = naming_schema(node);
    apply_checks(survey, checks_for_node(survey, node), site);
}

static void survey_nodes(Survey *survey)
{
    /* A visitor may remove any node, so they are listed first. */
    List nodes = {0};
    for (Node *node = model_first_node(survey->model); node; node = model_next_node(node)) {
        list_push(&survey->model->context, &nodes, node);
    }
    for (size_t i = 0; i < nodes.count; i++) {
        Node *node = nodes.items[i];
        if (node->object.removed || (survey->weights && view_skips(survey->weights, node->graph))) {
            continue;
        }
        survey_node(survey, node);
    }
    list_free(&survey->model->context, &nodes);
}

Status survey_run(Survey *survey)
{
    Model *model = survey->model;

    /* These checks come first, because analysis puts the nodes in order. */
    apply_checks(survey, select_checks(survey, SCOPE_MODEL, ""), (Site){0});
    TRY(analysis_update(model));
    if (survey->target->runtime->traits & TRAIT_TRACKS_WEIGHTS) {
        survey->weights = weight_view_new(&survey->arena, model, survey->target);
    }
    if (survey->target->runtime->has_patterns) {
        survey->rewriter = rewriter_new(model, NULL);
    }
    TRY(model->context.failure);

    const Checks *port_checks = select_checks(survey, SCOPE_PORT, "");
    survey_ports(survey, port_checks, &model->graph->inputs);
    survey_ports(survey, port_checks, &model->graph->outputs);
    survey_nodes(survey);
    survey_tensors(survey);
    if (model->functions.count > 0 && !survey->is_inlined && !model->context.failure) {
        TRY(survey_inlined(survey));
    }
    return model->context.failure;
}

bool violation_is_serious(const Violation *violation)
{
    return violation->severity == SEVERITY_ERROR || violation->check->outcome == OUTCOME_FALLBACK;
}

uint64_t violation_kind(const Violation *violation)
{
    const char *rule = violation->check->name;
    return hash_string(violation->op, hash_string(rule, 0));
}

uint64_t violation_place(const Violation *violation)
{
    return hash_string(violation->label, violation_kind(violation));
}

void survey_note_places(const Survey *survey, Context *context, Map *places)
{
    Violation *violations = survey->violations.items;
    for (size_t i = 0; i < survey->violations.count; i++) {
        map_put(context, places, violation_place(&violations[i]), &violations[i]);
    }
}

Status survey_report(const Survey *survey, const Violation *violation, bool fixable, Report *report)
{
    if (violation->check->unreported) {
        return ONNXSURG_OK;
    }
    Model *model = survey->model;
    Text message = {.context = &model->context};
    check_describe(violation->check, survey->target->title, violation->op, &message);
    Finding finding = {
        .rule = violation->check->name,
        .severity = violation->severity,
        .node = violation->label,
        .op = violation->op,
        .message = text_string(&message),
        .cause = violation->cause,
        .advice = violation->check->advice,
        .fixable = fixable,
        .node_handle.id = violation->node ? object_handle(model, &violation->node->object) : 0,
    };
    Status status = report_add_finding(&model->context, report, &finding);
    text_free(&message);
    return status;
}
