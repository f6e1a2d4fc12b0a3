/* Predicates on the outputs and the subgraphs of a node. */
#include "target/conditions.h"
#include "target/predicates.h"
#include "target/weights.h"

static bool second_output_listed(Site *site, const Condition *condition)
{
    return extra_output_named(site, condition) ||
           (site->node->output_count > 1 && site_blame(site, "it lists one with an empty name"));
}

static bool first_input_given(Site *site, const Condition *condition)
{
    (void)condition;
    return node_input(site->node, 0) != NULL;
}

static bool any_branch_outputs(Site *site, bool (*test)(Site *, const Port *, const Port *))
{
    const Graph *yes = node_graph(site->node, "then_branch");
    const Graph *no = node_graph(site->node, "else_branch");
    for (size_t i = 0; yes && no && i < yes->outputs.count && i < no->outputs.count; i++) {
        if (test(site, graph_output_port(yes, i), graph_output_port(no, i))) {
            return true;
        }
    }
    return false;
}

static bool share_name(Site *site, const Port *yes, const Port *no)
{
    Name name = yes->use.tensor->name;
    return name == no->use.tensor->name && site_blame(site, "both give %s", name);
}

static bool branches_share_name(Site *site, const Condition *condition)
{
    (void)condition;
    return any_branch_outputs(site, share_name);
}

/* Analysis knows nothing in a branch that cannot run, so there the file's word is taken. */
static int output_rank(const Port *port)
{
    int rank = value_rank(&port->use.tensor->value);
    return rank < 0 && port->declaration.type ? port->declaration.type->rank : rank;
}

static bool differ_in_rank(Site *site, const Port *yes, const Port *no)
{
    int first = output_rank(yes);
    int second = output_rank(no);
    return first >= 0 && second >= 0 && first != second &&
           site_blame(site, "%s has rank %d, but %s has rank %d", yes->use.tensor->name, first,
                      no->use.tensor->name, second);
}

static bool branch_ranks_differ(Site *site, const Condition *condition)
{
    (void)condition;
    return any_branch_outputs(site, differ_in_rank);
}

static bool is_input_size(const Expr *size)
{
    const Symbol *symbol = expr_symbol(size);
    return symbol && symbol->kind != SYMBOL_DATA_DEPENDENT;
}

/* Two sizes of inputs may well be fed equal, and one that is not known may be anything. */
static bool differ_in_size(Site *site, const Port *yes, const Port *no)
{
    const Tensor *first = yes->use.tensor;
    const Tensor *second = no->use.tensor;
    for (int axis = 0; axis < value_rank(&first->value); axis++) {
        const Expr *a = value_dim(&first->value, axis);
        const Expr *b = value_dim(&second->value, axis);
        if (a && b && a != b && !(is_input_size(a) && is_input_size(b)) &&
            !expr_find_symbol(a, SYMBOL_OPAQUE) && !expr_find_symbol(b, SYMBOL_OPAQUE)) {
            return site_blame(site, "%s is %s, but %s is %s", first->name,
                              site_value_text(site, &first->value), second->name,
                              site_value_text(site, &second->value));
        }
    }
    return false;
}

static bool branch_sizes_differ(Site *site, const Condition *condition)
{
    (void)condition;
    return any_branch_outputs(site, differ_in_size);
}

const Predicate OPERAND_PREDICATES[] = {
    {"branch_ranks_differ", branch_ranks_differ},   {"branch_sizes_differ", branch_sizes_differ},
    {"branches_share_name", branches_share_name},   {"first_input_given", first_input_given},
    {"second_output_listed", second_output_listed}, {NULL},
};
