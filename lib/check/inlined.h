/* Faults in local functions that show only with the types and shapes that a call passes. */
#pragma once

#include "check/survey.h"

/*
 * Surveys a copy of the model with its functions inlined, and adds each violation of a kind that
 * the survey has not found so far.
 */
Status survey_inlined(Survey *survey);

/* Whether that failure says only that the functions cannot be inlined. */
bool is_uninlinable(Status status);
