/*
 * The repairs. Each is a Rewrite, in C or in a .rules file, and runs only where a check that
 * names it is broken: at the check's node, or once a round if it is a pass. It may emit
 * what needs further repairs; if the target still refuses its work in the end, it is not used.
 *
 * To add one, put it in a file's table, add that file in repairs.c, and name it in the check.
 * There, "lower" stands for every repair whose name starts with "lower_".
 */
#pragma once

#include "check/survey.h"
#include "rewrite/rewriter.h"

enum {
    MESSAGE_BYTES = 256, /* For the text of a change. */
    SAFE_OPSET = 13      /* The newest that every target documents. */
};

Status repairs_add(RewriteSet *set);

/* Those among them, other than the lowerings, that rely on no check and so may run by name. */
Status repairs_add_standalone(RewriteSet *set);

/* What `fix` always does: it folds, and drops what is dead. */
Status repairs_add_tidying(RewriteSet *set);

/* What a running repair is for. */
typedef struct RepairContext {
    const Target *target;
    const Violation *violation;
} RepairContext;

static inline const RepairContext *edit_repair_context(const Edit *edit)
{
    return edit_settings(edit);
}

static inline const RepairContext *pass_repair_context(const Rewriter *rewriter)
{
    return rewriter_options(rewriter)->settings;
}

/* One of the repairs of illegal types. */
void unify_types(Edit *edit, Node *node);

Status add_stamp_repairs(RewriteSet *set);
Status add_opset_repairs(RewriteSet *set);
Status add_declaration_repairs(RewriteSet *set);
Status add_form_repairs(RewriteSet *set);
Status add_illegal_type_repairs(RewriteSet *set);
Status add_widening_repairs(RewriteSet *set);
Status add_baked_size_repairs(RewriteSet *set);
Status add_assignment_repairs(RewriteSet *set);
Status add_constant_repairs(RewriteSet *set);
Status add_spelling_repairs(RewriteSet *set);
Status add_branch_repairs(RewriteSet *set);
Status add_squeeze_repairs(RewriteSet *set);
Status add_integer_repairs(RewriteSet *set);
Status add_narrow_integer_repairs(RewriteSet *set);
Status add_mask_repairs(RewriteSet *set);
Status add_port_repairs(RewriteSet *set);
Status add_loop_input_repairs(RewriteSet *set);
