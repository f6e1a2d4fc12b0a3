/* The standard on a model's IR version and opset imports. */
#include <inttypes.h>

#include "target/predicates.h"
#include "target/site.h"

static bool ir_version_too_new(Site *site, const Condition *condition)
{
    (void)condition;
    int highest = target_max_ir_version(site->target);
    return site->model->ir_version > highest &&
           site_blame(site, "the model says %" PRId64 ", and the highest is %d",
                      site->model->ir_version, highest);
}

static bool ir_version_too_old(Site *site, const Condition *condition)
{
    (void)condition;
    const Model *model = site->model;
    if (model->ir_version <= 0) {
        return site_blame(site, "the model has none");
    }
    if (model->ir_version < 3 && model->opsets.count > 0) {
        return site_blame(site, "opset imports need 3, and the model says %" PRId64,
                          model->ir_version);
    }
    if (model->ir_version < 8 && model->functions.count > 0) {
        return site_blame(site, "local functions need 8, and the model says %" PRId64,
                          model->ir_version);
    }
    return false;
}

static bool initializer_not_input(Site *site, const Condition *condition)
{
    (void)condition;
    if (site->model->ir_version != 3) {
        return false;
    }
    for (Tensor *tensor = site->model->graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->is_initializer && !tensor->input) {
            site->tensor = tensor;
            return site_blame(site, "%s is not an input", tensor->name);
        }
    }
    return false;
}

/* NULL stands for the standard. */
static bool opset_past(Site *site, const Target *target)
{
    const Opset *opsets = site->model->opsets.items;
    for (size_t i = 0; i < site->model->opsets.count; i++) {
        const char *domain = opsets[i].domain && *opsets[i].domain ? opsets[i].domain : "ai.onnx";
        int highest = target ? target_max_opset(target, domain) : schema_latest_opset(domain);
        if (highest > 0 && opsets[i].version > highest) {
            return site_blame(site, "the model imports %s %" PRId64 ", and the highest is %d",
                              domain, opsets[i].version, highest);
        }
    }
    return false;
}

static bool opset_too_new(Site *site, const Condition *condition)
{
    (void)condition;
    return opset_past(site, site->target);
}

static bool opset_past_standard(Site *site, const Condition *condition)
{
    (void)condition;
    return opset_past(site, NULL);
}

static bool no_opset_imported(Site *site, const Condition *condition)
{
    (void)condition;
    return site->model->opsets.count == 0 && site->model->ir_version >= 3 &&
           site_blame(site, "the model imports nothing");
}

static bool domain_not_imported(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    return graph_opsets(node->graph)->count > 0 && graph_opset(node->graph, node->domain) <= 0 &&
           site_blame(site, "%s is not imported", node->standard ? "ai.onnx" : node->domain);
}

const Predicate STANDARD_STAMP_PREDICATES[] = {
    {"domain_not_imported", domain_not_imported},
    {"initializer_not_input", initializer_not_input, SCOPE_MODEL},
    {"ir_version_too_new", ir_version_too_new, SCOPE_MODEL},
    {"ir_version_too_old", ir_version_too_old, SCOPE_MODEL},
    {"no_opset_imported", no_opset_imported, SCOPE_MODEL},
    {"opset_past_standard", opset_past_standard, SCOPE_MODEL},
    {"opset_too_new", opset_too_new, SCOPE_MODEL},
    {NULL},
};
