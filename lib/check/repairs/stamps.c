/* Repairs of the IR version and the opset imports. */
#include <inttypes.h>
#include <stdio.h>

#include "check/repairs/repairs.h"
#include "ir/model.h"
#include "passes/opset/ir_version.h"
#include "target/standard/signatures.h"

static Status set_ir_version(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    int64_t highest = target_max_ir_version(pass_repair_context(rewriter)->target);
    int64_t usual = lowest_ir_version(model);
    int64_t version = usual < highest ? usual : highest;

    char message[MESSAGE_BYTES];
    snprintf(message, sizeof message, "IR version %" PRId64 " becomes %" PRId64, model->ir_version,
             version);
    if (version < ir_version_in_use(model) || version == model->ir_version ||
        !rewriter_record_named(rewriter, "", message)) {
        return ONNXSURG_OK;
    }
    return model_set_ir_version(model, version);
}

/* The standard's domains get the opset whose forms fit most nodes, as near to 13 as may be. */
static int64_t guess_opset(const Model *model, const char *domain)
{
    int64_t best = 1;
    size_t best_count = 0;
    for (int64_t opset = 1; opset <= schema_latest_opset(domain); opset++) {
        size_t count = 0;
        for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
            const Schema *schema =
                domains_equal(node->domain, domain) ? schema_find(domain, node->op, opset) : NULL;
            count += schema && node_has_form_of(node, schema);
        }
        bool nearer = domain_is_default(domain) && opset <= SAFE_OPSET;
        if (count > best_count || (count == best_count && nearer)) {
            best = opset;
            best_count = count;
        }
    }
    return best;
}

static Status import_opset(Rewriter *rewriter, Array *opsets, const char *domain)
{
    Model *model = rewriter_model(rewriter);
    int64_t version = opsets_version(&model->opsets, domain);
    if (version <= 0) {
        version = guess_opset(model, domain);
    }
    char message[MESSAGE_BYTES];
    snprintf(message, sizeof message, "imports %s %" PRId64,
             domain_is_default(domain) ? "ai.onnx" : domain, version);
    if (!rewriter_record_named(rewriter, "", message)) {
        return ONNXSURG_OK;
    }
    return opsets_set(model, opsets, domain, version);
}

static Status import_opsets(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (graph_opset(node->graph, node->domain) <= 0) {
            TRY(import_opset(rewriter, graph_opsets(node->graph), node->domain));
        }
    }
    return model->opsets.count == 0 ? import_opset(rewriter, &model->opsets, "") : ONNXSURG_OK;
}

const Rewrite STAMP_REPAIRS[] = {
    {"set_ir_version", "Set the IR version", .on_model = set_ir_version},
    {"import_opsets", "Import the domains that nodes use", .on_model = import_opsets},
    {NULL},
};
