/* Predicates on a model's inputs, outputs and weights. */
#include <inttypes.h>

#include "base/words.h"
#include "target/predicates.h"
#include "target/weights.h"

/* The type of an input or output that the caller binds a buffer to; else NULL. */
static const DeclaredType *bound_type(const Site *site)
{
    return site->tensor->is_initializer ? NULL : site->port->declaration.type;
}

static bool blame_port(Site *site)
{
    return site_blame(site, "the %s %s is %s", site->tensor->input ? "input" : "output",
                      site->tensor->name, site_declared_text(site, bound_type(site)));
}

static bool port_type_unsupported(Site *site, const Condition *condition)
{
    (void)condition;
    const DeclaredType *type = bound_type(site);
    if (!type || type->kind == TYPE_UNKNOWN) {
        return false;
    }
    bool supported = type->kind == TYPE_TENSOR && (type->dtype == ONNXSURG_UNDEFINED ||
                                                   target_has_type(site->target, type->dtype));
    return !supported && blame_port(site);
}

static bool port_type_is(Site *site, const Condition *condition)
{
    const DeclaredType *type = bound_type(site);
    return type && dtype_in_mask(condition->types, type->dtype) && blame_port(site);
}

static bool input_dynamic(Site *site, const Condition *condition)
{
    (void)condition;
    return site->port == site->tensor->input && bound_type(site) &&
           !value_static_shape(&site->tensor->value, NULL, NULL) && blame_port(site);
}

static bool input_unused(Site *site, const Condition *condition)
{
    (void)condition;
    return site->port == site->tensor->input && bound_type(site) && !site->tensor->first_use &&
           blame_port(site);
}

static bool output_stored(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *tensor = site->tensor;
    return site->port != tensor->input &&
           (tensor->is_initializer || tensor_made_by(tensor, "Constant")) &&
           site_blame(site, "the output %s is a constant", tensor->name);
}

static bool graph_empty(Site *site, const Condition *condition)
{
    (void)condition;
    return !site->model->graph->first_node;
}

static bool input_rank_within(Site *site, const Condition *condition)
{
    const DeclaredType *type = bound_type(site);
    return site->port == site->tensor->input && type && type->kind == TYPE_TENSOR &&
           type->rank >= condition->low && type->rank <= condition->high && blame_port(site);
}

/* Exporters call every unknown size "?", but TensorRT takes it for a name like any other. */
static bool placeholder_name_repeated(Site *site, const Condition *condition)
{
    (void)condition;
    const Graph *graph = site->model->graph;
    size_t count = 0;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const DeclaredType *type = graph_input_port(graph, i)->declaration.type;
        for (int axis = 0; type && axis < type->rank; axis++) {
            Name name = type->dims[axis].name;
            if (name && words_contain("? -1 None", name) && ++count == 2) {
                site->tensor = graph_input(graph, i);
                return site_blame(site, "several dimensions are named %s", name);
            }
        }
    }
    return false;
}

/* What the parser reads as weights here; else NULL. */
static const Data *stored_weights(const Site *site)
{
    const Tensor *tensor = site->tensor;
    if (view_skips(site->weights, tensor->graph)) {
        return NULL;
    }
    if (tensor->is_initializer) {
        return tensor->initializer.data;
    }
    return node_is(tensor->producer, "Constant") ? tensor->value.data : NULL;
}

static bool weights_type_unsupported(Site *site, const Condition *condition)
{
    (void)condition;
    const Data *data = stored_weights(site);
    return data && data->dtype != ONNXSURG_UINT8 && !target_has_type(site->target, data->dtype) &&
           site_blame(site, "%s is %s", site->tensor->name, dtype_name(data->dtype));
}

static bool weights_sparse(Site *site, const Condition *condition)
{
    (void)condition;
    return site->tensor->sparse.size > 0 && site_blame(site, "%s is sparse", site->tensor->name);
}

static bool is_past_int32(const void *unused, double value)
{
    (void)unused;
    return value < INT32_MIN || value > INT32_MAX;
}

static bool weights_past_int32(Site *site, const Condition *condition)
{
    (void)condition;
    const Data *data = stored_weights(site);
    FoundNumber found;
    return data && data->dtype == ONNXSURG_INT64 &&
           constant_has(site->tensor, is_past_int32, NULL, &found) &&
           site_blame(site, "%s holds %" PRId64, site->tensor->name, found.integer);
}

/* A node that reads the tensor and whose op is, or is not, among `words`. */
static bool has_reader(Site *site, const Condition *condition, bool wanted)
{
    for (const Use *use = site->tensor->first_use; use; use = use->next) {
        if (use->node && words_contain(condition->words, use->node->op) == wanted) {
            site->node = use->node;
            return true;
        }
    }
    return false;
}

static bool read_by(Site *site, const Condition *condition)
{
    return has_reader(site, condition, true);
}

static bool read_by_other_than(Site *site, const Condition *condition)
{
    return has_reader(site, condition, false);
}

const Predicate INTERFACE_PREDICATES[] = {
    {"graph_empty", graph_empty, SCOPE_MODEL},
    {"input_dynamic", input_dynamic, SCOPE_PORT},
    {"input_rank_within", input_rank_within, SCOPE_PORT},
    {"input_unused", input_unused, SCOPE_PORT},
    {"output_stored", output_stored, SCOPE_PORT},
    {"placeholder_name_repeated", placeholder_name_repeated, SCOPE_MODEL},
    {"port_type_is", port_type_is, SCOPE_PORT},
    {"port_type_unsupported", port_type_unsupported, SCOPE_PORT},
    {"read_by", read_by, SCOPE_TENSOR, NEEDS_STRING},
    {"read_by_other_than", read_by_other_than, SCOPE_TENSOR, NEEDS_STRING},
    {"weights_past_int32", weights_past_int32, SCOPE_TENSOR, NEEDS_WEIGHTS},
    {"weights_sparse", weights_sparse, SCOPE_TENSOR},
    {"weights_type_unsupported", weights_type_unsupported, SCOPE_TENSOR, NEEDS_WEIGHTS},
    {NULL},
};
