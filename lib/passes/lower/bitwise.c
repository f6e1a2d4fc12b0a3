/*
 * BitwiseAnd, BitwiseOr and BitwiseXor in arithmetic. The operands are taken apart 16 bits at a
 * time, so that no constant passes int32, and a table gives the And of each four bits.
 */
#include <math.h>

#include "analysis/ranges.h"
#include "passes/lower/internal.h"
#include "rewrite/queries.h"

enum {
    DIGIT = 16,
    CHUNK_BITS = 16,
    CHUNK = 1 << CHUNK_BITS,
    MOST_CHUNKS = 64 / CHUNK_BITS
};

static Tensor *numbers(Edit *edit, DType dtype, const int64_t *values, int64_t count)
{
    Context *context = &edit_model(edit)->context;
    return edit_constant_owned(edit, data_from_ints(context, dtype, 1, &count, values));
}

/* Takes the low bits off `*rest`, which keeps its sign. */
static Tensor *take_chunk(Edit *edit, Tensor **rest)
{
    Tensor *chunk = emit_with_number(edit, "Mod", *rest, CHUNK);
    *rest = emit_with_number(edit, "Div", edit_binary(edit, "Sub", *rest, chunk), CHUNK);
    return chunk;
}

static Tensor *and_of_chunks(Edit *edit, Tensor *a, Tensor *b, DType dtype)
{
    int64_t table[DIGIT * DIGIT];
    for (int i = 0; i < DIGIT * DIGIT; i++) {
        table[i] = (i / DIGIT) & (i % DIGIT);
    }
    Tensor *places = numbers(edit, dtype, (int64_t[]){1, 16, 256, 4096}, 4);
    Tensor *digits[] = {a, b};
    for (size_t i = 0; i < COUNT_OF(digits); i++) {
        Tensor *column = emit_unsqueeze(edit, digits[i], (int64_t[]){-1}, 1);
        digits[i] = emit_with_number(edit, "Mod", edit_binary(edit, "Div", column, places), DIGIT);
    }
    Tensor *pairs =
        edit_binary(edit, "Add", emit_with_number(edit, "Mul", digits[0], DIGIT), digits[1]);
    Tensor *found = edit_gather(edit, numbers(edit, dtype, table, COUNT_OF(table)), pairs, 0);
    Tensor *weighted = edit_binary(edit, "Mul", found, places);
    return emit_reduction(edit, "ReduceSum", weighted, (int64_t[]){-1}, 1);
}

/* How many chunks of `x` may hold a 1. A negative number has them in all. */
static int chunks_in_use(const Tensor *x, int all)
{
    Range range = tensor_range(x);
    int count = 1;
    while (count < all && (range.low < 0 || range.high >= ldexp(1, count * CHUNK_BITS))) {
        count++;
    }
    return count;
}

/* 2^k where `mask` is the constant 2^k - 1 and adds no axis to `x`; else 0. */
static double modulus_of(const Tensor *mask, const Tensor *x)
{
    double value = 0;
    int exponent = 0;
    bool is_low_bits = tensor_uniform(mask, &value) && value >= 0 && value < 0x1p30 &&
                       frexp(value + 1, &exponent) == 0.5;
    return is_low_bits && broadcasts_into(&mask->value, &x->value) ? value + 1 : 0;
}

static Tensor *and_of(Edit *edit, const Node *node, Tensor *const *operands, DType dtype)
{
    int all = dtype_bits(dtype) / CHUNK_BITS;
    int count = all;
    for (size_t i = 0; i < 2; i++) {
        double modulus = modulus_of(node_input(node, i), node_input(node, 1 - i));
        if (modulus > 0) {
            return emit_with_number(edit, "Mod", operands[1 - i], modulus);
        }
        int own = chunks_in_use(node_input(node, i), all);
        count = own < count ? own : count;
    }
    Tensor *rests[] = {operands[0], operands[1]};
    Tensor *chunks[MOST_CHUNKS];
    for (int i = 0; i < count; i++) {
        Tensor *a = take_chunk(edit, &rests[0]);
        chunks[i] = and_of_chunks(edit, a, take_chunk(edit, &rests[1]), dtype);
    }
    /* After all chunks each rest is 0 or -1, and the And is -1 only where both are. */
    Tensor *result = chunks[count - 1];
    if (count == all) {
        Tensor *both = edit_binary(edit, "Mul", rests[0], rests[1]);
        result = edit_binary(edit, "Sub", result, emit_with_number(edit, "Mul", both, CHUNK));
    }
    for (int i = count - 2; i >= 0; i--) {
        result = edit_binary(edit, "Add", emit_with_number(edit, "Mul", result, CHUNK), chunks[i]);
    }
    return result;
}

void lower_bitwise(Edit *edit, Node *node)
{
    DType own = node_input(node, 0)->value.dtype;
    if (!dtype_is_integer(own)) {
        return;
    }
    DType dtype = dtype_bits(own) < 32 || own == ONNXSURG_INT32 ? ONNXSURG_INT32 : ONNXSURG_INT64;
    Tensor *operands[] = {edit_cast(edit, node_input(node, 0), dtype),
                          edit_cast(edit, node_input(node, 1), dtype)};
    Tensor *result = and_of(edit, node, operands, dtype);
    if (!node_is(node, "BitwiseAnd")) {
        Tensor *only_first = edit_binary(edit, "Sub", operands[0], result);
        Tensor *second = node_is(node, "BitwiseOr") ? operands[1]
                                                    : edit_binary(edit, "Sub", operands[1], result);
        result = edit_binary(edit, "Add", only_first, second);
    }
    edit_replace(edit, node->outputs[0], edit_cast(edit, result, own));
}
