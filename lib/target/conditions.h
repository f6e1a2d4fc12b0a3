/*
 * The conditions that checks of many tables share. What is unknown meets no condition. Each reads
 * the fields of its Condition that are named here.
 */
#pragma once

#include "target/site.h"

/* ---- Of any input that `subject` names. ---- */

bool input_given(Site *site, const Condition *condition);

/* It is listed, with an empty name. */
bool input_blank(Site *site, const Condition *condition);

/* In, or not in, `types`. */
bool type_is(Site *site, const Condition *condition);
bool type_is_not(Site *site, const Condition *condition);

/* Against `low` to `high`, which are inclusive. */
bool rank_within(Site *site, const Condition *condition);
bool rank_outside(Site *site, const Condition *condition);
bool element_outside(Site *site, const Condition *condition);

/* A dimension follows the size of a graph input. */
bool shape_dynamic(Site *site, const Condition *condition);

/* None of those inputs is given. */
bool input_absent(Site *site, const Condition *condition);

/* ---- Of the attribute `subject` as the node writes it; defaults play no part. ---- */

bool attribute_set(Site *site, const Condition *condition);
bool attribute_unset(Site *site, const Condition *condition);

/* Some value is, or is not, among `words` (for strings) or from `low` to `high` (for numbers). */
bool attribute_among(Site *site, const Condition *condition);
bool attribute_outside(Site *site, const Condition *condition);

/* ---- Of the node. ---- */

bool opset_at_least(Site *site, const Condition *condition); /* `low` */
bool opset_at_most(Site *site, const Condition *condition);  /* `high` */

/* An output after the first has a name. */
bool extra_output_named(Site *site, const Condition *condition);

/* A BatchNormalization that works on the statistics of its batch. */
bool normalizes_in_training(Site *site, const Condition *condition);

/* A Mod whose result has the sign of the divisor. */
bool is_floored_mod(Site *site, const Condition *condition);

/* No earlier check has found an error here. */
bool otherwise_valid(Site *site, const Condition *condition);
