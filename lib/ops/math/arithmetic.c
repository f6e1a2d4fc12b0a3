/* Arithmetic on two or more operands. Integers wrap, as they do in runtimes. */
#include <math.h>

#include "ir/graph.h"
#include "ops/axes.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/binary.h"

static bool int_add(int64_t a, int64_t b, int64_t *result)
{
    *result = (int64_t)((uint64_t)a + (uint64_t)b);
    return true;
}

static bool int_subtract(int64_t a, int64_t b, int64_t *result)
{
    *result = (int64_t)((uint64_t)a - (uint64_t)b);
    return true;
}

static bool int_multiply(int64_t a, int64_t b, int64_t *result)
{
    *result = (int64_t)((uint64_t)a * (uint64_t)b);
    return true;
}

static bool int_divide(int64_t a, int64_t b, int64_t *result)
{
    if (b == 0 || (b == -1 && a == INT64_MIN)) {
        return false;
    }
    *result = a / b;
    return true;
}

static bool int_modulo(int64_t a, int64_t b, int64_t *result)
{
    if (b == 0) {
        return false;
    }
    int64_t remainder = b == -1 ? 0 : a % b;
    *result = remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
    return true;
}

/* onnxruntime takes this one through doubles, so it differs from the standard past 2^53. */
static bool int_remainder(int64_t a, int64_t b, int64_t *result)
{
    if (b == 0 || fabs((double)a) >= 0x1p53 || fabs((double)b) >= 0x1p53) {
        return false;
    }
    *result = a % b;
    return true;
}

static double real_modulo(double a, double b)
{
    double remainder = fmod(a, b);
    if (remainder == 0) {
        return copysign(0, b);
    }
    return (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

static double real_prelu(double x, double slope)
{
    return x < 0 ? x * slope : x;
}

static bool int_prelu(int64_t x, int64_t slope, int64_t *result)
{
    return int_multiply(x, x < 0 ? slope : 1, result);
}

static const Binary *mod_of(const Node *node)
{
    static const Binary flooring = {real_modulo, int_modulo, element_modulo};
    static const Binary truncating = {fmod, int_remainder, element_remainder};
    return node_int(node, "fmod", 0) ? &truncating : &flooring;
}

static void infer_mod(Inference *call)
{
    infer_combined(call, mod_of(call->node));
}

static bool evaluate_mod(Evaluation *call)
{
    bool floors_floats =
        dtype_is_float(eval_input(call, 0)->dtype) && !node_int(call->node, "fmod", 0);
    Output output;
    return (!floors_floats || call->version >= 28) &&
           evaluate_combined(call, mod_of(call->node), &output);
}

static void infer_mean(Inference *call)
{
    infer_broadcast(call, 0, 0, call->input_count);
}

/* Runtimes add 16-bit floats up in a wider type, where a partial sum does not overflow. */
static bool evaluate_narrow_total(Evaluation *call, double divisor)
{
    int64_t dims[LIMIT_RANK];
    Reals total;
    if (!value_static_shape(&call->expected[0], dims, NULL) ||
        !reals_new(call, call->expected[0].rank, dims, 0, &total)) {
        return false;
    }
    for (size_t i = 0; i < call->input_count; i++) {
        Reals term;
        if (!reals_of_input(call, i, &term) || !reals_apply(total, real_add, term)) {
            return false;
        }
    }
    return reals_apply(total, real_divide, (Reals){.count = 1, .values = &divisor}) &&
           reals_emit(call, 0, total);
}

static bool is_narrow(const Evaluation *call)
{
    return dtype_bits(call->expected[0].dtype) == 16;
}

static bool evaluate_sum(Evaluation *call)
{
    return is_narrow(call) && call->input_count > 2 ? evaluate_narrow_total(call, 1)
                                                    : evaluate_binary(call);
}

static bool evaluate_mean(Evaluation *call)
{
    static const Binary add = {real_add};
    static const Binary divide = {real_divide};
    double count = (double)call->input_count;
    if (is_narrow(call)) {
        return evaluate_narrow_total(call, count);
    }
    View divisor = {ONNXSURG_DOUBLE, sizeof count, .count = 1, .elements = &count};
    Output output;
    if (!evaluate_combined(call, &add, &output)) {
        return false;
    }
    View sum = output_view(&output);
    return binary_apply(&divide, &sum, &divisor, &output);
}

/* Only the slope broadcasts, and before opset 7 it lines up with the channels. */
static bool map_prelu(AxisMap *map)
{
    return graph_opset(map->node->graph, "") >= 7 && axes_keep(map, 0, 0) && axes_broadcast(map, 1);
}

static Range range_of_sum(const Bounds *call)
{
    Range a = bounds_input(call, 0);
    Range b = bounds_input(call, 1);
    return (Range){a.low + b.low, a.high + b.high};
}

static Range range_of_difference(const Bounds *call)
{
    Range a = bounds_input(call, 0);
    Range b = bounds_input(call, 1);
    return (Range){a.low - b.high, a.high - b.low};
}

static Range range_of_product(const Bounds *call)
{
    Range a = bounds_input(call, 0);
    return range_product(a, bounds_input(call, 1));
}

static Range range_of_quotient(const Bounds *call)
{
    Range a = bounds_input(call, 0);
    Range b = bounds_input(call, 1);
    Range quotient = range_product(a, (Range){1 / b.high, 1 / b.low});
    return b.low > 0 ? range_hull(quotient, (Range){0, 0}) : ANY_RANGE;
}

static Range range_of_remainder(const Bounds *call)
{
    Range a = bounds_input(call, 0);
    Range b = bounds_input(call, 1);
    double most = range_magnitude(b) - !dtype_is_float(call->node->outputs[0]->value.dtype);
    Range signs = node_int(call->node, "fmod", 0) != 0 ? a : b;
    return (Range){signs.low < 0 ? -most : 0, signs.high > 0 ? most : 0};
}

static Range range_of_extreme(const Bounds *call, double (*pick)(double, double))
{
    Range range = bounds_input(call, 0);
    for (size_t i = 1; i < call->node->input_count; i++) {
        Range next = bounds_input(call, i);
        range = (Range){pick(range.low, next.low), pick(range.high, next.high)};
    }
    return range;
}

static Range range_of_max(const Bounds *call)
{
    return range_of_extreme(call, fmax);
}

static Range range_of_min(const Bounds *call)
{
    return range_of_extreme(call, fmin);
}

static void slope_to_numpy_broadcast(Draft *draft)
{
    const Value *slope = draft_value(draft, 1);
    int rank = value_rank(draft_value(draft, 0));
    if (value_rank(slope) == 1 && value_static_dim(slope, 0) != 1 && (rank < 0 || rank > 2)) {
        draft_block(draft, "align_slope",
                    "its slope is for each channel, but opset 7 broadcasts it from the end");
    }
}

static void require_one_shape(Draft *draft)
{
    for (size_t i = 1; i < draft->input_count; i++) {
        if (!value_same_shape(draft_value(draft, 0), draft_value(draft, i))) {
            draft_block(draft, "lower_sum broadcast_operands",
                        "%s does not broadcast before opset 8", draft->op);
        }
    }
}

static void block_floored_float_mod(Draft *draft)
{
    if (draft_int(draft, "fmod", 0) == 0 && dtype_is_float(draft_value(draft, 0)->dtype)) {
        draft_block(draft, NULL, "a Mod of floats needs fmod = 1 before opset 28");
    }
}

static const OpChange binary_changes[] = {{7, .up = draft_to_numpy_broadcast}, {0}};

static const OpChange variadic_changes[] = {{8, .down = require_one_shape}, {0}};

static const OpChange mod_changes[] = {{28, .down = block_floored_float_mod}, {0}};

static const OpChange prelu_changes[] = {{7, .up = slope_to_numpy_broadcast}, {0}};

static const Op ops[] = {
    {"Add", BINARY(real_add, int_add, element_add, FAST_ADD),
     .traits = OP_ELEMENTWISE | OP_COMMUTATIVE | OP_MODULAR, .range = range_of_sum,
     .changes = binary_changes},
    {"Div", BINARY(real_divide, int_divide, element_divide, FAST_DIVIDE),
     .traits = OP_ELEMENTWISE | OP_MODULAR, .range = range_of_quotient, .changes = binary_changes,
     .fails_on = 1U << 1, .neutral = 1},
    {"Max", BINARY(real_max, int_max, element_max),
     .traits = OP_ELEMENTWISE | OP_COMMUTATIVE | OP_SELECTS, .range = range_of_max,
     .changes = variadic_changes},
    {"Mean", infer_mean, evaluate_mean, OP_ELEMENTWISE | OP_COMMUTATIVE,
     .changes = variadic_changes},
    {"Min", BINARY(real_min, int_min, element_min),
     .traits = OP_ELEMENTWISE | OP_COMMUTATIVE | OP_SELECTS, .range = range_of_min,
     .changes = variadic_changes},
    {"Mod", infer_mod, evaluate_mod, OP_ELEMENTWISE | OP_STEPS | OP_MODULAR,
     .range = range_of_remainder, .changes = mod_changes, .fails_on = 1U << 1},
    {"Mul", BINARY(real_multiply, int_multiply, element_multiply, FAST_MULTIPLY),
     .traits = OP_ELEMENTWISE | OP_COMMUTATIVE | OP_MODULAR, .range = range_of_product,
     .changes = binary_changes, .neutral = 1},
    {"PRelu", BINARY(real_prelu, int_prelu), .traits = OP_ELEMENTWISE | OP_ONE_WAY,
     .map_axes = map_prelu, .changes = prelu_changes},
    {"Pow", BINARY(pow, NULL, element_power), .traits = OP_ELEMENTWISE, .changes = binary_changes,
     .fails_on = 1U << 1, .neutral = 1},
    {"Sub", BINARY(real_subtract, int_subtract, element_subtract, FAST_SUBTRACT),
     .traits = OP_ELEMENTWISE | OP_MODULAR, .range = range_of_difference,
     .changes = binary_changes},
    {"Sum", infer_binary, evaluate_sum, OP_ELEMENTWISE | OP_COMMUTATIVE,
     .changes = variadic_changes,
     .detail = &(const Binary){real_add, int_add, element_add, FAST_ADD}},
};

const OpFamily arithmetic_family = {"", ops, COUNT_OF(ops)};
