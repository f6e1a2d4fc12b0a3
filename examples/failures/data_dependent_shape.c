/*
 * DETA in TensorRT 8.6: "ForeignNode does not support data-dependent shape".
 *
 * Removes the data-dependent shapes that have an exact static form, and traces each of the others
 * to the node that starts it.
 * Then cuts the model into stages around NMS, so that the first has no such shape left.
 */
#include <stdio.h>

#include "example.h"

/* x[mask] = y[mask], as torch exports it. */
static const char RULE[] =
    "rule assign_by_mask\n"
    "  match  picked = GatherND(y, Transpose<perm = [1, 0]>(NonZero(mask)))\n"
    "         places = Transpose<perm = [1, 0]>(NonZero(Expand(mask, Shape(x))))\n"
    "         count  = Unsqueeze<axes = [0]>(Gather(Shape(places), 0))\n"
    "         z      = ScatterND(x, places, Slice(Reshape(picked, [-1]), [0], count, [0]))\n"
    "  where  shape(mask) == shape(x) and shape(y) == shape(x)\n"
    "  emit   z = Where(mask, y, x)\n";

/* The node whose data decides a size of this node's first output. The id is 0 when none does. */
static onnxsurg_node origin_of_size(onnxsurg_model *model, onnxsurg_node node)
{
    onnxsurg_node origin = {0};
    onnxsurg_tensor output;
    const onnxsurg_type *type = NULL;
    must(onnxsurg_node_output(model, node, 0, &output));
    if (output.id != 0) {
        must(onnxsurg_tensor_inferred_type(model, output, &type));
    }
    for (int axis = 0; axis < onnxsurg_type_rank(type) && origin.id == 0; axis++) {
        must(onnxsurg_tensor_dim_origin(model, output, axis, &origin));
    }
    return origin;
}

static size_t count_sized_by_data(onnxsurg_model *model, bool print_each)
{
    size_t count = 0;
    onnxsurg_node node = {0};
    must(onnxsurg_model_sort(model));
    must(onnxsurg_model_next_node(model, node, &node));
    while (node.id != 0) {
        onnxsurg_node origin = origin_of_size(model, node);
        count += origin.id != 0;
        if (print_each && origin.id == node.id) {
            printf("  %s starts one\n", name_of(model, node));
        } else if (print_each && origin.id != 0) {
            printf("  %s has its size from %s\n", name_of(model, node), name_of(model, origin));
        }
        must(onnxsurg_model_next_node(model, node, &node));
    }
    return count;
}

static void save_stage(onnxsurg_model *stage, const char *path)
{
    if (stage) {
        size_t count = count_sized_by_data(stage, false);
        must(onnxsurg_model_save(stage, path, NULL));
        printf("wrote %s, with %zu such nodes\n", path, count);
        onnxsurg_model_free(stage);
    }
}

/* The middle stage is for another runtime. Together the three compute what the model does. */
static void cut_around_nms(onnxsurg_model *model)
{
    onnxsurg_node nms = {0};
    if (next_node_of(model, "NonMaxSuppression", &nms)) {
        onnxsurg_stages stages = {.size = sizeof stages};
        must(onnxsurg_split(model, &nms, 1, &stages));
        save_stage(stages.before, "part.before.onnx");
        save_stage(stages.middle, "part.middle.onnx");
        save_stage(stages.after, "part.after.onnx");
    }
}

int main(int argc, char **argv)
{
    onnxsurg_model *model = load_example(argc, argv, "deta_proposals.onnx");
    printf("nodes with a data-dependent shape: %zu\n", count_sized_by_data(model, false));

    onnxsurg_rules *rules = NULL;
    must(onnxsurg_rules_new(NULL, &rules));
    must(onnxsurg_rules_add_text(rules, RULE));
    must(onnxsurg_rewrite(model, rules, NULL, NULL));
    onnxsurg_rules_free(rules);
    printf("after the rule: %zu\n", count_sized_by_data(model, false));

    /* fix knows more forms, such as x[mask] *= 2, and folds the masks that are constant. */
    must(onnxsurg_fix(model, "trt8.6", NULL, NULL));
    printf("after fix: %zu\n", count_sized_by_data(model, false));
    count_sized_by_data(model, true);
    cut_around_nms(model);

    bool accepted = print_verdict(model, "trt8.6");
    save_example(argc, argv, model);
    return accepted ? 0 : 1;
}
