#include <inttypes.h>

#include "io/spelling.h"
#include "ir/clone.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "passes/opset/convert.h"
#include "passes/parts/merge.h"

static const char *const ORDINALS[] = {"first", "second"};

/* Outside the default domain nothing can be converted, but an op may be the same in both. */
static Status check_restamp(const Model *model, Name domain, int64_t version, int64_t goal)
{
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (!domains_equal(node->domain, domain) || node_callee(node)) {
            continue;
        }
        if (!node_schema(node) || node_schema(node) != schema_find(domain, node->op, goal)) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "the models import versions %" PRId64 " and %" PRId64
                        " of %s, and %s may not mean the same in both",
                        version, goal, domain, node->op);
        }
    }
    return ONNXSURG_OK;
}

static Status restamp(Model *model, Name domain, int64_t goal)
{
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *function = model->functions.items[i];
        if (opsets_version(&function->opsets, domain) != 0) {
            TRY(opsets_set(model, &function->opsets, domain, goal));
        }
    }
    return opsets_set(model, &model->opsets, domain, goal);
}

static Status raise_opset(Model *model, const char *ordinal, const Opset *goal, Report *report)
{
    int64_t version = opsets_version(&model->opsets, goal->domain);
    if (version >= goal->version) {
        return ONNXSURG_OK;
    }
    if (version == 0) {
        return opsets_set(model, &model->opsets, goal->domain, goal->version);
    }
    Status status;
    if (domain_is_default(goal->domain)) {
        status = convert_model(model, goal->version, 0, NULL);
    } else {
        status = check_restamp(model, goal->domain, version, goal->version);
        status = status == ONNXSURG_OK ? restamp(model, goal->domain, goal->version) : status;
    }
    if (status != ONNXSURG_OK) {
        error_prefix("the %s model", ordinal);
        return status;
    }
    return report_merge_change(model, report, "convert_opset", goal->domain,
                               arena_format(&model->arena,
                                            "the %s model goes from opset %" PRId64 " to %" PRId64,
                                            ordinal, version, goal->version));
}

static Status unite_versions(Model *const models[2], Report *report)
{
    int64_t ir_version = 0;
    for (size_t i = 0; i < 2; i++) {
        ir_version = models[i]->ir_version > ir_version ? models[i]->ir_version : ir_version;
        const Array *theirs = &models[1 - i]->opsets;
        for (size_t j = 0; j < theirs->count; j++) {
            TRY(raise_opset(models[i], ORDINALS[i], (const Opset *)theirs->items + j, report));
        }
        ir_version = models[i]->ir_version > ir_version ? models[i]->ir_version : ir_version;
    }
    for (size_t i = 0; i < 2; i++) {
        /* An old model's weights are inputs only in name. Saving lists them again if need be. */
        if (models[i]->ir_version < FIRST_IR_WITH_PLAIN_WEIGHTS) {
            graph_unlist_weights(models[i]->graph);
        }
        models[i]->ir_version = ir_version;
    }
    return ONNXSURG_OK;
}

static uint64_t function_key(Name name)
{
    return hash_bytes(name, name_size(name), 0);
}

static bool note_function_names(Context *context, const Model *model, Map *taken)
{
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *function = model->functions.items[i];
        map_put(context, taken, function_key(function->name), function);
    }
    return context->failure == ONNXSURG_OK;
}

/* Maps each function of `second` whose name `first` uses to a name that neither does. */
static void choose_function_names(const Model *first, Model *second, Map *renamed)
{
    Context *context = &second->context;
    Map firsts = {0};
    Map taken = {0};
    bool noted = note_function_names(context, first, &firsts) &&
                 note_function_names(context, first, &taken) &&
                 note_function_names(context, second, &taken);
    for (size_t i = 0; noted && i < second->functions.count; i++) {
        Function *function = second->functions.items[i];
        if (!map_get(&firsts, function_key(function->name))) {
            continue;
        }
        Name name = function->name;
        for (unsigned number = 2; name && map_get(&taken, function_key(name)); number++) {
            name = model_format_name(second, "%s_%u", function->name, number);
        }
        if (name) {
            map_put(context, &taken, function_key(name), function);
            map_put(context, renamed, pointer_key(function), (void *)name);
        }
    }
    map_free(context, &firsts);
    map_free(context, &taken);
}

Status move_functions(Model *first, Model *second)
{
    Map renamed = {0};
    choose_function_names(first, second, &renamed);
    for (Node *node = model_first_node(second); node; node = model_next_node(node)) {
        Name name = map_get(&renamed, pointer_key(node_callee(node)));
        if (name) {
            node_set_op(node, node->domain, name);
        }
    }
    for (size_t i = 0; i < second->functions.count; i++) {
        Function *function = second->functions.items[i];
        Name name = map_get(&renamed, pointer_key(function));
        function->name = name ? name : function->name;
        clone_function(first, function);
    }
    map_free(&second->context, &renamed);
    return first->context.failure ? first->context.failure : second->context.failure;
}

static Status unite_notes(Model *first, const Notes *notes)
{
    for (size_t i = 0; notes && i < notes->metadata_count; i++) {
        const Property *entry = &notes->metadata[i];
        if (entry->key && entry->value && !notes_metadata(first->notes, entry->key)) {
            TRY(notes_set_metadata(first, &first->notes, entry->key, entry->value));
        }
    }
    if (!spelled(notes, SPELLING_EXTERNAL)) {
        return ONNXSURG_OK;
    }
    Notes own = first->notes ? *first->notes : (Notes){0};
    own.spelling |= notes->spelling & (SPELLING_EXTERNAL | SPELLING_CHECKSUMS);
    return notes_copy(first, &own, &first->notes);
}

Status unite_headers(Model *first, Model *second, Report *report)
{
    TRY(unite_versions((Model *const[]){first, second}, report));
    TRY(model_import_data_files(first, second));
    return unite_notes(first, second->notes);
}
