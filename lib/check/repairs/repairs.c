#include "check/repairs/repairs.h"

#include "passes/fold/fold.h"
#include "passes/housekeeping.h"
#include "passes/lower/lower.h"

static const Rewrite *const TABLES[] = {
    STAMP_REPAIRS,        OPSET_REPAIRS,          DECLARATION_REPAIRS, FORM_REPAIRS,
    ILLEGAL_TYPE_REPAIRS, WIDENING_REPAIRS,       BAKED_SIZE_REPAIRS,  ASSIGNMENT_REPAIRS,
    CONSTANT_REPAIRS,     SPELLING_REPAIRS,       BRANCH_REPAIRS,      SQUEEZE_REPAIRS,
    INTEGER_REPAIRS,      NARROW_INTEGER_REPAIRS, MASK_REPAIRS,        PORT_REPAIRS,
    PROJECTION_REPAIRS,   LOOP_INPUT_REPAIRS,
};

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
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        for (const Rewrite *repair = TABLES[i]; repair->name; repair++) {
            TRY(rewrite_set_add(set, repair, 1));
        }
    }
    TRY(rewrite_set_add_builtin(set, "node_forms"));
    TRY(rewrite_set_add_builtin(set, "node_types"));
    TRY(rewrite_set_add_builtin(set, "opt_in"));
    TRY(rewrite_set_add_builtin(set, "missing_types"));
    TRY(rewrite_set_add_builtin(set, "operand_ranks"));
    TRY(rewrite_set_add_builtin(set, "runtime_forms"));
    TRY(rewrite_set_add_builtin(set, "older_forms"));
    TRY(rewrite_set_add_builtin(set, "changed_meanings"));
    TRY(repairs_add_standalone(set));
    return lowerings_add(set);
}

Status repairs_add_tidying(RewriteSet *set)
{
    TRY(rewrite_set_add(set, &pass_dead_nodes, 1));
    TRY(fold_add_rewrites(set, NULL));
    return rewrite_set_add(set, &pass_unused_functions, 1);
}
