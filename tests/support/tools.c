#include "support/tools.h"

#include "api/call.h"

onnxsurg_status inspect_model(onnxsurg_model *model)
{
    onnxsurg_print_options drawing = {.size = sizeof drawing, .format = ONNXSURG_PRINT_DOT};
    onnxsurg_buffer *text = NULL;
    onnxsurg_summary *summary = NULL;
    onnxsurg_differences *differences = NULL;
    TRY(onnxsurg_print(model, &drawing, &text));
    onnxsurg_buffer_free(text);
    TRY(onnxsurg_info(model, NULL, &summary));
    onnxsurg_summary_free(summary);
    TRY(onnxsurg_diff(model, model, NULL, &differences));
    onnxsurg_differences_free(differences);
    return ONNXSURG_OK;
}

onnxsurg_status cut_and_join(onnxsurg_model *model)
{
    onnxsurg_node last = node_handle(model->graph->last_node);
    onnxsurg_extract_options around = {
        .size = sizeof around, .around = last, .depth = 1, .replace_weights = true};
    onnxsurg_stages stages = {.size = sizeof stages};
    onnxsurg_model *part = NULL;
    onnxsurg_model *whole = NULL;
    TRY(onnxsurg_extract(model, &around, &part));
    onnxsurg_model_free(part);
    TRY(onnxsurg_split(model, &last, 1, &stages));
    Status status = stages.before ? onnxsurg_merge(stages.before, stages.middle, NULL, &whole, NULL)
                                  : ONNXSURG_OK;
    onnxsurg_model_free(whole);
    onnxsurg_model_free(stages.before);
    onnxsurg_model_free(stages.middle);
    onnxsurg_model_free(stages.after);
    return status;
}

static Status build_sum(onnxsurg_model *model, onnxsurg_tensor *tensor, onnxsurg_node *node)
{
    const double one = 1;
    onnxsurg_data *data = NULL;
    TRY(onnxsurg_node_new(model, onnxsurg_model_graph(model), "Add", tensor, 1, NULL, node));
    TRY(onnxsurg_data_new(model, ONNXSURG_DOUBLE, 0, NULL, &one, sizeof one, &data));
    Status status = onnxsurg_node_set_constant(model, *node, 1, data, true);
    onnxsurg_data_free(data);
    TRY(status);
    TRY(onnxsurg_node_finish(model, *node));
    return onnxsurg_node_output(model, *node, 0, tensor);
}

onnxsurg_status build_and_fuse(onnxsurg_model *model)
{
    onnxsurg_tensor output;
    onnxsurg_node sums[2];
    onnxsurg_node call;
    const onnxsurg_type *type = NULL;
    TRY(onnxsurg_graph_output(model, onnxsurg_model_graph(model), 0, &output));
    onnxsurg_tensor sum = output;
    TRY(build_sum(model, &sum, &sums[0]));
    TRY(build_sum(model, &sum, &sums[1]));
    TRY(onnxsurg_tensor_replace(model, output, sum));
    onnxsurg_fuse_options options = {
        .size = sizeof options, .inputs = &output, .input_count = 1, .as_function = true};
    TRY(onnxsurg_fuse_nodes(model, sums, 2, "AddTwo", &options, &call));
    TRY(onnxsurg_tensors_types(model, &sum, 1, &type));
    return onnxsurg_fuse_nodes(model, &call, 1, "Plugin", NULL, &call);
}
