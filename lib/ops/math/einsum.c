/* Einsum. */
#include "ops/axes.h"
#include "ops/cost.h"
#include "ops/families.h"
#include "ops/math/reals.h"

enum {
    STEP_COST = 8 /* Of one term here, in a matrix product's multiply-adds. */
};

static const char TERM_CHARACTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz. ";

typedef struct Equation {
    Subscripts *inputs; /* The caller sets their ranks. */
    size_t input_count;
    Subscripts output;
} Equation;

/* Without an arrow, the result has the ellipsis, then the letters that occur once. */
static bool derive_output(const size_t *uses, int ellipsis_rank, Subscripts *output)
{
    output->rank = ellipsis_rank;
    bool fits = subscripts_read("...", 3, output);
    for (int letter = 'A'; fits && letter <= 'z'; letter++) {
        fits = uses[letter] != 1 || output->rank < LIMIT_RANK;
        if (fits && uses[letter] == 1) {
            output->labels[output->rank++] = (uint8_t)letter;
        }
    }
    return fits;
}

static bool read_output(const char *text, const size_t *uses, int ellipsis_rank, Subscripts *output)
{
    size_t size = strspn(text, TERM_CHARACTERS);
    size_t rank = strchr(text, '.') ? (size_t)ellipsis_rank : 0;
    for (size_t i = 0; i < size; i++) {
        rank += text[i] != '.' && text[i] != ' ';
    }
    output->rank = rank <= LIMIT_RANK ? (int)rank : -1;
    bool fits = text[size] == '\0' && subscripts_read(text, size, output);
    for (int axis = 0; fits && axis < output->rank; axis++) {
        fits = uses[output->labels[axis]] > 0 && !subscripts_repeat(output, output->labels[axis]);
    }
    return fits;
}

/* False when the equation is malformed or does not fit the operands' ranks. */
static bool parse_equation(const char *text, Equation *equation)
{
    size_t uses[AXIS_LABELS] = {0};
    for (size_t k = 0; k < equation->input_count; k++) {
        Subscripts *term = &equation->inputs[k];
        if (k > 0 && *text++ != ',') {
            return false;
        }
        size_t size = strspn(text, TERM_CHARACTERS);
        if (!subscripts_read(text, size, term)) {
            return false;
        }
        for (int axis = 0; axis < term->rank; axis++) {
            uses[term->labels[axis]]++;
        }
        text += size;
    }
    int ellipsis_rank = 0;
    while (ellipsis_rank < LIMIT_RANK && uses[AXIS_ELLIPSIS + ellipsis_rank] > 0) {
        ellipsis_rank++;
    }
    if (*text == '\0') {
        return derive_output(uses, ellipsis_rank, &equation->output);
    }
    return strncmp(text, "->", 2) == 0 &&
           read_output(text + 2, uses, ellipsis_rank, &equation->output);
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
    const Expr *sizes[AXIS_LABELS] = {NULL};
    bool seen[AXIS_LABELS] = {false};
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
    size_t strides[AXIS_LABELS];
    size_t offset;
} Cursor;

typedef struct Loops {
    int count;
    uint8_t labels[AXIS_LABELS]; /* Those whose size is not 1, innermost first. */
    size_t sizes[AXIS_LABELS];   /* By label, as are the counters. */
    size_t counters[AXIS_LABELS];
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

static bool map_einsum(AxisMap *map)
{
    Equation equation = {map->inputs, map->node->input_count};
    bool fits = parse_equation(node_string(map->node, "equation", ""), &equation);
    map->outputs[0] = equation.output;
    return fits;
}

/* With more than two operands it depends on the order of the products. */
static double cost_of_einsum(const Cost *call)
{
    if (call->node->input_count == 2) {
        return cost_of_product(call);
    }
    return call->node->input_count < 2 ? 0 : cost_unknown(call);
}

static const Op ops[] = {
    {"Einsum", infer_einsum, evaluate_einsum, OP_MODULAR, .map_axes = map_einsum,
     .cost = cost_of_einsum},
};

const OpFamily einsum_family = {"", ops, COUNT_OF(ops)};
