/* Rounds of repairs on one model. check/fix.c decides which repairs may be used. */
#pragma once

#include "check/repair_set.h"
#include "check/repairs/repairs.h"

/* One use of a repair. The objects with ids from `first_id` to before `end_id` are its work. */
typedef struct RepairStep {
    uint64_t key;        /* Of the repair and its place; the same in every copy of the model. */
    uint64_t repair_key; /* Of the repair at any place. */
    uint64_t step_key;   /* Of the repair and the op. */
    size_t parent;       /* The attempt that made its node, counted from 1; or 0. */
    const Check *check;
    size_t first_id;
    size_t end_id;
    bool at_node;
    bool changed_opset;
    bool went_in_circle; /* Its work has led back to where it started. */
} RepairStep;

typedef struct Fixer {
    Model *model;
    RepairContext repair_context;
    RepairSet *repair_set;
    const Map *barred; /* The keys, of either kind, of attempts not to make. */
    Array attempts;    /* RepairStep: those that changed the model, and that may be barred. */

    Rewriter *rewriter;
    RewriteSet tidying;
    Map passes_tried; /* In this round. */
    uint64_t repair_count;
} Fixer;

/* The fixer must not move afterwards. Free it whatever the result. */
Status fixer_init(Fixer *fixer, Model *model, const Target *target, RepairSet *repair_set,
                  const Map *barred, Report *report);
void fixer_free(Fixer *fixer);

/* Sorts, folds and drops what is dead. */
Status fixer_tidy(Fixer *fixer);

/* Runs the passes of these names, which have spaces between, unless the user skips them. */
Status fixer_prepare(Fixer *fixer, const char *names);

/* Repairs and tidies until no repair applies. The survey is made anew, of what remains. */
Status fixer_repair(Fixer *fixer, Survey *survey);

/* The attempt that made the violation's node or weights, or NULL. */
const RepairStep *fixer_find_maker(const Fixer *fixer, const Violation *violation);
