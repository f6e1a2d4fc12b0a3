#include "ops/math/elements.h"

#include <math.h>

#include "tensor/broadcast.h"
#include "tensor/cast.h"

static const Element UNKNOWN = {0};

static bool is_sizelike(const Expr *expr)
{
    return expr_lower_bound(expr) <= LIMIT_SIZE_CONSTANT &&
           expr_upper_bound(expr) >= -LIMIT_SIZE_CONSTANT;
}

static bool lies_within(const Expr *expr, double lowest, double highest)
{
    return (double)expr_lower_bound(expr) >= lowest && (double)expr_upper_bound(expr) <= highest;
}

/* Unknown where the integer type might wrap. */
static Element integer(Algebra algebra, const Expr *expr)
{
    DType dtype = algebra.dtype;
    if (!expr || !dtype_is_integer(dtype)) {
        return UNKNOWN;
    }
    bool fits = lies_within(expr, dtype_lowest(dtype), dtype_highest(dtype));
    bool assumed = dtype_bits(dtype) >= 32 && is_sizelike(expr) &&
                   (!dtype_is_unsigned(dtype) || expr_lower_bound(expr) >= 0);
    return fits || assumed ? (Element){expr} : UNKNOWN;
}

static bool is_power_of_two(int64_t number)
{
    return number > 0 && (number & (number - 1)) == 0;
}

/* The divisor of an exact element, which is a power of two; else 0. */
static int64_t exact_divisor(Element a)
{
    int64_t divisor = 1;
    if (!a.value || a.rounded || (a.divisor && !expr_int(a.divisor, &divisor))) {
        return 0;
    }
    return is_power_of_two(divisor) ? divisor : 0;
}

static const Expr *divisor_of(Algebra algebra, Element a)
{
    return a.divisor ? a.divisor : sym_int(algebra.sym, 1);
}

/* The float `value / divisor`, for a value that is a size. */
static Element fraction(Algebra algebra, const Expr *value, const Expr *divisor)
{
    bool is_wide = algebra.dtype == ONNXSURG_FLOAT || algebra.dtype == ONNXSURG_DOUBLE;
    if (!value || !divisor || !is_wide || !is_sizelike(value) || expr_lower_bound(divisor) < 1) {
        return UNKNOWN;
    }
    bool counts_exactly = lies_within(value, -0x1p24, 0x1p24) &&
                          (expr_kind(divisor) == EXPR_INT || lies_within(divisor, 1, 0x1p24));
    if (algebra.dtype == ONNXSURG_FLOAT && !counts_exactly && !algebra.small_sizes) {
        return UNKNOWN;
    }
    const Expr *whole = sym_exact_div(algebra.sym, value, divisor);
    if (whole) {
        return (Element){whole};
    }
    int64_t number;
    return (Element){value, divisor, !(expr_int(divisor, &number) && is_power_of_two(number))};
}

static bool is_whole(Element a)
{
    return exact_divisor(a) == 1;
}

/* An integer, or a float with a whole value. */
static Element whole(Algebra algebra, const Expr *expr)
{
    return dtype_is_float(algebra.dtype) ? fraction(algebra, expr, sym_int(algebra.sym, 1))
                                         : integer(algebra, expr);
}

bool element_number(Element element, double *number)
{
    int64_t value;
    int64_t divisor = exact_divisor(element);
    if (!divisor || !expr_int(element.value, &value) || fabs((double)value) >= 0x1p53) {
        return false;
    }
    *number = (double)value / (double)divisor;
    return true;
}

Element element_of_number(Algebra algebra, double number)
{
    number = round_to_dtype(algebra.dtype, number);
    if (!(fabs(number) < 0x1p53) || (number == 0 && signbit(number))) {
        return UNKNOWN;
    }
    for (int shift = 0; shift < 63; shift++) {
        double scaled = ldexp(number, shift);
        if (scaled == trunc(scaled)) {
            const Expr *divisor = sym_int(algebra.sym, (int64_t)1 << shift);
            const Expr *value = divisor ? sym_int(algebra.sym, (int64_t)scaled) : NULL;
            return (Element){value, shift ? divisor : NULL};
        }
    }
    return UNKNOWN;
}

static Element truth(Algebra algebra, Truth known)
{
    return known == TRUTH_UNKNOWN ? UNKNOWN : (Element){sym_int(algebra.sym, known == TRUTH_YES)};
}

/* Below 2^24, rounding never carries a quotient across a whole number. */
static const Expr *truncated(Algebra algebra, Element a)
{
    return sym_trunc_div(algebra.sym, a.value, divisor_of(algebra, a));
}

Element element_cast(Algebra algebra, Element a, DType to)
{
    Algebra target = {algebra.sym, to, algebra.small_sizes};
    double number;
    if (to == algebra.dtype) {
        return a;
    }
    if (!a.value || !dtype_is_real(to)) {
        return UNKNOWN;
    }
    if (to == ONNXSURG_BOOL) {
        Element zero = {sym_int(algebra.sym, 0)};
        return element_not(target, truth(target, sym_equal(algebra.sym, a.value, zero.value)));
    }
    if (dtype_is_integer(to)) {
        return integer(target, truncated(algebra, a));
    }
    if (dtype_bits(to) >= 16 && element_number(a, &number)) {
        return element_of_number(target, number);
    }
    return a.rounded ? UNKNOWN : fraction(target, a.value, divisor_of(algebra, a));
}

Element element_negate(Algebra algebra, Element a)
{
    a.value = sym_mul_int(algebra.sym, a.value, -1);
    return dtype_is_float(algebra.dtype) && a.value ? a : integer(algebra, a.value);
}

Element element_abs(Algebra algebra, Element a)
{
    a.value = sym_max(algebra.sym, a.value, sym_mul_int(algebra.sym, a.value, -1));
    return dtype_is_float(algebra.dtype) && a.value ? a : integer(algebra, a.value);
}

Element element_sign(Algebra algebra, Element a)
{
    Sym *sym = algebra.sym;
    return whole(algebra, sym_max(sym, sym_min(sym, a.value, sym_int(sym, 1)), sym_int(sym, -1)));
}

Element element_relu(Algebra algebra, Element a)
{
    a.value = sym_max(algebra.sym, a.value, sym_int(algebra.sym, 0));
    return a.value ? a : UNKNOWN;
}

Element element_floor(Algebra algebra, Element a)
{
    return whole(algebra, sym_floor_div(algebra.sym, a.value, divisor_of(algebra, a)));
}

Element element_ceil(Algebra algebra, Element a)
{
    return whole(algebra, sym_ceil_div(algebra.sym, a.value, divisor_of(algebra, a)));
}

Element element_round(Algebra algebra, Element a)
{
    (void)algebra;
    return is_whole(a) ? a : UNKNOWN;
}

Element element_not(Algebra algebra, Element a)
{
    return (Element){sym_sub(algebra.sym, sym_int(algebra.sym, 1), a.value)};
}

/* Two exact elements as numerators over one divisor. */
typedef struct Aligned {
    const Expr *a;
    const Expr *b;
    int64_t divisor;
} Aligned;

static Aligned align(Algebra algebra, Element a, Element b)
{
    int64_t first = exact_divisor(a);
    int64_t second = exact_divisor(b);
    if (!first || !second) {
        return (Aligned){NULL, NULL, 1};
    }
    int64_t divisor = first > second ? first : second;
    return (Aligned){sym_mul_int(algebra.sym, a.value, divisor / first),
                     sym_mul_int(algebra.sym, b.value, divisor / second), divisor};
}

static Element over(Algebra algebra, const Expr *value, int64_t divisor)
{
    return divisor == 1 ? whole(algebra, value)
                        : fraction(algebra, value, sym_int(algebra.sym, divisor));
}

Element element_add(Algebra algebra, Element a, Element b)
{
    /* A size that is counted in finer steps than before no longer fits a float's significand. */
    Aligned terms = align(algebra, a, b);
    int64_t number;
    if ((terms.a != a.value && !expr_int(terms.a, &number)) ||
        (terms.b != b.value && !expr_int(terms.b, &number))) {
        return UNKNOWN;
    }
    return over(algebra, sym_add(algebra.sym, terms.a, terms.b), terms.divisor);
}

Element element_subtract(Algebra algebra, Element a, Element b)
{
    b.value = sym_mul_int(algebra.sym, b.value, -1);
    return element_add(algebra, a, b);
}

/* True for a number that changes only a float's exponent and sign. */
static bool only_scales(Element a)
{
    int64_t value;
    return exact_divisor(a) && expr_int(a.value, &value) && value != INT64_MIN &&
           is_power_of_two(value < 0 ? -value : value);
}

Element element_multiply(Algebra algebra, Element a, Element b)
{
    int64_t divisor;
    if (!checked_multiply(exact_divisor(a), exact_divisor(b), &divisor) || divisor == 0) {
        return UNKNOWN;
    }
    Element product = over(algebra, sym_mul(algebra.sym, a.value, b.value), divisor);
    return is_whole(product) || only_scales(a) || only_scales(b) ? product : UNKNOWN;
}

Element element_divide(Algebra algebra, Element a, Element b)
{
    Sym *sym = algebra.sym;
    if (!dtype_is_float(algebra.dtype)) {
        return integer(algebra, sym_trunc_div(sym, a.value, b.value));
    }
    if (!exact_divisor(a) || !(is_whole(b) || only_scales(b))) {
        return UNKNOWN;
    }
    int64_t sign = expr_upper_bound(b.value) < 0 ? -1 : 1;
    return fraction(algebra, sym_mul_int(sym, a.value, sign * exact_divisor(b)),
                    sym_mul_int(sym, b.value, sign * exact_divisor(a)));
}

Element element_modulo(Algebra algebra, Element a, Element b)
{
    return integer(algebra, sym_mod(algebra.sym, a.value, b.value));
}

Element element_remainder(Algebra algebra, Element a, Element b)
{
    Sym *sym = algebra.sym;
    if (!is_whole(a) || !is_whole(b) || !is_sizelike(a.value)) {
        return UNKNOWN;
    }
    if (dtype_is_float(algebra.dtype) && expr_lower_bound(b.value) < 1) {
        return UNKNOWN;
    }
    const Expr *multiple = sym_mul(sym, sym_trunc_div(sym, a.value, b.value), b.value);
    return whole(algebra, sym_sub(sym, a.value, multiple));
}

Element element_power(Algebra algebra, Element a, Element b)
{
    int64_t exponent;
    if (!is_whole(a) || !is_sizelike(a.value) || !is_whole(b) || !expr_int(b.value, &exponent) ||
        exponent < 0 || exponent > LIMIT_SIZE_EXPONENT) {
        return UNKNOWN;
    }
    const Expr *power = sym_int(algebra.sym, 1);
    for (int64_t i = 0; i < exponent; i++) {
        power = sym_mul(algebra.sym, power, a.value);
    }
    return power && is_sizelike(power) ? whole(algebra, power) : UNKNOWN;
}

Element element_min(Algebra algebra, Element a, Element b)
{
    Aligned terms = align(algebra, a, b);
    return over(algebra, sym_min(algebra.sym, terms.a, terms.b), terms.divisor);
}

Element element_max(Algebra algebra, Element a, Element b)
{
    Aligned terms = align(algebra, a, b);
    return over(algebra, sym_max(algebra.sym, terms.a, terms.b), terms.divisor);
}

Element element_equal(Algebra algebra, Element a, Element b)
{
    Aligned terms = align(algebra, a, b);
    return truth(algebra, sym_equal(algebra.sym, terms.a, terms.b));
}

Element element_less(Algebra algebra, Element a, Element b)
{
    Aligned terms = align(algebra, a, b);
    return truth(algebra, sym_less(algebra.sym, terms.a, terms.b));
}

Element element_less_equal(Algebra algebra, Element a, Element b)
{
    Aligned terms = align(algebra, a, b);
    return truth(algebra, sym_less_equal(algebra.sym, terms.a, terms.b));
}

Element element_greater(Algebra algebra, Element a, Element b)
{
    return element_not(algebra, element_less_equal(algebra, a, b));
}

Element element_greater_equal(Algebra algebra, Element a, Element b)
{
    return element_not(algebra, element_less(algebra, a, b));
}

Element element_and(Algebra algebra, Element a, Element b)
{
    if (expr_is(a.value, 0) || expr_is(b.value, 0)) {
        return truth(algebra, TRUTH_NO);
    }
    return (Element){sym_min(algebra.sym, a.value, b.value)};
}

Element element_or(Algebra algebra, Element a, Element b)
{
    if (expr_is(a.value, 1) || expr_is(b.value, 1)) {
        return truth(algebra, TRUTH_YES);
    }
    return (Element){sym_max(algebra.sym, a.value, b.value)};
}

Element element_xor(Algebra algebra, Element a, Element b)
{
    return element_not(algebra, element_equal(algebra, a, b));
}

Element *infer_computed_elements(Inference *call, size_t *count)
{
    for (size_t i = 0; i < call->input_count; i++) {
        if (call->inputs[i] && call->inputs[i]->elements) {
            return infer_new_elements(call, 0, count);
        }
    }
    return NULL;
}

const Element *infer_stretched_elements(Inference *call, size_t index)
{
    int64_t own_dims[LIMIT_RANK];
    int64_t dims[LIMIT_RANK];
    size_t count;
    View operand = {.rank = infer_rank(call, index), .dims = own_dims};
    int rank = value_rank(&call->outputs[0]);
    const Element *elements = infer_elements(call, index, &operand.count);
    if (!elements || !value_static_shape(infer_input(call, index), own_dims, NULL) ||
        !value_static_shape(&call->outputs[0], dims, &count) ||
        !view_broadcasts_to(&operand, rank, dims)) {
        return NULL;
    }
    if (count == operand.count) {
        return elements;
    }
    Element *stretched = arena_new(call->scratch, count, sizeof *stretched);
    Broadcast walk;
    const View *operands[] = {&operand};
    for (bool more = stretched && broadcast_start(&walk, rank, dims, operands, 1); more;
         more = broadcast_next(&walk)) {
        for (size_t i = 0; i < walk.length; i++) {
            stretched[walk.position + i] = elements[walk.offsets[0] + i * walk.steps[0]];
        }
    }
    return stretched;
}
