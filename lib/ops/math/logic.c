/* Comparisons, and operations on truth values and bits. */
#include "base/map.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/binary.h"
#include "tensor/broadcast.h"

static double real_equal(double a, double b)
{
    return a == b;
}

static double real_less(double a, double b)
{
    return a < b;
}

static double real_less_equal(double a, double b)
{
    return a <= b;
}

static double real_greater(double a, double b)
{
    return a > b;
}

static double real_greater_equal(double a, double b)
{
    return a >= b;
}

static bool int_equal(int64_t a, int64_t b, int64_t *result)
{
    *result = a == b;
    return true;
}

static bool int_less(int64_t a, int64_t b, int64_t *result)
{
    *result = a < b;
    return true;
}

static bool int_less_equal(int64_t a, int64_t b, int64_t *result)
{
    *result = a <= b;
    return true;
}

static bool int_greater(int64_t a, int64_t b, int64_t *result)
{
    *result = a > b;
    return true;
}

static bool int_greater_equal(int64_t a, int64_t b, int64_t *result)
{
    *result = a >= b;
    return true;
}

static bool int_and(int64_t a, int64_t b, int64_t *result)
{
    *result = a & b;
    return true;
}

static bool int_or(int64_t a, int64_t b, int64_t *result)
{
    *result = a | b;
    return true;
}

static bool int_xor(int64_t a, int64_t b, int64_t *result)
{
    *result = a ^ b;
    return true;
}

static bool shift_left(int64_t a, int64_t b, int64_t *result)
{
    *result = b < 0 || b >= 64 ? 0 : (int64_t)((uint64_t)a << b);
    return true;
}

static bool shift_right_unsigned(int64_t a, int64_t b, int64_t *result)
{
    *result = b < 0 || b >= 64 ? 0 : (int64_t)((uint64_t)a >> b);
    return true;
}

static bool shift_right_signed(int64_t a, int64_t b, int64_t *result)
{
    int64_t fill = a < 0 ? -1 : 0;
    shift_right_unsigned(a ^ fill, b, result);
    *result ^= fill;
    return true;
}

static bool evaluate_bit_shift(Evaluation *call)
{
    const char *direction = node_string(call->node, "direction", "");
    const View *amounts = eval_input(call, 1);
    Binary shift = {.integer = shift_left};
    if (strcmp(direction, "RIGHT") == 0) {
        bool is_unsigned = dtype_is_unsigned(amounts->dtype);
        shift.integer = is_unsigned ? shift_right_unsigned : shift_right_signed;
    } else if (strcmp(direction, "LEFT") != 0) {
        return false;
    }
    /* Only version 28 defines a shift by the whole width. */
    for (size_t i = 0; call->version < 28 && i < amounts->count; i++) {
        if ((uint64_t)view_int(amounts, i) >= (uint64_t)dtype_bits(amounts->dtype)) {
            return false;
        }
    }
    Output output;
    return evaluate_combined(call, &shift, &output);
}

static bool evaluate_equal(Evaluation *call)
{
    if (eval_input(call, 0)->dtype != ONNXSURG_STRING) {
        return evaluate_binary(call);
    }
    const Bytes *left = eval_input(call, 0)->elements;
    const Bytes *right = eval_input(call, 1)->elements;
    Output output;
    if (!eval_output(call, 0, &output)) {
        return false;
    }
    Broadcast walk;
    for (bool more = broadcast_start(&walk, output.rank, output.dims, call->inputs, 2); more;
         more = broadcast_next(&walk)) {
        for (size_t i = 0; i < walk.length; i++) {
            ((uint8_t *)output.elements)[walk.position + i] =
                bytes_equal(left[walk.offsets[0] + i * walk.steps[0]],
                            right[walk.offsets[1] + i * walk.steps[1]]);
        }
    }
    return true;
}

static Range range_of_and(const Bounds *call)
{
    Range a = bounds_input(call, 0);
    Range b = bounds_input(call, 1);
    double most = fmin(a.low >= 0 ? a.high : INFINITY, b.low >= 0 ? b.high : INFINITY);
    return isinf(most) ? ANY_RANGE : (Range){0, most};
}

static Range range_of_or(const Bounds *call)
{
    Range a = bounds_input(call, 0);
    Range b = bounds_input(call, 1);
    return a.low >= 0 && b.low >= 0 ? (Range){0, a.high + b.high} : ANY_RANGE;
}

static const OpChange binary_changes[] = {{7, .up = draft_to_numpy_broadcast}, {0}};

static const Op ops[] = {
    {"And", BINARY(NULL, int_and, element_and), .traits = OP_ELEMENTWISE | OP_COMMUTATIVE,
     .changes = binary_changes, .neutral = 1},
    {"BitShift", infer_binary, evaluate_bit_shift, OP_ELEMENTWISE | OP_MODULAR,
     .detail = &(const Binary){0}},
    {"BitwiseAnd", BINARY(NULL, int_and), .traits = OP_ELEMENTWISE | OP_COMMUTATIVE | OP_MODULAR,
     .range = range_of_and},
    {"BitwiseOr", BINARY(NULL, int_or), .traits = OP_ELEMENTWISE | OP_COMMUTATIVE | OP_MODULAR,
     .range = range_of_or},
    {"BitwiseXor", BINARY(NULL, int_xor), .traits = OP_ELEMENTWISE | OP_COMMUTATIVE | OP_MODULAR,
     .range = range_of_or},
    {"Equal", infer_binary, evaluate_equal, OP_ELEMENTWISE | OP_COMMUTATIVE | OP_COMPARES,
     .changes = binary_changes, .detail = &(const Binary){real_equal, int_equal, element_equal}},
    {"Greater", BINARY(real_greater, int_greater, element_greater),
     .traits = OP_ELEMENTWISE | OP_COMPARES, .changes = binary_changes},
    {"GreaterOrEqual", BINARY(real_greater_equal, int_greater_equal, element_greater_equal),
     .traits = OP_ELEMENTWISE | OP_COMPARES},
    {"Less", BINARY(real_less, int_less, element_less), .traits = OP_ELEMENTWISE | OP_COMPARES,
     .changes = binary_changes},
    {"LessOrEqual", BINARY(real_less_equal, int_less_equal, element_less_equal),
     .traits = OP_ELEMENTWISE | OP_COMPARES},
    {"Or", BINARY(NULL, int_or, element_or), .traits = OP_ELEMENTWISE | OP_COMMUTATIVE,
     .changes = binary_changes},
    {"Xor", BINARY(NULL, int_xor, element_xor), .traits = OP_ELEMENTWISE | OP_COMMUTATIVE,
     .changes = binary_changes},
};

const OpFamily logic_family = {"", ops, COUNT_OF(ops)};
