/* The standard on the forms of operands and the values of attributes. */
#include "base/words.h"
#include "target/conditions.h"
#include "target/predicates.h"

/* Runtimes take a vector of one element for a scalar. */
static bool holds_several(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    const Value *value = &input->value;
    return (value_rank(value) > 1 || value_static_dim(value, 0) > 1) &&
           site_blame(site, "%s is %s", input->name, site_value_text(site, value));
}

static bool not_scalar(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, holds_several);
}

/* ConstantOfShape calls its sizes "input", as other ops call their data. */
static bool not_vector(Site *site, const Condition *condition)
{
    const char *lists = node_is(site->node, "ConstantOfShape") ? "input" : condition->subject;
    return rank_outside(site, &(Condition){.subject = lists, .low = 1, .high = 1});
}

static bool bias_misshapen(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *bias = site_input(site, "B");
    const Tensor *result = node_output(site->node, 0);
    int64_t channels = result ? value_static_dim(&result->value, 1) : -1;
    int64_t length = bias && value_rank(&bias->value) == 1 ? value_static_dim(&bias->value, 0) : -1;
    if (channels >= 0 && length >= 0 && length != channels) {
        return site_blame(site, "%s is %s, but the result is %s", bias->name,
                          site_value_text(site, &bias->value),
                          site_value_text(site, &result->value));
    }
    return rank_outside(site, &(Condition){.subject = "B", .low = 1, .high = 1});
}

/* An empty tensor stands for an operand that is left out. */
static bool has_scales_and_sizes(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *scales = node_input(site->node, 2);
    const Tensor *sizes = node_input(site->node, 3);
    return scales && sizes && value_static_dim(&scales->value, 0) > 0 &&
           value_static_dim(&sizes->value, 0) > 0 &&
           site_blame(site, "both %s and %s are given", scales->name, sizes->name);
}

static bool grid_mode_misspelt(Site *site, const Condition *condition)
{
    (void)condition;
    const char *mode = node_string(site->node, "mode", "");
    return node_schema(site->node) &&
           words_contain(site->opset >= 20 ? "bilinear bicubic" : "linear cubic", mode) &&
           site_blame(site, "mode is \"%s\"", mode);
}

static bool returns_outer_tensor(Site *site, const Condition *condition)
{
    (void)condition;
    for (const Graph *body = NULL; (body = node_next_subgraph(site->node, body));) {
        for (size_t i = 0; i < body->outputs.count; i++) {
            const Tensor *result = graph_output(body, i);
            if (result->graph != body) {
                return site_blame(site, "%s comes from outside the subgraph", result->name);
            }
        }
    }
    return false;
}

const Predicate STANDARD_OPERAND_PREDICATES[] = {
    {"bias_misshapen", bias_misshapen},
    {"grid_mode_misspelt", grid_mode_misspelt},
    {"has_scales_and_sizes", has_scales_and_sizes},
    {"not_scalar", not_scalar},
    {"not_vector", not_vector},
    {"returns_outer_tensor", returns_outer_tensor},
    {NULL},
};
