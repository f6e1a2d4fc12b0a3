/* The standard on a model's IR version and opset imports. */
#include <inttypes.h>

#include "target/site.h"
#include "target/tables.h"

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

static bool opset_too_new(Site *site, const Condition *condition)
{
    (void)condition;
    /* TensorRT does not look at the stamp, and has a row of its own. */
    const Target *standard = &(Target){.runtime = RUNTIME_ONNX};
    const Target *target = site->target->runtime == RUNTIME_TENSORRT ? standard : site->target;
    const Opset *opsets = site->model->opsets.items;
    for (size_t i = 0; i < site->model->opsets.count; i++) {
        const char *domain = opsets[i].domain && *opsets[i].domain ? opsets[i].domain : "ai.onnx";
        int highest = target_max_opset(target, domain);
        if (highest > 0 && opsets[i].version > highest) {
            return site_blame(site, "the model imports %s %" PRId64 ", and the highest is %d",
                              domain, opsets[i].version, highest);
        }
    }
    return false;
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

static const Requirement ROWS[] = {
    {
        .name = "ir-version-too-new",
        .scope = SCOPE_MODEL,
        .tolerated = BY_TENSORRT,
        .when = {{ir_version_too_new}},
        .demand = "does not know the model's IR version",
        .advice = "Lower the IR version; a model rarely uses what the newest one adds.",
        .repairs = "set_ir_version",
        .messages = {"Unsupported model IR version", "is higher than the checker's"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "ir-version-too-old",
        .scope = SCOPE_MODEL,
        .tolerated = BY_TENSORRT,
        .when = {{ir_version_too_old}},
        .demand = "needs an IR version that covers what the model uses",
        .advice = "Set the IR version that goes with the model's opset.",
        .repairs = "set_ir_version",
        .messages = {"Missing model IR version", "does not have an ir_version set properly"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "initializer-not-input",
        .scope = SCOPE_MODEL,
        .tolerated = BY_ORT | BY_TENSORRT,
        .when = {{initializer_not_input}},
        .demand = "needs every initializer to be an input too in IR version 3",
        .advice = "Set the IR version to 4 or later.",
        .repairs = "set_ir_version",
        .messages = {"in initializer but not in graph input"},
        .evidence = EVIDENCE_DOCUMENTATION,
    },
    {
        .name = "opset-too-new",
        .scope = SCOPE_MODEL,
        .tolerated = BY_TENSORRT,
        .when = {{opset_too_new}},
        .demand = "does not know the model's opset",
        .advice = "Export with an older opset, or use a newer runtime.",
        .repairs = "downgrade_opset",
        .messages = {"support for models stamped with official released onnx opset"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "opset-missing",
        .scope = SCOPE_MODEL,
        .when = {{no_opset_imported}},
        .demand = "needs the model to import an opset",
        .advice = "Import the opset that the nodes were written for.",
        .repairs = "import_opsets",
        .messages = {"Missing opset in the model", "must specify opset_import"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "domain-not-imported",
        .tolerated = BY_TENSORRT,
        .when = {{domain_not_imported}},
        .demand = "needs the domain of {op} to be imported",
        .advice = "Add the domain to the model's opset imports.",
        .repairs = "import_opsets",
        .messages = {"No opset import for domain"},
        .evidence = EVIDENCE_DOCUMENTATION,
    },
};

const RequirementTable STANDARD_STAMPS = {RUNTIME_ONNX, ROWS, COUNT_OF(ROWS)};
