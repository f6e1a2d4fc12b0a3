/*
 * MONAI's 3-D RetinaNet in TensorRT 8.6: "Could not find any implementation for node
 * {ForeignNode[...]}", in a region that starts at a GroupNorm.
 *
 *     groupnorm_3d [IN.onnx [OUT.onnx [INPUT_SHAPES]]]
 *
 * The builder lacks workspace. This makes the shapes static, and prints how much it needs.
 */
#include <stdio.h>

#include "example.h"

/* Negative when a size is not a number. */
static double mebibytes_of(const onnxsurg_type *type)
{
    double bytes = (double)onnxsurg_dtype_size(onnxsurg_type_dtype(type));
    for (int axis = 0; axis < onnxsurg_type_rank(type); axis++) {
        int64_t size = onnxsurg_type_dim(type, axis).value;
        if (size < 0) {
            return -1;
        }
        bytes *= (double)size;
    }
    return onnxsurg_type_rank(type) < 0 ? -1 : bytes / (1024 * 1024);
}

/* A GroupNorm is exported as Reshape, InstanceNormalization, Reshape, Mul and Add. */
static void print_memory(onnxsurg_model *model)
{
    enum {
        TENSORS_PER_GROUPNORM = 3 /* TensorRT 8.6.0 needs over 1.3, and builds with 2.7. */
    };
    double largest = 0;
    for (onnxsurg_node norm = {0}; next_node_of(model, "InstanceNormalization", &norm);) {
        onnxsurg_tensor input;
        const onnxsurg_type *type = NULL;
        const char *text = NULL;
        must(onnxsurg_node_input(model, norm, 0, &input));
        must(onnxsurg_tensor_inferred_type(model, input, &type));
        must(onnxsurg_type_text(model, type, &text));
        double size = mebibytes_of(type);
        if (size < 0) {
            printf("%s: %s; give INPUT_SHAPES to see its size\n", name_of(model, norm), text);
        } else {
            printf("%s: %s, %.2f MiB a tensor\n", name_of(model, norm), text, size);
            largest = size > largest ? size : largest;
        }
    }
    printf("allow a workspace of %.2f MiB\n", TENSORS_PER_GROUPNORM * largest);
}

int main(int argc, char **argv)
{
    onnxsurg_model *model = load_example(argc, argv, "retinanet_head.onnx");
    if (argc > 3) {
        must(onnxsurg_model_set_input_shapes(model, argv[3]));
    }

    /* With fixed input sizes, folding turns each Shape node into a constant. */
    must(onnxsurg_fold(model, NULL, NULL));
    print_memory(model);

    bool accepted = print_verdict(model, "trt8.6");
    save_example(argc, argv, model);
    return accepted ? 0 : 1;
}
