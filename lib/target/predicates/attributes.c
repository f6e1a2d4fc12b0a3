/* Predicates on the attributes of a node. */
#include <inttypes.h>

#include "analysis/analysis.h"
#include "ops/axes.h"
#include "target/conditions.h"
#include "target/predicates.h"

static bool blame_equation(Site *site)
{
    return site_blame(site, "the equation is %s", node_string(site->node, "equation", ""));
}

/* Has one of the characters of `words`. */
static bool equation_has(Site *site, const Condition *condition)
{
    return strpbrk(node_string(site->node, "equation", ""), condition->words) &&
           blame_equation(site);
}

static bool takes_diagonal(const AxisMap *map, int unused)
{
    (void)unused;
    bool repeats = false;
    for (size_t i = 0; i < map->node->input_count; i++) {
        for (int axis = 0; axis < map->inputs[i].rank; axis++) {
            repeats |= subscripts_repeat(&map->inputs[i], map->inputs[i].labels[axis]);
        }
    }
    return repeats;
}

static bool equation_has_diagonal(Site *site, const Condition *condition)
{
    (void)condition;
    return axis_map_passes(analysis_op(site->node), site->node, takes_diagonal, 0) &&
           blame_equation(site);
}

/* Two operands of an Einsum have an ellipsis, and it stands for more axes in one of them. */
static bool ellipses_differ(Site *site, const Condition *condition)
{
    (void)condition;
    const char *text = node_string(site->node, "equation", "");
    int first = -1;
    for (size_t i = 0; i < site->node->input_count; i++) {
        const Tensor *input = node_input(site->node, i);
        int axes = input ? value_rank(&input->value) : -1;
        bool has_ellipsis = false;
        for (; *text && *text != ',' && *text != '-'; text++) {
            has_ellipsis |= *text == '.';
            axes -= *text != '.' && *text != ' ';
        }
        text += *text == ',';
        if (has_ellipsis && axes >= 0) {
            if (first >= 0 && axes != first) {
                return blame_equation(site);
            }
            first = axes;
        }
    }
    return false;
}

/* On some axis, the padding at the end exceeds that at the start by less than 0 or over `high`. */
static bool pads_uneven(Site *site, const Condition *condition)
{
    const int64_t *pads;
    size_t count;
    if (!node_ints(site->node, "pads", &pads, &count)) {
        return false;
    }
    for (size_t i = 0; i < count / 2; i++) {
        int64_t end = pads[count / 2 + i];
        if (end < pads[i] || (uint64_t)end - (uint64_t)pads[i] > (uint64_t)condition->high) {
            return site_blame(site, "an axis is padded by %" PRId64 " and %" PRId64, pads[i], end);
        }
    }
    return false;
}

static bool directions_differ(Site *site, const Condition *condition)
{
    (void)condition;
    const Attribute *names = node_attribute(site->node, "activations");
    size_t half = names && names->kind == ATTRIBUTE_STRINGS ? names->count / 2 : 0;
    for (size_t i = 0; i < half; i++) {
        if (strcmp(names->strings[i].data, names->strings[half + i].data) != 0) {
            return site_blame(site, "one has %s and the other %s", names->strings[i].data,
                              names->strings[half + i].data);
        }
    }
    return false;
}

static bool holds_strings_or_sparse(Site *site, const Condition *condition)
{
    (void)condition;
    return attribute_set(site, &(Condition){.subject = "sparse_value"}) ||
           attribute_set(site, &(Condition){.subject = "value_string"}) ||
           attribute_set(site, &(Condition){.subject = "value_strings"});
}

const Predicate ATTRIBUTE_PREDICATES[] = {
    {"directions_differ", directions_differ},
    {"ellipses_differ", ellipses_differ},
    {"equation_has", equation_has, SCOPE_NODE, NEEDS_STRING},
    {"equation_has_diagonal", equation_has_diagonal},
    {"holds_strings_or_sparse", holds_strings_or_sparse},
    {"pads_uneven", pads_uneven},
    {NULL},
};
