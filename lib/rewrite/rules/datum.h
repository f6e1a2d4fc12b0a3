/* The values of the rule language. Lists live in the edit's scratch memory, or in the rule. */
#pragma once

#include "rewrite/edit.h"

typedef enum DatumKind {
    DATUM_UNBOUND, /* A variable that the matcher has not reached. */
    DATUM_UNKNOWN,
    DATUM_NONE,
    DATUM_INT, /* Truths and types too. */
    DATUM_REAL,
    DATUM_SIZE, /* A dynamic one; others are integers. */
    DATUM_STRING,
    DATUM_LIST,
    DATUM_TENSOR,
    DATUM_DATA, /* A tensor attribute. */
    DATUM_REST  /* The attributes that a pattern does not name; `integer` is the pattern's index. */
} DatumKind;

typedef struct Datum {
    DatumKind kind;
    DType precision; /* The type that a real was stored in; undefined for a literal or a result. */
    size_t count;    /* Of a list's items or a string's bytes. */
    union {
        int64_t integer;
        double real;
        const Expr *size;
        const char *string;
        const struct Datum *items;
        Tensor *tensor;
        const Data *data;
    };
} Datum;

/* One attempt of one rule at one node. */
typedef struct Attempt {
    Edit *edit;
    const struct Rule *rule;
    Datum *slots; /* By variable. */
    Node **nodes; /* By pattern node, or NULL for none; then the further links of repeats. */
    size_t node_count;
    size_t steps;
} Attempt;

/* Counts work. False, with the edit refused, past the limit. */
bool attempt_spend(Attempt *attempt, size_t steps);

static inline Datum datum_unknown(void)
{
    return (Datum){.kind = DATUM_UNKNOWN};
}

static inline Datum datum_none(void)
{
    return (Datum){.kind = DATUM_NONE};
}

static inline Datum datum_int(int64_t value)
{
    return (Datum){.kind = DATUM_INT, .integer = value};
}

Datum datum_real(double value);
Datum datum_string(const char *text, size_t size);
Datum datum_truth(Truth truth);

/* NULL is unknown. */
Datum datum_size(const Expr *size);

/* NULL is none. */
static inline Datum datum_tensor(Tensor *tensor)
{
    return tensor ? (Datum){.kind = DATUM_TENSOR, .tensor = tensor} : datum_none();
}

/* Makes `*list` a list and returns its items to fill. On failure it is unknown, and NULL. */
Datum *datum_new_list(Attempt *attempt, size_t count, Datum *list);

Datum datum_from_attribute(Attempt *attempt, const Attribute *attribute);
Datum datum_from_default(Attempt *attempt, const SchemaAttribute *attribute);

/* A small tensor becomes a number or a flat list; any other tensor is unknown. The rest stay. */
Datum datum_plain(Attempt *attempt, Datum datum);

/* The same, and a list of one becomes its item. */
Datum datum_single(Attempt *attempt, Datum datum);

/* Both take a tensor or a list of one element too. */
bool datum_as_int(Attempt *attempt, Datum datum, int64_t *value);
bool datum_as_real(Attempt *attempt, Datum datum, double *value);

/* The data of a constant tensor or a tensor attribute, or NULL. */
const Data *datum_data(Datum datum);

/* An integer or a size as an expression, or NULL. */
const Expr *datum_expr(Attempt *attempt, Datum datum);

Truth datum_is_true(Attempt *attempt, Datum datum);
Truth datum_equal(Attempt *attempt, Datum a, Datum b);

/* Within 0.01%, or the precision of a narrower type. */
Truth datum_near(Attempt *attempt, Datum a, Datum b);

void datum_print(Datum datum, Text *text);
