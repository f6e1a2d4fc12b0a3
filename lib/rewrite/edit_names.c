/* Names for what an edit made: those of what it replaces, else new ones in the anchor's scope. */
#include "ir/model.h"
#include "rewrite/state.h"

/* "/encoder/layer.0/" and `word`, after an anchor called "/encoder/layer.0/Add". */
static const char *scoped(Edit *edit, const char *word)
{
    const char *label = node_label(edit->anchor);
    const char *slash = strrchr(label, '/');
    text_clear(&edit->name);
    text_add_bytes(&edit->name, label, slash ? (size_t)(slash - label) + 1 : 0);
    text_add(&edit->name, word);
    return text_string(&edit->name);
}

static void rename_tensor(Edit *edit, Tensor *tensor, Name name)
{
    edit_require(edit, name && !tensor_rename(tensor, name));
}

static bool is_nameless(const Edit *edit, const Tensor *tensor)
{
    return tensor && !tensor->object.removed && tensor->name == edit->model->empty_name;
}

static bool may_outlive_commit(const Edit *edit, const Tensor *original)
{
    for (const Use *use = original->first_use; use; use = use->next) {
        if (use->node && edit_owns(edit, &use->node->object)) {
            return true;
        }
    }
    return original->producer->output_count > 1 || edit->replacements.count > 1 ||
           edit->rewirings.count > 0;
}

/* The two share the name until the commit has linked them. */
static void take_over_name(Edit *edit, Replacement *entry)
{
    Tensor *original = entry->original;
    Tensor *replacement = entry->replacement;
    if (!edit_owns(edit, &replacement->object) || !is_nameless(edit, replacement) ||
        !original->producer || original->graph != replacement->graph) {
        return;
    }
    entry->spare_name = original->name;
    if (may_outlive_commit(edit, original)) {
        text_clear(&edit->name);
        text_format(&edit->name, "%s_before", original->name);
        entry->spare_name = model_fresh_tensor_name(edit->model, text_string(&edit->name));
    }
    rename_tensor(edit, replacement, original->name);
}

static void name_node(Edit *edit, Emitted *emitted)
{
    Node *node = emitted->node;
    if (!emitted->origin && node->name[0] == '\0' && node->op == edit->anchor->op) {
        emitted->origin = edit->anchor;
    }
    Name name = node->name[0] != '\0' ? node->name
                                      : model_fresh_node_name(edit->model, scoped(edit, node->op));
    if (!edit_require(edit, name && !node_rename(node, name))) {
        return;
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (is_nameless(edit, node->outputs[i])) {
            text_clear(&edit->name);
            text_add(&edit->name, name);
            text_add(&edit->name, "_output_");
            text_add_count(&edit->name, i);
            rename_tensor(edit, node->outputs[i],
                          model_fresh_tensor_name(edit->model, text_string(&edit->name)));
        }
    }
}

static void name_constant(Edit *edit, Tensor *constant)
{
    const Use *use = constant->first_use;
    const Schema *schema = use && use->node ? node_schema(use->node) : NULL;
    const SchemaParameter *parameter = schema ? schema_input(schema, use->index) : NULL;
    if (parameter) {
        scoped(edit, schema->name);
        text_add(&edit->name, "_");
        text_add(&edit->name, parameter->name);
    } else {
        scoped(edit, "constant");
    }
    rename_tensor(edit, constant, model_fresh_tensor_name(edit->model, text_string(&edit->name)));
}

static void import_domain(Edit *edit, Array *opsets, const Emitted *emitted)
{
    const Node *node = emitted->node;
    if (!node->standard && opsets_version(opsets, node->domain) == 0) {
        edit_require(edit, !opsets_set(edit->model, opsets, node->domain, emitted->import_version));
    }
}

void edit_name_results(Edit *edit)
{
    Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        take_over_name(edit, &replacements[i]);
    }
    for (size_t i = 0; i < edit->constants.count; i++) {
        if (is_nameless(edit, edit->constants.items[i])) {
            name_constant(edit, edit->constants.items[i]);
        }
    }
    Emitted *emitted = edit->emitted.items;
    for (size_t i = 0; i < edit->emitted.count && !edit_failed(edit); i++) {
        if (emitted[i].node->object.removed) {
            continue;
        }
        name_node(edit, &emitted[i]);
        if (emitted[i].import_version > 0) {
            import_domain(edit, graph_opsets(emitted[i].node->graph), &emitted[i]);
            import_domain(edit, &edit->model->opsets, &emitted[i]);
        }
    }
}

void edit_pass_on_names(Edit *edit)
{
    const Emitted *emitted = edit->emitted.items;
    for (size_t i = 0; i < edit->emitted.count; i++) {
        Node *node = emitted[i].node;
        const Node *origin = emitted[i].origin;
        if (node->object.removed || !origin || !origin->object.removed) {
            continue;
        }
        node->notes = origin->notes;
        if (origin->name[0] != '\0' && !model_nodes_named(edit->model, origin->name)) {
            context_latch(edit->context, node_rename(node, origin->name));
        }
    }
}
