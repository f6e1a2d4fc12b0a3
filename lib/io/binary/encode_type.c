#include "io/binary/encoder.h"

static void encode_shape(Output *output, const DeclaredType *type)
{
    Frame shape = output_open(output, FIELD_TYPE_TENSOR_SHAPE);
    for (int i = 0; i < type->rank; i++) {
        const DeclaredDim *dim = &type->dims[i];
        Frame frame = output_open(output, FIELD_TENSOR_SHAPE_DIM);
        if (dim->has_value) {
            output_add_integer(output, FIELD_TENSOR_SHAPE_DIMENSION_DIM_VALUE, dim->value);
        } else if (dim->name) {
            output_add_field(output, FIELD_TENSOR_SHAPE_DIMENSION_DIM_PARAM, name_bytes(dim->name));
        }
        output_close(output, frame);
    }
    output_close(output, shape);
}

/* A sparse tensor's type has the same fields as a dense one's. */
static void encode_tensor_type(Output *output, const DeclaredType *type)
{
    output_add_integer(output, FIELD_TYPE_TENSOR_ELEM_TYPE, (int32_t)type->dtype);
    if (type->rank >= 0) {
        encode_shape(output, type);
    }
}

static void encode_map_type(Output *output, const DeclaredType *type)
{
    output_add_integer(output, FIELD_TYPE_MAP_KEY_TYPE, (int32_t)type->dtype);
    encode_type_field(output, FIELD_TYPE_MAP_VALUE_TYPE, type->inner);
}

void encode_type(Output *output, const DeclaredType *type)
{
    static const uint32_t fields[] = {
        [TYPE_TENSOR] = FIELD_TYPE_TENSOR_TYPE,        [TYPE_SEQUENCE] = FIELD_TYPE_SEQUENCE_TYPE,
        [TYPE_OPTIONAL] = FIELD_TYPE_OPTIONAL_TYPE,    [TYPE_MAP] = FIELD_TYPE_MAP_TYPE,
        [TYPE_SPARSE] = FIELD_TYPE_SPARSE_TENSOR_TYPE, [TYPE_OPAQUE] = FIELD_TYPE_OPAQUE_TYPE,
    };
    if (type->encoded.size > 0 || type->kind == TYPE_UNKNOWN) {
        output_add(output, type->encoded);
        return;
    }
    Frame frame = output_open(output, fields[type->kind]);
    if (type->kind == TYPE_TENSOR || type->kind == TYPE_SPARSE) {
        encode_tensor_type(output, type);
    } else if (type->kind == TYPE_MAP) {
        encode_map_type(output, type);
    } else if (type->kind == TYPE_SEQUENCE) {
        encode_type_field(output, FIELD_TYPE_SEQUENCE_ELEM_TYPE, type->inner);
    } else if (type->kind == TYPE_OPTIONAL) {
        encode_type_field(output, FIELD_TYPE_OPTIONAL_ELEM_TYPE, type->inner);
    }
    output_close(output, frame);
}

void encode_type_field(Output *output, uint32_t field, const DeclaredType *type)
{
    if (type) {
        Frame frame = output_open(output, field);
        encode_type(output, type);
        output_close(output, frame);
    }
}
