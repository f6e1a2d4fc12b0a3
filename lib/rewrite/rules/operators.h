/* Arithmetic and comparisons on the values of the rule language. */
#pragma once

#include "rewrite/rules/datum.h"

typedef enum Operator {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_FLOOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_MIN,
    OPERATOR_MAX,

    /* These give truths. */
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_IN,
    OPERATOR_NOT_IN
} Operator;

/* Unknown when the operands do not fit the operator, or an integer would overflow. */
Datum operator_apply(Attempt *attempt, Operator which, Datum a, Datum b);

Truth truth_of(bool holds);
Truth truth_not(Truth truth);
Truth truth_and(Truth a, Truth b);
Truth truth_or(Truth a, Truth b);
