/* From the IR to ONNX's binary form. */
#pragma once

#include "io/external_plan.h"

/* A ModelWriter. */
Status encode_model(Model *model, const ExternalPlan *plan, Output *output);

/* The fields of a TypeProto. */
void encode_type(Output *output, const DeclaredType *type);

/* The fields of a sparse initializer's SparseTensorProto. */
void encode_sparse(Output *output, const Tensor *tensor);
