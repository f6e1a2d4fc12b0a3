/* Functions of one element that take no attribute. */
#include <math.h>

#include "ops/bounds.h"
#include "ops/families.h"
#include "ops/math/elements.h"
#include "ops/math/reals.h"
#include "tensor/cast.h"

typedef struct Unary {
    double (*real)(double x);
    UnaryRule symbolic;
    int64_t (*integer)(int64_t x); /* Without it, integers go through `real`. */
} Unary;

static double negate(double x)
{
    return -x;
}

static double reciprocal(double x)
{
    return 1 / x;
}

static double sign(double x)
{
    return isnan(x) ? x : (double)((x > 0) - (x < 0));
}

static double relu(double x)
{
    return x < 0 ? 0 : x;
}

static double is_nan(double x)
{
    return isnan(x) != 0;
}

static int64_t int_negate(int64_t x)
{
    return (int64_t)(0 - (uint64_t)x);
}

static int64_t int_abs(int64_t x)
{
    return x < 0 ? int_negate(x) : x;
}

static int64_t int_sign(int64_t x)
{
    return (x > 0) - (x < 0);
}

static int64_t int_relu(int64_t x)
{
    return x < 0 ? 0 : x;
}

static int64_t int_not(int64_t x)
{
    return !x;
}

static int64_t int_complement(int64_t x)
{
    return ~x;
}

static void infer_unary(Inference *call)
{
    const Unary *unary = call->op->detail;
    size_t count;
    infer_same_shape(call);
    Element *results = unary->symbolic ? infer_computed_elements(call, &count) : NULL;
    const Element *operands = results ? infer_stretched_elements(call, 0) : NULL;
    Algebra algebra = {call->sym, infer_dtype(call, 0), call->nonempty};
    for (size_t i = 0; operands && i < count; i++) {
        double number;
        if (dtype_is_float(algebra.dtype) && unary->real && element_number(operands[i], &number)) {
            results[i] = element_of_number(algebra, unary->real(number));
        } else {
            results[i] = unary->symbolic(algebra, operands[i]);
        }
    }
}

static bool map_ints(const Unary *unary, const View *x, const Output *y, size_t first, size_t count)
{
    int64_t block[BLOCK_ELEMENTS];
    load_ints(x->dtype, x->elements, first, count, block);
    for (size_t i = 0; i < count; i++) {
        if (x->dtype == ONNXSURG_UINT64 && block[i] < 0 && unary->real) {
            return false;
        }
        block[i] = unary->integer(block[i]);
    }
    store_ints(y->dtype, y->elements, first, count, block);
    return true;
}

static bool map_reals(const Unary *unary, const View *x, const Output *y, size_t first,
                      size_t count)
{
    double block[BLOCK_ELEMENTS];
    load_reals(x->dtype, x->elements, first, count, block);
    for (size_t i = 0; i < count; i++) {
        block[i] = unary->real(block[i]);
    }
    return output_store(y, first, count, block);
}

static bool evaluate_unary(Evaluation *call)
{
    const Unary *unary = call->op->detail;
    const View *x = eval_input(call, 0);
    bool as_ints = unary->integer && !dtype_is_float(x->dtype);
    Output y;
    if ((!as_ints && !unary->real) || !eval_output(call, 0, &y)) {
        return false;
    }
    for (size_t done = 0; done < y.count; done += BLOCK_ELEMENTS) {
        size_t count = block_length(done, y.count);
        if (!(as_ints ? map_ints : map_reals)(unary, x, &y, done, count)) {
            return false;
        }
    }
    return true;
}

/* onnxruntime gives 0 for a NaN of 16 bits, where the standard's reference gives NaN. */
static bool evaluate_sign(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    bool is_narrow = dtype_is_float(x->dtype) && dtype_bits(x->dtype) < 32;
    for (size_t i = 0; is_narrow && i < x->count; i++) {
        if (isnan(view_real(x, i))) {
            return false;
        }
    }
    return evaluate_unary(call);
}

static bool evaluate_is_inf(Evaluation *call)
{
    bool negative = node_int(call->node, "detect_negative", 1) != 0;
    bool positive = node_int(call->node, "detect_positive", 1) != 0;
    const View *x = eval_input(call, 0);
    Output y;
    if (!eval_output(call, 0, &y)) {
        return false;
    }
    for (size_t i = 0; i < y.count; i++) {
        double value = view_real(x, i);
        ((uint8_t *)y.elements)[i] = isinf(value) && (value < 0 ? negative : positive);
    }
    return true;
}

static Range range_of_abs(const Bounds *call)
{
    return (Range){0, range_magnitude(bounds_input(call, 0))};
}

static Range range_of_negation(const Bounds *call)
{
    Range x = bounds_input(call, 0);
    return (Range){-x.high, -x.low};
}

static Range range_of_relu(const Bounds *call)
{
    Range x = bounds_input(call, 0);
    return (Range){fmax(x.low, 0), fmax(x.high, 0)};
}

static Range range_of_rounding(const Bounds *call)
{
    Range x = bounds_input(call, 0);
    return (Range){floor(x.low), ceil(x.high)};
}

#define UNARY(...) infer_unary, evaluate_unary, .detail = (&(const Unary){__VA_ARGS__})

static const Op ops[] = {
    {"Abs", UNARY(fabs, element_abs, int_abs), .traits = OP_ELEMENTWISE | OP_MODULAR,
     .range = range_of_abs},
    {"Acos", UNARY(acos), .traits = OP_ELEMENTWISE},
    {"Acosh", UNARY(acosh), .traits = OP_ELEMENTWISE},
    {"Asin", UNARY(asin), .traits = OP_ELEMENTWISE},
    {"Asinh", UNARY(asinh), .traits = OP_ELEMENTWISE},
    {"Atan", UNARY(atan), .traits = OP_ELEMENTWISE},
    {"Atanh", UNARY(atanh), .traits = OP_ELEMENTWISE},
    {"BitwiseNot", UNARY(NULL, NULL, int_complement), .traits = OP_ELEMENTWISE | OP_MODULAR},
    {"Ceil", UNARY(ceil, element_ceil), .traits = OP_ELEMENTWISE | OP_STEPS | OP_ROUNDS,
     .range = range_of_rounding},
    {"Cos", UNARY(cos), .traits = OP_ELEMENTWISE | OP_PERIODIC, .range = range_of_signed_share},
    {"Cosh", UNARY(cosh), .traits = OP_ELEMENTWISE | OP_EXPONENTIAL},
    {"Erf", UNARY(erf), .traits = OP_ELEMENTWISE},
    {"Exp", UNARY(exp), .traits = OP_ELEMENTWISE | OP_EXPONENTIAL},
    {"Expm1", UNARY(expm1), .traits = OP_ELEMENTWISE | OP_EXPONENTIAL},
    {"Floor", UNARY(floor, element_floor), .traits = OP_ELEMENTWISE | OP_STEPS | OP_ROUNDS,
     .range = range_of_rounding},
    {"IsInf", infer_same_shape, evaluate_is_inf, OP_ELEMENTWISE | OP_COMPARES},
    {"IsNaN", UNARY(is_nan), .traits = OP_ELEMENTWISE | OP_COMPARES},
    {"Log", UNARY(log), .traits = OP_ELEMENTWISE},
    {"Log1p", UNARY(log1p), .traits = OP_ELEMENTWISE},
    {"Neg", UNARY(negate, element_negate, int_negate), .traits = OP_ELEMENTWISE | OP_MODULAR,
     .range = range_of_negation},
    {"Not", UNARY(NULL, element_not, int_not), .traits = OP_ELEMENTWISE},
    {"Reciprocal", UNARY(reciprocal), .traits = OP_ELEMENTWISE},
    {"Relu", UNARY(relu, element_relu, int_relu), .traits = OP_ELEMENTWISE | OP_SELECTS | OP_FILLS,
     .range = range_of_relu},
    {"Round", UNARY(rint, element_round), .traits = OP_ELEMENTWISE | OP_STEPS | OP_ROUNDS,
     .range = range_of_rounding},
    {"Sign", infer_unary, evaluate_sign, OP_ELEMENTWISE | OP_COMPARES | OP_STEPS,
     .range = range_of_signed_share, .detail = &(const Unary){sign, element_sign, int_sign}},
    {"Sin", UNARY(sin), .traits = OP_ELEMENTWISE | OP_PERIODIC, .range = range_of_signed_share},
    {"Sinh", UNARY(sinh), .traits = OP_ELEMENTWISE | OP_EXPONENTIAL},
    {"Sqrt", UNARY(sqrt), .traits = OP_ELEMENTWISE},
    {"Tan", UNARY(tan), .traits = OP_ELEMENTWISE | OP_PERIODIC},
    {"Tanh", UNARY(tanh), .traits = OP_ELEMENTWISE, .range = range_of_signed_share},
};

const OpFamily unary_family = {"", ops, COUNT_OF(ops)};
