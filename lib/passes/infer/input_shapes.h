/* Gives inputs other shapes, and keeps the rest of the model's declarations true. */
#pragma once

#include "ir/ir.h"

Status set_input_shapes(Model *model, const char *text);

/* Fixes the inputs' dimensions of that name, of which there is at least one. */
Status set_input_dim(Model *model, Name name, int64_t size);

/*
 * As set_input_shapes(), but frees a batch that is baked in. Any other such size is
 * ONNXSURG_ERROR_GRAPH, and the model stays as it was.
 */
Status resize_inputs(Model *model, const char *text);
