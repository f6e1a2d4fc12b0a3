#include "io/binary/decoder.h"
#include "io/binary/encode.h"

typedef struct KnownType {
    Bytes encoded;
    DeclaredType type;
} KnownType;

static Status decode_nested(Decoder *decoder, Bytes bytes, int depth, const DeclaredType **type);

static Status decode_shape(Decoder *decoder, const Onnx__TensorShapeProto *shape,
                           DeclaredType *type)
{
    if (!shape) {
        return ONNXSURG_OK;
    }
    DeclaredDim *dims = arena_new(&decoder->model->arena, shape->n_dim, sizeof *dims);
    for (size_t i = 0; dims && i < shape->n_dim; i++) {
        const Onnx__TensorShapeDimensionProto *dim = shape->dim[i];
        if (dim->has_dim_param) {
            dims[i].name = decoder_name(decoder, dim->dim_param);
        } else {
            dims[i] = (DeclaredDim){.has_value = dim->has_dim_value, .value = dim->dim_value};
        }
    }
    type->rank = (int)shape->n_dim;
    type->dims = dims;
    return decoder->model->context.failure;
}

static Status decode_inner(Decoder *decoder, const ProtobufCBinaryData *pieces, size_t count,
                           int depth, DeclaredType *type)
{
    if (count == 0) {
        return ONNXSURG_OK;
    }
    Bytes bytes;
    TRY(decoder_join(decoder, pieces, count, &bytes));
    return decode_nested(decoder, bytes, depth + 1, &type->inner);
}

static Status decode_kind(Decoder *decoder, const Onnx__TypeProto *proto, int depth,
                          DeclaredType *type)
{
    const Onnx__TypeTensorProto *tensor =
        proto->tensor_type ? proto->tensor_type : proto->sparse_tensor_type;
    if (tensor) {
        type->kind = proto->tensor_type ? TYPE_TENSOR : TYPE_SPARSE;
        type->dtype = (DType)tensor->elem_type;
        return decode_shape(decoder, tensor->shape, type);
    }
    const Onnx__TypeSequenceProto *holder =
        proto->sequence_type ? proto->sequence_type : proto->optional_type;
    if (holder) {
        type->kind = proto->sequence_type ? TYPE_SEQUENCE : TYPE_OPTIONAL;
        return decode_inner(decoder, holder->elem_type, holder->n_elem_type, depth, type);
    }
    if (proto->map_type) {
        const Onnx__TypeMapProto *map = proto->map_type;
        type->kind = TYPE_MAP;
        type->dtype = (DType)map->key_type;
        return decode_inner(decoder, map->value_type, map->n_value_type, depth, type);
    }
    type->kind = proto->opaque_type ? TYPE_OPAQUE : TYPE_UNKNOWN;
    return ONNXSURG_OK;
}

/* A type keeps its bytes only when they say more than its fields do. */
static Status keep_if_richer(Context *context, KnownType *known)
{
    Output output;
    output_init(&output, context);
    encode_type(&output, &known->type);
    if (!bytes_equal(output_bytes(&output), known->encoded)) {
        known->type.encoded = known->encoded;
    }
    output_free(&output);
    return context->failure;
}

static Status decode_nested(Decoder *decoder, Bytes bytes, int depth, const DeclaredType **type)
{
    Model *model = decoder->model;
    if (depth > LIMIT_NESTING) {
        return nesting_failure("types");
    }
    uint64_t hash = hash_bytes(bytes.data, bytes.size, (uint64_t)depth);
    KnownType *known = map_get(&decoder->types, hash);
    if (!known || !bytes_equal(known->encoded, bytes)) {
        const Onnx__TypeProto *proto =
            decoder_unpack(decoder, &onnx__type_proto__descriptor, bytes);
        known = arena_new(&model->arena, 1, sizeof *known);
        const char *copy = arena_string(&model->arena, bytes.data, bytes.size);
        if (!proto || !known || !copy) {
            return decoder_failure(decoder);
        }
        *known = (KnownType){.encoded = {copy, bytes.size}, .type = {.rank = -1}};
        TRY(decode_kind(decoder, proto, depth, &known->type));
        TRY(keep_if_richer(&model->context, known));
        map_put(&model->context, &decoder->types, hash, known);
    }
    *type = &known->type;
    return model->context.failure;
}

Status decode_type(Decoder *decoder, Bytes bytes, const DeclaredType **type)
{
    return decode_nested(decoder, bytes, 0, type);
}

Status decode_lone_type(Model *model, Bytes encoded, const DeclaredType **type)
{
    Decoder decoder;
    decoder_init(&decoder, model, NULL, NULL);
    Status status = decode_type(&decoder, encoded, type);
    decoder_free(&decoder);
    return status;
}
