/* Conv and ConvTranspose as matrix products, with the windows of a few positions spelt out. */
#include "run/kernels/gemm.h"
#include "run/kernels/kernels.h"
#include "run/kernels/window.h"

typedef struct Convolution {
    SlidingWindow window;
    const float *x;
    const float *weights;
    float *y;
    size_t batch;
    size_t groups;
    size_t inputs; /* Channels of one group, as are the outputs. */
    size_t outputs;
    float *patches; /* channels x taps x WINDOW_BLOCK */
    float *workspace;
} Convolution;

static bool fill_with_bias(const Evaluation *call, const Output *output)
{
    const float *bias = input_floats(call, 2);
    size_t channels = (size_t)output->dims[1];
    size_t planes = (size_t)output->dims[0] * channels;
    float *y = output->elements;
    if (bias && eval_input(call, 2)->count != channels) {
        return false;
    }
    for (size_t plane = 0; plane < planes; plane++) {
        float value = bias ? bias[plane % channels] : 0;
        for (size_t i = output->count / planes; i > 0; i--) {
            *y++ = value;
        }
    }
    return true;
}

static bool start_convolution(Evaluation *call, bool transposed, Convolution *conv)
{
    const View *x = eval_input(call, 0);
    const View *weights = eval_input(call, 1);
    int64_t groups = node_int(call->node, "group", 1);
    Output output;
    *conv = (Convolution){.x = input_floats(call, 0), .weights = input_floats(call, 1)};
    conv->y = conv->x && conv->weights ? output_floats(call, 0, &output) : NULL;
    if (!conv->y || groups < 1 || x->dims[1] % groups != 0 || output.dims[1] % groups != 0 ||
        !fill_with_bias(call, &output) ||
        !sliding_window_read(call, x->rank - 2, (transposed ? output.dims : x->dims) + 2,
                             (transposed ? x->dims : output.dims) + 2, weights->dims + 2,
                             &conv->window)) {
        return false;
    }
    conv->batch = output.count > 0 ? (size_t)x->dims[0] : 0;
    conv->groups = (size_t)groups;
    conv->inputs = (size_t)(x->dims[1] / groups);
    conv->outputs = (size_t)(output.dims[1] / groups);
    size_t channels = transposed ? conv->outputs : conv->inputs;
    conv->patches = scratch_floats(call, channels * conv->window.taps * WINDOW_BLOCK);
    conv->workspace = gemm_workspace(call);
    return conv->patches && conv->workspace;
}

static void gather_patches(const Convolution *conv, const float *image, size_t count)
{
    const SlidingWindow *window = &conv->window;
    float *row = conv->patches;
    for (size_t channel = 0; channel < conv->inputs; channel++, image += window->image_size) {
        for (size_t tap = 0; tap < window->taps; tap++, row += WINDOW_BLOCK) {
            const int32_t *offsets = window->offsets + tap * WINDOW_BLOCK;
            for (size_t j = 0; j < count; j++) {
                row[j] = offsets[j] >= 0 ? image[offsets[j]] : 0;
            }
        }
    }
}

static void scatter_patches(const Convolution *conv, float *image, size_t count)
{
    const SlidingWindow *window = &conv->window;
    const float *row = conv->patches;
    for (size_t channel = 0; channel < conv->outputs; channel++, image += window->image_size) {
        for (size_t tap = 0; tap < window->taps; tap++, row += WINDOW_BLOCK) {
            const int32_t *offsets = window->offsets + tap * WINDOW_BLOCK;
            for (size_t j = 0; j < count; j++) {
                if (offsets[j] >= 0) {
                    image[offsets[j]] += row[j];
                }
            }
        }
    }
}

/* A window of one element that visits each in turn: the image is its own patches. */
static bool is_pointwise(const SlidingWindow *window)
{
    for (int i = 0; i < window->rank; i++) {
        const SlidingAxis *axis = &window->axes[i];
        if (axis->taps != 1 || axis->stride != 1 || axis->pad_begin != 0 || axis->pad_end != 0) {
            return false;
        }
    }
    return true;
}

bool run_conv(Evaluation *call)
{
    Convolution conv;
    if (!start_convolution(call, false, &conv)) {
        return false;
    }
    SlidingWindow *window = &conv.window;
    size_t depth = conv.inputs * window->taps;
    bool pointwise = is_pointwise(window);
    for (size_t first = 0; conv.batch > 0 && first < window->positions; first += WINDOW_BLOCK) {
        size_t count = sliding_window_locate(window, first);
        for (size_t part = 0; part < conv.batch * conv.groups; part++) {
            const float *image = conv.x + part * conv.inputs * window->image_size;
            Product product = {
                .a = {conv.weights + part % conv.groups * conv.outputs * depth, depth, 1},
                .b = {conv.patches, WINDOW_BLOCK, 1},
                .rows = conv.outputs,
                .depth = depth,
                .columns = count,
                .result = conv.y + part * conv.outputs * window->positions + first,
                .result_step = window->positions,
            };
            if (pointwise) {
                product.b = (FloatMatrix){image + first, window->image_size, 1};
            } else {
                gather_patches(&conv, image, count);
            }
            gemm(&product, conv.workspace);
        }
    }
    return true;
}

bool run_conv_transpose(Evaluation *call)
{
    Convolution conv;
    if (!start_convolution(call, true, &conv)) {
        return false;
    }
    SlidingWindow *window = &conv.window;
    size_t rows = conv.outputs * window->taps;
    for (size_t first = 0; conv.batch > 0 && first < window->positions; first += WINDOW_BLOCK) {
        size_t count = sliding_window_locate(window, first);
        for (size_t part = 0; part < conv.batch * conv.groups; part++) {
            Product product = {
                .a = {conv.weights + part % conv.groups * conv.inputs * rows, 1, rows},
                .b = {conv.x + part * conv.inputs * window->positions + first, window->positions,
                      1},
                .rows = rows,
                .depth = conv.inputs,
                .columns = count,
                .result = conv.patches,
                .result_step = WINDOW_BLOCK,
            };
            memset(conv.patches, 0, rows * WINDOW_BLOCK * sizeof(float));
            gemm(&product, conv.workspace);
            scatter_patches(&conv, conv.y + part * conv.outputs * window->image_size, count);
        }
    }
    return true;
}
