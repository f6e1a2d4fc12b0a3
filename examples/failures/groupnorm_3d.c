/*
 * MONAI's 3-D RetinaNet in TensorRT 8.6: "Could not find any implementation for node
 * {ForeignNode[...]}", in a region that starts at a GroupNorm.
 *
 *     groupnorm_3d [IN.onnx [OUT.onnx [--split] [INPUT_SHAPES]]]
 *
 * Shows the memory that each GroupNorm needs, and makes its shapes static. --split also replaces
 * its InstanceNormalization. The cause is not confirmed: these may help, but are not known to.
 */
#include <stdio.h>
#include <string.h>

#include "example.h"

/* In float16 the sums over a whole volume can overflow, so it is for float only. */
static const char SPLIT_RULE[] =
    "rule split_groupnorm\n"
    "  match  grouped = Reshape<...>(x, _)\n"
    "         y = InstanceNormalization<epsilon = epsilon>(grouped, scale, bias)\n"
    "  shared grouped\n"
    "  where  type(x) == float and rank(grouped) == 3 and scalar(scale) == 1 and scalar(bias) == "
    "0\n"
    "  emit   centred  = Sub(grouped, ReduceMean<axes = [2]>(grouped))\n"
    "         variance = ReduceMean<axes = [2]>(Mul(centred, centred))\n"
    "         y        = Div(centred, Sqrt(Add(variance, epsilon)))\n";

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
        TENSORS_PER_GROUPNORM = 4 /* Its input, and the results of the three nodes that compute. */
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
    printf("the largest GroupNorm of known size holds up to %.2f MiB\n",
           TENSORS_PER_GROUPNORM * largest);
}

static void split_groupnorms(onnxsurg_model *model)
{
    onnxsurg_rules *rules = NULL;
    onnxsurg_report *report = NULL;
    must(onnxsurg_rules_new(NULL, &rules));
    must(onnxsurg_rules_add_text(rules, SPLIT_RULE));
    must(onnxsurg_rewrite(model, rules, NULL, &report));
    printf("GroupNorms split: %zu\n", onnxsurg_report_change_count(report));
    onnxsurg_report_free(report);
    onnxsurg_rules_free(rules);
}

int main(int argc, char **argv)
{
    onnxsurg_model *model = load_example(argc, argv, "retinanet_head.onnx");
    bool split = false;
    for (int i = 3; i < argc; i++) {
        if (strcmp(argv[i], "--split") == 0) {
            split = true;
        } else {
            must(onnxsurg_model_set_input_shapes(model, argv[i]));
        }
    }

    /* With fixed input sizes, folding turns each Shape node into a constant. */
    must(onnxsurg_fold(model, NULL, NULL));
    print_memory(model);
    if (split) {
        split_groupnorms(model);
    }

    bool accepted = print_verdict(model, "trt8.6");
    save_example(argc, argv, model);
    return accepted ? 0 : 1;
}
