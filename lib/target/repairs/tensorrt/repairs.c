#include "target/repairs/tensorrt/repairs.h"

Status add_tensorrt_repairs(RewriteSet *set)
{
    TRY(add_spelling_repairs(set));
    TRY(add_branch_repairs(set));
    TRY(add_integer_repairs(set));
    TRY(add_narrow_integer_repairs(set));
    TRY(add_mask_repairs(set));
    TRY(add_port_repairs(set));
    TRY(rewrite_set_add_builtin(set, "tensorrt_forms"));
    TRY(rewrite_set_add_builtin(set, "tensorrt_types"));
    return rewrite_set_add_builtin(set, "tensorrt_opt_in");
}
