#include "ops/math/binary.h"

#include "tensor/broadcast.h"
#include "tensor/cast.h"

/* Up to BLOCK_ELEMENTS of an operand within one run. A step of 0 repeats the first. */
typedef struct Span {
    const View *view;
    size_t first;
    size_t step;
} Span;

typedef struct Block {
    Span a;
    Span b;
    const Output *output;
    size_t position;
    size_t count;
} Block;

bool int_min(int64_t a, int64_t b, int64_t *result)
{
    *result = a < b ? a : b;
    return true;
}

bool int_max(int64_t a, int64_t b, int64_t *result)
{
    *result = a > b ? a : b;
    return true;
}

static const float *span_floats(Span span, size_t count, float *buffer)
{
    const View *view = span.view;
    const void *start = (const char *)view->elements + span.first * view->item_size;
    if (view->dtype == ONNXSURG_FLOAT && span.step) {
        return start;
    }
    cast_elements(view->dtype, start, ONNXSURG_FLOAT, buffer, span.step ? count : 1, (Rounding){0});
    float repeated = buffer[0];
    for (size_t i = 1; !span.step && i < count; i++) {
        buffer[i] = repeated;
    }
    return buffer;
}

static void run_fast_loop(FastLoop loop, const float *a, const float *b, float *y, size_t count)
{
    for (size_t i = 0; loop == FAST_ADD && i < count; i++) {
        y[i] = a[i] + b[i];
    }
    for (size_t i = 0; loop == FAST_SUBTRACT && i < count; i++) {
        y[i] = a[i] - b[i];
    }
    for (size_t i = 0; loop == FAST_MULTIPLY && i < count; i++) {
        y[i] = a[i] * b[i];
    }
    for (size_t i = 0; loop == FAST_DIVIDE && i < count; i++) {
        y[i] = a[i] / b[i];
    }
}

/* Rounding to float and then to a 16-bit type gives the same as rounding once. */
static bool combine_floats(const Binary *binary, const Block *block)
{
    float left[BLOCK_ELEMENTS];
    float right[BLOCK_ELEMENTS];
    float results[BLOCK_ELEMENTS];
    const Output *output = block->output;
    void *destination = (char *)output->elements + block->position * output->item_size;
    bool in_place = output->dtype == ONNXSURG_FLOAT;
    run_fast_loop(binary->fast, span_floats(block->a, block->count, left),
                  span_floats(block->b, block->count, right), in_place ? destination : results,
                  block->count);
    return in_place || cast_elements(ONNXSURG_FLOAT, results, output->dtype, destination,
                                     block->count, (Rounding){0});
}

static bool combine_reals(const Binary *binary, const Block *block)
{
    double left[BLOCK_ELEMENTS];
    double right[BLOCK_ELEMENTS];
    double results[BLOCK_ELEMENTS];
    Span a = block->a;
    Span b = block->b;
    load_reals(a.view->dtype, a.view->elements, a.first, a.step ? block->count : 1, left);
    load_reals(b.view->dtype, b.view->elements, b.first, b.step ? block->count : 1, right);
    for (size_t i = 0; i < block->count; i++) {
        results[i] = binary->real(left[i * a.step], right[i * b.step]);
    }
    return output_store(block->output, block->position, block->count, results);
}

static bool combine_ints(const Binary *binary, const Block *block)
{
    int64_t left[BLOCK_ELEMENTS];
    int64_t right[BLOCK_ELEMENTS];
    int64_t results[BLOCK_ELEMENTS];
    Span a = block->a;
    Span b = block->b;
    load_ints(a.view->dtype, a.view->elements, a.first, a.step ? block->count : 1, left);
    load_ints(b.view->dtype, b.view->elements, b.first, b.step ? block->count : 1, right);
    /* The upper half of uint64 looks negative here, which only operations on bits can ignore. */
    bool sign_misleads = a.view->dtype == ONNXSURG_UINT64 && binary->real;
    for (size_t i = 0; i < block->count; i++) {
        int64_t x = left[i * a.step];
        int64_t y = right[i * b.step];
        if ((sign_misleads && (x < 0 || y < 0)) || !binary->integer(x, y, &results[i])) {
            return false;
        }
    }
    store_ints(block->output->dtype, block->output->elements, block->position, block->count,
               results);
    return true;
}

typedef bool (*Combiner)(const Binary *binary, const Block *block);

static Combiner choose_combiner(const Binary *binary, DType dtype)
{
    if (!dtype_is_float(dtype) && binary->integer) {
        return combine_ints;
    }
    if (binary->fast && dtype_is_float(dtype) && dtype != ONNXSURG_DOUBLE) {
        return combine_floats;
    }
    return binary->real ? combine_reals : NULL;
}

bool binary_apply(const Binary *binary, const View *a, const View *b, const Output *output)
{
    Combiner combine = choose_combiner(binary, a->dtype);
    const View *operands[] = {a, b};
    if (!combine || !dtype_is_real(a->dtype) || !dtype_is_real(b->dtype) ||
        !view_broadcasts_to(a, output->rank, output->dims) ||
        !view_broadcasts_to(b, output->rank, output->dims)) {
        return false;
    }
    Broadcast walk;
    for (bool more = broadcast_start(&walk, output->rank, output->dims, operands, 2); more;
         more = broadcast_next(&walk)) {
        for (size_t done = 0; done < walk.length; done += BLOCK_ELEMENTS) {
            Block block = {
                .a = {a, walk.offsets[0] + done * walk.steps[0], walk.steps[0]},
                .b = {b, walk.offsets[1] + done * walk.steps[1], walk.steps[1]},
                .output = output,
                .position = walk.position + done,
                .count = block_length(done, walk.length),
            };
            if (!combine(binary, &block)) {
                return false;
            }
        }
    }
    return true;
}

View output_view(const Output *output)
{
    return (View){output->dtype, output->item_size, output->rank,
                  output->dims,  output->count,     output->elements};
}

/* Before version 7 only the second operand is stretched, and maybe not from the last axis. */
static bool broadcasts_the_old_way(const Op *op, const Node *node, int version)
{
    return version < 7 && (node_int(node, "broadcast", 0) != 0 || op_has(op, OP_ONE_WAY));
}

static Element combine_elements(const Binary *binary, Algebra algebra, DType result, Element a,
                                Element b)
{
    double x;
    double y;
    if (dtype_is_float(algebra.dtype) && binary->real && element_number(a, &x) &&
        element_number(b, &y)) {
        return element_of_number((Algebra){algebra.sym, result}, binary->real(x, y));
    }
    return binary->symbolic(algebra, a, b);
}

static bool operands_share_a_type(const Inference *call)
{
    for (size_t i = 1; i < call->input_count; i++) {
        if (infer_dtype(call, i) != infer_dtype(call, 0)) {
            return node_is(call->node, "Pow");
        }
    }
    return true;
}

void infer_combined(Inference *call, const Binary *binary)
{
    if (broadcasts_the_old_way(call->op, call->node, call->version)) {
        infer_same_shape(call);
        return;
    }
    infer_broadcast(call, 0, 0, call->input_count);
    size_t count;
    bool computable = binary->symbolic && operands_share_a_type(call);
    Element *results = computable ? infer_computed_elements(call, &count) : NULL;
    Algebra algebra = {call->sym, infer_dtype(call, 0), call->nonempty};
    for (size_t k = 0; results && k < call->input_count; k++) {
        const Element *operands = infer_stretched_elements(call, k);
        for (size_t i = 0; i < count; i++) {
            Element operand = operands ? operands[i] : (Element){0};
            results[i] = k == 0 ? operand
                                : combine_elements(binary, algebra, call->outputs[0].dtype,
                                                   results[i], operand);
        }
    }
}

/* Pads the second operand's shape with ones, so that it lines up from the last axis. */
static bool align_old_operand(const Evaluation *call, View *operand, int64_t *dims)
{
    const View *first = eval_input(call, 0);
    int64_t spare = first->rank - operand->rank;
    int64_t axis = node_int(call->node, "axis", spare);
    if (op_has(call->op, OP_ONE_WAY) && operand->rank == 1 && first->rank > 1) {
        axis = 1;
    }
    if (axis < 0 || axis > spare || first->rank > LIMIT_RANK) {
        return false;
    }
    for (int i = 0; i < first->rank - axis; i++) {
        dims[i] = i < operand->rank ? operand->dims[i] : 1;
    }
    operand->rank = first->rank - (int)axis;
    operand->dims = dims;
    return true;
}

bool evaluate_combined(Evaluation *call, const Binary *binary, Output *output)
{
    const View *first = eval_input(call, 0);
    if (!first || !eval_output(call, 0, output)) {
        return false;
    }
    if (call->input_count == 1) {
        return cast_elements(first->dtype, first->elements, output->dtype, output->elements,
                             first->count, (Rounding){0});
    }
    View so_far = *first;
    for (size_t k = 1; k < call->input_count; k++) {
        int64_t dims[LIMIT_RANK];
        if (!eval_input(call, k)) {
            return false;
        }
        View operand = *eval_input(call, k);
        if (broadcasts_the_old_way(call->op, call->node, call->version) &&
            !align_old_operand(call, &operand, dims)) {
            return false;
        }
        if (!binary_apply(binary, &so_far, &operand, output)) {
            return false;
        }
        so_far = output_view(output);
    }
    return true;
}

void infer_binary(Inference *call)
{
    infer_combined(call, call->op->detail);
}

bool evaluate_binary(Evaluation *call)
{
    Output output;
    return evaluate_combined(call, call->op->detail, &output);
}
