/* Models written as text, for tests. Each function fails the test when it cannot do its job. */
#pragma once

#include "ir/ir.h"

/*
 * ONNX's text syntax (docs/files.md). Without a header, the model has IR version 10 and opset 21:
 *     text_model("g (float[n,3] x) => (y) <float one = {1}> { y = Add (x, one) }")
 */
Model *text_model(const char *text);

/* The same at another opset. It also imports ai.onnx.ml, com.microsoft and `local`. */
Model *text_model_at(int opset, const char *text);

Tensor *tensor_named(const Model *model, const char *name);

/* The node that makes the tensor of that name. */
Node *producer_of(const Model *model, const char *name);

/* These strings live as long as the model. */

/* The ops of the main graph and its subgraphs, in order: "Relu If Add". */
const char *model_ops(Model *model);

/* The whole model as `print` shows it. */
const char *model_text(Model *model);

/* What analysis knows of the tensor: "float[n,3]". */
const char *value_text(Model *model, const char *name);
