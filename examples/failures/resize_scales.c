/*
 * Stable Diffusion's VAE in TensorRT 8.2: "Resize scales must be an initializer".
 *
 * The scales are constant, but they arrive through other nodes. Compute them, and store them.
 */
#include <stdio.h>

#include "example.h"

static void store_scales(onnxsurg_model *model, onnxsurg_node resize)
{
    /* Resize takes (x, scales) in opset 10, and (x, roi, scales, sizes) from 11 on. */
    size_t input_count = 0;
    must(onnxsurg_node_input_count(model, resize, &input_count));
    size_t index = input_count == 2 ? 1 : 2;

    onnxsurg_tensor scales;
    must(onnxsurg_node_input(model, resize, index, &scales));
    if (scales.id == 0) {
        return;
    }
    unsigned roles = 0;
    must(onnxsurg_tensor_roles(model, scales, &roles));
    if (roles & ONNXSURG_ROLE_CONSTANT) {
        return;
    }

    onnxsurg_data *values = NULL;
    if (onnxsurg_tensor_evaluate(model, scales, &values) != ONNXSURG_OK) {
        printf("%s: %s\n", name_of(model, resize), onnxsurg_last_error());
        return;
    }
    onnxsurg_graph graph;
    onnxsurg_tensor stored;
    must(onnxsurg_node_graph(model, resize, &graph));
    must(onnxsurg_tensor_new_initializer(model, graph, "scales", values, &stored));
    must(onnxsurg_node_set_input(model, resize, index, stored));
    onnxsurg_data_free(values);
    printf("%s: the scales are now an initializer\n", name_of(model, resize));
}

int main(int argc, char **argv)
{
    onnxsurg_model *model = load_example(argc, argv, "vae_upsample.onnx");

    for (onnxsurg_node resize = {0}; next_node_of(model, "Resize", &resize);) {
        store_scales(model, resize);
    }
    must(onnxsurg_model_prune(model, NULL));

    bool accepted = print_verdict(model, "trt8.2");
    save_example(argc, argv, model);
    return accepted ? 0 : 1;
}
