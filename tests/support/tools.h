/* Tools that are run on any model for the fault sweeps. */
#pragma once

#include <onnxsurg/onnxsurg.h>

/* Draws it, sums it up and compares it with itself. */
onnxsurg_status inspect_model(onnxsurg_model *model);

/* Extracts around its last node, splits there, and merges the stages again. */
onnxsurg_status cut_and_join(onnxsurg_model *model);

/* Builds two nodes after its first output, and fuses them into a function and then a plugin. */
onnxsurg_status build_and_fuse(onnxsurg_model *model);
