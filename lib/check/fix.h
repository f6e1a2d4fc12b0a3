/* Repairs what a target would refuse. */
#pragma once

#include "check/survey.h"

/* Names of repairs, with commas between. Either may be NULL. */
typedef struct FixOptions {
    const char *enable; /* Opt-in repairs to use too. */
    const char *skip;
} FixOptions;

/* Folds, repairs and checks again. The report gets the changes, and the findings that remain. */
Status target_fix(Model *model, const Target *target, const FixOptions *options, Report *report);

/*
 * Does the same to a copy of the model, and surveys the result. On success the caller discards
 * that copy, with its survey.
 */
Status target_fix_copy(Model *model, const Target *target, const FixOptions *options,
                       Survey *result);
void target_discard_copy(Survey *result);
