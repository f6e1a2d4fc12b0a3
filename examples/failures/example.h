/* What the programs in this folder share: each is run as PROGRAM [IN.onnx [OUT.onnx]]. */
#pragma once

#include <onnxsurg/onnxsurg.h>

/* Ends the program with the library's message if the call failed. */
void must(onnxsurg_status status);

/* Loads IN, or without one the named file of examples/models. */
onnxsurg_model *load_example(int argc, char **argv, const char *bundled);

/* Steps `node`, whose id is 0 at first, to the model's next node of that op. False at the end. */
bool next_node_of(const onnxsurg_model *model, const char *op, onnxsurg_node *node);

const char *name_of(const onnxsurg_model *model, onnxsurg_node node);

/* Prints what the target would still object to. True when there is no error. */
bool print_verdict(onnxsurg_model *model, const char *target);

/* Saves to OUT, or else to fixed.onnx, and frees the model. */
void save_example(int argc, char **argv, onnxsurg_model *model);
