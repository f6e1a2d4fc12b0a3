/* Seeded random expressions against plain arithmetic at sample points. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/suite.h"
#include "sym/expr.h"

enum {
    SEEDS = 20,
    ROUNDS = 60,
    POINTS = 24,
    SYMBOLS = 4,
    POOL = 40,
    OPERATIONS = 9
};

/* An expression beside what it must be at each point. Doubles hold these integers exactly. */
typedef struct Sample {
    const Expr *expr;
    double values[POINTS];
} Sample;

static uint64_t random_state;
static Sample pool[POOL]; /* The symbols, called w to z, come first. */

static int pick(int count)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 33) % (uint64_t)count);
}

static double plain(int operation, double a, double b)
{
    const double results[OPERATIONS] = {
        a + b,       a - b,        a * b,      floor(a / b), a - b * floor(a / b),
        ceil(a / b), trunc(a / b), fmin(a, b), fmax(a, b),
    };
    return results[operation];
}

static const Expr *(*const symbolic[OPERATIONS])(Sym *, const Expr *, const Expr *) = {
    sym_add,      sym_sub,       sym_mul, sym_floor_div, sym_mod,
    sym_ceil_div, sym_trunc_div, sym_min, sym_max,
};

/* A reader of printed expressions with Python's precedence. */
typedef struct Reader {
    const char *at;
    int point;
} Reader;

static bool take(Reader *reader, const char *token)
{
    bool found = strncmp(reader->at, token, strlen(token)) == 0;
    reader->at += found ? strlen(token) : 0;
    return found;
}

static double read_sum(Reader *reader);

static double read_factor(Reader *reader)
{
    if (take(reader, "-")) {
        return -read_factor(reader);
    }
    bool is_min = take(reader, "min");
    take(reader, "max");
    if (take(reader, "(")) {
        double value = read_sum(reader);
        while (take(reader, ", ")) {
            value = (is_min ? fmin : fmax)(value, read_sum(reader));
        }
        return take(reader, ")") ? value : NAN;
    }
    if (*reader->at >= 'w') {
        return pool[*reader->at++ - 'w'].values[reader->point];
    }
    char *end = NULL;
    double value = (double)strtoll(reader->at, &end, 10);
    reader->at = end;
    return value;
}

static double read_product(Reader *reader)
{
    double value = read_factor(reader);
    for (;;) {
        if (take(reader, "*")) {
            value *= read_factor(reader);
        } else if (take(reader, "//")) {
            value = floor(value / read_factor(reader));
        } else if (take(reader, "%")) {
            double divisor = read_factor(reader);
            value -= divisor * floor(value / divisor);
        } else {
            return value;
        }
    }
}

static double read_sum(Reader *reader)
{
    double value = read_product(reader);
    for (;;) {
        if (take(reader, " + ")) {
            value += read_product(reader);
        } else if (take(reader, " - ")) {
            value -= read_product(reader);
        } else {
            return value;
        }
    }
}

static void check_sample(Sym *sym, const Sample *sample, Text *text)
{
    text_clear(text);
    expr_print(sample->expr, text);
    for (int point = 0; point < POINTS; point++) {
        Reader reader = {text_string(text), point};
        double value = sample->values[point];
        if (read_sum(&reader) != value || *reader.at) {
            ck_abort_msg("%s is not %g", text_string(text), value);
        }
        if ((double)expr_lower_bound(sample->expr) > value ||
            (double)expr_upper_bound(sample->expr) < value) {
            ck_abort_msg("%s can be %g", text_string(text), value);
        }
    }
    const Expr *bound = sample->expr;
    for (int i = 0; i < SYMBOLS; i++) {
        bound = sym_substitute(sym, bound, pool[i].expr, sym_int(sym, (int64_t)pool[i].values[0]));
    }
    if (bound && !expr_is(bound, (int64_t)sample->values[0])) {
        ck_abort_msg("substitution changes %s", text_string(text));
    }
}

static bool contradicts(Truth claim, bool fact)
{
    return claim == (fact ? TRUTH_NO : TRUTH_YES);
}

static void check_relations(Sym *sym, const Sample *a, const Sample *b)
{
    Truth equal = sym_equal(sym, a->expr, b->expr);
    Truth less = sym_less(sym, a->expr, b->expr);
    Truth at_most = sym_less_equal(sym, a->expr, b->expr);
    bool divides = sym_exact_div(sym, a->expr, b->expr) != NULL;
    for (int point = 0; point < POINTS; point++) {
        double x = a->values[point];
        double y = b->values[point];
        if (contradicts(equal, x == y) || contradicts(less, x < y) ||
            contradicts(at_most, x <= y) || (divides && y != 0 && fmod(x, y) != 0)) {
            ck_abort_msg("a claim fails for %g and %g", x, y);
        }
    }
}

static void make_symbols(Sym *sym)
{
    const Symbol symbols[SYMBOLS] = {
        {SYMBOL_NAMED, "w", 1, INT64_MAX, NULL},
        {SYMBOL_NAMED, "x", 1, INT64_MAX, NULL},
        {SYMBOL_NAMED, "y", 0, 40, NULL},
        {SYMBOL_OPAQUE, "z", -5, 35, NULL},
    };
    for (int i = 0; i < SYMBOLS; i++) {
        pool[i].expr = sym_symbol(sym, &symbols[i]);
        for (int point = 0; point < POINTS; point++) {
            pool[i].values[point] = (double)symbols[i].min + pick(point % 2 ? 41 : 3);
        }
    }
}

/* False when some point divides by zero or grows too large. */
static bool make_sample(Sym *sym, int count, Sample *sample)
{
    Sample number = {0};
    int value = pick(14) - 4;
    number.expr = sym_int(sym, value);
    for (int point = 0; point < POINTS; point++) {
        number.values[point] = value;
    }
    const Sample *a = pick(8) ? &pool[pick(count)] : &number;
    const Sample *b = pick(2) ? &pool[pick(count)] : &number;
    int operation = pick(OPERATIONS);
    for (int point = 0; point < POINTS; point++) {
        sample->values[point] = plain(operation, a->values[point], b->values[point]);
        if (!(fabs(sample->values[point]) < 1e5)) {
            return false;
        }
    }
    sample->expr = symbolic[operation](sym, a->expr, b->expr);
    check_relations(sym, a, b);
    if (sample->expr) {
        check_relations(sym, sample, a);
    }
    return sample->expr != NULL;
}

START_TEST(algebra_agrees_with_arithmetic)
{
    random_state = (uint64_t)_i;
    Context context;
    context_init(&context, NULL);
    Text text;
    text_init(&text, &context);
    for (int round = 0; round < ROUNDS; round++) {
        Sym *sym = sym_new(&context);
        make_symbols(sym);
        for (int count = SYMBOLS; count < POOL;) {
            if (make_sample(sym, count, &pool[count])) {
                check_sample(sym, &pool[count++], &text);
            }
        }
        sym_free(sym);
    }
    text_free(&text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, algebra_agrees_with_arithmetic, 0, SEEDS);
}
