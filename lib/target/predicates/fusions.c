/* Predicates on the patterns that a runtime's own optimiser fuses. */
#include <math.h>

#include "analysis/ranges.h"
#include "base/words.h"
#include "target/conditions.h"
#include "target/predicates.h"

/* The standard op that makes a tensor which only one node reads; else NULL. Takes NULL. */
static Node *private_maker(const Tensor *tensor, const char *op)
{
    return tensor && tensor->use_count == 1 ? tensor_made_by(tensor, op) : NULL;
}

/* Of the ops that make the node's two operands, the first string's stands before the second's. */
static bool made_before(Site *site, const Condition *condition)
{
    const Tensor *operands[] = {node_input(site->node, 0), node_input(site->node, 1)};
    const Node *early = operands[0] ? operands[0]->producer : NULL;
    const Node *late = operands[1] ? operands[1]->producer : NULL;
    if (!early || !late) {
        return false;
    }
    const char *ops = condition->words;
    Bytes first;
    words_next(&ops, &first);
    return word_is(first, (early->position < late->position ? early : late)->op);
}

/* It swaps the last two axes, or moves the first behind the batch axes, or both. */
static bool is_matrix_transpose(const Node *transpose)
{
    const int64_t *perm;
    size_t rank;
    if (!node_ints(transpose, "perm", &perm, &rank)) {
        return value_rank(&transpose->outputs[0]->value) == 2;
    }
    for (size_t i = 0; i + 2 < rank; i++) {
        if (perm[0] > 1 || perm[i] != perm[0] + (int64_t)i) {
            return false;
        }
    }
    return rank >= 2 && (perm[rank - 2] == (int64_t)rank - 1 || (rank > 2 && perm[0] == 1));
}

static bool transposes_matrix_operand(Site *site, const Condition *condition)
{
    (void)condition;
    for (size_t i = 0; i < site->node->input_count; i++) {
        const Tensor *operand = node_input(site->node, i);
        const Node *transpose = tensor_made_by(operand, "Transpose");
        if (transpose && !operand->value.data && operand->output_count == 0 &&
            is_matrix_transpose(transpose)) {
            return site_blame(site, "%s comes from a Transpose", operand->name);
        }
    }
    return false;
}

static bool beside_gemm(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *before = private_maker(node_input(site->node, 0), "Gemm");
    const Tensor *result = node_output(site->node, 0);
    const Node *after = result ? tensor_sole_user(result) : NULL;
    return (before && !node_input(before, 2)) ||
           (after && node_is(after, "Gemm") && !result->value.data);
}

/* The widths of a Pad that adds zeros around the spatial axes only, or NULL. */
static const Data *zero_padding(const Node *pad)
{
    const Tensor *widths = node_input(pad, 1);
    const Tensor *fill = node_input(pad, 2);
    const Data *data = widths ? widths->value.data : NULL;
    double value = 0;
    if (!data || data->dtype != ONNXSURG_INT64 || pad->input_count > 3 ||
        strcmp(node_string(pad, "mode", "constant"), "constant") != 0 ||
        (fill && !(tensor_uniform(fill, &value) && value == 0))) {
        return NULL;
    }
    return data;
}

/* A pooling's own padding counts as minus infinity or as nothing, and must be under its kernel. */
static bool merged_pad_differs(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *pool = site->node;
    const Node *cast = site->opset < 19 ? private_maker(node_input(pool, 0), "Cast") : NULL;
    const Node *pad = private_maker(node_input(cast ? cast : pool, 0), "Pad");
    const int64_t *kernel;
    size_t axes;
    const Data *data = pad ? zero_padding(pad) : NULL;
    if (!data || site->opset >= 21 || pool->output_count > 1 ||
        strcmp(node_string(pool, "auto_pad", "NOTSET"), "NOTSET") != 0 ||
        !node_ints(pool, "kernel_shape", &kernel, &axes) || data->count != 2 * (axes + 2)) {
        return false;
    }
    const int64_t *widths = data_elements(&site->model->context, data);
    bool pads = false;
    bool reaches_kernel = false;
    for (size_t i = 0; widths && i < data->count; i++) {
        size_t axis = i % (axes + 2);
        if (widths[i] < 0 || (axis < 2 && widths[i] != 0)) {
            return false;
        }
        pads |= widths[i] > 0;
        reaches_kernel |= axis >= 2 && widths[i] >= kernel[axis - 2];
    }
    if (reaches_kernel) {
        return site_blame(site, "the padding is as wide as the kernel");
    }
    if (node_is(pool, "MaxPool")) {
        return pads && !(tensor_range(node_input(pad, 0)).low >= 0) &&
               site_blame(site, "the zeros no longer count where all values are negative");
    }
    return pads && site->target->release->number <= RELEASE(1, 20) &&
           node_int(pool, "count_include_pad", 0) == 0 &&
           site_blame(site, "the zeros no longer count in the mean");
}

/* Whether Pow's exponent is read by another Pow too. */
static bool exponent_is_shared(const Node *power)
{
    for (const Use *use = node_input(power, 1)->first_use; use; use = use->next) {
        if (use->node != power && node_is(use->node, "Pow")) {
            return true;
        }
    }
    return false;
}

/* The node is the Div of x / Sqrt(ReduceMean(Pow(x, 2)) + epsilon) * scale. */
static bool fused_norm_differs(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *x = node_input(site->node, 0);
    const Tensor *result = node_output(site->node, 0);
    const Node *scale = result ? tensor_sole_user(result) : NULL;
    const Node *root = private_maker(node_input(site->node, 1), "Sqrt");
    const Node *sum = root ? private_maker(node_input(root, 0), "Add") : NULL;
    if (!sum || !scale || !node_is(scale, "Mul")) {
        return false;
    }
    size_t place = tensor_made_by(node_input(sum, 0), "ReduceMean") ? 0 : 1;
    const Node *mean = private_maker(node_input(sum, place), "ReduceMean");
    const Node *power = mean ? private_maker(node_input(mean, 0), "Pow") : NULL;
    const Tensor *gain = node_input(scale, node_input(scale, 0) == result);
    if (!power || node_input(power, 0) != x || !x || !gain || value_rank(&gain->value) != 1 ||
        !node_input(power, 1) || !node_input(sum, 1 - place)) {
        return false;
    }
    /* Without a mean taken off, float16 is fused only once the optimiser runs again after casts. */
    bool is_centred = tensor_made_by(x, "Sub") != NULL;
    bool is_half = x->value.dtype == ONNXSURG_FLOAT16;
    int64_t first_release = !is_half ? 0 : is_centred ? RELEASE(1, 20) : RELEASE(1, 24);
    if (site->target->release->number < first_release) {
        return false;
    }
    double exponent = 0;
    if (!tensor_uniform(node_input(power, 1), &exponent) || exponent != 2) {
        return site_blame(site, "the exponent is not 2");
    }
    if (is_half && !is_centred && exponent_is_shared(power)) {
        return site_blame(site, "two float16 norms share the exponent %s",
                          node_input(power, 1)->name);
    }
    double epsilon = 0;
    bool is_constant = tensor_uniform(node_input(sum, 1 - place), &epsilon);
    bool is_read =
        is_constant && place == 0 && (x->value.dtype == ONNXSURG_FLOAT || (is_half && !is_centred));
    bool is_default = is_constant && fabs(epsilon - 1e-5) < 1e-7;
    return !is_read && !is_default &&
           site_blame(site, "%s is replaced by 1e-5", node_input(sum, 1 - place)->name);
}

/* A float16 node between nodes that run in float is made to run in float too. */
static bool among_widened_nodes(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    const Tensor *result = node_output(site->node, 0);
    if (!input || !result || input->value.dtype != ONNXSURG_FLOAT16 || !input->producer ||
        !target_runs_half_as_float(site->target, input->producer)) {
        return false;
    }
    for (const Use *use = result->first_use; use; use = use->next) {
        if (!use->node || !target_runs_half_as_float(site->target, use->node)) {
            return false;
        }
    }
    return true;
}

const Predicate FUSION_PREDICATES[] = {
    {"among_widened_nodes", among_widened_nodes},
    {"beside_gemm", beside_gemm},
    {"fused_norm_differs", fused_norm_differs},
    {"made_before", made_before, SCOPE_NODE, NEEDS_STRING},
    {"merged_pad_differs", merged_pad_differs},
    {"transposes_matrix_operand", transposes_matrix_operand},
    {NULL},
};
