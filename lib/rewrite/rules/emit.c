/* The statements of an `emit`, and whether the matched nodes may go. */
#include "rewrite/rules/rule.h"
#include "rewrite/state.h"

static bool is_matched_output(const Attempt *attempt, const Operand *target)
{
    return target->kind != PATTERN_ANY && attempt->rule->variables[target->slot].is_output;
}

static Tensor *as_tensor(Attempt *attempt, Datum value, const Tensor *original)
{
    if (value.kind == DATUM_TENSOR) {
        return value.tensor;
    }
    if (value.kind == DATUM_DATA) {
        return edit_constant(attempt->edit, value.data);
    }
    return rule_emit_constant(attempt, value, original->value.dtype, datum_none());
}

static void replace(Attempt *attempt, Datum original, Datum value)
{
    if (original.kind == DATUM_TENSOR) {
        edit_replace(attempt->edit, original.tensor, as_tensor(attempt, value, original.tensor));
    } else if (original.kind == DATUM_LIST) {
        if (value.kind != DATUM_LIST || value.count != original.count) {
            edit_refuse(attempt->edit, "%zu outputs need a list of as many replacements",
                        original.count);
        }
        for (size_t i = 0; i < original.count && !edit_failed(attempt->edit); i++) {
            replace(attempt, original.items[i], value.items[i]);
        }
    }
}

/* How many results of an op a target takes. */
static size_t width_of(const Attempt *attempt, const Operand *target)
{
    if (target->kind != PATTERN_VARIADIC) {
        return 1;
    }
    Datum earlier = attempt->slots[target->slot];
    if (earlier.kind != DATUM_LIST) {
        edit_refuse(attempt->edit, "only a list that is already known can take several outputs");
    }
    return earlier.kind == DATUM_LIST ? earlier.count : 0;
}

static Datum result_of(const Attempt *attempt, const Node *node, size_t index)
{
    const Emitted *emitted = edit_find_emitted(attempt->edit, node);
    return datum_tensor(index < emitted->result_count ? emitted->results[index] : NULL);
}

static void assign_outputs(Attempt *attempt, const Statement *statement)
{
    size_t count = 0;
    for (const Operand *target = statement->targets; target; target = target->next) {
        count += width_of(attempt, target);
    }
    bool *omitted = edit_scratch(attempt->edit, count + 1, sizeof *omitted);
    size_t index = 0;
    for (const Operand *target = statement->targets; target && omitted; target = target->next) {
        omitted[index] =
            is_matched_output(attempt, target) && attempt->slots[target->slot].kind == DATUM_NONE;
        index += width_of(attempt, target);
    }
    const Node *node = rule_emit_op(attempt, statement->expression, count, omitted);
    index = 0;
    for (const Operand *target = statement->targets; target && node; target = target->next) {
        size_t width = width_of(attempt, target);
        Datum value = result_of(attempt, node, index);
        Datum *items =
            target->kind == PATTERN_VARIADIC ? datum_new_list(attempt, width, &value) : NULL;
        for (size_t i = 0; items && i < width; i++) {
            items[i] = result_of(attempt, node, index + i);
        }
        if (target->kind != PATTERN_ANY) {
            attempt->slots[target->slot] = value;
        }
        index += width;
    }
}

static void assign(Attempt *attempt, const Statement *statement)
{
    if (statement->expression->kind == EXPRESSION_OP) {
        assign_outputs(attempt, statement);
        return;
    }
    Datum value = rule_evaluate(attempt, statement->expression);
    if (statement->targets->kind != PATTERN_ANY) {
        attempt->slots[statement->targets->slot] = value;
    }
}

static bool emits_work(const Edit *edit)
{
    const Emitted *emitted = edit->emitted.items;
    for (size_t i = 0; i < edit->emitted.count; i++) {
        if (!emitted[i].node->object.removed && !node_is(emitted[i].node, "Constant")) {
            return true;
        }
    }
    return false;
}

/* Marks the matched nodes that make `tensor`, directly or not, as meant to stay. */
static void keep(const Attempt *attempt, const Tensor *tensor, bool *kept)
{
    size_t step = attempt_place_of(attempt, tensor ? tensor->producer : NULL);
    if (step == attempt->node_count || kept[step]) {
        return;
    }
    kept[step] = true;
    for (size_t i = 0; i < tensor->producer->input_count; i++) {
        keep(attempt, node_input(tensor->producer, i), kept);
    }
}

static void find_kept(const Attempt *attempt, const Datum *matched, bool *kept)
{
    const Edit *edit = attempt->edit;
    for (size_t slot = 0; slot < attempt->rule->variable_count; slot++) {
        if (attempt->rule->variables[slot].is_shared && matched[slot].kind == DATUM_TENSOR) {
            keep(attempt, matched[slot].tensor, kept);
        }
    }
    const Emitted *emitted = edit->emitted.items;
    for (size_t i = 0; i < edit->emitted.count; i++) {
        const Node *node = emitted[i].node;
        for (size_t k = 0; !node->object.removed && k < node->input_count; k++) {
            keep(attempt, node_input(node, k), kept);
        }
    }
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        keep(attempt, replacements[i].replacement, kept);
    }
}

static bool is_replaced(const Edit *edit, const Tensor *tensor)
{
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        if (replacements[i].original == tensor) {
            return true;
        }
    }
    return false;
}

static void require_private(Attempt *attempt, const Tensor *tensor)
{
    if (!tensor || tensor->value.data || is_replaced(attempt->edit, tensor)) {
        return;
    }
    for (const Use *use = tensor->first_use; use; use = use->next) {
        if (attempt_place_of(attempt, use->node) == attempt->node_count) {
            edit_refuse(
                attempt->edit,
                "%s is also %s%s, so its node would stay; name it in 'shared' to allow that",
                tensor->name, use->node ? "read by " : "an output",
                use->node ? node_label(use->node) : "");
            return;
        }
    }
}

static void require_inner_nodes_die(Attempt *attempt, const Datum *matched)
{
    size_t count = attempt->node_count;
    bool kept[2 * LIMIT_RULE_NAMES] = {0};
    find_kept(attempt, matched, kept);
    for (size_t step = 1; step < count; step++) {
        const Node *node = attempt->nodes[step];
        bool is_sibling =
            step < attempt->rule->node_count && attempt->rule->nodes[step].via_readers;
        if (!node || kept[attempt_place_of(attempt, node)] || is_sibling) {
            continue;
        }
        for (size_t i = 0; i < node->output_count; i++) {
            require_private(attempt, node->outputs[i]);
        }
    }
}

static bool is_same(Datum a, Datum b)
{
    return a.kind == b.kind && ((a.kind == DATUM_TENSOR && a.tensor == b.tensor) ||
                                (a.kind == DATUM_LIST && a.items == b.items && a.count == b.count));
}

static void emit_all(Attempt *attempt)
{
    const Rule *rule = attempt->rule;
    Edit *edit = attempt->edit;
    Datum *matched = edit_scratch(edit, rule->variable_count, sizeof *matched);
    if (!matched) {
        return;
    }
    memcpy(matched, attempt->slots, rule->variable_count * sizeof *matched);
    if (rule->replace) {
        rule->replace(attempt);
    }
    for (const Statement *emit = rule->emits; emit && !edit_failed(edit); emit = emit->next) {
        assign(attempt, emit);
    }
    for (size_t slot = 0; slot < rule->variable_count && !edit_failed(edit); slot++) {
        if (rule->variables[slot].is_output && !is_same(matched[slot], attempt->slots[slot])) {
            replace(attempt, matched[slot], attempt->slots[slot]);
        }
    }
    if (rule->retypes) {
        edit_retypes(edit);
    }
    if (rule->node_count > 1 && !edit_failed(edit) && emits_work(edit)) {
        require_inner_nodes_die(attempt, matched);
    }
}

void rule_apply(Edit *edit, Node *node)
{
    const Rule *rule = edit->rewriter->current->data;
    Attempt attempt;
    Bindings bindings;
    if (rule_match(&attempt, edit, rule, node, &bindings)) {
        edit->is_wanted = rule->is_users || edit->rewriter->options.reports_refusals;
        edit->explains = edit->explains || edit->is_wanted;
        emit_all(&attempt);
    }
}
