/* Short forms of the public API, which assert success. */
#pragma once

#include <onnxsurg/onnxsurg.h>

#include "support/suite.h"
#include "support/text_model.h"

/* `call` gives that status, and a message that holds `words`. */
#define ASSERT_FAILS(call, status, words)                                                          \
    do {                                                                                           \
        ck_assert_int_eq((call), (status));                                                        \
        assert_error_holds(words);                                                                 \
    } while (0)

void assert_error_holds(const char *words);

/* Saves the model into memory, frees it, and loads it again. */
onnxsurg_model *reloaded(onnxsurg_model *model);

/* A hash of the model's file: equal when nothing has changed. */
uint64_t model_digest(onnxsurg_model *model);

onnxsurg_tensor named_tensor(const onnxsurg_model *model, const char *name);
onnxsurg_node named_node(const onnxsurg_model *model, const char *name);
onnxsurg_tensor input_of(const onnxsurg_model *model, onnxsurg_node node, size_t index);
onnxsurg_tensor output_of(const onnxsurg_model *model, onnxsurg_node node, size_t index);
const char *name_of(const onnxsurg_model *model, onnxsurg_tensor tensor);
const char *type_text_of(onnxsurg_model *model, onnxsurg_tensor tensor);

/* A node with one input, at the end of the graph. */
onnxsurg_node add_unary(onnxsurg_model *model, onnxsurg_graph graph, const char *op,
                        onnxsurg_tensor input);
