/* Reads input shapes as people write them for trtexec, Polygraphy, onnxsim and OpenVINO. */
#pragma once

#include "ir/ir.h"

typedef struct InputShape {
    Port *port;
    const DeclaredType *type;
} InputShape;

/* Pushes an InputShape for each input that the text names. It does not change the graph. */
Status parse_input_shapes(Model *model, const char *text, Array *shapes);
