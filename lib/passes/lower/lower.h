/* Rewrites that replace an op by older, plainer ones. They apply whatever the model's opset. */
#pragma once

#include "rewrite/rewrite_set.h"

/*
 * The rules beside the ops' rows in lib/ops, and this folder's. Each is meant to be tried by name
 * at one node: see rewriter_apply().
 */
Status lowerings_add(RewriteSet *set);

/* Those that make a model much larger or keep the op, and so run only where a check names them. */
Status other_forms_add(RewriteSet *set);

extern const Rewrite pass_standard_ops;
