#include <math.h>

#include "io/binary/encoder.h"

static void set_numbers(const Attribute *attribute, Onnx__AttributeProto *proto)
{
    bool zero_omitted = spelled(attribute->notes, SPELLING_NO_VALUE);
    if (attribute->kind == ATTRIBUTE_FLOAT) {
        proto->f = attribute->floats[0];
        proto->has_f = !zero_omitted || proto->f != 0 || signbit(proto->f);
    } else if (attribute->kind == ATTRIBUTE_INT) {
        proto->i = attribute->ints[0];
        proto->has_i = !zero_omitted || proto->i != 0;
    } else if (attribute->kind == ATTRIBUTE_STRING) {
        proto->s = binary_of(attribute->strings[0]);
        proto->has_s = !zero_omitted || proto->s.len > 0;
    } else if (attribute->kind == ATTRIBUTE_FLOATS) {
        proto->n_floats = attribute->count;
        proto->floats = (float *)attribute->floats;
    } else if (attribute->kind == ATTRIBUTE_INTS) {
        proto->n_ints = attribute->count;
        proto->ints = (int64_t *)attribute->ints;
    }
}

/* The field of a kind whose values are framed one by one, else 0. */
static uint32_t item_field(AttributeKind kind)
{
    static const uint32_t fields[] = {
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
    uint32_t items = item_field(attribute->kind);
    for (size_t i = 0; items && i < attribute->count; i++) {
        encode_item(encoder, items, attribute, i);
    }

    Onnx__AttributeProto proto = ONNX__ATTRIBUTE_PROTO__INIT;
    if (attribute->count > 0) {
        set_numbers(attribute, &proto);
    }
    bool type_omitted = spelled(notes, SPELLING_NO_TYPE) && encoder->model->ir_version < 2;
    proto.has_type = attribute->kind != ATTRIBUTE_UNDEFINED && !type_omitted;
    proto.type = (int32_t)attribute->kind;
    proto.has_doc_string = notes && notes->doc;
    proto.doc_string = binary_name(notes ? notes->doc : NULL);
    proto.has_ref_attr_name = attribute->reference != NULL;
    proto.ref_attr_name = binary_name(attribute->reference);
    output_add_message(encoder->output, &proto.base);
    if (attribute->kind == ATTRIBUTE_UNDEFINED || !spelled(notes, SPELLING_OPAQUE)) {
        encode_unparsed(encoder, notes);
    }
    output_close(encoder->output, frame);
}
