/* How many nodes an edit would save, found by playing its pruning on counters. */
#include "rewrite/state.h"

typedef struct GainCounter {
    Edit *edit;
    Map use_counts; /* By tensor id: the count plus one, where it differs from the tensor's own. */
    Map dead;       /* By node id. */
    List suspects;  /* Node */
} GainCounter;

static size_t use_count(const GainCounter *counter, const Tensor *tensor)
{
    uintptr_t stored = (uintptr_t)map_get(&counter->use_counts, tensor->object.id);
    return stored ? stored - 1 : tensor->use_count;
}

static void add_uses(GainCounter *counter, const Tensor *tensor, ptrdiff_t change)
{
    if (!tensor) {
        return;
    }
    uintptr_t count = use_count(counter, tensor) + (size_t)change;
    map_put(counter->edit->context, &counter->use_counts, tensor->object.id, (void *)(count + 1));
    if (count == 0 && tensor->producer) {
        list_push(counter->edit->context, &counter->suspects, tensor->producer);
    }
}

static bool would_die(const GainCounter *counter, const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i] && use_count(counter, node->outputs[i]) > 0) {
            return false;
        }
    }
    return !map_get(&counter->dead, node->object.id);
}

static int weight(const Node *node)
{
    return node_is(node, "Constant") ? 0 : 1;
}

/* Returns the number of Identity nodes that outputs would need. */
static int move_uses(GainCounter *counter)
{
    const Edit *edit = counter->edit;
    const Replacement *replacements = edit->replacements.items;
    int identities = 0;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        const Replacement *entry = &replacements[i];
        ptrdiff_t moved = 0;
        for (const Use *use = entry->original->first_use; use; use = use->next) {
            moved += !use->node || !edit_owns(edit, &use->node->object);
        }
        add_uses(counter, entry->replacement, moved);
        add_uses(counter, entry->original, -moved);
        identities += !edit_owns(edit, &entry->replacement->object) &&
                      tensor_replace_needs_identity(entry->original, entry->replacement);
    }
    const Rewiring *rewirings = edit->rewirings.items;
    for (size_t i = 0; i < edit->rewirings.count; i++) {
        add_uses(counter, rewirings[i].tensor, 1);
        add_uses(counter, node_input(rewirings[i].node, rewirings[i].index), -1);
    }
    return identities;
}

int edit_gain(Edit *edit)
{
    GainCounter counter = {.edit = edit};
    int gain = -move_uses(&counter);
    const Emitted *emitted = edit->emitted.items;
    for (size_t i = 0; i < edit->emitted.count; i++) {
        if (!emitted[i].node->object.removed) {
            gain -= weight(emitted[i].node);
            list_push(edit->context, &counter.suspects, emitted[i].node);
        }
    }
    while (counter.suspects.count > 0 && !edit_failed(edit)) {
        Node *node = list_pop(&counter.suspects);
        if (!would_die(&counter, node)) {
            continue;
        }
        map_put(edit->context, &counter.dead, node->object.id, node);
        gain += weight(node);
        for (size_t i = 0; i < node->input_count; i++) {
            add_uses(&counter, node->inputs[i].tensor, -1);
        }
    }
    map_free(edit->context, &counter.use_counts);
    map_free(edit->context, &counter.dead);
    list_free(edit->context, &counter.suspects);
    return edit_failed(edit) ? 0 : gain;
}
