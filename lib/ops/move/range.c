/* Range. */
#include <math.h>

#include "ops/bounds.h"
#include "ops/draft.h"
#include "ops/evaluation.h"
#include "ops/families.h"

enum {
    START,
    LIMIT,
    DELTA
};

static bool constant_real(Inference *call, size_t index, double *value)
{
    const Data *data = infer_input(call, index)->data;
    View view;
    if (!data || data->count != 1 || !dtype_is_float(data->dtype) ||
        !view_of(call->context, data, &view)) {
        return false;
    }
    *value = view_real(&view, 0);
    return true;
}

static const Expr *real_length(Inference *call, double start, double limit, double delta)
{
    double length = ceil((limit - start) / delta);
    /* Some runtimes subtract in single precision. */
    bool single = infer_dtype(call, START) != ONNXSURG_DOUBLE;
    if (!(fabs(length) < 0x1p53) || (single && ceil((float)(limit - start) / delta) != length)) {
        return NULL;
    }
    return sym_int(call->sym, length > 0 ? (int64_t)length : 0);
}

/* The operand as an exact fraction, with its divisor spelt out. */
static Element exact_operand(Inference *call, size_t index)
{
    size_t count = 0;
    const Element *element = infer_elements(call, index, &count);
    if (!element || count != 1 || element->rounded) {
        return (Element){0};
    }
    return (Element){element->value, element->divisor ? element->divisor : sym_int(call->sym, 1)};
}

static const Expr *symbolic_length(Inference *call, Element start, Element limit, Element delta)
{
    Sym *sym = call->sym;
    if (expr_is(delta.value, 0)) {
        infer_contradiction(call, "delta is 0");
        return NULL;
    }
    const Expr *distance = sym_sub(sym, sym_mul(sym, limit.value, start.divisor),
                                   sym_mul(sym, start.value, limit.divisor));
    const Expr *step = sym_mul(sym, delta.value, sym_mul(sym, start.divisor, limit.divisor));
    const Expr *length = sym_ceil_div(sym, sym_mul(sym, distance, delta.divisor), step);
    return sym_max(sym, length, sym_int(sym, 0));
}

static void infer_range(Inference *call)
{
    const Expr **dims = infer_shape(call, 0, 1);
    double reals[3];
    if (!dims) {
        return;
    }
    if (constant_real(call, START, &reals[START]) && constant_real(call, LIMIT, &reals[LIMIT]) &&
        constant_real(call, DELTA, &reals[DELTA])) {
        dims[0] = real_length(call, reals[START], reals[LIMIT], reals[DELTA]);
        return;
    }
    Element start = exact_operand(call, START);
    Element delta = exact_operand(call, DELTA);
    dims[0] = symbolic_length(call, start, exact_operand(call, LIMIT), delta);
    if (!dtype_is_integer(infer_dtype(call, START))) {
        return;
    }
    size_t count = 0;
    Element *elements = infer_new_elements(call, 0, &count);
    for (size_t i = 0; elements && i < count; i++) {
        const Expr *offset = sym_mul_int(call->sym, delta.value, (int64_t)i);
        elements[i].value = sym_add(call->sym, start.value, offset);
    }
}

static bool evaluate_range(Evaluation *call)
{
    const View *start = eval_input(call, START);
    const View *delta = eval_input(call, DELTA);
    Output output;
    if (start->count != 1 || delta->count != 1 || !eval_output(call, 0, &output)) {
        return false;
    }
    if (dtype_is_float(output.dtype)) {
        double first = view_real(start, 0);
        double step = view_real(delta, 0);
        for (size_t i = 0; i < output.count; i++) {
            element_set_real(output.dtype, output.elements, i, first + (double)i * step);
        }
        return true;
    }
    /* Unsigned, since the product may overflow where the sum does not. */
    uint64_t first = (uint64_t)view_int(start, 0);
    uint64_t step = (uint64_t)view_int(delta, 0);
    for (size_t i = 0; i < output.count; i++) {
        element_set_int(output.dtype, output.elements, i, (int64_t)(first + i * step));
    }
    return true;
}

/* Its elements lie between its start and its limit. */
static Range range_of_range(const Bounds *call)
{
    Range start = bounds_input(call, 0);
    return range_hull(start, bounds_input(call, 1));
}

static void drop_stash_type(Draft *draft)
{
    draft_drop(draft, "stash_type");
}

static const OpChange range_changes[] = {{27, .down = drop_stash_type}, {0}};

static const Op ops[] = {
    {"Range", infer_range, evaluate_range, OP_STEPS | OP_MODULAR | OP_NEEDS_FLOAT32 | OP_GENERATES,
     .range = range_of_range, .changes = range_changes},
};

const OpFamily range_family = {"", ops, COUNT_OF(ops)};
