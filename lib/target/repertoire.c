#include "target/repertoire.h"

#include "base/words.h"
#include "target/repairs/repairs.h"

/* In a row, it stands for each repair whose name starts so. */
static const char LOWER[] = "lower";

static Status load(Repertoire *repertoire)
{
    if (!repertoire->loaded) {
        repertoire->loaded = true;
        context_latch(repertoire->repairs.context, repairs_add(&repertoire->repairs));
    }
    return repertoire->repairs.context->failure;
}

Status repertoire_init(Repertoire *repertoire, Context *context, const FixOptions *options)
{
    *repertoire = (Repertoire){.options = options};
    rewrite_set_init(&repertoire->repairs, context);
    if (!options->enable && !options->skip) {
        return ONNXSURG_OK;
    }
    TRY(load(repertoire));
    TRY(rewrite_set_check_names(&repertoire->repairs, options->enable));
    return rewrite_set_check_names(&repertoire->repairs, options->skip);
}

void repertoire_free(Repertoire *repertoire)
{
    rewrite_set_free(&repertoire->repairs);
}

static bool is_chosen(const FixOptions *options, const Rewrite *repair)
{
    if (rewrite_is_named(repair->name, options->skip)) {
        return false;
    }
    return rewrite_is_default(repair) || rewrite_is_named(repair->name, options->enable);
}

const Rewrite *repertoire_next(Repertoire *repertoire, Bytes word, const Node *node, size_t *place)
{
    const List *repairs = &repertoire->repairs.rewrites;
    bool any_lowering = word_is(word, LOWER);
    while (load(repertoire) == ONNXSURG_OK && *place < repairs->count) {
        const Rewrite *repair = repairs->items[(*place)++];
        bool named = any_lowering ? strncmp(repair->name, LOWER, strlen(LOWER)) == 0
                                  : word_is(word, repair->name);
        if (!named || !is_chosen(repertoire->options, repair) ||
            (repair->at_node && !(node && rewrite_is_for(repair, node)))) {
            continue;
        }
        /* All forms of a name are tried in one go. */
        while (*place < repairs->count &&
               strcmp(((const Rewrite *)repairs->items[*place])->name, repair->name) == 0) {
            (*place)++;
        }
        return repair;
    }
    return NULL;
}

const char *violation_repairs(const Violation *violation)
{
    const char *repairs = violation->row->repairs;
    return repairs && violation->needs_inlining ? "inline_functions" : repairs;
}

bool repertoire_covers(Repertoire *repertoire, const Violation *violation)
{
    const char *names = violation_repairs(violation);
    Bytes word;
    while (words_next(&names, &word)) {
        size_t place = 0;
        if (repertoire_next(repertoire, word, violation->node, &place)) {
            return true;
        }
    }
    return false;
}
