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

/* Each ends with an entry that has no name. */
extern const Rewrite STAMP_REPAIRS[];
extern const Rewrite OPSET_REPAIRS[];
extern const Rewrite DECLARATION_REPAIRS[];
extern const Rewrite FORM_REPAIRS[];
extern const Rewrite ILLEGAL_TYPE_REPAIRS[];
extern const Rewrite WIDENING_REPAIRS[];
extern const Rewrite BAKED_SIZE_REPAIRS[];
extern const Rewrite ASSIGNMENT_REPAIRS[];
extern const Rewrite CONSTANT_REPAIRS[];
extern const Rewrite SPELLING_REPAIRS[];
extern const Rewrite BRANCH_REPAIRS[];
extern const Rewrite SQUEEZE_REPAIRS[];
extern const Rewrite INTEGER_REPAIRS[];
extern const Rewrite NARROW_INTEGER_REPAIRS[];
extern const Rewrite MASK_REPAIRS[];
extern const Rewrite PORT_REPAIRS[];
extern const Rewrite PROJECTION_REPAIRS[];
extern const Rewrite LOOP_INPUT_REPAIRS[];
