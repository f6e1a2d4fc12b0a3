#include "check/fixer.h"

#include "base/words.h"
#include "ir/model.h"
#include "target/standard/structure.h"

Status fixer_init(Fixer *fixer, Model *model, const Target *target, RepairSet *repair_set,
                  const Map *barred, Report *report)
{
    *fixer = (Fixer){.model = model,
                     .repair_context.target = target,
                     .repair_set = repair_set,
                     .barred = barred};
    rewrite_set_init(&fixer->tidying, &model->context);
    fixer->rewriter = rewriter_new(
        model, &(RewriteOptions){.report = report, .settings = &fixer->repair_context});
    TRY(model->context.failure);
    return repairs_add_tidying(&fixer->tidying);
}

void fixer_free(Fixer *fixer)
{
    rewriter_free(fixer->rewriter);
    rewrite_set_free(&fixer->tidying);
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

Status fixer_prepare(Fixer *fixer, const char *names)
{
    Bytes word;
    while (words_next(&names, &word)) {
        const Rewrite *pass = repair_set_next(fixer->repair_set, word, NULL, &(size_t){0});
        bool applied = false;
        if (pass) {
            TRY(rewriter_apply(fixer->rewriter, &fixer->repair_set->repairs, pass->name, NULL,
                               &applied));
        }
        if (applied) {
            TRY(fixer_tidy(fixer));
        }
    }
    return fixer->model->context.failure;
}

static uint64_t attempt_key(const Rewrite *repair, const char *place)
{
    return hash_string(place, hash_string(repair->name, 0));
}

/* What the user asks for stands, and so does inlining, which only brings faults to light. */
static bool may_be_barred(const Rewrite *repair)
{
    return rewrite_is_default(repair) && strcmp(repair->name, "inline_functions") != 0;
}

/* A pass gets one turn a round for each kind of fault: it then has done all that it can. */
static bool take_turn(Fixer *fixer, const Rewrite *repair, uint64_t key)
{
    if (!repair->on_model) {
        return true;
    }
    const Violation *violation = fixer->repair_context.violation;
    const Tensor *input = violation->node ? node_input(violation->node, 0) : NULL;
    uint64_t kind = hash_combine(violation_kind(violation), input ? input->value.dtype : 0);
    uint64_t turn = hash_combine(key, kind);
    return !map_get(&fixer->passes_tried, turn) &&
           map_put(&fixer->model->context, &fixer->passes_tried, turn, fixer);
}

/* Attempts are in the order of their ids. */
const RepairStep *fixer_find_maker(const Fixer *fixer, const Violation *violation)
{
    const Object *object = violation->tensor ? &violation->tensor->object : NULL;
    if (violation->node) {
        object = &violation->node->object;
    }
    const RepairStep *attempts = fixer->attempts.items;
    size_t first = 0;
    size_t end = object ? fixer->attempts.count : 0;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (object->id < attempts[middle].first_id) {
            end = middle;
        } else if (object->id >= attempts[middle].end_id) {
            first = middle + 1;
        } else {
            return &attempts[middle];
        }
    }
    return NULL;
}

/* Whether other repairs have led back to this step. One that only follows itself makes headway. */
static bool closes_circle(Fixer *fixer, const RepairStep *attempt)
{
    RepairStep *attempts = fixer->attempts.items;
    bool passed_other = false;
    for (size_t parent = attempt->parent; parent > 0; parent = attempts[parent - 1].parent) {
        bool is_same = attempts[parent - 1].step_key == attempt->step_key;
        if (is_same && passed_other) {
            attempts[parent - 1].went_in_circle = true;
            return true;
        }
        passed_other |= !is_same;
    }
    return false;
}

static bool try_repair(Fixer *fixer, const Rewrite *repair)
{
    Model *model = fixer->model;
    const Violation *violation = fixer->repair_context.violation;
    const RepairStep *maker = fixer_find_maker(fixer, violation);
    RepairStep attempt = {
        .key = attempt_key(repair, repair->on_model ? "" : violation->label),
        .repair_key = attempt_key(repair, ""),
        .step_key = attempt_key(repair, violation->op),
        .parent = maker ? (size_t)(maker - (const RepairStep *)fixer->attempts.items) + 1 : 0,
        .check = violation->check,
        .first_id = model->objects.count,
        .at_node = !repair->on_model,
    };
    if (map_get(fixer->barred, attempt.key) || map_get(fixer->barred, attempt.repair_key) ||
        (attempt.at_node && closes_circle(fixer, &attempt)) ||
        !take_turn(fixer, repair, attempt.key)) {
        return false;
    }
    int64_t opset = opsets_version(&model->opsets, "");
    bool applied = false;
    context_latch(&model->context, rewriter_apply(fixer->rewriter, &fixer->repair_set->repairs,
                                                  repair->name, violation->node, &applied));
    if (!applied) {
        return false;
    }
    fixer->repair_count++;
    attempt.end_id = model->objects.count;
    attempt.changed_opset = opset > 0 && opset != opsets_version(&model->opsets, "");
    if (may_be_barred(repair)) {
        array_append(&model->context, &fixer->attempts, &attempt, sizeof attempt);
    }
    return true;
}

static bool try_named(Fixer *fixer, Bytes word)
{
    const Node *node = fixer->repair_context.violation->node;
    const Rewrite *repair;
    for (size_t place = 0; (repair = repair_set_next(fixer->repair_set, word, node, &place));) {
        if (try_repair(fixer, repair)) {
            return true;
        }
    }
    return false;
}

static void repair_at_once(void *user, const Violation *violation)
{
    Fixer *fixer = user;
    const char *names = violation_repairs(violation);
    Bytes word;
    bool repaired = false;
    fixer->repair_context.violation = violation;
    while (!repaired && !rewriter_stopped(fixer->rewriter) && words_next(&names, &word)) {
        repaired = try_named(fixer, word);
    }
    fixer->repair_context.violation = NULL;
}

/* A round that changes nothing has found just what remains. */
Status fixer_repair(Fixer *fixer, Survey *survey)
{
    for (int round = 0;; round++) {
        uint64_t before = fixer->repair_count;
        survey_free(survey);
        survey_init(survey, fixer->model, fixer->repair_context.target);
        survey->visit = round < LIMIT_FIX_ROUNDS ? repair_at_once : NULL;
        survey->visit_user = fixer;
        map_free(&fixer->model->context, &fixer->passes_tried);
        TRY(survey_run(survey));
        if (fixer->repair_count == before) {
            return ONNXSURG_OK;
        }
        TRY(fixer_tidy(fixer));
    }
}
