#include "io/binary/decoder.h"

static Data *decode_part(Decoder *decoder, const ProtobufCBinaryData *pieces, size_t count)
{
    Bytes bytes;
    Stored stored;
    bool decoded = count > 0 && decoder_join(decoder, pieces, count, &bytes) == ONNXSURG_OK &&
                   decode_tensor(decoder, bytes, &stored) == ONNXSURG_OK;
    return decoded ? stored.data : NULL;
}

bool decode_lone_sparse(Model *model, Bytes encoded, Sparse *sparse)
{
    /* Loading has taken in any external data, so there is no file to read from. */
    const InputBytes nothing = {.bytes = ""};
    DataFiles files;
    Decoder decoder;
    data_files_init(&files, model, NULL, NULL);
    decoder_init(&decoder, model, &nothing, &files);

    *sparse = (Sparse){0};
    const Onnx__SparseTensorProto *proto =
        decoder_unpack(&decoder, &onnx__sparse_tensor_proto__descriptor, encoded);
    if (proto && proto->n_dims <= LIMIT_RANK) {
        sparse->rank = (int)proto->n_dims;
        for (int axis = 0; axis < sparse->rank; axis++) {
            sparse->dims[axis] = proto->dims[axis];
        }
        sparse->values = decode_part(&decoder, proto->values, proto->n_values);
        sparse->indices = decode_part(&decoder, proto->indices, proto->n_indices);
    }
    decoder_free(&decoder);
    data_files_free(&files);

    size_t count = 0;
    bool readable = sparse->values && (sparse->indices || sparse->values->count == 0) &&
                    dims_count(sparse->rank, sparse->dims, &count);
    if (!readable) {
        sparse_release(sparse);
    }
    return readable;
}

void sparse_release(Sparse *sparse)
{
    data_release(sparse->values);
    data_release(sparse->indices);
}
