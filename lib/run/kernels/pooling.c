/* Maxima and averages over windows, and over whole images. */
#include <math.h>

#include "run/kernels/kernels.h"
#include "run/kernels/window.h"

static void pool_maxima(const SlidingWindow *window, const float *image, size_t count, float *y)
{
    for (size_t j = 0; j < count; j++) {
        y[j] = -INFINITY;
    }
    for (size_t tap = 0; tap < window->taps; tap++) {
        const int32_t *offsets = window->offsets + tap * WINDOW_BLOCK;
        for (size_t j = 0; j < count; j++) {
            float value = offsets[j] >= 0 ? image[offsets[j]] : -INFINITY;
            y[j] = isnan(value) ? value : y[j];
            y[j] = value > y[j] ? value : y[j];
        }
    }
}

/* Counts the places from `least_counted` up: the image's, or those of the padding too. */
static void pool_averages(const SlidingWindow *window, const float *image, size_t count,
                          int32_t least_counted, float *y)
{
    for (size_t j = 0; j < count; j++) {
        float total = 0;
        int terms = 0;
        for (size_t tap = 0; tap < window->taps; tap++) {
            int32_t offset = window->offsets[tap * WINDOW_BLOCK + j];
            total += offset >= 0 ? image[offset] : 0;
            terms += offset >= least_counted;
        }
        y[j] = total / (float)terms;
    }
}

bool run_pool(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    const Tensor *indices = node_output(call->node, 1);
    Ints taps = eval_ints(call, "kernel_shape");
    Output output;
    SlidingWindow window;
    float *y = input_floats(call, 0) ? output_floats(call, 0, &output) : NULL;
    if (!y || (indices && indices->use_count > 0) ||
        !sliding_window_read(call, x->rank - 2, x->dims + 2, output.dims + 2, taps.values,
                             &window)) {
        return false;
    }
    bool takes_maxima = op_has(call->op, OP_SELECTS);
    int32_t least_counted = node_int(call->node, "count_include_pad", 0) ? WINDOW_PADDING : 0;
    for (size_t first = 0; first < window.positions; first += WINDOW_BLOCK) {
        size_t count = sliding_window_locate(&window, first);
        for (size_t plane = 0; plane < output.count / window.positions; plane++) {
            const float *image = input_floats(call, 0) + plane * window.image_size;
            float *results = y + plane * window.positions + first;
            if (takes_maxima) {
                pool_maxima(&window, image, count, results);
            } else {
                pool_averages(&window, image, count, least_counted, results);
            }
        }
    }
    return true;
}

bool run_global_pool(Evaluation *call)
{
    const float *x = input_floats(call, 0);
    Output output;
    float *y = x ? output_floats(call, 0, &output) : NULL;
    bool takes_maxima = op_has(call->op, OP_SELECTS);
    for (size_t plane = 0; y && plane < output.count; plane++) {
        size_t size = eval_input(call, 0)->count / output.count;
        double total = 0;
        float most = -INFINITY;
        for (size_t i = 0; i < size; i++, x++) {
            total += *x;
            most = *x > most || isnan(*x) ? *x : most;
        }
        y[plane] = takes_maxima ? most : (float)(total / (double)size);
    }
    return y != NULL;
}
