/* Writes what analysis proves into what a file declares. */
#pragma once

#include "base/report.h"
#include "ir/ir.h"

typedef enum AnnotateScope {
    ANNOTATE_ALL,          /* The value_info and the outputs of every graph outside functions. */
    ANNOTATE_OUTPUTS,      /* The main graph's outputs. */
    ANNOTATE_OUTPUT_SHAPES /* The same, but declared element types stay. */
} AnnotateScope;

Status annotate(Model *model, AnnotateScope scope);

/*
 * The same from analysis_describe(), which gives sizes in the names of the inputs. Each output of
 * the main graph whose type changes is a change in the report, which may be NULL.
 */
Status annotate_described(Model *model, AnnotateScope scope, Report *report);

/*
 * The value as a type, or NULL when even its kind is unknown. `hint`, which may be NULL, fills in
 * what the value lacks, and the sizes that are no expression over the inputs' names.
 */
const DeclaredType *declared_from_value(Model *model, const Value *value, const DeclaredType *hint);

/* The expression's text, interned; NULL when it is unknown. */
Name expr_name(Model *model, const Expr *expr);
