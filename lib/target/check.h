/* What a target would refuse in a model, as findings. */
#pragma once

#include "base/report.h"
#include "target/target.h"

/*
 * Adds one finding for each place and requirement that the model breaks. The model is not
 * changed: to tell what is fixable, a copy of it is repaired.
 */
Status target_check(Model *model, const Target *target, Report *report);
