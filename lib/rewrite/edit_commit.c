/* Ending an edit: everything that can fail comes first, then the links change. */
#include "ir/declared.h"
#include "ir/model.h"
#include "ir/prune.h"
#include "rewrite/state.h"

/* Past this many readers, those of a changed tensor wait for the next sweep. */
enum {
    FEW_USES = 4
};

static bool is_wanted(const Edit *edit, const Tensor *tensor)
{
    if (!tensor || tensor->use_count > 0) {
        return tensor != NULL;
    }
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        if (replacements[i].replacement == tensor) {
            return true;
        }
    }
    const Rewiring *rewirings = edit->rewirings.items;
    for (size_t i = 0; i < edit->rewirings.count; i++) {
        if (rewirings[i].tensor == tensor) {
            return true;
        }
    }
    return false;
}

static bool drop_if_unwanted(const Edit *edit, Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        if (is_wanted(edit, node->outputs[i])) {
            return false;
        }
    }
    node_remove(node);
    return true;
}

static void drop_unwanted(Edit *edit)
{
    /* A node may read one that was started after it, so one pass is not always enough. */
    const Emitted *emitted = edit->emitted.items;
    for (bool dropped = true; dropped;) {
        dropped = false;
        for (size_t i = edit->emitted.count; i-- > 0;) {
            Node *node = emitted[i].node;
            dropped |= !node->object.removed && drop_if_unwanted(edit, node);
        }
    }
    for (size_t i = 0; i < edit->constants.count; i++) {
        Tensor *constant = edit->constants.items[i];
        if (!constant->object.removed && !is_wanted(edit, constant)) {
            tensor_remove(constant);
        }
    }
}

/* True for an output with no other reader that is an input, or the Identity of its replacement. */
static bool is_settled(const Replacement *entry)
{
    if (entry->original->input) {
        return entry->original->use_count == entry->original->output_count;
    }
    const Node *identity = tensor_made_by(entry->original, "Identity");
    return identity && node_input(identity, 0) == entry->replacement &&
           entry->original->use_count == entry->original->output_count &&
           tensor_replace_needs_identity(entry->original, entry->replacement);
}

static void drop_idle_replacements(Edit *edit)
{
    Replacement *replacements = edit->replacements.items;
    size_t kept = 0;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        if (replacements[i].original->use_count > 0 && !is_settled(&replacements[i])) {
            replacements[kept++] = replacements[i];
        }
    }
    edit->replacements.count = kept;
}

/* What analysis knew of a tensor, for the output of a custom op that takes its place. */
static const DeclaredType *declared_like(Edit *edit, const Value *value)
{
    DeclaredDim dims[LIMIT_RANK];
    for (int i = 0; i < value_rank(value); i++) {
        const Symbol *symbol = expr_symbol(value->dims[i]);
        dims[i] = (DeclaredDim){0};
        dims[i].has_value = expr_int(value->dims[i], &dims[i].value);
        if (symbol && symbol->kind == SYMBOL_NAMED) {
            dims[i].name = names_find(&edit->model->names, symbol->name, strlen(symbol->name));
        }
    }
    return declared_tensor(edit->model, value->dtype, value_rank(value), dims);
}

/* onnx's checker takes the type of a subgraph's constant result from its declaration alone. */
static void declare_constant_result(Edit *edit, const Tensor *original, const Data *data)
{
    for (Use *use = original->first_use; use && original->output_count > 0; use = use->next) {
        Port *port = !use->node && use_graph(use)->owner ? use_port(use) : NULL;
        const DeclaredType *declared = port ? port->declaration.type : NULL;
        if (port && (!declared || declared->kind == TYPE_UNKNOWN)) {
            const DeclaredType *type = declared_of_data(edit->model, data);
            if (edit_require(edit, type != NULL)) {
                port_set_type(port, type);
            }
        }
    }
}

static void declare_replacement(Edit *edit, const Replacement *entry)
{
    const Tensor *original = entry->original;
    Tensor *replacement = entry->replacement;
    if (replacement->initializer.data) {
        declare_constant_result(edit, original, replacement->initializer.data);
    }
    if (edit->retypes || !edit_owns(edit, &replacement->object) || !replacement->producer) {
        return;
    }
    if (replacement->value.dtype == ONNXSURG_UNDEFINED && original->value.kind == TYPE_TENSOR &&
        original->value.dtype != ONNXSURG_UNDEFINED && original->output_count == 0) {
        const DeclaredType *type = declared_like(edit, &original->value);
        replacement->inherits_type = edit_require(
            edit, type && !tensor_set_value_info(replacement, type) &&
                      list_push(&edit->model->context, &edit->rewriter->heirs, replacement));
        node_invalidate(replacement->producer);
    } else if (entry->spare_name) {
        replacement->value_info = original->value_info;
    }
}

static void revisit_readers(Edit *edit, const Tensor *tensor)
{
    for (const Use *use = tensor->first_use; use; use = use->next) {
        worklist_revisit(&edit->rewriter->worklist, use->node);
    }
}

static void move_uses(Edit *edit, const Replacement *entry)
{
    Tensor *original = entry->original;
    bool alike = tensors_look_alike(original, entry->replacement);
    Use *next = NULL;
    for (Use *use = original->first_use; use; use = next) {
        next = use->next;
        if (use->node && !edit_owns(edit, &use->node->object)) {
            worklist_revisit(&edit->rewriter->worklist, use->node);
            use_redirect(use, entry->replacement, alike);
        } else if (!use->node && entry->spare_name) {
            graph_set_output(use_graph(use), use->index, entry->replacement);
        }
    }
}

/* Gives graph outputs to a replacement that has a name of its own. */
static void move_outputs(Edit *edit, const Replacement *entry)
{
    if (entry->original->output_count > 0 && !entry->original->input && !is_settled(entry)) {
        if (entry->original->use_count > entry->original->output_count) {
            /* New nodes read it too, and must go on doing so. */
            return;
        }
        context_latch(edit->context, tensor_replace(entry->original, entry->replacement));
    }
}

static void link_changes(Edit *edit)
{
    List *touched = &edit->rewriter->touched;
    Rewiring *rewirings = edit->rewirings.items;
    for (size_t i = 0; i < edit->rewirings.count; i++) {
        Node *node = rewirings[i].node;
        Tensor *previous = node_input(node, rewirings[i].index);
        node_set_input(node, rewirings[i].index, rewirings[i].tensor);
        rewirings[i].tensor = previous;
        size_t count = node->input_count;
        while (count > 0 && !node_input(node, count - 1) && !node->has_subgraphs) {
            count--;
        }
        if (i + 1 == edit->rewirings.count || rewirings[i + 1].node != node) {
            context_latch(edit->context, node_resize_inputs(node, count));
        }
        worklist_revisit(&edit->rewriter->worklist, node);
    }
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        move_uses(edit, &replacements[i]);
        move_outputs(edit, &replacements[i]);
    }
    for (size_t i = 0; i < edit->replacements.count; i++) {
        if (!replacements[i].original->object.removed) {
            prune_from(replacements[i].original, touched);
        }
    }
    for (size_t i = 0; i < edit->rewirings.count; i++) {
        if (rewirings[i].tensor && !rewirings[i].tensor->object.removed) {
            prune_from(rewirings[i].tensor, touched);
        }
    }
    for (size_t i = 0; i < edit->replacements.count; i++) {
        const Replacement *entry = &replacements[i];
        if (entry->spare_name && !entry->original->object.removed) {
            context_latch(edit->context, tensor_rename(entry->original, entry->spare_name));
        }
    }
}

static void spread_news(Edit *edit)
{
    Rewriter *rewriter = edit->rewriter;
    context_latch(edit->context, analysis_update(edit->model));
    for (size_t i = 0; i < rewriter->touched.count; i++) {
        const Tensor *tensor = rewriter->touched.items[i];
        if (!tensor->object.removed && tensor->use_count <= FEW_USES && !tensor->value.data) {
            revisit_readers(edit, tensor);
        }
    }
    rewriter->touched.count = 0;
    const Emitted *emitted = edit->emitted.items;
    for (size_t i = edit->emitted.count; i-- > 0;) {
        worklist_revisit(&rewriter->worklist, emitted[i].node);
    }
}

static bool prepare(Edit *edit)
{
    drop_idle_replacements(edit);
    if (edit->replacements.count == 0 && edit->rewirings.count == 0) {
        edit_refuse(edit, "there is nothing to change");
        return false;
    }
    drop_unwanted(edit);
    edit_check(edit);
    if (edit_failed(edit) || rewriter_stopped(edit->rewriter)) {
        return false;
    }
    edit_note_rounding(edit);
    const char *message = edit->message.size > 0 ? text_string(&edit->message) : NULL;
    if (!rewriter_record(edit->rewriter, edit->anchor, message)) {
        return false;
    }
    edit_name_results(edit);
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        declare_replacement(edit, &replacements[i]);
    }
    return !edit_failed(edit);
}

static void roll_back(Edit *edit)
{
    edit->replacements.count = 0;
    edit->rewirings.count = 0;
    drop_unwanted(edit);
}

void edit_fold_constant_node(Edit *edit, Node *constant)
{
    Tensor *tensor = constant->outputs[0];
    if (tensor->output_count > 0 || tensor->annotated_name || constant->output_count > 1 ||
        constant->input_count > 0 || edit->model->ir_version < FIRST_IR_WITH_PLAIN_WEIGHTS) {
        edit_replace(edit, tensor, edit_constant(edit, tensor->value.data));
    } else if (rewriter_record(edit->rewriter, constant, NULL)) {
        node_become_initializer(constant);
        revisit_readers(edit, tensor);
    }
}

bool edit_commit(Edit *edit)
{
    if (edit_failed(edit) || !prepare(edit)) {
        roll_back(edit);
        return false;
    }
    edit->rewriter->retyped |= edit->retypes;
    if (edit->retypes) {
        rewriter_forget_inherited_types(edit->rewriter);
    }
    link_changes(edit);
    edit_pass_on_names(edit);
    spread_news(edit);
    return true;
}
