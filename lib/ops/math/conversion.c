/* Cast, CastLike and BitCast. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/characters.h"
#include "base/real_text.h"
#include "ir/node.h"
#include "ops/axes.h"
#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/dtype_attribute.h"
#include "ops/families.h"
#include "ops/math/elements.h"
#include "ops/math/reals.h"
#include "tensor/cast.h"

static void infer_cast_to(Inference *call, DType to)
{
    size_t count;
    infer_same_shape(call);
    if (!dtype_is_known(to)) {
        return;
    }
    infer_set_dtype(call, 0, to);
    Element *results = infer_computed_elements(call, &count);
    const Element *operands = results ? infer_stretched_elements(call, 0) : NULL;
    Algebra algebra = {call->sym, infer_dtype(call, 0), call->nonempty};
    for (size_t i = 0; operands && i < count; i++) {
        results[i] = element_cast(algebra, operands[i], to);
    }
}

static void infer_cast(Inference *call)
{
    infer_cast_to(call, node_dtype(call->node, "to", ONNXSURG_UNDEFINED));
}

static void infer_cast_like(Inference *call)
{
    infer_cast_to(call, infer_dtype(call, 1));
}

/* Runtimes print floats each in their own way, so only integers become strings. */
static bool print_integers(Evaluation *call, const View *x, const Output *y)
{
    for (size_t i = 0; i < x->count; i++) {
        int64_t value = view_int(x, i);
        const char *text = dtype_is_unsigned(x->dtype)
                               ? arena_format(call->scratch, "%" PRIu64, (uint64_t)value)
                               : arena_format(call->scratch, "%" PRId64, value);
        if (!text || !dtype_is_integer(x->dtype)) {
            return false;
        }
        ((Bytes *)y->elements)[i] = (Bytes){text, strlen(text)};
    }
    return true;
}

static bool has_only_digits(Bytes string)
{
    for (size_t i = 0; i < string.size; i++) {
        bool is_sign = i == 0 && (string.data[i] == '-' || string.data[i] == '+');
        if (!is_sign && !is_digit(string.data[i])) {
            return false;
        }
    }
    return true;
}

/* The standard leaves open what a fraction or a hexadecimal number becomes as an integer. */
static bool parse_number(Bytes string, const Output *y, size_t index)
{
    double value;
    if (!parse_real(string, y->dtype == ONNXSURG_FLOAT, &value)) {
        return false;
    }
    bool is_whole = dtype_is_integer(y->dtype) && has_only_digits(string);
    return (is_whole || dtype_is_float(y->dtype)) && output_store(y, index, 1, &value);
}

/* Without saturation, onnxruntime departs from the standard just past these types' ranges. */
static bool overflow_is_disputed(const View *x, DType to)
{
    bool has_infinity = to == ONNXSURG_FLOAT8E5M2;
    double lowest = has_infinity ? 61440 : 480;
    double end = has_infinity ? 65536 : 496;
    for (size_t i = 0; (has_infinity || to == ONNXSURG_FLOAT8E4M3FN) && i < x->count; i++) {
        float magnitude = fabsf((float)view_real(x, i));
        if (magnitude >= lowest && magnitude < end) {
            return true;
        }
    }
    return false;
}

/* What the standard leaves open, or has changed its mind on. */
static bool cast_is_disputed(const Evaluation *call, const View *x, DType to)
{
    bool unsigned_zero = to == ONNXSURG_FLOAT8E4M3FNUZ || to == ONNXSURG_FLOAT8E5M2FNUZ;
    bool refuses_infinity = unsigned_zero && call->version < 24;
    bool refuses_negatives = to == ONNXSURG_FLOAT8E8M0;
    for (size_t i = 0; (refuses_infinity || refuses_negatives) && i < x->count; i++) {
        double value = view_real(x, i);
        if (refuses_infinity ? isinf(value) : value < 0) {
            return true;
        }
    }
    return node_int(call->node, "saturate", 1) == 0 && overflow_is_disputed(x, to);
}

static Rounding rounding_of(const Node *node)
{
    const char *mode = node_string(node, "round_mode", "up");
    Rounding rounding = {.overflow = node_int(node, "saturate", 1) == 0};
    if (strcmp(mode, "down") == 0) {
        rounding.power = POWER_DOWN;
    } else if (strcmp(mode, "nearest") == 0) {
        rounding.power = POWER_NEAREST;
    }
    return rounding;
}

static bool evaluate_cast(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    Output y;
    if (x->dtype == call->expected[0].dtype) {
        return eval_copy(call, &y);
    }
    if (!eval_output(call, 0, &y)) {
        return false;
    }
    if (y.dtype == ONNXSURG_STRING) {
        return print_integers(call, x, &y);
    }
    if (x->dtype == ONNXSURG_STRING) {
        for (size_t i = 0; i < x->count; i++) {
            if (!parse_number(((const Bytes *)x->elements)[i], &y, i)) {
                return false;
            }
        }
        return true;
    }
    return !cast_is_disputed(call, x, y.dtype) &&
           cast_elements(x->dtype, x->elements, y.dtype, y.elements, x->count,
                         rounding_of(call->node));
}

static void infer_bit_cast(Inference *call)
{
    DType from = infer_dtype(call, 0);
    DType to = node_dtype(call->node, "to", ONNXSURG_UNDEFINED);
    infer_same_shape(call);
    if (!dtype_is_known(to)) {
        return;
    }
    infer_set_dtype(call, 0, to);
    if (dtype_is_known(from) && (dtype_bits(from) != dtype_bits(to) || dtype_bits(to) == 0)) {
        infer_contradiction(call, "%s and %s differ in width", dtype_name(from), dtype_name(to));
    }
}

static bool evaluate_bit_cast(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    for (size_t i = 0; call->expected[0].dtype == ONNXSURG_BOOL && i < x->count; i++) {
        if (((const uint8_t *)x->elements)[i] > 1) {
            return false;
        }
    }
    Output y;
    return eval_copy(call, &y);
}

static bool map_cast_like(AxisMap *map)
{
    map->inputs[map->node->input_count - 1].unread = true;
    return axes_keep(map, 0, 0);
}

static Range range_of_cast(const Bounds *call)
{
    Range x = bounds_input(call, 0);
    bool truncates = dtype_is_integer(call->node->outputs[0]->value.dtype);
    return truncates ? (Range){trunc(x.low), trunc(x.high)} : x;
}

/* Opset 24 saturates an infinity, where earlier ones give NaN. */
static void block_saturated_infinity(Draft *draft)
{
    const Tensor *result = node_output(draft->node, 0);
    DType dtype = result ? result->value.dtype : ONNXSURG_UNDEFINED;
    if ((dtype == ONNXSURG_FLOAT8E4M3FNUZ || dtype == ONNXSURG_FLOAT8E5M2FNUZ) &&
        draft_int(draft, "saturate", 1) != 0) {
        draft_block(draft, "", "what an infinity becomes in %s changes in opset 24",
                    dtype_name(dtype));
    }
    draft_drop(draft, "round_mode");
}

static const OpChange cast_changes[] = {{19, .down = draft_drop_saturate},
                                        {24, block_saturated_infinity, block_saturated_infinity},
                                        {0}};

static const Op ops[] = {
    {"BitCast", infer_bit_cast, evaluate_bit_cast, OP_ELEMENTWISE | OP_CONVERTS},
    {"Cast", infer_cast, evaluate_cast, OP_ELEMENTWISE | OP_CONVERTS, .range = range_of_cast,
     .changes = cast_changes},
    {"CastLike", infer_cast_like, evaluate_cast, OP_CONVERTS, .map_axes = map_cast_like,
     .range = range_of_cast, .changes = cast_changes},
};

const OpFamily conversion_family = {"", ops, COUNT_OF(ops)};
