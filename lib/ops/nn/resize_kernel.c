/* The kernel of Resize and Upsample. Interpolation is separable, so it takes one axis at a time. */
#include <math.h>
#include <string.h>

#include "ops/move/copy.h"
#include "ops/nn/resize.h"
#include "ops/operands.h"

typedef enum Mapping {
    MAP_HALF_PIXEL,
    MAP_HALF_PIXEL_SYMMETRIC,
    MAP_PYTORCH_HALF_PIXEL,
    MAP_ALIGN_CORNERS,
    MAP_ASYMMETRIC,
    MAP_TF_HALF_PIXEL,
    MAP_CROP,
    MAP_COUNT
} Mapping;

static const char *const mapping_names[MAP_COUNT] = {
    "half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners",
    "asymmetric", "tf_half_pixel_for_nn", "tf_crop_and_resize",
};

typedef struct ResizedAxis {
    int64_t from;
    int64_t to;
    float scale;         /* As runtimes hold it. */
    double exact_scale;  /* As the specification has it. */
    double region_start; /* Of the crop, from 0 to 1. */
    double region_end;
} ResizedAxis;

typedef struct Resizing {
    Evaluation *call;
    Mapping mapping;
    const char *rounding; /* NULL before opset 11. */
    bool cubic;
    bool antialias;
    bool exclude_outside;
    double cubic_slope;
    double outside_value;
    ResizedAxis axes[LIMIT_RANK];
} Resizing;

/* Where an output index lies in the input. */
static double source_of(Mapping mapping, const ResizedAxis *axis, int64_t index, double scale)
{
    double place = (double)index;
    double last = (double)(axis->from - 1);
    double share = axis->to > 1 ? place / (double)(axis->to - 1) : 0.5;
    double centred = (place + 0.5) / scale - 0.5;
    switch (mapping) {
    case MAP_HALF_PIXEL_SYMMETRIC:
        return centred + ((double)axis->from - (double)axis->to / scale) / 2;
    case MAP_PYTORCH_HALF_PIXEL:
        return axis->to > 1 ? centred : 0;
    case MAP_ALIGN_CORNERS:
        return axis->to > 1 ? place * last / (double)(axis->to - 1) : 0;
    case MAP_ASYMMETRIC:
        return place / scale;
    case MAP_TF_HALF_PIXEL:
        return centred + 0.5;
    case MAP_CROP:
        return (axis->region_start + share * (axis->region_end - axis->region_start)) * last;
    default:
        return centred;
    }
}

static int64_t clamp_index(double place, int64_t size)
{
    return (int64_t)fmin(fmax(place, 0), (double)(size - 1));
}

static int64_t nearest_index(const Resizing *resizing, const ResizedAxis *axis, double source)
{
    const char *rounding = resizing->rounding;
    if (!rounding) {
        rounding = axis->scale < 1 ? "ceil" : "floor";
    }
    double place = ceil(source - 0.5);
    if (strcmp(rounding, "floor") == 0) {
        place = floor(source);
    } else if (strcmp(rounding, "ceil") == 0) {
        place = ceil(source);
    } else if (strcmp(rounding, "round_prefer_ceil") == 0) {
        place = floor(source + 0.5);
    }
    return clamp_index(place, axis->from);
}

/* -1 when a rounding error in float32 could tip the choice of a neighbour. */
static int64_t nearest_source(const Resizing *resizing, const ResizedAxis *axis, int64_t index)
{
    bool exact = axis->exact_scale == (double)axis->scale && resizing->mapping != MAP_CROP &&
                 resizing->mapping != MAP_HALF_PIXEL_SYMMETRIC;
    double source = source_of(resizing->mapping, axis, index, axis->exact_scale);
    double doubt = (fabs(source) + 1) * 0x1p-21;
    bool on_a_tie = 2 * source == floor(2 * source);
    bool trusted = on_a_tie && (exact || source == 0 || resizing->mapping == MAP_ALIGN_CORNERS);
    bool must_answer = resizing->call && resizing->call->must_answer;
    if (!trusted && !must_answer &&
        nearest_index(resizing, axis, source - doubt) !=
            nearest_index(resizing, axis, source + doubt)) {
        return -1;
    }
    return nearest_index(resizing, axis, source);
}

static double filter_weight(const Resizing *resizing, double distance)
{
    double x = fabs(distance);
    double a = resizing->cubic_slope;
    if (!resizing->cubic) {
        return fmax(1 - x, 0);
    }
    if (x <= 1) {
        return ((a + 2) * x - (a + 3)) * x * x + 1;
    }
    return x < 2 ? a * (((x - 5) * x + 8) * x - 4) : 0;
}

/* The filter reads `taps->width` inputs for each output, also those of weight 0, as runtimes do. */
static void fill_taps(const Resizing *resizing, const ResizedAxis *axis, double squeeze,
                      int64_t index, ResizeTaps *taps)
{
    int64_t *inputs = taps->inputs + index * taps->width;
    double *weights = taps->weights + index * taps->width;
    double source = source_of(resizing->mapping, axis, index, axis->exact_scale);
    double first = floor(source - (resizing->cubic ? 2 : 1) / squeeze) + 1;
    double total = 0;
    for (int64_t i = 0; i < taps->width; i++) {
        double tap = first + (double)i;
        bool excluded = resizing->exclude_outside && (tap < 0 || tap >= (double)axis->from);
        inputs[i] = clamp_index(tap, axis->from);
        weights[i] = excluded ? 0 : filter_weight(resizing, (tap - source) * squeeze);
        total += weights[i];
    }
    /* A widened filter may have one tap fewer. The spare one then shares its neighbour's weight. */
    int64_t last = taps->width - 1;
    if (squeeze < 1 && weights[last] == 0) {
        inputs[last] = inputs[last - 1];
        weights[last - 1] /= 2;
        weights[last] = weights[last - 1];
    }
    for (int64_t i = 0; i < taps->width; i++) {
        weights[i] /= total;
    }
}

static bool find_taps(const Resizing *resizing, const ResizedAxis *axis, bool nearest, Arena *arena,
                      ResizeTaps *taps)
{
    double squeeze = resizing->antialias ? fmin(axis->exact_scale, 1) : 1;
    taps->width = nearest ? 1 : (int64_t)ceil((resizing->cubic ? 4 : 2) / squeeze);
    taps->inputs = arena_new(arena, (size_t)(axis->to * taps->width), sizeof *taps->inputs);
    taps->weights = arena_new(arena, (size_t)(axis->to * taps->width), sizeof *taps->weights);
    bool found = taps->inputs && taps->weights;
    for (int64_t i = 0; found && i < axis->to; i++) {
        if (nearest) {
            taps->inputs[i] = nearest_source(resizing, axis, i);
            found = taps->inputs[i] >= 0;
        } else {
            fill_taps(resizing, axis, squeeze, i, taps);
        }
    }
    return found;
}

static bool resize_nearest(const Resizing *resizing, const View *input, Output *output)
{
    ResizeTaps taps[LIMIT_RANK];
    for (int axis = 0; axis < input->rank; axis++) {
        if (!find_taps(resizing, &resizing->axes[axis], true, resizing->call->scratch,
                       &taps[axis])) {
            return false;
        }
    }
    int64_t place[LIMIT_RANK] = {0};
    for (size_t i = 0; i < output->count; i++) {
        size_t source = 0;
        for (int axis = 0; axis < input->rank; axis++) {
            source = source * (size_t)input->dims[axis] + (size_t)taps[axis].inputs[place[axis]];
        }
        copy_items(output, i, input, source, 1);
        position_next(place, output->dims, output->rank);
    }
    return true;
}

/* Output `index` of a line, whose input elements are `stride` apart. */
static double interpolate(const ResizeTaps *taps, int64_t index, const double *line, size_t stride)
{
    double sum = 0;
    for (int64_t tap = index * taps->width; tap < (index + 1) * taps->width; tap++) {
        sum += taps->weights[tap] * line[(size_t)taps->inputs[tap] * stride];
    }
    return sum;
}

static double *resize_axis(const Resizing *resizing, const ResizedAxis *axis, const double *values,
                           size_t outer, size_t inner)
{
    size_t count = 0;
    ResizeTaps taps;
    bool fits = dims_count(3, (int64_t[]){(int64_t)outer, axis->to, (int64_t)inner}, &count) &&
                find_taps(resizing, axis, false, resizing->call->scratch, &taps);
    double *resized = fits ? eval_scratch(resizing->call, count, sizeof *resized) : NULL;
    double *next = resized;
    for (size_t block = 0; resized && block < outer; block++) {
        const double *lines = values + block * (size_t)axis->from * inner;
        for (int64_t i = 0; i < axis->to; i++) {
            double source = source_of(resizing->mapping, axis, i, axis->exact_scale);
            bool is_outside = resizing->mapping == MAP_CROP &&
                              !(source >= 0 && source <= (double)(axis->from - 1));
            for (size_t line = 0; line < inner; line++) {
                *next++ = is_outside ? resizing->outside_value
                                     : interpolate(&taps, i, lines + line, inner);
            }
        }
    }
    return resized;
}

static bool resize_smoothly(const Resizing *resizing, const View *input, Output *output)
{
    double *values = eval_scratch(resizing->call, input->count, sizeof *values);
    for (size_t i = 0; values && i < input->count; i++) {
        values[i] = view_real(input, i);
        if (!isfinite(values[i])) {
            return false; /* Runtimes differ in which neighbours of weight 0 it spoils. */
        }
    }
    size_t outer = 1;
    size_t inner = input->count;
    for (int i = 0; values && i < input->rank; i++) {
        const ResizedAxis *axis = &resizing->axes[i];
        inner /= (size_t)axis->from;
        if (axis->from != axis->to) {
            values = resize_axis(resizing, axis, values, outer, inner);
        }
        outer *= (size_t)axis->to;
    }
    for (size_t i = 0; values && i < output->count; i++) {
        element_set_real(output->dtype, output->elements, i, values[i]);
    }
    return values != NULL;
}

static bool read_axes(Resizing *resizing, const View *input, const Output *output)
{
    Evaluation *call = resizing->call;
    for (int i = 0; i < input->rank; i++) {
        double ratio = (double)output->dims[i] / (double)input->dims[i];
        resizing->axes[i] =
            (ResizedAxis){input->dims[i], output->dims[i], (float)ratio, ratio, 0, 1};
    }
    int listed[LIMIT_RANK];
    int count = resize_axes(call->node, input->rank, listed);
    const View *scales = eval_input(call, call->version >= 11 ? 2 : 1);
    const View *region = resizing->mapping == MAP_CROP ? eval_input(call, 1) : NULL;
    Ints sizes = eval_input_ints(call, 3);
    bool by_sizes = sizes.state == OPERAND_KNOWN && sizes.count > 0;
    if (count < 0 || (region && region->count != 2 * (size_t)count) ||
        (by_sizes ? sizes.count
         : scales ? scales->count
                  : 0) != (size_t)count) {
        return false;
    }
    int64_t from[LIMIT_RANK];
    for (int i = 0; i < count; i++) {
        from[i] = input->dims[listed[i]];
    }
    float common = 0;
    bool uniform = by_sizes && resize_common_scale(call->node, from, sizes.values, count, &common);
    for (int i = 0; i < count; i++) {
        ResizedAxis *axis = &resizing->axes[listed[i]];
        if (uniform || !by_sizes) {
            axis->scale = uniform ? common : (float)view_real(scales, (size_t)i);
            axis->exact_scale = axis->scale;
        }
        if (region) {
            axis->region_start = view_real(region, (size_t)i);
            axis->region_end = view_real(region, (size_t)count + (size_t)i);
        }
    }
    return true;
}

/* True where onnxruntime and the specification's reference give different results. */
static bool is_disputed(const Resizing *resizing, const ResizedAxis *axis)
{
    if (axis->from == axis->to) {
        return axis->scale != 1 || axis->region_start != 0 || axis->region_end != 1 ||
               (resizing->mapping == MAP_TF_HALF_PIXEL && axis->from > 1);
    }
    if (resizing->mapping == MAP_ALIGN_CORNERS) {
        return fabs(axis->exact_scale * (double)axis->from - (double)axis->to) > 1e-6;
    }
    return resizing->mapping == MAP_PYTORCH_HALF_PIXEL && axis->to == 1 &&
           (resizing->cubic || resizing->antialias);
}

static Resizing read_resizing(const Node *node)
{
    return (Resizing){
        .mapping = (Mapping)node_choice(node, "coordinate_transformation_mode", "asymmetric",
                                        mapping_names, MAP_COUNT),
        .rounding = node_string(node, "nearest_mode", NULL),
        .cubic = strcmp(node_string(node, "mode", ""), "cubic") == 0,
        .antialias = node_int(node, "antialias", 0) != 0,
        .exclude_outside = node_int(node, "exclude_outside", 0) != 0,
        .cubic_slope = node_float(node, "cubic_coeff_a", -0.75F),
        .outside_value = node_float(node, "extrapolation_value", 0),
    };
}

bool resize_taps(const Node *node, int64_t from, int64_t to, float scale, Arena *arena,
                 ResizeTaps *taps)
{
    Resizing resizing = read_resizing(node);
    double exact_scale = scale > 0 ? scale : (double)to / (double)from;
    ResizedAxis axis = {from, to, (float)exact_scale, exact_scale, 0, 1};
    const char *mode = node_string(node, "mode", "nearest");
    bool nearest = strcmp(mode, "nearest") == 0;
    return resizing.mapping < MAP_CROP && !is_disputed(&resizing, &axis) &&
           (nearest || resizing.cubic || strcmp(mode, "linear") == 0) &&
           find_taps(&resizing, &axis, nearest, arena, taps);
}

bool evaluate_resize(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    const char *mode = node_string(call->node, "mode", "nearest");
    Resizing resizing = read_resizing(call->node);
    resizing.call = call;
    Output output;
    if (resizing.mapping == MAP_COUNT || input->count == 0 || !eval_output(call, 0, &output) ||
        output.count == 0 || !read_axes(&resizing, input, &output)) {
        return false;
    }
    for (int axis = 0; axis < input->rank; axis++) {
        if (!call->must_answer && is_disputed(&resizing, &resizing.axes[axis])) {
            return false;
        }
    }
    if (strcmp(mode, "nearest") == 0) {
        return resizing.mapping != MAP_CROP && resize_nearest(&resizing, input, &output);
    }
    return (resizing.cubic || strcmp(mode, "linear") == 0) && dtype_is_float(input->dtype) &&
           resize_smoothly(&resizing, input, &output);
}
