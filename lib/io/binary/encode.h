/* From the IR to ONNX's binary form. */
#pragma once

#include "io/binary/output.h"
#include "ir/ir.h"

typedef struct ExternalPlan {
    const char *location;
    Output *data;    /* Receives the data file. */
    bool attributes; /* Large Constant nodes and the like go there too. */
} ExternalPlan;

/* The model has been through model_make_writable(). A NULL plan keeps all data inside. */
Status encode_model(Model *model, const ExternalPlan *plan, Output *output);

/* The fields of a TypeProto. */
void encode_type(Output *output, const DeclaredType *type);
