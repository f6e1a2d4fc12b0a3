#include "check/repairs/repairs.h"

#include "passes/fold/fold.h"
#include "passes/housekeeping.h"
#include "passes/lower/lower.h"

Status repairs_add_standalone(RewriteSet *set)
{
    TRY(rewrite_set_add_builtin(set, "resize_forms"));
    TRY(rewrite_set_add_builtin(set, "quantization_forms"));
    TRY(rewrite_set_add_builtin(set, "padding_forms"));
    TRY(rewrite_set_add_builtin(set, "other_forms"));
    TRY(rewrite_set_add_builtin(set, "by_comparison"));
    return other_forms_add(set);
}

Status repairs_add(RewriteSet *set)
{
    TRY(rewrite_set_add(set, &pass_unique_names, 1));
    TRY(rewrite_set_add(set, &pass_inline_functions, 1));
    TRY(add_stamp_repairs(set));
    TRY(add_opset_repairs(set));
    TRY(add_declaration_repairs(set));
    TRY(add_form_repairs(set));
    TRY(add_illegal_type_repairs(set));
    TRY(add_widening_repairs(set));
    TRY(add_baked_size_repairs(set));
    TRY(add_assignment_repairs(set));
    TRY(add_constant_repairs(set));
    TRY(add_spelling_repairs(set));
    TRY(add_branch_repairs(set));
    TRY(add_squeeze_repairs(set));
    TRY(add_integer_repairs(set));
    TRY(add_narrow_integer_repairs(set));
    TRY(add_mask_repairs(set));
    TRY(add_port_repairs(set));
    TRY(add_loop_input_repairs(set));
    TRY(rewrite_set_add_builtin(set, "node_forms"));
    TRY(rewrite_set_add_builtin(set, "node_types"));
    TRY(rewrite_set_add_builtin(set, "opt_in"));
    TRY(rewrite_set_add_builtin(set, "missing_types"));
    TRY(rewrite_set_add_builtin(set, "operand_ranks"));
    TRY(rewrite_set_add_builtin(set, "runtime_forms"));
    TRY(repairs_add_standalone(set));
    return lowerings_add(set);
}

Status repairs_add_tidying(RewriteSet *set)
{
    TRY(rewrite_set_add(set, &pass_dead_nodes, 1));
    TRY(fold_add_rewrites(set, NULL));
    return rewrite_set_add(set, &pass_unused_functions, 1);
}
