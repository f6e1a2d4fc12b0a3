/* Removing what exporters note about a model's origin: stack traces, paths and class names. */
#pragma once

#include "ir/ir.h"

/* From the model and everything in it. */
Status strip_notes(Model *model, bool docs, bool metadata);
