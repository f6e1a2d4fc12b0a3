/* A tensor's values are those of its typed field: float16 by its bits, 4-bit types in pairs. */
#include <inttypes.h>

#include "base/words.h"
#include "io/binary/typed_data.h"
#include "io/binary/wire.h"
#include "io/spelling.h"
#include "io/text/reader.h"
#include "tensor/view.h"

typedef struct Entries {
    DType dtype;
    TypedLayout layout;
    Array values;        /* Of layout.entry_size bytes. */
    bool has_reals;      /* Some stand for one element by its value. */
    bool has_integers;   /* Some are whole numbers other than 0: bits, in a float type. */
    bool has_wide_value; /* Some cannot stand for one element. */
} Entries;

typedef union Entry {
    float single;
    double real;
    int64_t integer;
    uint64_t natural;
    Bytes string;
} Entry;

static bool fits(int64_t value, int bits, bool is_signed)
{
    int64_t span = (int64_t)1 << bits;
    return is_signed ? value >= -span / 2 && value < span / 2 : value >= 0 && value < span;
}

static Status parse_narrow(Reader *reader, Entries *entries, Entry *entry)
{
    DType dtype = entries->dtype;
    Bytes token = reader->lexer.token;
    if (dtype_is_float(dtype) && reader->lexer.kind != TEXT_INTEGER) {
        double real = 0;
        TRY(parse_real_bits(reader, false, &real));
        element_set_real(dtype, entry, 0, real);
        entries->has_reals = true;
        return ONNXSURG_OK;
    }
    if (dtype == ONNXSURG_BOOL && (word_is(token, "true") || word_is(token, "false"))) {
        entry->integer = word_is(token, "true");
        text_lexer_advance(&reader->lexer);
        return ONNXSURG_OK;
    }
    TRY(parse_integer(reader, &entry->integer));
    bool is_signed = dtype_is_integer(dtype) && !dtype_is_unsigned(dtype);
    bool is_element = fits(entry->integer, dtype_bits(dtype), is_signed);
    entries->has_integers |= entry->integer != 0;
    entries->has_wide_value |= !is_element;
    if (!is_element && !(entries->layout.is_packed && fits(entry->integer, 8, false))) {
        error_set("%" PRId64 " does not fit %s", entry->integer, dtype_name(dtype));
        return reader_blame(reader, token.data, ONNXSURG_ERROR_FORMAT);
    }
    return ONNXSURG_OK;
}

static Status parse_entry(Reader *reader, void *user)
{
    Entries *entries = user;
    Entry entry = {0};
    uint32_t field = entries->layout.field;
    if (reader_at(reader, "...")) {
        return FAIL(ONNXSURG_ERROR_FORMAT,
                    "these weights were left out; `convert` writes text that holds them");
    }
    if (field == FIELD_TENSOR_FLOAT_DATA || field == FIELD_TENSOR_DOUBLE_DATA) {
        TRY(parse_real_bits(reader, field == FIELD_TENSOR_FLOAT_DATA, &entry));
    } else if (field == FIELD_TENSOR_STRING_DATA) {
        TRY(parse_string(reader, &entry.string));
    } else if (entries->dtype == ONNXSURG_INT64) {
        TRY(parse_integer(reader, &entry.integer));
    } else if (entries->dtype == ONNXSURG_UINT64) {
        TRY(parse_unsigned(reader, &entry.natural));
    } else {
        TRY(parse_narrow(reader, entries, &entry));
    }
    return reader_push(reader, &entries->values, &entry, entries->layout.entry_size);
}

static Status data_from_values(Context *context, const TensorHeader *head, Entries *entries,
                               Data **data)
{
    size_t count = entries->values.count;
    void *values = count > 0 ? entries->values.items : (void *)"";
    bool is_packed = entries->layout.is_packed;
    if (entries->has_reals && entries->has_integers) {
        return FAIL(ONNXSURG_ERROR_FORMAT,
                    "a whole number is a bit pattern in %s; write every value with a point",
                    dtype_name(head->dtype));
    }
    if (is_packed && count == head->count && !entries->has_wide_value) {
        /* One value for each element is what people write, though ONNX packs them. */
        for (size_t i = 0; i < count; i++) {
            ((uint8_t *)values)[i] &= (1 << dtype_bits(head->dtype)) - 1;
        }
        is_packed = false;
    } else if (count != entries->layout.entry_count || (is_packed && entries->has_reals)) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "the shape needs %zu values, but here are %zu",
                    entries->has_reals ? head->count : entries->layout.entry_count, count);
    }
    *data = is_packed ? data_from_packed(context, head->dtype, head->rank, head->dims, values)
                      : data_from_elements(context, head->dtype, head->rank, head->dims, values);
    return *data ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
}

static Status head_from_type(Reader *reader, const DeclaredType *type, TensorHeader *head)
{
    bool usable =
        type && type->kind == TYPE_TENSOR && type->rank >= 0 && dtype_is_known(type->dtype);
    int64_t *dims = arena_new(&reader->scratch, usable ? (size_t)type->rank : 0, sizeof *dims);
    if (!dims) {
        return ONNXSURG_ERROR_MEMORY;
    }
    for (int i = 0; usable && i < type->rank; i++) {
        usable = type->dims[i].has_value;
        dims[i] = type->dims[i].value;
    }
    if (!usable) {
        return FAIL(ONNXSURG_ERROR_FORMAT,
                    "a constant needs an element type and a shape of numbers, such as float[2,3]");
    }
    *head = (TensorHeader){type->dtype, type->rank, dims};
    return tensor_header_count(head);
}

static Status parse_data(Reader *reader, const DeclaredType *type, Header *header, Data **data)
{
    const char *place = reader->lexer.token.data;
    TensorHeader head;
    TRY(head_from_type(reader, type, &head));
    if (reader_accept(reader, "[")) {
        if (reader->files->skipped) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "the text form loads only with its external data");
        }
        Array entries = {0};
        TRY(parse_properties(reader, &entries));
        header->notes.spelling |= SPELLING_EXTERNAL | SPELLING_DEFAULT_LOCATION;
        return reader_blame(
            reader, place,
            data_files_read(reader->files, entries.items, entries.count, &head, data));
    }
    Entries entries = {head.dtype, typed_layout(head.dtype, head.count)};
    TRY(reader_expect(reader, "{"));
    TRY(parse_list(reader, "}", parse_entry, &entries));
    return reader_blame(reader, place,
                        data_from_values(&reader->model->context, &head, &entries, data));
}

Status parse_elements(Reader *reader, const DeclaredType *type, Header *header, Stored *stored)
{
    stored->data = NULL;
    if (header->notes.spelling & SPELLING_OPAQUE) {
        TRY(reader_expect(reader, "{"));
        TRY(reader_expect(reader, "}"));
    } else {
        ArenaMark mark = arena_mark(&reader->scratch);
        TRY(parse_data(reader, type, header, &stored->data));
        arena_rewind(&reader->scratch, mark);
    }
    Status status = header_notes(reader, header, &stored->notes);
    if (status != ONNXSURG_OK) {
        data_release(stored->data);
        stored->data = NULL;
    }
    return status;
}
