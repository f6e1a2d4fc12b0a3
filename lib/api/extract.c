#include <onnxsurg/extract.h>

#include "api/call.h"
#include "ir/model.h"
#include "passes/parts/extract.h"

void onnxsurg_extract_options_init(onnxsurg_extract_options *options, size_t size)
{
    options_init(options, size);
}

static Status resolve_tensors(Model *model, const onnxsurg_tensor *handles, size_t count,
                              List *tensors)
{
    for (size_t i = 0; i < count; i++) {
        Tensor *tensor = NULL;
        TRY(resolve_tensor(model, handles[i], &tensor));
        list_push(&model->context, tensors, tensor);
    }
    return model->context.failure;
}

static Status cut(Model *model, const onnxsurg_extract_options *options, Boundary *boundary,
                  Model **part)
{
    if (options->around.id == 0) {
        TRY(resolve_tensors(model, options->inputs, options->input_count, &boundary->inputs));
        TRY(resolve_tensors(model, options->outputs, options->output_count, &boundary->outputs));
        return extract_between(model, boundary, part);
    }
    if (options->input_count > 0 || options->output_count > 0) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "a part lies either between tensors or around a node");
    }
    Node *centre = NULL;
    TRY(resolve_node(model, options->around, &centre));
    return extract_around(centre, options->depth, part);
}

onnxsurg_status onnxsurg_extract(onnxsurg_model *model, const onnxsurg_extract_options *options,
                                 onnxsurg_model **part)
{
    onnxsurg_extract_options chosen;
    Boundary boundary = {0};
    Model *made = NULL;

    REQUIRE(model);
    REQUIRE(part);
    TRY(options_read(options, &chosen, sizeof chosen));
    REQUIRE_ARRAY(chosen.inputs, chosen.input_count);
    REQUIRE_ARRAY(chosen.outputs, chosen.output_count);
    Status status = finish(model, cut(model, &chosen, &boundary, &made));
    boundary_free(&model->context, &boundary);
    if (status == ONNXSURG_OK && chosen.replace_weights) {
        status = finish(made, replace_weights(made));
    }
    if (status == ONNXSURG_OK) {
        *part = made;
    } else {
        model_free(made);
    }
    return status;
}

static Status split(Model *model, const onnxsurg_node *handles, size_t count, List *nodes,
                    Model *stages[STAGE_COUNT])
{
    for (size_t i = 0; i < count; i++) {
        Node *node = NULL;
        TRY(resolve_node(model, handles[i], &node));
        list_push(&model->context, nodes, node);
    }
    TRY(model->context.failure);
    return model_split(model, nodes, stages);
}

onnxsurg_status onnxsurg_split(onnxsurg_model *model, const onnxsurg_node *nodes, size_t node_count,
                               onnxsurg_stages *stages)
{
    List chosen = {0};
    Model *made[STAGE_COUNT] = {0};

    REQUIRE(model);
    REQUIRE(nodes);
    REQUIRE(stages);
    if (node_count == 0 || stages->size < sizeof *stages) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "a split needs a node, and the size of its result set");
    }
    Status status = finish(model, split(model, nodes, node_count, &chosen, made));
    list_free(&model->context, &chosen);
    if (status == ONNXSURG_OK) {
        onnxsurg_stages result = {sizeof result, made[STAGE_BEFORE], made[STAGE_MIDDLE],
                                  made[STAGE_AFTER]};
        return result_write(stages, &result, sizeof result);
    }
    for (Stage stage = STAGE_BEFORE; stage < STAGE_COUNT; stage++) {
        model_free(made[stage]);
    }
    return status;
}
