#include "support/handles.h"

#include <string.h>

#include "base/map.h"

void assert_error_holds(const char *words)
{
    ck_assert_msg(strstr(onnxsurg_last_error(), words), "'%s' lacks '%s'", onnxsurg_last_error(),
                  words);
}

onnxsurg_model *reloaded(onnxsurg_model *model)
{
    onnxsurg_buffer *file = NULL;
    ASSERT_OK(onnxsurg_model_save_memory(model, NULL, &file));
    onnxsurg_model_free(model);
    ASSERT_OK(onnxsurg_model_load_memory(onnxsurg_buffer_data(file), onnxsurg_buffer_size(file),
                                         NULL, &model));
    onnxsurg_buffer_free(file);
    return model;
}

uint64_t model_digest(onnxsurg_model *model)
{
    onnxsurg_buffer *file = NULL;
    ASSERT_OK(onnxsurg_model_save_memory(model, NULL, &file));
    uint64_t digest = hash_bytes(onnxsurg_buffer_data(file), onnxsurg_buffer_size(file), 0);
    onnxsurg_buffer_free(file);
    return digest;
}

onnxsurg_tensor named_tensor(const onnxsurg_model *model, const char *name)
{
    onnxsurg_tensor tensor;
    ASSERT_OK(onnxsurg_model_find_tensor(model, name, &tensor));
    return tensor;
}

onnxsurg_node named_node(const onnxsurg_model *model, const char *name)
{
    onnxsurg_node node;
    ASSERT_OK(onnxsurg_model_find_node(model, name, &node));
    return node;
}

onnxsurg_tensor input_of(const onnxsurg_model *model, onnxsurg_node node, size_t index)
{
    onnxsurg_tensor tensor;
    ASSERT_OK(onnxsurg_node_input(model, node, index, &tensor));
    return tensor;
}

onnxsurg_tensor output_of(const onnxsurg_model *model, onnxsurg_node node, size_t index)
{
    onnxsurg_tensor tensor;
    ASSERT_OK(onnxsurg_node_output(model, node, index, &tensor));
    return tensor;
}

const char *name_of(const onnxsurg_model *model, onnxsurg_tensor tensor)
{
    const char *name = NULL;
    ASSERT_OK(onnxsurg_tensor_name(model, tensor, &name));
    return name;
}

const char *type_text_of(onnxsurg_model *model, onnxsurg_tensor tensor)
{
    const onnxsurg_type *type = NULL;
    const char *text = NULL;
    ASSERT_OK(onnxsurg_tensor_type(model, tensor, &type));
    ASSERT_OK(onnxsurg_type_text(model, type, &text));
    return text;
}

onnxsurg_node add_unary(onnxsurg_model *model, onnxsurg_graph graph, const char *op,
                        onnxsurg_tensor input)
{
    onnxsurg_node node;
    ASSERT_OK(onnxsurg_node_new(model, graph, op, &input, 1, NULL, &node));
    return node;
}
