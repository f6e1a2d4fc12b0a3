/*
 * At opset 10, ONNX's inference gives a Slice with constant bounds the named sizes of its input.
 * onnxruntime then shares a buffer between tensors of the two sizes, and stops with an error.
 */
#include "ir/declared.h"
#include "ir/model.h"
#include "passes/fold/internal.h"

static Status name_sliced_sizes(Rewriter *rewriter, const Node *slice)
{
    Model *model = node_model(slice);
    const Value *input = &node_input(slice, 0)->value;
    Tensor *result = slice->outputs[0];
    const DeclaredType *declared = tensor_declared_type(result);
    int rank = value_rank(&result->value);
    DeclaredDim dims[LIMIT_RANK] = {0};
    bool is_new = false;
    for (int axis = 0; axis < rank; axis++) {
        if (declared && declared->rank == rank) {
            dims[axis] = declared->dims[axis];
        }
        if (!dims[axis].has_value && !dims[axis].name && value_static_dim(input, axis) < 0 &&
            value_dim(input, axis) != value_dim(&result->value, axis)) {
            dims[axis].name = model_format_name(model, "%s_dim_%d", result->name, axis);
            is_new = dims[axis].name != NULL;
        }
    }
    if (is_new && rewriter_record_named(rewriter, result->name, NULL)) {
        TRY(tensor_set_value_info(result, declared_tensor(model, result->value.dtype, rank, dims)));
    }
    return model->context.failure;
}

static Status declare_sliced_sizes(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    if (opsets_version(&model->opsets, "") != 10) {
        return ONNXSURG_OK;
    }
    TRY(analysis_update(model));
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        const Tensor *result = node_is(node, "Slice") ? node_output(node, 0) : NULL;
        if (result && node_input(node, 0) && result->output_count == 0 &&
            result->value.dtype != ONNXSURG_UNDEFINED && !graph_function(node->graph)) {
            TRY(name_sliced_sizes(rewriter, node));
        }
    }
    return ONNXSURG_OK;
}

const Rewrite pass_sliced_sizes = {"declare_sliced_sizes",
                                   "At opset 10, declare that a Slice changes a dynamic size",
                                   .on_model = declare_sliced_sizes};
