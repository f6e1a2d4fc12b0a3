/* Predicates on ranks and static shapes. */
#include <inttypes.h>

#include "target/predicates.h"
#include "target/weights.h"

static bool output_rank_above(Site *site, const Condition *condition)
{
    for (size_t i = 0; i < site->node->output_count; i++) {
        const Tensor *output = site->node->outputs[i];
        if (output && value_rank(&output->value) > condition->high) {
            return site_blame(site, "%s has rank %d", output->name, output->value.rank);
        }
    }
    return false;
}

static bool ranks_differ(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *a = node_input(site->node, 0);
    const Tensor *b = node_input(site->node, 1);
    return a && b && a->value.has_shape && b->value.has_shape && a->value.rank != b->value.rank &&
           site_blame(site, "the inputs have ranks %d and %d", a->value.rank, b->value.rank);
}

static int64_t input_size(const Site *site, int64_t axis)
{
    const Tensor *input = node_input(site->node, 0);
    return input ? value_static_dim(&input->value, axis) : -1;
}

static bool split_uneven(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    int64_t size = input_size(site, node_int(node, "axis", 0));
    if (size < 0 || node->output_count == 0 || node_input(node, 1) ||
        node_attribute(node, "split")) {
        return false;
    }
    return (size_t)size % node->output_count != 0 &&
           site_blame(site, "it splits %" PRId64 " into %zu parts", size, node->output_count);
}

/* The input has rank 2 or less, and is not what the op should make of it. */
static bool flatten_changes_low_rank(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    int rank = input ? value_rank(&input->value) : -1;
    int64_t axis = node_int(site->node, "axis", 1);
    if (rank < 0 || rank > 2 || (rank == 2 && (axis == 1 || axis == -1))) {
        return false;
    }
    return site_blame(site, "%s has rank %d, and axis is %" PRId64, input->name, rank, axis);
}

static bool signal_complex(Site *site, const Condition *condition)
{
    (void)condition;
    return input_size(site, 2) == 2 && site_blame(site, "the signal's last dimension is 2");
}

const Predicate RANK_PREDICATES[] = {
    {"flatten_changes_low_rank", flatten_changes_low_rank},
    {"output_rank_above", output_rank_above},
    {"ranks_differ", ranks_differ},
    {"signal_complex", signal_complex},
    {"split_uneven", split_uneven},
    {NULL},
};
