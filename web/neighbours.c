/* A query that fails leaves its result empty, and the drawing then lacks a label. */
#include "neighbours.h"

enum {
    MOST_BOXES = 5, /* Around one box, on one side. */
    SOURCE_DEPTH = 2
};

static void json_type(Json *json, onnxsurg_model *model, onnxsurg_tensor tensor)
{
    const onnxsurg_type *type = NULL;
    const char *text = "";
    if (onnxsurg_tensor_inferred_type(model, tensor, &type) == ONNXSURG_OK && type) {
        (void)onnxsurg_type_text(model, type, &text);
    }
    json_string(json, "type", text);
}

/* A box is a node, or else a tensor at the edge of the graph. */
static void json_box(Json *json, onnxsurg_model *model, onnxsurg_node node, onnxsurg_tensor tensor,
                     const char *role)
{
    const char *name = "";
    const char *op = "";
    if (node.id != 0) {
        (void)onnxsurg_node_name(model, node, &name);
        (void)onnxsurg_node_op(model, node, &op);
    } else {
        (void)onnxsurg_tensor_name(model, tensor, &name);
    }
    json_bool(json, "is_node", node.id != 0);
    json_string(json, "title", node.id != 0 ? op : role);
    json_string(json, "name", name);
    json_type(json, model, tensor);
}

static void json_sources(Json *json, onnxsurg_model *model, onnxsurg_node node, int depth)
{
    size_t count = 0;
    if (node.id != 0 && depth <= SOURCE_DEPTH) {
        (void)onnxsurg_node_input_count(model, node, &count);
    }
    json_begin_array(json, "sources");
    for (size_t i = 0; i < count && i < MOST_BOXES; i++) {
        onnxsurg_tensor tensor = {0};
        onnxsurg_node producer = {0};
        size_t position = 0;
        unsigned roles = 0;
        (void)onnxsurg_node_input(model, node, i, &tensor);
        (void)onnxsurg_tensor_roles(model, tensor, &roles);
        (void)onnxsurg_tensor_producer(model, tensor, &producer, &position);

        /* The constants of a neighbour would crowd the drawing. */
        bool is_clutter = depth > 1 && i > 0 && (roles & ONNXSURG_ROLE_CONSTANT);
        if (tensor.id != 0 && !is_clutter) {
            json_begin_object(json, NULL);
            json_box(json, model, producer, tensor,
                     roles & ONNXSURG_ROLE_INITIALIZER ? "initializer" : "input");
            json_sources(json, model, producer, depth + 1);
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static void json_readers(Json *json, onnxsurg_model *model, onnxsurg_node node)
{
    size_t output_count = 0;
    size_t shown = 0;
    (void)onnxsurg_node_output_count(model, node, &output_count);
    json_begin_array(json, "readers");
    for (size_t i = 0; i < output_count && shown < MOST_BOXES; i++) {
        onnxsurg_tensor tensor = {0};
        onnxsurg_use uses[MOST_BOXES];
        size_t count = 0;
        (void)onnxsurg_node_output(model, node, i, &tensor);
        (void)onnxsurg_tensor_uses(model, tensor, uses, MOST_BOXES, &count);
        for (size_t j = 0; j < count && shown < MOST_BOXES; j++, shown++) {
            json_begin_object(json, NULL);
            json_box(json, model, uses[j].node, tensor, "output");
            json_end_object(json);
        }
    }
    json_end_array(json);
}

void json_neighbours(Json *json, onnxsurg_model *model, onnxsurg_node node)
{
    json_sources(json, model, node, 1);
    json_readers(json, model, node);
}
