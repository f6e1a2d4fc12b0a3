/* The first stage of a conversion: rewriting the nodes that the goal's opset cannot express. */
#pragma once

#include "rewrite/rewriter.h"

/* ONNXSURG_ERROR_UNSUPPORTED names a node that stays in the way. Leaves analysis up to date. */
Status remove_obstacles(Rewriter *rewriter, int64_t goal);
