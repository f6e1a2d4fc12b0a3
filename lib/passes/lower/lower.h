/* Rewrites that replace an op by older, plainer ones. They apply whatever the model's opset. */
#pragma once

#include "rewrite/rewrite_set.h"

/* Each is meant to be tried by name at one node: see rewriter_apply(). */
Status lowerings_add(RewriteSet *set);

/* The same for ops that every opset has, for targets that take only a few. */
Status basic_lowerings_add(RewriteSet *set);

/* Those of onnxruntime's own ops and of the quantized ones, which lowerings_add() includes. */
Status contrib_lowerings_add(RewriteSet *set);

extern const Rewrite pass_standard_ops;
