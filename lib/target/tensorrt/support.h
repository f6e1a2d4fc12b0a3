/* The ops, types and opsets that each release of TensorRT's ONNX parser has. */
#pragma once

#include "target/target.h"

/* The RELEASE() to check by, or 0 when there is no table. -1 stands for the newest. */
int tensorrt_release(int major, int minor);

int tensorrt_max_opset(int release);
bool tensorrt_has_type(int release, DType dtype);

/* Whether the parser has an importer of that name. It never looks at the domain. */
bool tensorrt_imports(int release, const char *op);

/* Whether the release comes with that plugin, as far as this library emits it. */
bool tensorrt_ships_plugin(int release, const char *op);
