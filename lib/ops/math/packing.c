/* Codes packed into words, and GGUF's blocks. */
#include "ops/dtype_attribute.h"
#include "ops/families.h"
#include "ops/math/reals.h"
#include "tensor/formats.h"

/* Each `group_size` codes form a number in base `radix`, which takes `width` bits. */
typedef struct Packing {
    uint64_t radix;
    size_t group_size;
    uint64_t group_end; /* One past the highest such number. */
    size_t width;
} Packing;

static bool read_packing(const Node *node, Packing *packing)
{
    int64_t bits = node_int(node, "bits", 0);
    int64_t radix = node_int(node, "radix", 0);
    int64_t group_size = node_int(node, "group_size", 0);
    if (bits >= 1 && bits <= 8 && radix == 0 && group_size == 0) {
        radix = (int64_t)1 << bits;
        group_size = 1;
    } else if (bits != 0 || radix < 2 || radix > 256 || group_size < 1) {
        return false;
    }
    int64_t end = 1;
    for (int64_t i = 0; i < group_size; i++) {
        if (!checked_multiply(end, radix, &end)) {
            return false;
        }
    }
    *packing = (Packing){(uint64_t)radix, (size_t)group_size, (uint64_t)end, 0};
    while ((packing->group_end - 1) >> packing->width) {
        packing->width++;
    }
    return true;
}

static const Expr *word_count(Inference *call, const Expr *code_count, DType word)
{
    Sym *sym = call->sym;
    Packing packing;
    if (!read_packing(call->node, &packing) ||
        (word != ONNXSURG_UINT8 && word != ONNXSURG_UINT32)) {
        return NULL;
    }
    const Expr *groups = sym_ceil_div(sym, code_count, sym_int(sym, (int64_t)packing.group_size));
    return sym_ceil_div(sym, sym_mul_int(sym, groups, (int64_t)packing.width),
                        sym_int(sym, dtype_bits(word)));
}

static void infer_pack(Inference *call)
{
    DType word = node_dtype(call->node, "output_type", ONNXSURG_UINT8);
    int axis;
    infer_set_dtype(call, 0, word);
    if (infer_axis(call, node_int(call->node, "axis", -1), infer_rank(call, 0), &axis)) {
        infer_resized_axis(call, 0, axis, word_count(call, infer_dim(call, 0, axis), word));
    }
}

static void infer_unpack(Inference *call)
{
    int axis;
    if (infer_axis(call, node_int(call->node, "axis", -1), infer_rank(call, 0), &axis)) {
        const Expr *count = infer_scalar(call, 1);
        infer_equal(call, infer_dim(call, 0, axis), word_count(call, count, infer_dtype(call, 0)),
                    "the words given and those that the count needs");
        infer_resized_axis(call, 0, axis, expr_upper_bound(count) >= 0 ? count : NULL);
    }
}

/* One row of codes, and of the words that hold them. Both have their items `stride` apart. */
typedef struct Row {
    size_t first_code;
    size_t code_count;
    size_t first_word;
    size_t word_size;
    size_t stride;
} Row;

/* The byte that holds a bit of the row. Words are little-endian in memory, as in files. */
static size_t byte_of_bit(const Row *row, size_t bit)
{
    size_t byte = bit / 8;
    return (row->first_word + byte / row->word_size * row->stride) * row->word_size +
           byte % row->word_size;
}

static bool pack_row(const Packing *packing, const Row *row, const uint8_t *codes, uint8_t *words)
{
    size_t first_bit = 0;
    for (size_t first = 0; first < row->code_count; first += packing->group_size) {
        uint64_t number = 0;
        for (size_t i = first + packing->group_size; i-- > first;) {
            uint64_t code = i < row->code_count ? codes[row->first_code + i * row->stride] : 0;
            if (code >= packing->radix) {
                return false;
            }
            number = number * packing->radix + code;
        }
        for (size_t bit = first_bit; number; bit++) {
            words[byte_of_bit(row, bit)] |= (uint8_t)((number & 1) << bit % 8);
            number >>= 1;
        }
        first_bit += packing->width;
    }
    return true;
}

static bool unpack_row(const Packing *packing, const Row *row, const uint8_t *words, uint8_t *codes)
{
    for (size_t first = 0; first < row->code_count; first += packing->group_size) {
        size_t first_bit = first / packing->group_size * packing->width;
        uint64_t number = 0;
        for (size_t bit = first_bit + packing->width; bit-- > first_bit;) {
            number = number << 1 | ((words[byte_of_bit(row, bit)] >> bit % 8) & 1);
        }
        if (number >= packing->group_end) {
            return false;
        }
        for (size_t i = first; i < first + packing->group_size && i < row->code_count; i++) {
            codes[row->first_code + i * row->stride] = (uint8_t)(number % packing->radix);
            number /= packing->radix;
        }
    }
    return true;
}

static bool evaluate_packing(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    bool packs = node_is(call->node, "Pack");
    Packing packing;
    int axis;
    Output y;
    if (!read_packing(call->node, &packing) ||
        !normalize_axis(node_int(call->node, "axis", -1), x->rank, &axis) ||
        !eval_output(call, 0, &y)) {
        return false;
    }
    memset(y.elements, 0, y.count * y.item_size);
    Lanes given = lanes_of(x, axis, axis + 1);
    Lanes made = {given.outer, (size_t)y.dims[axis], given.inner};
    Lanes codes = packs ? given : made;
    Lanes words = packs ? made : given;
    for (size_t lane = 0; lane < lanes_count(given); lane++) {
        Row row = {lanes_start(codes, lane), codes.length, lanes_start(words, lane),
                   packs ? y.item_size : x->item_size, given.inner};
        if (!(packs ? pack_row : unpack_row)(&packing, &row, x->elements, y.elements)) {
            return false;
        }
    }
    return true;
}

enum {
    GGUF_BLOCK = 32
};

/* A float16 scale, maybe a second float16, maybe each code's fifth bit, then the codes. */
typedef struct BlockFormat {
    const char *name;
    int bits;
    bool has_second;
} BlockFormat;

/* The formats with sub-blocks or codebooks are left to an outside evaluator. */
static const BlockFormat BLOCK_FORMATS[] = {
    {"gguf:q4_0", 4, false}, {"gguf:q4_1", 4, true},  {"gguf:q5_0", 5, false},
    {"gguf:q5_1", 5, true},  {"gguf:q8_0", 8, false}, {"gguf:q8_1", 8, true},
};

static float half_at(const uint8_t *bytes)
{
    return (float)narrow_float_decode(ONNXSURG_FLOAT16, (uint16_t)(bytes[0] | bytes[1] << 8));
}

static void decode_block(const BlockFormat *format, const uint8_t *block, double *values)
{
    float scale = half_at(block);
    const uint8_t *fifth_bits = block + (format->has_second ? 4 : 2);
    const uint8_t *codes = fifth_bits + (format->bits == 5 ? GGUF_BLOCK / 8 : 0);
    for (int i = 0; i < GGUF_BLOCK; i++) {
        if (format->bits == 8) {
            values[i] = scale * (float)(int8_t)codes[i];
            continue;
        }
        int code = i < GGUF_BLOCK / 2 ? codes[i] & 15 : codes[i - GGUF_BLOCK / 2] >> 4;
        if (format->bits == 5) {
            code |= ((fifth_bits[i / 8] >> i % 8) & 1) << 4;
        }
        values[i] = format->has_second ? scale * (float)code + half_at(block + 2)
                                       : scale * (float)(code - (1 << (format->bits - 1)));
    }
}

static void infer_dequantize_packed(Inference *call)
{
    Ints shape = infer_ints(call, "shape");
    infer_set_dtype(call, 0, node_dtype(call->node, "output_dtype", ONNXSURG_FLOAT));
    const Expr **dims = shape.count > 0 ? infer_shape(call, 0, (int64_t)shape.count) : NULL;
    for (size_t i = 0; dims && i < shape.count; i++) {
        dims[i] = shape.values[i] >= 0 ? sym_int(call->sym, shape.values[i]) : NULL;
    }
}

static bool evaluate_dequantize_packed(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    const BlockFormat *format = NULL;
    for (size_t i = 0; i < COUNT_OF(BLOCK_FORMATS); i++) {
        if (strcmp(BLOCK_FORMATS[i].name, node_string(call->node, "format", "")) == 0) {
            format = &BLOCK_FORMATS[i];
        }
    }
    Output y;
    if (!format || !eval_output(call, 0, &y) || y.dims[y.rank - 1] % GGUF_BLOCK != 0) {
        return false;
    }
    size_t block_size = (format->has_second ? 4 : 2) + (size_t)format->bits * GGUF_BLOCK / 8;
    bool going = x->count == y.count / GGUF_BLOCK * block_size;
    for (size_t block = 0; going && block < y.count / GGUF_BLOCK; block++) {
        double values[GGUF_BLOCK];
        decode_block(format, (const uint8_t *)x->elements + block * block_size, values);
        going = output_store(&y, block * GGUF_BLOCK, GGUF_BLOCK, values);
    }
    return going;
}

static const Op ops[] = {
    {"DequantizePacked", infer_dequantize_packed, evaluate_dequantize_packed, OP_QUANTIZES},
    {"Pack", infer_pack, evaluate_packing, .fails_on = 1},
    {"Unpack", infer_unpack, evaluate_packing, OP_QUANTIZES, .fails_on = 1},
};

const OpFamily packing_family = {"", ops, COUNT_OF(ops)};
