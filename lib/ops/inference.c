#include "ops/inference.h"

#include <inttypes.h>
#include <math.h>

#include "ops/operands.h"

Ints infer_input_ints(Inference *call, size_t index)
{
    const Value *input = infer_input(call, index);
    View view;
    if (!input) {
        return (Ints){OPERAND_ABSENT};
    }
    if (!input->data || !view_of(call->context, input->data, &view)) {
        return (Ints){OPERAND_UNKNOWN};
    }
    return view_ints(call->scratch, &view);
}

Ints infer_ints(Inference *call, const char *name)
{
    Ints own = attribute_ints(call->node, name);
    if (own.state != OPERAND_ABSENT) {
        return own;
    }
    int index = call->schema ? schema_input_index(call->schema, name) : -1;
    return index >= 0 ? infer_input_ints(call, (size_t)index) : default_ints(call->schema, name);
}

/* A float as a fraction with a power of two below the line, where both parts are of modest size. */
static Element real_element(Sym *sym, double real)
{
    const double largest = 0x1p53;
    const int64_t finest = (int64_t)1 << 40;
    if (!(fabs(real) < largest) || (real == 0 && signbit(real))) {
        return (Element){0};
    }
    int64_t divisor = 1;
    while (real != floor(real) && divisor < finest) {
        real *= 2;
        divisor *= 2;
    }
    const Expr *below = divisor > 1 ? sym_int(sym, divisor) : NULL;
    if (real != floor(real) || (divisor > 1 && !below)) {
        return (Element){0};
    }
    return (Element){.value = sym_int(sym, (int64_t)real), .divisor = below};
}

static Element constant_element(Sym *sym, const View *view, size_t index)
{
    if (dtype_is_float(view->dtype)) {
        return real_element(sym, view_real(view, index));
    }
    bool is_integral = dtype_is_integer(view->dtype) || view->dtype == ONNXSURG_BOOL;
    if (!is_integral || (view->dtype == ONNXSURG_UINT64 && view_real(view, index) >= 0x1p63)) {
        return (Element){0};
    }
    return (Element){.value = sym_int(sym, view_int(view, index))};
}

static bool is_small(const Value *value, size_t *count)
{
    return value_static_shape(value, NULL, count) && *count <= LIMIT_SYMBOLIC_ELEMENTS;
}

const Element *infer_elements(Inference *call, size_t index, size_t *count)
{
    const Value *input = infer_input(call, index);
    if (!input || !is_small(input, count)) {
        return NULL;
    }
    if (input->elements) {
        return input->elements;
    }
    Element *elements = arena_new(call->scratch, *count, sizeof *elements);
    View view;
    if (elements && input->data && view_of(call->context, input->data, &view)) {
        for (size_t i = 0; i < *count; i++) {
            elements[i] = constant_element(call->sym, &view, i);
        }
    }
    return elements;
}

Element *infer_new_elements(Inference *call, size_t output, size_t *count)
{
    if (output >= call->output_count || !is_small(&call->outputs[output], count)) {
        return NULL;
    }
    Element *elements = arena_new(call->scratch, *count, sizeof *elements);
    call->outputs[output].elements = elements;
    return elements;
}

const Expr *infer_element(Inference *call, size_t input, size_t index)
{
    size_t count = 0;
    const Element *elements = infer_elements(call, input, &count);
    if (!elements || index >= count || elements[index].divisor || elements[index].rounded) {
        return NULL;
    }
    return elements[index].value;
}

const Expr *infer_scalar(Inference *call, size_t input)
{
    size_t count = 0;
    return infer_elements(call, input, &count) && count == 1 ? infer_element(call, input, 0) : NULL;
}

const Expr **infer_shape(Inference *call, size_t output, int64_t rank)
{
    if (output >= call->output_count) {
        return NULL;
    }
    const Expr **dims = value_start_shape(&call->outputs[output], call->scratch, rank);
    if (dims) {
        call->outputs[output].kind = TYPE_TENSOR;
    }
    return dims;
}

const Expr **infer_shape_like(Inference *call, size_t output, const Value *like)
{
    int rank = value_rank(like);
    const Expr *const *source = rank > 0 ? like->dims : NULL;
    const Expr **dims = infer_shape(call, output, rank);
    for (int i = 0; dims && i < rank; i++) {
        dims[i] = source[i];
    }
    return dims;
}

void infer_resized_axis(Inference *call, size_t output, int axis, const Expr *size)
{
    const Expr **dims = axis >= 0 ? infer_shape_like(call, output, infer_input(call, 0)) : NULL;
    if (dims) {
        dims[axis] = size;
    }
}

void infer_added_axis(Inference *call, size_t output, int axis, const Expr *size)
{
    int rank = infer_rank(call, 0);
    const Expr **dims = rank >= 0 ? infer_shape(call, output, rank + 1) : NULL;
    for (int i = 0; dims && i <= rank; i++) {
        dims[i] = i == axis ? size : infer_dim(call, 0, i - (i > axis));
    }
}

void infer_same_shape(Inference *call)
{
    infer_shape_like(call, 0, infer_input(call, 0));
}

void infer_set_dtype(Inference *call, size_t output, DType dtype)
{
    if (output < call->output_count) {
        call->outputs[output].kind = TYPE_TENSOR;
        call->outputs[output].dtype = dtype_is_known(dtype) ? dtype : ONNXSURG_UNDEFINED;
    }
}

void infer_set_data(Inference *call, size_t output, Data *data)
{
    if (!data || !list_push(call->context, &call->made, data)) {
        data_release(data);
        return;
    }
    infer_set_dtype(call, output, data->dtype);
    const Expr **dims = infer_shape(call, output, data->rank);
    if (!dims) {
        return;
    }
    for (int i = 0; i < data->rank; i++) {
        dims[i] = sym_int(call->sym, data->dims[i]);
    }
    call->outputs[output].data = data;
    call->outputs[output].elements = NULL;
}

const Expr *infer_equal(Inference *call, const Expr *a, const Expr *b, const char *what)
{
    if (!a || !b || a == b) {
        return a ? a : b;
    }
    bool both_numbers = expr_kind(a) == EXPR_INT && expr_kind(b) == EXPR_INT;
    bool differ_by_number =
        expr_lower_bound(sym_sub(call->sym, a, b)) == expr_upper_bound(sym_sub(call->sym, a, b));
    if (both_numbers || differ_by_number) {
        infer_contradiction(call, "%s must be equal, but are %s and %s", what,
                            infer_expr_text(call, a), infer_expr_text(call, b));
        return NULL;
    }
    return call->host->unify(call, a, b);
}

/* Undoes the product that an earlier broadcast gave, so that a chain of them stays small. */
static const Expr *without_guard(Sym *sym, const Expr *size, const Expr **none_empty)
{
    size_t count = 0;
    const Expr *const *factors =
        size && expr_kind(size) == EXPR_PRODUCT ? expr_operands(size, &count) : NULL;
    for (size_t i = 0; count == 2 && i < count; i++) {
        if (expr_lower_bound(factors[i]) == 0 && expr_upper_bound(factors[i]) == 1 &&
            expr_lower_bound(factors[1 - i]) >= 0) {
            *none_empty = sym_min(sym, *none_empty, factors[i]);
            size = factors[1 - i];
            break;
        }
    }
    *none_empty = sym_min(sym, *none_empty, size);
    return size;
}

const Expr *infer_broadcast_dim(Inference *call, const Expr *a, const Expr *b)
{
    Sym *sym = call->sym;
    if (a == b || expr_is(b, 1)) {
        return a;
    }
    if (expr_is(a, 1)) {
        return b;
    }
    bool a_decides = a && (expr_kind(a) == EXPR_INT || expr_lower_bound(a) > 1);
    bool b_decides = b && (expr_kind(b) == EXPR_INT || expr_lower_bound(b) > 1);
    if (a_decides && b_decides) {
        return infer_equal(call, a, b, "sizes that broadcast");
    }
    if (a_decides || b_decides) {
        return a_decides ? a : b;
    }
    const Expr *symbol = call->host->broadcast(call, a, b);
    if (symbol) {
        return symbol;
    }
    /* The larger one, except that 1 with 0 gives 0. */
    const Expr *neither_empty = sym_int(sym, 1);
    a = without_guard(sym, a, &neither_empty);
    b = without_guard(sym, b, &neither_empty);
    return sym_mul(sym, sym_max(sym, a, b), neither_empty);
}

static bool clash(const Expr *a, const Expr *b)
{
    int64_t left = 0;
    int64_t right = 0;
    return expr_int(a, &left) && expr_int(b, &right) && left != right && left != 1 && right != 1;
}

const Expr **infer_broadcast(Inference *call, size_t output, size_t first, size_t count)
{
    int rank = -1;
    for (size_t i = first; i < first + count; i++) {
        if (infer_input(call, i) && infer_rank(call, i) < 0) {
            return NULL;
        }
        rank = infer_rank(call, i) > rank ? infer_rank(call, i) : rank;
    }
    const Expr **dims = infer_shape(call, output, rank);
    int seen_rank = 0;
    for (size_t i = first; dims && i < first + count; i++) {
        for (int back = 1; back <= infer_rank(call, i); back++) {
            const Expr **dim = &dims[rank - back];
            const Expr *size = infer_dim(call, i, -back);
            if (back > seen_rank) {
                *dim = size;
                seen_rank = back;
            } else if (clash(*dim, size)) {
                infer_contradiction(call, "%s and %s cannot be broadcast: %s meets %s",
                                    infer_value_text(call, infer_input(call, first)),
                                    infer_value_text(call, infer_input(call, i)),
                                    infer_expr_text(call, *dim), infer_expr_text(call, size));
                *dim = NULL;
            } else {
                *dim = infer_broadcast_dim(call, *dim, size);
            }
        }
    }
    return dims;
}

const Expr *infer_data_dependent(Inference *call, size_t output, int axis, const Expr *most)
{
    Symbol symbol = {.kind = SYMBOL_DATA_DEPENDENT, .min = 0, .max = expr_upper_bound(most)};
    if (symbol.max <= 0) {
        return sym_int(call->sym, 0);
    }
    return call->host->symbol(call, output, axis, &symbol);
}

bool infer_axis(Inference *call, int64_t axis, int rank, int *normalized)
{
    if (normalize_axis(axis, rank, normalized)) {
        return true;
    }
    if (rank >= 0) {
        infer_contradiction(call, "axis %" PRId64 " is out of range for rank %d", axis, rank);
    }
    return false;
}

void infer_contradiction(Inference *call, const char *format, ...)
{
    Text text = {.context = call->context};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    call->host->contradiction(call, text_string(&text));
    text_free(&text);
}

const char *infer_expr_text(Inference *call, const Expr *expr)
{
    Text text = {.context = call->context};
    expr_print(expr, &text);
    return text_move_to(&text, call->scratch);
}

const char *infer_value_text(Inference *call, const Value *value)
{
    return value_to_string(value, call->scratch);
}
