/* Putting a few nodes, written in ONNX's text syntax, into a model of any opset. */
#pragma once

#include "base/text.h"
#include "ir/ir.h"

/* Starts the text with the opsets: the default domain's is 13. A graph is to follow. */
void fragment_start(Text *text, Context *context, const char *other_imports);

/* Appends a line that gives `name` a float constant of that shape, such as "[3,1,1]" or "". */
void fragment_add_floats(Text *text, const char *name, const char *shape, const double *values,
                         size_t count);

typedef struct Fragment {
    const char *prefix;    /* For the names of its tensors. */
    Tensor *const *inputs; /* Of the model's main graph: one for each input of the text's graph. */
    Node *before;          /* NULL puts it last. */
    Tensor **outputs;      /* Gets one for each output of the text's graph. */
} Fragment;

/* Frees the text. A failure may leave changes. */
Status fragment_insert(Model *model, Text *text, const Fragment *fragment);

/* Raises an opset below 11 to that, and analyses the model. It comes first. */
Status fragment_prepare(Model *model);
