/* Predicates on what lies before or after a node, which a builder may fuse with it. */
#include "analysis/analysis.h"
#include "ops/axes.h"
#include "target/predicates.h"
#include "target/projection.h"
#include "target/site.h"

enum {
    MOST_VISITS = 128 /* In one search, so that a check stays linear in the size of the graph. */
};

static bool is_product(const Node *node)
{
    const Op *op = analysis_op(node);
    return op && op->cost;
}

/* The node that reduces or ranks along that axis of the tensor, or of what is made of it. */
static const Node *find_reduction(Site *site, const Tensor *tensor, int axis, int *visits)
{
    for (const Use *use = tensor->first_use; use && ++*visits <= MOST_VISITS; use = use->next) {
        const Node *node = use->node;
        const Tensor *result = node ? node_output(node, 0) : NULL;
        if (!result || is_product(node) || node_has_trait(node, OP_READS_SHAPE)) {
            continue;
        }
        AxisMap map;
        bool is_mapped = op_axis_map(analysis_op(node), node, site->arena, &map);
        int next = is_mapped ? axis_map_follow(&map, use->index, axis) : -1;
        if (next < 0 &&
            (node_has_trait(node, OP_RESHAPES) || op_moves_input(analysis_op(node), use->index))) {
            next = axis;
        } else if (next < 0 && is_mapped && use->index == 0 && !node_is(node, "CumSum")) {
            return node;
        }
        bool goes_on =
            next >= 0 && next < value_rank(&result->value) && value_rank(&result->value) > 1;
        const Node *found = goes_on ? find_reduction(site, result, next, visits) : NULL;
        if (found) {
            return found;
        }
    }
    return NULL;
}

/* Of a Loop, the scan outputs are meant. */
static bool dynamic_matrix_reduced(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    size_t first = node->has_subgraphs && node->input_count > 2 ? node->input_count - 2 : 0;
    for (size_t i = first; i < node->output_count; i++) {
        const Tensor *result = node->outputs[i];
        bool is_dynamic_matrix = result && value_rank(&result->value) == 2 &&
                                 !value_static_shape(&result->value, NULL, NULL) &&
                                 value_static_dim(&result->value, 0) != 1 &&
                                 value_static_dim(&result->value, 1) != 1;
        const Node *reduction =
            is_dynamic_matrix ? find_reduction(site, result, 0, &(int){0}) : NULL;
        if (reduction) {
            return site_blame(site, "%s is %s, and %s works along its first axis", result->name,
                              site_value_text(site, &result->value), node_label(reduction));
        }
    }
    return false;
}

const Node *attention_projection(const Node *add)
{
    for (size_t i = 0; node_is(add, "Add") && i < 2; i++) {
        const Node *product = tensor_made_by(node_input(add, i), "MatMul");
        const Node *reshape = product ? tensor_made_by(node_input(product, 0), "Reshape") : NULL;
        const Tensor *heads = reshape ? node_input(reshape, 0) : NULL;
        const Tensor *bias = node_input(add, 1 - i);
        if (heads && value_rank(&heads->value) == 4 && bias && value_rank(&bias->value) == 1) {
            return product;
        }
    }
    return NULL;
}

/* The projection from whose result the node's own is made place by place. */
static const Node *find_projection(const Node *node, int *visits)
{
    const Node *found = NULL;
    bool goes_on = node_has_trait(node, OP_ELEMENTWISE | OP_NORMALIZES) && ++*visits <= MOST_VISITS;
    for (size_t i = 0; goes_on && !found && i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (input && input->producer && value_rank(&input->value) == 3) {
            found = attention_projection(input->producer);
            found = found ? found : find_projection(input->producer, visits);
        }
    }
    return found;
}

/* An elementwise reader of the input keeps it as it is, and then all is well. */
static bool follows_attention(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    if (!input) {
        return false;
    }
    for (const Use *use = input->first_use; use; use = use->next) {
        if (!use->node || node_has_trait(use->node, OP_ELEMENTWISE)) {
            return false;
        }
    }
    const Node *projection = find_projection(input->producer, &(int){0});
    return projection &&
           site_blame(site, "its input comes from %s, which joins an attention's heads",
                      node_label(projection));
}

const Predicate PATH_PREDICATES[] = {
    {"dynamic_matrix_reduced", dynamic_matrix_reduced},
    {"follows_attention", follows_attention},
    {NULL},
};
