/* How many nodes an edit would save, found by playing its pruning on counters. */
#include "rewrite/state.h"

typedef struct Tally {
    Edit *edit;
    Map use_counts; /* By tensor id: the count plus one, where it differs from the tensor's own. */
    Map dead;       /* By node id. */
    List suspects;  /* Node */
} Tally;

static size_t use_count(const Tally *tally, const Tensor *tensor)
{
    uintptr_t stored = (uintptr_t)map_get(&tally->use_counts, tensor->object.id);
    return stored ? stored - 1 : tensor->use_count;
}

static void add_uses(Tally *tally, const Tensor *tensor, ptrdiff_t change)
{
    if (!tensor) {
        return;
    }
    uintptr_t count = use_count(tally, tensor) + (size_t)change;
    map_put(tally->edit->context, &tally->use_counts, tensor->object.id, (void *)(count + 1));
    if (count == 0 && tensor->producer) {
        list_push(tally->edit->context, &tally->suspects, tensor->producer);
    }
}

static bool would_die(const Tally *tally, const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && use_count(tally, node->outputs[i]) > 0) {
            return false;
        }
    }
    return !map_get(&tally->dead, node->object.id);
}

static int weight(const Node *node)
{
    return node_is(node, "Constant") ? 0 : 1;
}

/* Returns the number of Identity nodes that outputs would need. */
static int move_uses(Tally *tally)
{
    const Edit *edit = tally->edit;
    const Replacement *replacements = edit->replacements.items;
    int identities = 0;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        const Replacement *entry = &replacements[i];
        ptrdiff_t moved = 0;
        for (const Use *use = entry->original->first_use; use; use = use->next) {
            moved += !use->node || !edit_owns(edit, &use->node->object);
        }
        add_uses(tally, entry->replacement, moved);
        add_uses(tally, entry->original, -moved);
        identities += !edit_owns(edit, &entry->replacement->object) &&
                      tensor_replace_needs_identity(entry->original, entry->replacement);
    }
    const Rewiring *rewirings = edit->rewirings.items;
    for (size_t i = 0; i < edit->rewirings.count; i++) {
        add_uses(tally, rewirings[i].tensor, 1);
        add_uses(tally, node_input(rewirings[i].node, rewirings[i].index), -1);
    }
    return identities;
}

int edit_gain(Edit *edit)
{
    Tally tally = {.edit = edit};
    int gain = -move_uses(&tally);
    const Emitted *emitted = edit->emitted.items;
    for (size_t i = 0; i < edit->emitted.count; i++) {
        if (!emitted[i].node->object.removed) {
            gain -= weight(emitted[i].node);
            list_push(edit->context, &tally.suspects, emitted[i].node);
        }
    }
    while (tally.suspects.count > 0 && !edit_failed(edit)) {
        Node *node = list_pop(&tally.suspects);
        if (!would_die(&tally, node)) {
            continue;
        }
        map_put(edit->context, &tally.dead, node->object.id, node);
        gain += weight(node);
        for (size_t i = 0; i < node->input_count; i++) {
            add_uses(&tally, node->inputs[i].tensor, -1);
        }
    }
    map_free(edit->context, &tally.use_counts);
    map_free(edit->context, &tally.dead);
    list_free(edit->context, &tally.suspects);
    return edit_failed(edit) ? 0 : gain;
}
