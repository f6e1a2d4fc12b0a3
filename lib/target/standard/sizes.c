/* The standard on sizes that must agree. */
#include <string.h>

#include "target/conditions.h"
#include "target/predicates.h"
#include "target/standard/assignments.h"
#include "target/standard/signatures.h"

static bool contradicts(Site *site, const Condition *condition)
{
    const char *contradiction = analysis_contradiction(site->node);
    return contradiction && !types_differ(site, condition) && site_blame(site, "%s", contradiction);
}

/* Traced sizes of a Resize include the batch, which no runtime interpolates. */
static bool interpolates_batch(const Node *node)
{
    if (!node_is(node, "Resize") || !node_input(node, 0) || !node_output(node, 0)) {
        return false;
    }
    const Value *input = &node_input(node, 0)->value;
    const Symbol *batch = expr_symbol(value_dim(input, 0));
    return value_rank(input) >= 4 && batch && batch->kind == SYMBOL_NAMED &&
           value_static_dim(&node->outputs[0]->value, 0) > 0 &&
           strcmp(node_string(node, "mode", "nearest"), "nearest") != 0;
}

static bool forces_size(Site *site, const Condition *condition)
{
    (void)condition;
    Tensor *values = NULL;
    if (assignment_fault(site->node, &values) != FAULT_NONE) {
        return false; /* No size was traced there, and another row names the cause. */
    }
    const char *forced = analysis_forced_size(site->node);
    if (forced) {
        return site_blame(site, "%s", forced);
    }
    return interpolates_batch(site->node) &&
           site_blame(site, "its sizes give the batch as a number");
}

/* `x[:1]` has `min(batch, 1)` rows. A count that depends on data is bounded too, but not traced. */
static bool is_at_most_a_number(const Expr *size)
{
    return expr_upper_bound(size) < INT64_MAX && !expr_find_symbol(size, SYMBOL_DATA_DEPENDENT) &&
           (expr_kind(size) == EXPR_INT || expr_upper_bound(size) == 1);
}

/* The first dimension bears the name of the first input's, yet is a number. */
static bool output_loses_batch(Site *site, const Condition *condition)
{
    (void)condition;
    const DeclaredType *type = site->port->declaration.type;
    const Graph *graph = site->model->graph;
    if (site->tensor->input || !type || type->rank < 1 || !type->dims[0].name ||
        !is_at_most_a_number(value_dim(&site->tensor->value, 0)) || graph->inputs.count == 0) {
        return false;
    }
    const Symbol *batch = expr_symbol(value_dim(&graph_input(graph, 0)->value, 0));
    return batch && batch->kind == SYMBOL_NAMED && strcmp(batch->name, type->dims[0].name) == 0 &&
           site_blame(site, "%s is declared as %s, but is %s", site->tensor->name,
                      site_declared_text(site, type), site_value_text(site, &site->tensor->value));
}

static bool in_main_graph(Site *site, const Condition *condition)
{
    (void)condition;
    return site->node->graph == site->model->graph;
}

static bool in_body(Site *site, const Condition *condition)
{
    return !in_main_graph(site, condition);
}

/* Unlike in_main_graph(), this holds in a local function too. */
static bool in_no_body(Site *site, const Condition *condition)
{
    (void)condition;
    return !site->node->graph->owner;
}

static bool body_forces_size(Site *site, const Condition *condition)
{
    return !in_no_body(site, condition) && forces_size(site, condition);
}

const Predicate STANDARD_SIZE_PREDICATES[] = {
    {"body_forces_size", body_forces_size},
    {"contradicts", contradicts},
    {"forces_size", forces_size},
    {"in_body", in_body},
    {"in_main_graph", in_main_graph},
    {"in_no_body", in_no_body},
    {"output_loses_batch", output_loses_batch, SCOPE_PORT},
    {NULL},
};
