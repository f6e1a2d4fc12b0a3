/* The repairs that only TensorRT calls for. */
#pragma once

#include "target/repairs/repairs.h"

Status add_tensorrt_repairs(RewriteSet *set);

Status add_spelling_repairs(RewriteSet *set);
Status add_branch_repairs(RewriteSet *set);
Status add_integer_repairs(RewriteSet *set);
Status add_narrow_integer_repairs(RewriteSet *set);
Status add_mask_repairs(RewriteSet *set);
Status add_port_repairs(RewriteSet *set);
