/* Inputs and outputs in types that TensorRT has. The caller must then feed and read those. */
#include "check/repairs/repairs.h"
#include "passes/surgery/interface.h"
#include "tensor/formats.h"

static Status cast_ports(Rewriter *rewriter, DType from, DType to)
{
    Model *model = rewriter_model(rewriter);
    const Graph *graph = model->graph;
    const char *message =
        arena_format(&model->arena, "It is now %s, not %s", dtype_name(to), dtype_name(from));
    for (size_t i = 0; i < graph->inputs.count + graph->outputs.count; i++) {
        bool is_input = i < graph->inputs.count;
        const Port *port = is_input ? graph_input_port(graph, i)
                                    : graph_output_port(graph, i - graph->inputs.count);
        Tensor *tensor = port->use.tensor;
        const DeclaredType *type = port->declaration.type;
        bool is_plain = !tensor->input || (!tensor->is_initializer && tensor->output_count == 0);
        if (type && type->kind == TYPE_TENSOR && type->dtype == from && is_plain &&
            rewriter_record_named(rewriter, tensor->name, message)) {
            TRY(is_input ? interface_cast_input(tensor, to) : interface_cast_output(tensor, to));
        }
    }
    return model->context.failure;
}

static Status int32_inputs(Rewriter *rewriter)
{
    return cast_ports(rewriter, ONNXSURG_INT64, ONNXSURG_INT32);
}

static Status float_inputs(Rewriter *rewriter)
{
    const Tensor *port = pass_repair_context(rewriter)->violation->tensor;
    DType dtype = port ? port->value.dtype : ONNXSURG_UNDEFINED;
    return dtype_holds(ONNXSURG_FLOAT, dtype) ? cast_ports(rewriter, dtype, ONNXSURG_FLOAT)
                                              : ONNXSURG_OK;
}

const Rewrite PORT_REPAIRS[] = {
    {"int32_inputs", "Make the int64 inputs and outputs int32", .on_model = int32_inputs,
     .flags = REWRITE_CHANGES_RESULTS},
    {"float_inputs", "Make the inputs and outputs that TensorRT cannot take, such as uint8, float",
     .on_model = float_inputs, .flags = REWRITE_CHANGES_RESULTS},
    {NULL},
};
