/* From ONNX's binary form to the IR. */
#pragma once

#include "io/origin.h"

/* Fills an empty model. After a failure the model is only good for freeing. */
Status decode_model(Model *model, const Origin *origin, DataFiles *files);

/* The type that an encoded TypeProto states. */
Status decode_lone_type(Model *model, Bytes encoded, const DeclaredType **type);
