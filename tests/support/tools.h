/* The tools that only read a model, run on any model for the fault sweeps. */
#pragma once

#include <onnxsurg/onnxsurg.h>

/* Draws it, sums it up and compares it with itself. */
onnxsurg_status inspect_model(onnxsurg_model *model);

/* Extracts around its last node, splits there, and merges the stages again. */
onnxsurg_status cut_and_join(onnxsurg_model *model);
