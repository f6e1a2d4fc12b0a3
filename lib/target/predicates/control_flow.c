/* Predicates on If and Loop. */
#include "target/control_flow.h"

#include "ir/order.h"
#include "ops/control/lists.h"
#include "target/conditions.h"
#include "target/predicates.h"

static const Graph *loop_body(const Node *node)
{
    const Graph *body = node_is(node, "Loop") ? node_graph(node, "body") : NULL;
    return body && body->inputs.count >= 2 && body->outputs.count >= 1 ? body : NULL;
}

bool loop_is_unbounded(const Node *loop)
{
    double count = 0;
    const Tensor *trips = node_input(loop, 0);
    return !trips || (tensor_uniform(trips, &count) && count >= INT32_MAX);
}

static bool has_no_trip_count(Site *site, const Condition *condition)
{
    (void)condition;
    return loop_is_unbounded(site->node) && site_blame(site, "it has no trip count below 2^31 - 1");
}

static bool has_scan_outputs(Site *site, const Condition *condition)
{
    (void)condition;
    size_t carried = site->node->input_count > 2 ? site->node->input_count - 2 : 0;
    return site->node->output_count > carried && site_blame(site, "it has scan outputs");
}

static bool may_stop_early(Site *site, const Condition *condition)
{
    (void)condition;
    return node_input(site->node, 1) && !loop_never_breaks(site->node) &&
           site_blame(site, "its body may end it early");
}

/* `low` is 0 for the iteration's number, and 1 for the condition. */
static bool body_reads_input(Site *site, const Condition *condition)
{
    const Graph *body = loop_body(site->node);
    const Tensor *input = body ? graph_input(body, condition->low != 0) : NULL;
    return input && input->use_count > 0 && site_blame(site, "its body reads %s", input->name);
}

static bool state_changes_shape(Site *site, const Condition *condition)
{
    (void)condition;
    const Graph *body = loop_body(site->node);
    for (size_t i = 2; body && i < body->inputs.count && i <= body->outputs.count; i++) {
        const Tensor *before = graph_input(body, i);
        const Value *after = &graph_output(body, i - 1)->value;
        const Tensor *first = node_input(site->node, i);
        for (int axis = 0; first && axis < value_rank(after); axis++) {
            Sym *sym = analysis_sym(site->model);
            const Expr *size = value_dim(after, axis);
            if (sym_equal(sym, value_dim(&before->value, axis), size) == TRUTH_NO ||
                sym_equal(sym, value_dim(&first->value, axis), size) == TRUTH_NO) {
                return site_blame(site, "%s changes along axis %d", before->name, axis);
            }
        }
    }
    return false;
}

/* Two input sizes with different names, which the Concat needs to be equal if it runs. */
static bool branch_equates_sizes(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    const Tensor *first = node_is(node->graph->owner, "If") ? node_input(node, 0) : NULL;
    int rank = first ? value_rank(&first->value) : 0;
    int64_t joined = node_int(node, "axis", 0);
    for (size_t i = 1; first && i < node->input_count && node_input(node, i); i++) {
        for (int axis = 0; axis < rank; axis++) {
            const Symbol *a = expr_symbol(value_dim(&first->value, axis));
            const Symbol *b = expr_symbol(value_dim(&node_input(node, i)->value, axis));
            if (axis != joined && axis != joined + rank && a && b && a->kind == SYMBOL_NAMED &&
                b->kind == SYMBOL_NAMED && strcmp(a->name, b->name) != 0) {
                return site_blame(site, "only this branch needs %s to equal %s", a->name, b->name);
            }
        }
    }
    return false;
}

static bool returns_initializer(Site *site, const Condition *condition)
{
    (void)condition;
    static const char *const branches[] = {"then_branch", "else_branch"};
    for (size_t k = 0; k < COUNT_OF(branches); k++) {
        const Graph *branch = node_graph(site->node, branches[k]);
        for (size_t i = 0; branch && i < branch->outputs.count; i++) {
            if (graph_output(branch, i)->is_initializer) {
                return site_blame(site, "%s returns %s", branches[k],
                                  graph_output(branch, i)->name);
            }
        }
    }
    return false;
}

static bool captures_later_tensor(Site *site, const Condition *condition)
{
    (void)condition;
    const Model *model = site->model;
    for (Graph *graph = model_next_graph(model, NULL); graph && model->order_stale;
         graph = model_next_graph(model, graph)) {
        for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            for (const Use *use = tensor->producer ? tensor->first_use : NULL; use;
                 use = use->next) {
                Node *owner = use->node ? node_within(use->node, graph) : NULL;
                if (owner && owner != use->node && owner->position < tensor->producer->position) {
                    site->node = owner;
                    return site_blame(site, "its subgraph reads %s, which a later node makes",
                                      tensor->name);
                }
            }
        }
    }
    return false;
}

const Predicate CONTROL_FLOW_PREDICATES[] = {
    {"body_reads_input", body_reads_input},
    {"branch_equates_sizes", branch_equates_sizes},
    {"captures_later_tensor", captures_later_tensor, SCOPE_MODEL},
    {"has_no_trip_count", has_no_trip_count},
    {"has_scan_outputs", has_scan_outputs},
    {"may_stop_early", may_stop_early},
    {"returns_initializer", returns_initializer},
    {"state_changes_shape", state_changes_shape},
    {NULL},
};
