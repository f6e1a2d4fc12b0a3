/* Expressions as Python. */
#include <inttypes.h>

#include "base/characters.h"
#include "sym/internal.h"

static void print_bare(const Expr *expr, Text *text);

static bool is_identifier(const char *name)
{
    const char *end = name;
    while (is_identifier_character(*end)) {
        end++;
    }
    return end > name && *end == '\0' && !is_digit(name[0]);
}

static void print_enclosed(const Expr *expr, bool enclose, Text *text)
{
    enclose |= expr->kind == EXPR_SYMBOL && !is_identifier(expr->symbol->name);
    text_add(text, enclose ? "(" : "");
    print_bare(expr, text);
    text_add(text, enclose ? ")" : "");
}

/* For either side of `//` and `%`. */
static void print_tight(const Expr *expr, Text *text)
{
    bool loose =
        expr->kind == EXPR_SUM || expr->kind == EXPR_PRODUCT || expr->kind == EXPR_FLOOR_DIV;
    print_enclosed(expr, loose || expr->constant < 0, text);
}

/* A NULL monomial makes the term a number. */
static void print_term(int64_t coefficient, const Expr *monomial, bool first, Text *text)
{
    uint64_t magnitude = coefficient < 0 ? 0 - (uint64_t)coefficient : (uint64_t)coefficient;
    if (coefficient < 0) {
        text_add(text, first ? "-" : " - ");
    } else if (!first) {
        text_add(text, " + ");
    }
    if (!monomial || magnitude != 1) {
        text_format(text, "%" PRIu64 "%s", magnitude, monomial ? "*" : "");
    }
    if (monomial) {
        bool after_operator = magnitude != 1 || (first && coefficient < 0);
        print_enclosed(monomial, after_operator && monomial->kind == EXPR_FLOOR_DIV, text);
    }
}

static void print_sum(const Expr *sum, Text *text)
{
    const Expr *dividend = NULL;
    int64_t divisor = 0;
    if (expr_remainder(sum, &dividend, &divisor)) {
        print_tight(dividend, text);
        text_format(text, "%%%" PRId64, divisor);
        return;
    }
    /* What is added comes first, so that few sums start with a minus. */
    size_t printed = 0;
    for (size_t i = 0; i < sum->term_count; i++) {
        if (sum->terms[i].coefficient > 0) {
            print_term(sum->terms[i].coefficient, sum->terms[i].expr, printed++ == 0, text);
        }
    }
    bool constant_leads = printed == 0 && sum->constant > 0;
    if (constant_leads) {
        print_term(sum->constant, NULL, printed++ == 0, text);
    }
    for (size_t i = 0; i < sum->term_count; i++) {
        if (sum->terms[i].coefficient < 0) {
            print_term(sum->terms[i].coefficient, sum->terms[i].expr, printed++ == 0, text);
        }
    }
    if (sum->constant != 0 && !constant_leads) {
        print_term(sum->constant, NULL, false, text);
    }
}

static void print_bare(const Expr *expr, Text *text)
{
    switch (expr->kind) {
    case EXPR_INT:
        print_term(expr->constant, NULL, true, text);
        break;
    case EXPR_SYMBOL:
        text_add(text, expr->symbol->name);
        break;
    case EXPR_SUM:
        print_sum(expr, text);
        break;
    case EXPR_PRODUCT:
        for (size_t i = 0; i < expr->operand_count; i++) {
            text_add(text, i ? "*" : "");
            print_tight(expr->operands[i], text);
        }
        break;
    case EXPR_FLOOR_DIV:
        print_tight(expr->operands[0], text);
        text_add(text, "//");
        print_tight(expr->operands[1], text);
        break;
    case EXPR_MIN:
    case EXPR_MAX:
        text_add(text, expr->kind == EXPR_MIN ? "min(" : "max(");
        for (size_t i = 0; i < expr->operand_count; i++) {
            text_add(text, i ? ", " : "");
            print_enclosed(expr->operands[i], false, text);
        }
        text_add(text, ")");
        break;
    }
}

void expr_print(const Expr *expr, Text *text)
{
    if (expr) {
        print_bare(expr, text);
    } else {
        text_add(text, "?");
    }
}
