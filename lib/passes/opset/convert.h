/*
 * Opset conversion has two stages. First, still in the old opset, rewrites give each node a form
 * that the goal can express (obstacles.c). Then all nodes and stamps change at once (restamp.c).
 */
#pragma once

#include "rewrite/rewriter.h"

/*
 * Converts the default domain, and leaves the IR version. ONNXSURG_ERROR_UNSUPPORTED, which is not
 * latched, names the node; the model is then valid in its old opset, but may be partly lowered.
 */
Status convert_opset(Rewriter *rewriter, int64_t goal);

/*
 * A refusal leaves the model as it was. An opset of 0 stays; an IR version of 0 is the lowest that
 * fits if an opset is given, and else stays. The report may be NULL.
 */
Status convert_model(Model *model, int64_t opset, int64_t ir_version, Report *report);
