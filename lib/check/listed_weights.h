/* For a target that takes an initializer as weights even if it is listed as an input. */
#pragma once

#include "check/survey.h"

/* Whether the model has such an initializer, and the target takes it so. */
bool has_listed_weights(const Model *model, const Target *target);

/*
 * Analysis takes those for data. After the run, this drops each warning at a node that a copy with
 * constants in their place does not get. Errors stay, for `fix` cures them by freezing.
 */
Status drop_warnings_of_listed_weights(Survey *survey);
