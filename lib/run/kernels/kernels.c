#include "run/kernels/kernels.h"

static const struct {
    const char *op;
    Kernel kernel;
} kernels[] = {
    {"AveragePool", run_pool},
    {"Cast", run_cast},
    {"Conv", run_conv},
    {"ConvTranspose", run_conv_transpose},
    {"GRU", run_recurrent},
    {"Gemm", run_gemm},
    {"GlobalAveragePool", run_global_pool},
    {"GlobalMaxPool", run_global_pool},
    {"LSTM", run_recurrent},
    {"LogSoftmax", run_softmax},
    {"MatMul", run_matmul},
    {"MaxPool", run_pool},
    {"NonMaxSuppression", run_non_max_suppression},
    {"Pow", run_pow},
    {"RNN", run_recurrent},
    {"RandomNormal", run_random},
    {"RandomNormalLike", run_random},
    {"RandomUniform", run_random},
    {"RandomUniformLike", run_random},
    {"Relu", run_relu},
    {"RoiAlign", run_roi_align},
    {"Shape", run_shape},
    {"Size", run_shape},
    {"Softmax", run_softmax},
};

Kernel kernel_for(const Node *node)
{
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        if (node_is(node, kernels[i].op)) {
            return kernels[i].kernel;
        }
    }
    return NULL;
}

const float *input_floats(const Evaluation *call, size_t index)
{
    const View *input = eval_input(call, index);
    return input && input->dtype == ONNXSURG_FLOAT ? input->elements : NULL;
}

float *output_floats(Evaluation *call, size_t index, Output *output)
{
    bool holds_floats = call->expected[index].dtype == ONNXSURG_FLOAT;
    return holds_floats && eval_output(call, index, output) ? output->elements : NULL;
}

float *scratch_floats(Evaluation *call, size_t count)
{
    return arena_take(call->scratch, count, sizeof(float));
}
