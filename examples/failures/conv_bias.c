/*
 * YOLOv9 in TensorRT 8.4: "The bias tensor is required to be an initializer for the Conv operator".
 *
 * The exporter stored equal biases once, and gave the other Conv nodes an Identity of that one.
 * Let each read the stored bias itself.
 */
#include <stdio.h>

#include "example.h"

enum {
    BIAS = 2 /* Conv takes (x, weight, bias). */
};

static onnxsurg_tensor source_of(const onnxsurg_model *model, onnxsurg_tensor tensor)
{
    while (tensor.id != 0) {
        onnxsurg_node producer;
        must(onnxsurg_tensor_producer(model, tensor, &producer, NULL));
        if (!onnxsurg_node_is(model, producer, "Identity")) {
            break;
        }
        must(onnxsurg_node_input(model, producer, 0, &tensor));
    }
    return tensor;
}

int main(int argc, char **argv)
{
    onnxsurg_model *model = load_example(argc, argv, "yolo_head.onnx");
    must(onnxsurg_model_sort(model)); /* Refuses a cycle, in which source_of() would not end. */

    for (onnxsurg_node conv = {0}; next_node_of(model, "Conv", &conv);) {
        onnxsurg_tensor bias;
        must(onnxsurg_node_input(model, conv, BIAS, &bias));
        onnxsurg_tensor source = source_of(model, bias);
        if (source.id != bias.id) {
            must(onnxsurg_node_set_input(model, conv, BIAS, source));
            printf("%s: reads its bias without Identity\n", name_of(model, conv));
        }
    }
    must(onnxsurg_model_prune(model, NULL));

    bool accepted = print_verdict(model, "trt8.4");
    save_example(argc, argv, model);
    return accepted ? 0 : 1;
}
