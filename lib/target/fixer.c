#include "target/fixer.h"

#include <stdio.h>

#include "base/words.h"
#include "ir/model.h"
#include "target/standard/structure.h"

/* A row names this repair for "any lowering of the node's op". */
static const char LOWER[] = "lower";

enum {
    REPAIR_NAME_BYTES = 64
};

Status fixer_init(Fixer *fixer, Model *model, const Target *target, const FixOptions *options,
                  const Map *barred, Report *report)
{
    *fixer =
        (Fixer){.model = model, .occasion.target = target, .options = options, .barred = barred};
    rewrite_set_init(&fixer->tidying, &model->context);
    rewrite_set_init(&fixer->repairs, &model->context);
    fixer->rewriter =
        rewriter_new(model, &(RewriteOptions){.report = report, .settings = &fixer->occasion});
    TRY(model->context.failure);
    TRY(repairs_add_tidying(&fixer->tidying));
    TRY(repairs_add(&fixer->repairs));
    TRY(rewrite_set_check_names(&fixer->repairs, options->enable));
    return rewrite_set_check_names(&fixer->repairs, options->skip);
}

void fixer_free(Fixer *fixer)
{
    rewriter_free(fixer->rewriter);
    rewrite_set_free(&fixer->tidying);
    rewrite_set_free(&fixer->repairs);
    array_free(&fixer->model->context, &fixer->attempts);
    map_free(&fixer->model->context, &fixer->passes_tried);
}

Status fixer_tidy(Fixer *fixer)
{
    static const Rewrite SORT = {"sort_nodes", "Put the nodes in order"};
    const Node *unsorted = first_unsorted_node(fixer->model);
    if (unsorted) {
        rewriter_set_current(fixer->rewriter, &SORT);
        rewriter_record(fixer->rewriter, unsorted, NULL);
    }
    return rewriter_run(fixer->rewriter, &fixer->tidying);
}

static bool is_chosen(const Fixer *fixer, const Rewrite *repair)
{
    if (!repair || rewrite_is_named(repair->name, fixer->options->skip)) {
        return false;
    }
    return !(repair->flags & REWRITE_OPT_IN) ||
           rewrite_is_named(repair->name, fixer->options->enable);
}

static const Rewrite *find_repair(const Fixer *fixer, Bytes word)
{
    char name[REPAIR_NAME_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)word.size, word.data);
    return rewrite_set_find(&fixer->repairs, name);
}

bool fixer_may_repair(const Fixer *fixer, const Requirement *row)
{
    const char *names = row->repairs;
    Bytes word;
    while (words_next(&names, &word)) {
        if (word_is(word, LOWER) || is_chosen(fixer, find_repair(fixer, word))) {
            return true;
        }
    }
    return false;
}

static uint64_t attempt_key(const Rewrite *repair, const Violation *violation)
{
    const char *place = repair->on_model ? "" : violation->label;
    return hash_bytes(place, strlen(place), hash_bytes(repair->name, strlen(repair->name), 0));
}

/* What the user asks for stands, and so does inlining, which only brings faults to light. */
static bool may_be_barred(const Rewrite *repair)
{
    return !(repair->flags & REWRITE_OPT_IN) && strcmp(repair->name, "inline_functions") != 0;
}

/* A pass that has run in this round has done all that it can, or has failed. */
static bool take_turn(Fixer *fixer, const Rewrite *repair, uint64_t key)
{
    if (map_get(fixer->barred, key) || map_get(&fixer->passes_tried, key)) {
        return false;
    }
    return !repair->on_model || map_put(&fixer->model->context, &fixer->passes_tried, key, fixer);
}

static bool try_repair(Fixer *fixer, const Rewrite *repair)
{
    Model *model = fixer->model;
    const Violation *violation = fixer->occasion.violation;
    Attempt attempt = {
        .key = attempt_key(repair, violation),
        .row = violation->row,
        .first_id = model->objects.count,
        .at_node = !repair->on_model,
    };
    if (!take_turn(fixer, repair, attempt.key)) {
        return false;
    }
    int64_t opset = opsets_version(&model->opsets, "");
    bool applied = false;
    context_latch(&model->context, rewriter_apply(fixer->rewriter, &fixer->repairs, repair->name,
                                                  violation->node, &applied));
    if (!applied) {
        return false;
    }
    fixer->repair_count++;
    attempt.end_id = model->objects.count;
    attempt.changed_opset = opset > 0 && opset != opsets_version(&model->opsets, "");
    Attempt *kept =
        may_be_barred(repair) ? array_push(&model->context, &fixer->attempts, sizeof *kept) : NULL;
    if (kept) {
        *kept = attempt;
    }
    return true;
}

static bool try_lowerings(Fixer *fixer)
{
    const Node *node = fixer->occasion.violation->node;
    for (size_t i = 0; node && i < fixer->repairs.rewrites.count; i++) {
        const Rewrite *lowering = fixer->repairs.rewrites.items[i];
        if (strncmp(lowering->name, LOWER, strlen(LOWER)) == 0 && rewrite_is_for(lowering, node) &&
            is_chosen(fixer, lowering) && try_repair(fixer, lowering)) {
            return true;
        }
    }
    return false;
}

static bool try_named(Fixer *fixer, Bytes word)
{
    if (word_is(word, LOWER)) {
        return try_lowerings(fixer);
    }
    const Rewrite *repair = find_repair(fixer, word);
    return is_chosen(fixer, repair) && try_repair(fixer, repair);
}

static void repair_violation_now(void *user, const Violation *violation)
{
    Fixer *fixer = user;
    const char *names = violation->row->repairs;
    if (names && violation->needs_inlining) {
        names = "inline_functions";
    }
    Bytes word;
    bool repaired = false;
    fixer->occasion.violation = violation;
    while (!repaired && !rewriter_stopped(fixer->rewriter) && words_next(&names, &word)) {
        repaired = try_named(fixer, word);
    }
    fixer->occasion.violation = NULL;
}

static Status run_round(Fixer *fixer)
{
    Survey survey;
    survey_init(&survey, fixer->model, fixer->occasion.target);
    survey.visit = repair_violation_now;
    survey.visit_user = fixer;
    Status status = survey_run(&survey);
    survey_free(&survey);
    map_free(&fixer->model->context, &fixer->passes_tried);
    return status;
}

Status fixer_repair(Fixer *fixer)
{
    for (int round = 0; round < LIMIT_FIX_ROUNDS; round++) {
        uint64_t before = fixer->repair_count;
        TRY(run_round(fixer));
        if (fixer->repair_count == before) {
            break;
        }
        TRY(fixer_tidy(fixer));
    }
    return ONNXSURG_OK;
}
