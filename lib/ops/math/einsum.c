/* Einsum. */
#include "ops/math/families.h"
#include "ops/math/reals.h"

enum {
    LETTERS = 52, /* Numbered in ASCII order, which is the order of an implicit result. */
    LABELS = LETTERS + LIMIT_RANK, /* After the letters: the ellipsis's axes, last first. */
    STEP_COST = 8                  /* Of one term here, in a matrix product's multiply-adds. */
};

/* The label of each axis. */
typedef struct Subscripts {
    int rank;
    uint8_t labels[LIMIT_RANK];
} Subscripts;

typedef struct Equation {
    Subscripts *inputs; /* The caller sets their ranks. */
    size_t input_count;
    Subscripts output;
    int ellipsis_rank;
} Equation;

static int letter_label(char letter)
{
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + LETTERS / 2 : -1;
}

static bool append_label(Subscripts *term, int label)
{
    if (label < 0 || term->rank == LIMIT_RANK) {
        return false;
    }
    term->labels[term->rank++] = (uint8_t)label;
    return true;
}

static bool append_ellipsis(Subscripts *term, int rank)
{
    bool fits = rank >= 0;
    for (int i = rank - 1; fits && i >= 0; i--) {
        fits = append_label(term, LETTERS + i);
    }
    return fits;
}

static bool parse_term(const char *text, size_t size, int ellipsis_rank, Subscripts *term)
{
    bool has_ellipsis = false;
    term->rank = 0;
    for (size_t i = 0; i < size; i++) {
        if (!has_ellipsis && strncmp(text + i, "...", 3) == 0) {
            has_ellipsis = true;
            i += 2;
            if (!append_ellipsis(term, ellipsis_rank)) {
                return false;
            }
        } else if (text[i] != ' ' && !append_label(term, letter_label(text[i]))) {
            return false;
        }
    }
    return true;
}

/* The ellipsis, then the letters that occur once. */
static bool derive_output(Equation *equation)
{
    size_t uses[LABELS] = {0};
    for (size_t k = 0; k < equation->input_count; k++) {
        for (int axis = 0; axis < equation->inputs[k].rank; axis++) {
            uses[equation->inputs[k].labels[axis]]++;
        }
    }
    bool fits = append_ellipsis(&equation->output, equation->ellipsis_rank);
    for (int label = 0; fits && label < LETTERS; label++) {
        fits = uses[label] != 1 || append_label(&equation->output, label);
    }
    return fits;
}

/* False when the equation is malformed or does not fit the operands' ranks. */
static bool parse_equation(const char *text, Equation *equation)
{
    for (size_t k = 0; k < equation->input_count; k++) {
        Subscripts *term = &equation->inputs[k];
        int rank = term->rank;
        if (k > 0 && *text++ != ',') {
            return false;
        }
        size_t size = strcspn(text, ",-");
        if (!parse_term(text, size, 0, term)) {
            return false;
        }
        int spare = rank - term->rank;
        if (!parse_term(text, size, spare, term) || term->rank != rank) {
            return false;
        }
        equation->ellipsis_rank = spare > equation->ellipsis_rank ? spare : equation->ellipsis_rank;
        text += size;
    }
    if (*text == '\0') {
        return derive_output(equation);
    }
    return strncmp(text, "->", 2) == 0 &&
           parse_term(text + 2, strlen(text + 2), equation->ellipsis_rank, &equation->output);
}

static void infer_einsum(Inference *call)
{
    const char *text = node_string(call->node, "equation", "");
    Equation equation = {arena_new(call->scratch, call->input_count, sizeof(Subscripts)),
                         call->input_count};
    bool ranks_known = equation.inputs != NULL;
    for (size_t k = 0; ranks_known && k < call->input_count; k++) {
        equation.inputs[k].rank = infer_rank(call, k);
        ranks_known = equation.inputs[k].rank >= 0;
    }
    if (!ranks_known) {
        return;
    }
    if (!parse_equation(text, &equation)) {
        infer_contradiction(call, "the equation \"%s\" does not fit the operands' ranks", text);
        return;
    }
    const Expr *sizes[LABELS] = {NULL};
    bool seen[LABELS] = {false};
    for (size_t k = 0; k < call->input_count; k++) {
        for (int axis = 0; axis < equation.inputs[k].rank; axis++) {
            int label = equation.inputs[k].labels[axis];
            const Expr *size = infer_dim(call, k, axis);
            sizes[label] = seen[label] ? infer_broadcast_dim(call, sizes[label], size) : size;
            seen[label] = true;
        }
    }
    const Expr **dims = infer_shape(call, 0, equation.output.rank);
    for (int axis = 0; dims && axis < equation.output.rank; axis++) {
        dims[axis] = sizes[equation.output.labels[axis]];
    }
}

/* An operand or the result, as the loops over the labels move through it. */
typedef struct Cursor {
    Reals reals;
    size_t strides[LABELS];
    size_t offset;
} Cursor;

typedef struct Loops {
    int count;
    uint8_t labels[LABELS]; /* Those whose size is not 1, innermost first. */
    size_t sizes[LABELS];   /* By label, as are the counters. */
    size_t counters[LABELS];
} Loops;

static void place_cursor(Cursor *cursor, const Subscripts *term, Loops *loops)
{
    size_t stride = 1;
    for (int axis = term->rank - 1; axis >= 0; axis--) {
        size_t size = (size_t)cursor->reals.dims[axis];
        uint8_t label = term->labels[axis];
        if (size != 1 && !memchr(loops->labels, label, (size_t)loops->count)) {
            loops->labels[loops->count++] = label;
            loops->sizes[label] = size;
        }
        cursor->strides[label] += size == 1 ? 0 : stride;
        stride *= size;
    }
}

static bool advance(Loops *loops, Cursor *cursors, size_t cursor_count)
{
    for (int i = 0; i < loops->count; i++) {
        uint8_t label = loops->labels[i];
        bool wraps = ++loops->counters[label] == loops->sizes[label];
        for (size_t k = 0; k < cursor_count; k++) {
            size_t stride = cursors[k].strides[label];
            cursors[k].offset += wraps ? stride - stride * loops->sizes[label] : stride;
        }
        if (!wraps) {
            return true;
        }
        loops->counters[label] = 0;
    }
    return false;
}

static bool evaluate_einsum(Evaluation *call)
{
    size_t count = call->input_count;
    Equation equation = {arena_new(call->scratch, count, sizeof(Subscripts)), count};
    Cursor *cursors = arena_new(call->scratch, count + 1, sizeof *cursors);
    int64_t dims[LIMIT_RANK];
    double bound = 1;
    for (size_t k = 0; k < count; k++) {
        if (!equation.inputs || !cursors || !reals_of_input(call, k, &cursors[k].reals)) {
            return false;
        }
        equation.inputs[k].rank = cursors[k].reals.rank;
        bound *= reals_largest(cursors[k].reals);
    }
    if (!cursors || !parse_equation(node_string(call->node, "equation", ""), &equation) ||
        !value_static_shape(&call->expected[0], dims, NULL) ||
        !reals_new(call, equation.output.rank, dims, 0, &cursors[count].reals)) {
        return false;
    }
    Loops loops = {0};
    place_cursor(&cursors[count], &equation.output, &loops);
    for (size_t k = 0; k < count; k++) {
        place_cursor(&cursors[k], &equation.inputs[k], &loops);
    }
    double terms = 1;
    for (int i = 0; i < loops.count; i++) {
        terms *= (double)loops.sizes[loops.labels[i]];
    }
    bool exact = dtype_is_float(call->expected[0].dtype) || bound * terms < 0x1p53;
    if (!exact || !work_is_affordable(terms, (double)count * STEP_COST)) {
        return false;
    }
    for (bool more = terms > 0; more; more = advance(&loops, cursors, count + 1)) {
        double product = 1;
        for (size_t k = 0; k < count; k++) {
            product *= cursors[k].reals.values[cursors[k].offset];
        }
        cursors[count].reals.values[cursors[count].offset] += product;
    }
    return reals_emit(call, 0, cursors[count].reals);
}

static const Op ops[] = {
    {"Einsum", infer_einsum, evaluate_einsum},
};

const OpFamily einsum_family = {"", ops, COUNT_OF(ops)};
