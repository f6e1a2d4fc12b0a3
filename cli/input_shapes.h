/* --input-shape and --dim on a model that has other sizes baked in. */
#pragma once

#include "command.h"

/* A command that writes a model repairs or refuses it, unless it may yet mend it or tell of it. */
onnxsurg_status apply_input_shapes(const Invocation *call, onnxsurg_model *model);

/* Before a save: fails if the new sizes have broken the model, and the command has not mended it.
 */
ExitStatus refuse_baked_sizes(const Invocation *call, onnxsurg_model *model);
