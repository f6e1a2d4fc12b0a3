/* Predicates on what single kernels cannot do. */
#include <inttypes.h>

#include "base/words.h"
#include "target/conditions.h"
#include "target/predicates.h"

static bool pads_reach_kernel(Site *site, const Condition *condition)
{
    (void)condition;
    const int64_t *kernel;
    const int64_t *pads;
    size_t axis_count;
    size_t pad_count;
    if (!node_ints(site->node, "kernel_shape", &kernel, &axis_count) ||
        !node_ints(site->node, "pads", &pads, &pad_count) || pad_count != 2 * axis_count) {
        return false;
    }
    for (size_t i = 0; i < pad_count; i++) {
        if (pads[i] >= kernel[i % axis_count]) {
            return site_blame(site, "it pads by %" PRId64 " for a kernel of %" PRId64, pads[i],
                              kernel[i % axis_count]);
        }
    }
    return false;
}

static bool pads_computed_row(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *pads = node_is(site->node, "Pad") ? node_input(site->node, 1) : NULL;
    return pads && value_rank(&pads->value) == 2 && value_static_dim(&pads->value, 0) == 1 &&
           !pads->is_initializer && !tensor_made_by(pads, "Constant");
}

static bool is_resized(const Site *site, int axis)
{
    const Expr *before = value_dim(&node_input(site->node, 0)->value, axis);
    const Expr *after = value_dim(&site->node->outputs[0]->value, axis);
    return sym_equal(analysis_sym(site->model), before, after) == TRUTH_NO;
}

/* It interpolates matrices and volumes, and images with their channels first or last. */
static bool resizes_other_axes(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    int rank = input && node_output(site->node, 0) ? value_rank(&input->value) : -1;
    bool cubic = strcmp(node_string(site->node, "mode", ""), "cubic") == 0;
    bool refused = false;
    if (rank == 4) {
        refused = is_resized(site, 0) || (is_resized(site, 1) && is_resized(site, 3));
    } else if (rank == 5 && !cubic) {
        refused = is_resized(site, 0) || is_resized(site, 1);
    } else if (rank != 2 && (rank != 3 || cubic)) {
        for (int axis = 0; axis < rank; axis++) {
            refused |= is_resized(site, axis);
        }
    }
    return refused && site_blame(site, "%s becomes %s", site_value_text(site, &input->value),
                                 site_value_text(site, &site->node->outputs[0]->value));
}

/* Loop minds only the types. Scan passes its states whole, and the rest less the scanned axis. */
static bool body_declares_otherwise(Site *site, const Graph *body)
{
    const Node *node = site->node;
    int64_t states = (int64_t)node->input_count - node_int(node, "num_scan_inputs", 0);
    for (size_t i = 0; i < node->input_count && i < body->inputs.count; i++) {
        const DeclaredType *type = graph_input_port(body, i)->declaration.type;
        const Tensor *passed = node_input(node, i);
        if (!type || type->kind != TYPE_TENSOR || !passed || passed->value.kind != TYPE_TENSOR) {
            continue;
        }
        int rank = value_rank(&passed->value) - ((int64_t)i >= states);
        bool other_rank =
            node_is(node, "Scan") && type->rank >= 0 && rank >= 0 && type->rank != rank;
        if (other_rank ||
            (type->dtype && passed->value.dtype && type->dtype != passed->value.dtype)) {
            return site_blame(site, "%s is declared as %s, but %s is %s",
                              graph_input(body, i)->name, site_declared_text(site, type),
                              passed->name, site_value_text(site, &passed->value));
        }
    }
    return false;
}

/* A branch of If gets no inputs, and a body one for each of the node's. */
static bool body_inputs_differ(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    if (node_is(node, "Scan") && site->opset < 9) {
        return false;
    }
    size_t passed = node_is(node, "If") ? 0 : node->input_count;
    for (const Graph *body = NULL; (body = node_next_subgraph(node, body));) {
        size_t required = 0;
        for (size_t i = 0; i < body->inputs.count; i++) {
            required += tensor_is_fed(graph_input(body, i));
        }
        if (passed != required && passed != body->inputs.count &&
            (passed >= 2 || !node_is(node, "Loop"))) {
            return site_blame(site, "it passes %zu, and the subgraph has %zu", passed, required);
        }
        if (!node_is(node, "If") && body_declares_otherwise(site, body)) {
            return true;
        }
    }
    return false;
}

static bool attribute_empty(Site *site, const Condition *condition)
{
    return *node_string(site->node, condition->subject, "") == '\0';
}

static bool attribute_not_vector(Site *site, const Condition *condition)
{
    const Attribute *attribute = node_attribute(site->node, condition->subject);
    const Data *data =
        attribute && attribute->kind == ATTRIBUTE_TENSOR ? attribute->tensors[0].data : NULL;
    return data && data->rank != 1 &&
           site_blame(site, "%s has rank %d", attribute->name, data->rank);
}

/* The next item of a list with commas, which ends at a colon, a space or the text's end. */
static bool next_item(const char **rest, Bytes *item)
{
    *item = (Bytes){*rest, strcspn(*rest, ",: ")};
    *rest += item->size + ((*rest)[item->size] == ',');
    return item->size > 0;
}

/* Each of `types` is T, _ for any, or a type's name. A question mark makes the input optional. */
static bool inputs_break(Site *site, const char *types)
{
    const Node *node = site->node;
    DType common = ONNXSURG_UNDEFINED;
    size_t index = 0;
    for (Bytes type; next_item(&types, &type); index++) {
        bool is_optional = type.data[type.size - 1] == '?';
        type.size -= is_optional;
        const Tensor *input = node_input(node, index);
        if (!input && !is_optional) {
            return site_blame(site, "input %zu is missing", index);
        }
        DType given = input ? input->value.dtype : ONNXSURG_UNDEFINED;
        if (given == ONNXSURG_UNDEFINED || word_is(type, "_")) {
            continue;
        }
        bool is_common = word_is(type, "T");
        common = is_common && !common && dtype_is_float(given) ? given : common;
        if (given != (is_common ? common : dtype_from_name(type.data, type.size))) {
            return site_blame(site, "its input %s is %s", input->name, dtype_name(given));
        }
    }
    return node->input_count > index &&
           site_blame(site, "it has %zu inputs, and takes at most %zu", node->input_count, index);
}

/* For ops outside the standard. Each string is "Op:attribute,...:type,...". */
static bool signature_broken(Site *site, const Condition *condition)
{
    const Node *node = site->node;
    if (node_schema(node) || node_callee(node) ||
        !target_lists_op(site->target, "", node->domain, node->op)) {
        return false;
    }
    const char *signatures = condition->words;
    for (Bytes signature; words_next(&signatures, &signature);) {
        const char *rest = signature.data;
        Bytes item;
        if (!next_item(&rest, &item) || !word_is(item, node->op) || *rest++ != ':') {
            continue;
        }
        while (next_item(&rest, &item)) {
            const char *name = arena_string(site->arena, item.data, item.size);
            if (name && !node_attribute(node, name)) {
                return site_blame(site, "%s is missing", name);
            }
        }
        return node->output_count == 0 ? site_blame(site, "it has no output")
                                       : *rest == ':' && inputs_break(site, rest + 1);
    }
    return false;
}

const Predicate KERNEL_LIMIT_PREDICATES[] = {
    {"attribute_empty", attribute_empty, SCOPE_NODE, NEEDS_NAME},
    {"attribute_not_vector", attribute_not_vector, SCOPE_NODE, NEEDS_NAME},
    {"body_inputs_differ", body_inputs_differ},
    {"pads_computed_row", pads_computed_row},
    {"pads_reach_kernel", pads_reach_kernel},
    {"resizes_other_axes", resizes_other_axes},
    {"signature_broken", signature_broken, SCOPE_NODE, NEEDS_STRING},
    {NULL},
};
