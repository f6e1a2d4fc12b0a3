/* From ONNX's binary form to the IR. */
#pragma once

#include "io/input.h"

/* Fills an empty model. After a failure the model is only good for freeing. */
Status decode_model(Model *model, const InputBytes *input, DataFiles *files);

/* The type that an encoded TypeProto states. */
Status decode_lone_type(Model *model, Bytes encoded, const DeclaredType **type);

typedef struct Sparse {
    int rank;
    int64_t dims[LIMIT_RANK];
    Data *values;
    Data *indices; /* May be NULL when there are no values. Not checked against the rest. */
} Sparse;

/* The parts of an encoded SparseTensorProto. False when it cannot be read. */
bool decode_lone_sparse(Model *model, Bytes encoded, Sparse *sparse);
void sparse_release(Sparse *sparse);
