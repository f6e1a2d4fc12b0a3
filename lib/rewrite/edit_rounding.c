/* Edits that change how floats round, where a later node magnifies that: see analysis/fragile.h. */
#include "rewrite/state.h"

/* The node that would magnify the edit's rounding, or NULL. */
static const Node *find_amplifier(Edit *edit)
{
    Rewriter *rewriter = edit->rewriter;
    if (!(rewriter->current->flags & REWRITE_ROUNDS)) {
        return NULL;
    }
    if (!rewriter->knows_fragile) {
        fragile_find(&rewriter->fragile, edit->model, AMPLIFIER_PHASE);
        rewriter->knows_fragile = true;
    }
    const Node *amplifier = NULL;
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count && !amplifier; i++) {
        amplifier = fragile_tensor(&rewriter->fragile, replacements[i].original);
    }
    const Rewiring *rewirings = edit->rewirings.items;
    for (size_t i = 0; i < edit->rewirings.count && !amplifier; i++) {
        amplifier = fragile_node(&rewriter->fragile, rewirings[i].node);
    }
    return amplifier;
}

void edit_check_rounding(Edit *edit)
{
    const Rewriter *rewriter = edit->rewriter;
    if (rewriter->options.spares_fragile && find_amplifier(edit) &&
        !rewrite_is_named(rewriter->current->name, rewriter->options.enable)) {
        edit_refuse(edit, "it changes rounding, which a later node would magnify");
    }
}

static void warn_once(Edit *edit, const Node *amplifier)
{
    Rewriter *rewriter = edit->rewriter;
    if (!amplifier || rewriter->warned_of_rounding) {
        return;
    }
    rewriter->warned_of_rounding = true;
    Finding finding = {
        .rule = "rounding-magnified",
        .severity = SEVERITY_WARNING,
        .node = node_label(amplifier),
        .op = amplifier->op,
        .message = "The results may move far, for this node magnifies a change of rounding",
        .cause = arena_format(&edit->scratch, "it computes a phase, and %s has rewritten a source",
                              rewriter->current->name),
        .advice = "Judge the output by its quality: its numbers cannot be compared one by one.",
    };
    report_add_finding(edit->context, rewriter->options.report, &finding);
}

void edit_note_rounding(Edit *edit)
{
    warn_once(edit, find_amplifier(edit));

    /* What takes the place of a fragile tensor is fragile too. */
    FragileSet *fragile = &edit->rewriter->fragile;
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        fragile_add(fragile, replacements[i].replacement,
                    fragile_tensor(fragile, replacements[i].original));
    }
    const Rewiring *rewirings = edit->rewirings.items;
    for (size_t i = 0; i < edit->rewirings.count; i++) {
        fragile_add(fragile, rewirings[i].tensor, fragile_node(fragile, rewirings[i].node));
    }
}
