/* What a target would refuse in a model, as findings. */
#pragma once

#include "check/fix.h"

/*
 * Adds one finding for each place and check that the model breaks. To tell what is fixable,
 * a copy is repaired with the default options. The model itself is only sorted.
 */
Status target_check(Model *model, const Target *target, Report *report);
