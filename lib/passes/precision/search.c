/*
 * Finding few nodes whose rounding causes most of the error. The search starts from a set that is
 * good enough, and gives back ever smaller groups of it, so it may stop at any time.
 */
#include <math.h>
#include <stdlib.h>

#include "ir/snapshot.h"
#include "passes/precision/half.h"

/* The trials, and their multiply-adds, that are spent unasked and under a bound on the error. */
static const double USUAL_TRIALS = 32;
static const double USUAL_WORK = 2e10;
static const double MOST_TRIALS = 2000;
static const double MOST_WORK = 1e12;

/* Past this, not even one trial is made unasked. */
static const double LARGEST_TRIAL = 2e11;

typedef struct Candidate {
    const Node *node;
    size_t place;
    bool is_heavy;
    bool is_held;
} Candidate;

typedef struct Group {
    size_t first;
    size_t end;
} Group;

typedef struct Search {
    Plan *plan;
    const Measurements *measurements;
    Array candidates; /* The heavy ones first, and the rest by op. */
    size_t heavy_count;
    bool is_bounded; /* The user has set the goal. */
    double goal;
    double error; /* Of what is held now. */
    double trials_left;
} Search;

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    int order = a->is_heavy != b->is_heavy ? b->is_heavy - a->is_heavy
                : a->is_heavy              ? 0
                                           : strcmp(a->node->op, b->node->op);
    return order != 0 ? order : (a->place > b->place) - (a->place < b->place);
}

static Status list_candidates(Search *search)
{
    Plan *plan = search->plan;
    for (size_t i = 0; i < plan->nodes.count; i++) {
        const Node *node = plan->nodes.items[i];
        if (plan_has(plan, node, MARK_CONVERTS)) {
            Candidate *candidate =
                array_push(&plan->model->context, &search->candidates, sizeof *candidate);
            TRY(plan->model->context.failure);
            *candidate = (Candidate){node, i, is_heavy(plan, node)};
            search->heavy_count += candidate->is_heavy;
        }
    }
    if (search->candidates.count > 0) {
        qsort(search->candidates.items, search->candidates.count, sizeof(Candidate),
              compare_candidates);
    }
    return ONNXSURG_OK;
}

/* A node that only moves elements adds no error, unless they are those of a weight. */
static bool rounds(const Candidate *candidate)
{
    return candidate->is_heavy || !node_only_selects(candidate->node);
}

static void hold(Search *search, Group group, bool is_held)
{
    Candidate *candidates = search->candidates.items;
    for (size_t i = group.first; i < group.end; i++) {
        candidates[i].is_held = is_held && rounds(&candidates[i]);
    }
}

static void mark_plan(const Search *search)
{
    const Candidate *candidates = search->candidates.items;
    for (size_t i = 0; i < search->candidates.count; i++) {
        plan_release(search->plan, candidates[i].node);
        if (candidates[i].is_held) {
            plan_keep(search->plan, candidates[i].node, KEPT_FOR_ERROR);
        }
    }
    keep_to_save_casts(search->plan);
}

/* Converts the model for real, runs it, and takes that back. */
static Status run_trial(Search *search, double *error)
{
    Plan *plan = search->plan;
    Report *report = plan->report;
    mark_plan(search);
    Snapshot *before = snapshot_take(plan->model);
    TRY(plan->model->context.failure);
    plan->report = NULL;
    Status status = plan_apply(plan);
    plan->report = report;
    if (status == ONNXSURG_OK) {
        status = measure_error(search->measurements, search->is_bounded, error);
    }
    snapshot_restore(before);
    search->trials_left--;
    return status == ONNXSURG_OK ? analysis_update(plan->model) : status;
}

static void add_group(Search *search, Array *groups, size_t first, size_t end)
{
    if (first < end) {
        array_append(&search->plan->model->context, groups, &(Group){first, end}, sizeof(Group));
    }
}

/* Tries each group without being held, and where the goal is then missed, its halves. */
static Status release(Search *search, Array *groups, double trials_to_leave)
{
    Context *context = &search->plan->model->context;
    Status status = context->failure;
    for (size_t i = 0; !status && i < groups->count && search->trials_left > trials_to_leave; i++) {
        Group group = ((const Group *)groups->items)[i];
        size_t middle = group.first + (group.end - group.first) / 2;
        double error = 0;
        hold(search, group, false);
        status = run_trial(search, &error);
        if (error <= search->goal) {
            search->error = error;
            continue;
        }
        hold(search, group, true);
        if (middle > group.first) {
            add_group(search, groups, group.first, middle);
            add_group(search, groups, middle, group.end);
        }
    }
    array_free(context, groups);
    return status;
}

static Status release_heavy(Search *search)
{
    Array groups = {0};
    hold(search, (Group){0, search->heavy_count}, true);
    search->error = 0;
    add_group(search, &groups, 0, search->heavy_count / 2);
    add_group(search, &groups, search->heavy_count / 2, search->heavy_count);
    return release(search, &groups, search->trials_left / 3);
}

static Status release_light(Search *search)
{
    const Candidate *candidates = search->candidates.items;
    Array groups = {0};
    for (size_t first = search->heavy_count, end = first; end < search->candidates.count;
         first = end) {
        while (end < search->candidates.count &&
               candidates[end].node->op == candidates[first].node->op) {
            end++;
        }
        add_group(search, &groups, first, rounds(&candidates[first]) ? end : first);
    }
    return release(search, &groups, 0);
}

/* More than one, and more than one in `ratio`. */
static bool holds_many_heavy(const Search *search, size_t ratio)
{
    const Candidate *candidates = search->candidates.items;
    size_t held = 0;
    for (size_t i = 0; i < search->heavy_count; i++) {
        held += candidates[i].is_held;
    }
    return held > 1 && ratio * held > search->heavy_count;
}

/*
 * The layers alone miss the goal. Unasked, a few of them are kept if that ends the error. One
 * that they all share is what the type costs, and sets the goal for the rest.
 */
static Status settle_layers(Search *search, Accuracy *accuracy)
{
    double shared = search->error;
    bool is_large = shared > 4 * search->goal;
    TRY(release_heavy(search));
    if (search->is_bounded || isinf(shared) || !holds_many_heavy(search, is_large ? 4 : 12)) {
        return ONNXSURG_OK;
    }
    hold(search, (Group){0, search->heavy_count}, false);
    search->error = shared;
    search->goal = 1.25 * shared;
    accuracy->is_short_of_goal = is_large;
    return ONNXSURG_OK;
}

static Status run_search(Search *search, Accuracy *accuracy)
{
    Group light = {search->heavy_count, search->candidates.count};
    TRY(run_trial(search, &search->error));
    double plain_error = search->error;
    if (plain_error <= search->goal) {
        return ONNXSURG_OK;
    }
    hold(search, light, true);
    TRY(run_trial(search, &search->error));
    if (search->error > search->goal) {
        TRY(settle_layers(search, accuracy));
    }
    if (plain_error <= search->goal) {
        hold(search, light, false);
        search->error = plain_error;
        return ONNXSURG_OK;
    }
    TRY(release_light(search));

    /* With every node held, no trial has passed, and inputs in half precision may still be off. */
    TRY(search->error == 0 ? run_trial(search, &search->error) : ONNXSURG_OK);
    if (search->is_bounded && search->error > search->goal) {
        return FAIL(
            ONNXSURG_ERROR_UNSUPPORTED,
            "the error cannot be brought down to %g: converting the inputs and outputs alone "
            "costs %.2g",
            search->goal, search->error);
    }
    accuracy->is_short_of_goal |= search->error > search->goal;
    return ONNXSURG_OK;
}

static bool has_results(const Measurements *measurements)
{
    const Sample *samples = measurements->samples.items;
    return samples[0].outputs && samples[0].outputs->items.count > 0;
}

Status keep_for_accuracy(Plan *plan, const Measurements *measurements, Accuracy *accuracy)
{
    double bound = plan->options->max_error;
    double work = fmax(measurements->work, 1);
    Search search = {
        .plan = plan,
        .measurements = measurements,
        .is_bounded = bound > 0,
        .goal = bound > 0                      ? bound
                : plan->to == ONNXSURG_FLOAT16 ? 0.004
                                               : 0.02,
        .trials_left = bound > 0 ? fmax(fmin(MOST_TRIALS, MOST_WORK / work), USUAL_TRIALS)
                                 : fmin(USUAL_TRIALS, USUAL_WORK / work),
    };
    Status status = list_candidates(&search);
    accuracy->is_measured =
        search.candidates.count > 0 && has_results(measurements) &&
        (search.is_bounded || measurements->is_calibrated || work <= LARGEST_TRIAL);
    if (status == ONNXSURG_OK && accuracy->is_measured) {
        status = run_search(&search, accuracy);
        accuracy->error = search.error;
    }
    if (status == ONNXSURG_OK) {
        mark_plan(&search);
    }
    array_free(&plan->model->context, &search.candidates);
    return status;
}
