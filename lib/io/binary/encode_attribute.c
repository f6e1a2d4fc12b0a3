#include <math.h>

#include "io/binary/encoder.h"

/* A writer that knows only proto3 leaves out a zero or an empty string. */
static bool value_is_left_out(const Attribute *attribute)
{
    if (attribute->count == 0 || !spelled(attribute->notes, SPELLING_NO_VALUE)) {
        return false;
    }
    if (attribute->kind == ATTRIBUTE_FLOAT) {
        return attribute->floats[0] == 0 && !signbit(attribute->floats[0]);
    }
    if (attribute->kind == ATTRIBUTE_INT) {
        return attribute->ints[0] == 0;
    }
    return attribute->kind == ATTRIBUTE_STRING && attribute->strings[0].size == 0;
}

/* 0 for a kind that has none. */
static uint32_t item_field(AttributeKind kind)
{
    static const uint32_t fields[] = {
        [ATTRIBUTE_FLOAT] = FIELD_ATTRIBUTE_F,
        [ATTRIBUTE_FLOATS] = FIELD_ATTRIBUTE_FLOATS,
        [ATTRIBUTE_INT] = FIELD_ATTRIBUTE_I,
        [ATTRIBUTE_INTS] = FIELD_ATTRIBUTE_INTS,
        [ATTRIBUTE_STRING] = FIELD_ATTRIBUTE_S,
        [ATTRIBUTE_STRINGS] = FIELD_ATTRIBUTE_STRINGS,
        [ATTRIBUTE_TENSOR] = FIELD_ATTRIBUTE_T,
        [ATTRIBUTE_TENSORS] = FIELD_ATTRIBUTE_TENSORS,
        [ATTRIBUTE_GRAPH] = FIELD_ATTRIBUTE_G,
        [ATTRIBUTE_GRAPHS] = FIELD_ATTRIBUTE_GRAPHS,
        [ATTRIBUTE_SPARSE_TENSOR] = FIELD_ATTRIBUTE_SPARSE_TENSOR,
        [ATTRIBUTE_SPARSE_TENSORS] = FIELD_ATTRIBUTE_SPARSE_TENSORS,
        [ATTRIBUTE_TYPE] = FIELD_ATTRIBUTE_TP,
        [ATTRIBUTE_TYPES] = FIELD_ATTRIBUTE_TYPE_PROTOS,
    };
    return (size_t)kind < COUNT_OF(fields) ? fields[kind] : 0;
}

static void encode_item(Encoder *encoder, uint32_t field, const Attribute *attribute, size_t index)
{
    switch (attribute->kind) {
    case ATTRIBUTE_FLOAT:
    case ATTRIBUTE_FLOATS:
        output_add_float(encoder->output, field, &attribute->floats[index]);
        break;
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        output_add_integer(encoder->output, field, attribute->ints[index]);
        break;
    case ATTRIBUTE_TENSOR:
    case ATTRIBUTE_TENSORS:
        encode_attribute_tensor(encoder, field, &attribute->tensors[index]);
        break;
    case ATTRIBUTE_GRAPH:
    case ATTRIBUTE_GRAPHS:
        encode_graph(encoder, field, attribute->graphs[index]);
        break;
    case ATTRIBUTE_TYPE:
    case ATTRIBUTE_TYPES:
        encode_type_field(encoder->output, field, attribute->types[index]);
        break;
    default:
        output_add_field(encoder->output, field, attribute->strings[index]);
    }
}

void encode_attribute(Encoder *encoder, uint32_t field, const Attribute *attribute)
{
    const Notes *notes = attribute->notes;
    Frame frame = output_open(encoder->output, field);
    encode_text(encoder, FIELD_ATTRIBUTE_NAME, attribute->name);
    uint32_t items = value_is_left_out(attribute) ? 0 : item_field(attribute->kind);
    for (size_t i = 0; items && i < attribute->count; i++) {
        encode_item(encoder, items, attribute, i);
    }
    encode_doc(encoder, FIELD_ATTRIBUTE_DOC_STRING, notes);
    bool type_omitted = spelled(notes, SPELLING_NO_TYPE) && encoder->model->ir_version < 2;
    if (attribute->kind != ATTRIBUTE_UNDEFINED && !type_omitted) {
        output_add_integer(encoder->output, FIELD_ATTRIBUTE_TYPE, attribute->kind);
    }
    encode_text(encoder, FIELD_ATTRIBUTE_REF_ATTR_NAME, attribute->reference);
    if (attribute->kind == ATTRIBUTE_UNDEFINED || !spelled(notes, SPELLING_OPAQUE)) {
        encode_unparsed(encoder, notes);
    }
    output_close(encoder->output, frame);
}
