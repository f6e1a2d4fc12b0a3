#include "run/inflate.h"

#include <string.h>

enum {
    LONGEST_CODE = 15,
    LITERAL_CODES = 288,
    DISTANCE_CODES = 32,
    LENGTH_CODES = 19,
    END_OF_BLOCK = 256
};

typedef struct Stream {
    Bytes packed;
    uint64_t bit;
    bool failed;
    char *bytes;
    size_t size;
    size_t written;
} Stream;

/* A canonical Huffman code: its symbols, ordered by the length of their code and then by value. */
typedef struct Code {
    unsigned counts[LONGEST_CODE + 1];
    uint16_t symbols[LITERAL_CODES];
} Code;

static unsigned read_bits(Stream *stream, unsigned count)
{
    unsigned value = 0;
    for (unsigned i = 0; i < count; i++, stream->bit++) {
        if (stream->bit / 8 >= stream->packed.size) {
            stream->failed = true;
            return 0;
        }
        value |= ((uint8_t)stream->packed.data[stream->bit / 8] >> stream->bit % 8 & 1U) << i;
    }
    return value;
}

static void build_code(const uint8_t *lengths, unsigned count, Code *code)
{
    unsigned place = 0;
    *code = (Code){0};
    for (unsigned length = 1; length <= LONGEST_CODE; length++) {
        for (unsigned symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] == length) {
                code->symbols[place++] = (uint16_t)symbol;
                code->counts[length]++;
            }
        }
    }
}

/* `rank` counts from the first code of the current length. */
static unsigned read_symbol(Stream *stream, const Code *code)
{
    unsigned rank = 0;
    unsigned shorter = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++) {
        rank = 2 * rank + read_bits(stream, 1);
        if (rank < code->counts[length]) {
            return code->symbols[shorter + rank];
        }
        rank -= code->counts[length];
        shorter += code->counts[length];
    }
    stream->failed = true;
    return 0;
}

/* Lengths and distances come in groups of codes, each with one extra bit more than the last. */
static size_t read_amount(Stream *stream, unsigned code, unsigned group)
{
    if (code < 2 * group) {
        return code;
    }
    unsigned extra = code / group - 1;
    return ((size_t)(group + code % group) << extra) + read_bits(stream, extra);
}

static void put_byte(Stream *stream, unsigned byte)
{
    stream->failed |= stream->written == stream->size;
    if (!stream->failed) {
        stream->bytes[stream->written++] = (char)byte;
    }
}

static void read_coded_block(Stream *stream, const Code *literals, const Code *distances)
{
    unsigned symbol = read_symbol(stream, literals);
    for (; symbol != END_OF_BLOCK && !stream->failed; symbol = read_symbol(stream, literals)) {
        if (symbol < END_OF_BLOCK) {
            put_byte(stream, symbol);
            continue;
        }
        size_t length = symbol == 285 ? 258 : 3 + read_amount(stream, symbol - END_OF_BLOCK - 1, 4);
        size_t distance = 1 + read_amount(stream, read_symbol(stream, distances), 2);
        stream->failed |= distance > stream->written;
        for (size_t i = 0; i < length && !stream->failed; i++) {
            put_byte(stream, (uint8_t)stream->bytes[stream->written - distance]);
        }
    }
}

static void read_stored_block(Stream *stream)
{
    stream->bit = (stream->bit + 7) / 8 * 8;
    unsigned length = read_bits(stream, 16);
    stream->failed |= (length ^ read_bits(stream, 16)) != UINT16_MAX;
    for (unsigned i = 0; i < length && !stream->failed; i++) {
        put_byte(stream, read_bits(stream, 8));
    }
}

static void build_fixed_codes(Code *literals, Code *distances)
{
    uint8_t lengths[LITERAL_CODES];
    memset(lengths, 8, sizeof lengths);
    memset(lengths + 144, 9, END_OF_BLOCK - 144);
    memset(lengths + END_OF_BLOCK, 7, 280 - END_OF_BLOCK);
    build_code(lengths, LITERAL_CODES, literals);
    memset(lengths, 5, DISTANCE_CODES);
    build_code(lengths, DISTANCE_CODES, distances);
}

static void read_codes(Stream *stream, Code *literals, Code *distances)
{
    static const uint8_t order[LENGTH_CODES] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[LITERAL_CODES + DISTANCE_CODES] = {0};
    unsigned literal_count = 257 + read_bits(stream, 5);
    unsigned total = literal_count + 1 + read_bits(stream, 5);
    unsigned length_count = 4 + read_bits(stream, 4);
    for (unsigned i = 0; i < length_count; i++) {
        lengths[order[i]] = (uint8_t)read_bits(stream, 3);
    }
    Code code;
    build_code(lengths, LENGTH_CODES, &code);

    /* The symbols from 16 up repeat the last length, or a zero. */
    for (unsigned done = 0; done < total && !stream->failed;) {
        unsigned symbol = read_symbol(stream, &code);
        unsigned repeats = 1;
        uint8_t length = (uint8_t)symbol;
        if (symbol >= 16) {
            repeats = symbol == 18 ? 11 + read_bits(stream, 7) : 3 + read_bits(stream, symbol - 14);
            length = symbol == 16 && done > 0 ? lengths[done - 1] : 0;
        }
        for (; repeats > 0 && done < total; repeats--) {
            lengths[done++] = length;
        }
    }
    build_code(lengths, literal_count, literals);
    build_code(lengths + literal_count, total - literal_count, distances);
}

bool inflate_bytes(Bytes packed, char *bytes, size_t size)
{
    Stream stream = {.packed = packed, .size = size};
    stream.bytes = bytes;
    for (bool is_last = false; !is_last && !stream.failed;) {
        Code literals;
        Code distances;
        is_last = read_bits(&stream, 1) != 0;
        unsigned kind = read_bits(&stream, 2);
        if (kind == 0) {
            read_stored_block(&stream);
            continue;
        }
        if (kind == 1) {
            build_fixed_codes(&literals, &distances);
        } else {
            read_codes(&stream, &literals, &distances);
        }
        stream.failed |= kind == 3;
        read_coded_block(&stream, &literals, &distances);
    }
    return !stream.failed && stream.written == size;
}
