#include "check/repair_set.h"

#include <stdio.h>

#include "base/words.h"
#include "check/repairs/repairs.h"

/* In a check, it stands for each repair whose name starts so. */
static const char LOWER[] = "lower";

static Status load(RepairSet *repair_set)
{
    if (!repair_set->loaded) {
        repair_set->loaded = true;
        RewriteSet *set = &repair_set->repairs;
        const List *own = &repair_set->target->runtime->rules.rewrites;
        for (size_t i = 0; i < own->count; i++) {
            context_latch(set->context, rewrite_set_add(set, own->items[i], 1));
        }
        context_latch(set->context, repairs_add(set));
    }
    return repair_set->repairs.context->failure;
}

Status repair_set_check_names(RepairSet *repair_set)
{
    TRY(load(repair_set));
    const List *checks = &repair_set->target->runtime->checks;
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = checks->items[i];
        const char *names = check->repairs;
        Bytes word;
        while (words_next(&names, &word)) {
            char text[LIMIT_ERROR_BYTES];
            snprintf(text, sizeof text, "%.*s", (int)word.size, word.data);
            if (!word_is(word, LOWER) && rewrite_set_check_names(&repair_set->repairs, text)) {
                snprintf(text, sizeof text, "%s", error_message());
                return text_position_fail(check->repairs_place, text);
            }
        }
    }
    return ONNXSURG_OK;
}

Status repair_set_init(RepairSet *repair_set, Context *context, const Target *target,
                       const FixOptions *options)
{
    *repair_set = (RepairSet){.target = target, .options = options};
    rewrite_set_init(&repair_set->repairs, context);
    if (!target->runtime->is_builtin) {
        TRY(repair_set_check_names(repair_set));
    }
    if (!options->enable && !options->skip) {
        return ONNXSURG_OK;
    }
    TRY(load(repair_set));
    TRY(rewrite_set_check_names(&repair_set->repairs, options->enable));
    return rewrite_set_check_names(&repair_set->repairs, options->skip);
}

void repair_set_free(RepairSet *repair_set)
{
    rewrite_set_free(&repair_set->repairs);
}

static bool is_chosen(const FixOptions *options, const Rewrite *repair)
{
    if (rewrite_is_named(repair->name, options->skip)) {
        return false;
    }
    return rewrite_is_default(repair) || rewrite_is_named(repair->name, options->enable);
}

const Rewrite *repair_set_next(RepairSet *repair_set, Bytes word, const Node *node, size_t *place)
{
    const List *repairs = &repair_set->repairs.rewrites;
    bool any_lowering = word_is(word, LOWER);
    while (load(repair_set) == ONNXSURG_OK && *place < repairs->count) {
        const Rewrite *repair = repairs->items[(*place)++];
        bool named = any_lowering ? strncmp(repair->name, LOWER, strlen(LOWER)) == 0
                                  : word_is(word, repair->name);
        if (!named || !is_chosen(repair_set->options, repair) ||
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
    const char *repairs = violation->check->repairs;
    return repairs && violation->needs_inlining ? "inline_functions" : repairs;
}

bool repair_set_covers(RepairSet *repair_set, const Violation *violation)
{
    const char *names = violation_repairs(violation);
    Bytes word;
    while (words_next(&names, &word)) {
        size_t place = 0;
        if (repair_set_next(repair_set, word, violation->node, &place)) {
            return true;
        }
    }
    return false;
}
