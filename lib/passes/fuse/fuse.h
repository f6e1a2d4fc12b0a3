/* Opt-in fusions of a transformer's blocks into the standard operators of opset 23. */
#pragma once

#include "rewrite/rewriter.h"

extern const Rewrite pass_fuse_attention;

/*
 * For a model on which `options` have let that pass run: says in their report how many attention
 * blocks are fused, and why each other one is not.
 */
Status report_attention_blocks(Model *model, const RewriteOptions *options);
