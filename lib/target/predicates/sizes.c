/* Predicates on sizes that depend on data, and on tensors that are very large. */
#include <inttypes.h>
#include <math.h>

#include "base/checked.h"
#include "target/conditions.h"
#include "target/predicates.h"
#include "target/weights.h"

/* What no shell treats specially. */
static const char PLAIN_IN_A_COMMAND[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-./:";

static bool trace_size(Site *site, const Condition *condition)
{
    (void)condition;
    Dependents reach = view_reach(site->weights, site->node);
    site_blame(site, "a size that depends on the data starts here");
    if (reach.node_count > 0) {
        site_blame(site, "it reaches %zu node%s, from %s on", reach.node_count,
                   reach.node_count == 1 ? "" : "s", node_label(reach.first_node));
    }
    if (reach.graph_output) {
        site_blame(site, "it shapes the output %s", reach.graph_output->name);
    }
    if (reach.graph_output && node_has_trait(site->node, OP_SEARCHES)) {
        const char *label = node_label(site->node);
        bool is_plain = label[strspn(label, PLAIN_IN_A_COMMAND)] == '\0';
        site_blame(site, "if it always finds N elements, pass --count %s=N to fix",
                   is_plain ? label : "NODE");
    }
    return true;
}

/* The size goes no further than a Concat, whose result is cut to a fixed length. */
static bool padded_at_once(Site *site, const Condition *condition)
{
    (void)condition;
    Dependents reach = view_reach(site->weights, site->node);
    return reach.node_count == 1 && node_is(reach.first_node, "Concat") && !reach.graph_output;
}

/* The rows are padded, and then only say where to put one number, so their order is of no effect.
 */
static bool only_marks_places(Site *site, const Condition *condition)
{
    const Node *cut =
        padded_at_once(site, condition) ? node_sole_reader(node_sole_reader(site->node)) : NULL;
    const Node *scatter = node_sole_reader(cut);
    const Tensor *updates = node_is(scatter, "ScatterND") ? node_input(scatter, 2) : NULL;
    const Node *repeat = tensor_made_by(updates, "Expand");
    double value = 0;
    return tensor_uniform(repeat ? node_input(repeat, 0) : updates, &value);
}

static bool depends_on_data(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    /* TensorRT takes a short list of integers among the inputs as a shape. */
    const Value *value = &input->value;
    bool shape_input = (site->target->runtime->traits & TRAIT_TRACKS_WEIGHTS) && input->input &&
                       dtype_is_integer(value->dtype) && value_rank(value) <= 1;
    return value->from_data && !shape_input &&
           site_blame(site, "%s is computed from elements, not from shapes", input->name);
}

static bool from_data(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, depends_on_data);
}

/* The least that the tensor can hold; INT64_MAX when that overflows. */
static int64_t least_volume(const Value *value)
{
    int64_t volume = 1;
    for (int axis = 0; axis < value_rank(value); axis++) {
        const Expr *size = value_dim(value, axis);
        int64_t least = size ? expr_lower_bound(size) : 0;
        if (least <= 0) {
            return 0;
        }
        if (!checked_multiply(volume, least, &volume)) {
            volume = INT64_MAX;
        }
    }
    return volume;
}

static bool blame_volume(Site *site, const Tensor *tensor)
{
    double gibibytes = (double)least_volume(&tensor->value) *
                       (double)dtype_size(tensor->value.dtype) / (double)(1 << 30);
    return site_blame(site, "%s is %s: %" PRId64 " elements, %.2f GiB", tensor->name,
                      site_value_text(site, &tensor->value), least_volume(&tensor->value),
                      gibibytes);
}

static bool volume_past_int32(Site *site, const Condition *condition)
{
    (void)condition;
    return least_volume(&site->tensor->value) > INT32_MAX && blame_volume(site, site->tensor);
}

/*
 * PyTorch writes GroupNorm as Reshape, InstanceNormalization, Reshape. The builder asked for more
 * than 1.3 and at most 2.7 times its size in float32, for two of them side by side.
 */
static bool normalizes_volume(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    const Node *reshape = tensor_made_by(input, "Reshape");
    const Tensor *volume = node_is(site->node, "GroupNormalization") ? input : NULL;
    volume = !volume && reshape ? node_input(reshape, 0) : volume;
    if (!volume || value_rank(&volume->value) != 5) {
        return false;
    }
    site_blame(site, "%s is %s", volume->name, site_value_text(site, &volume->value));
    double mebibytes = ceil(3.0 * sizeof(float) * (double)least_volume(&volume->value) / (1 << 20));
    return value_static_shape(&volume->value, NULL, NULL)
               ? site_blame(site, "allow --memPoolSize=workspace:%.0f", mebibytes)
               : site_blame(site, "allow 12 bytes for each of its elements");
}

const Predicate SIZE_PREDICATES[] = {
    {"from_data", from_data},
    {"normalizes_volume", normalizes_volume},
    {"only_marks_places", only_marks_places, SCOPE_NODE, NEEDS_WEIGHTS},
    {"padded_at_once", padded_at_once, SCOPE_NODE, NEEDS_WEIGHTS},
    {"trace_size", trace_size, SCOPE_NODE, NEEDS_WEIGHTS},
    {"volume_past_int32", volume_past_int32, SCOPE_TENSOR},
    {NULL},
};
