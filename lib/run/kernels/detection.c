/* NonMaxSuppression and RoiAlign. */
#include <math.h>
#include <stdlib.h>

#include "run/kernels/kernels.h"

typedef struct Box {
    float low[2];
    float high[2];
    float score;
    int64_t index;
} Box;

static int by_falling_score(const void *left, const void *right)
{
    const Box *a = left;
    const Box *b = right;
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

static Box read_box(const float *values, bool is_centred)
{
    Box box = {0};
    for (int axis = 0; axis < 2; axis++) {
        float a = is_centred ? values[axis] - values[axis + 2] / 2 : values[axis];
        float b = is_centred ? values[axis] + values[axis + 2] / 2 : values[axis + 2];
        box.low[axis] = fminf(a, b);
        box.high[axis] = fmaxf(a, b);
    }
    return box;
}

static float area_of(const Box *box)
{
    return (box->high[0] - box->low[0]) * (box->high[1] - box->low[1]);
}

static bool overlaps(const Box *a, const Box *b, float threshold)
{
    float common = 1;
    for (int axis = 0; axis < 2; axis++) {
        common *= fmaxf(fminf(a->high[axis], b->high[axis]) - fmaxf(a->low[axis], b->low[axis]), 0);
    }
    return common > 0 && common / (area_of(a) + area_of(b) - common) > threshold;
}

static double optional_scalar(const Evaluation *call, size_t index, double fallback)
{
    const View *input = eval_input(call, index);
    return input && input->count > 0 ? view_real(input, 0) : fallback;
}

/* Leaves the boxes that one class keeps at the front of `boxes`, and returns their number. */
static size_t suppress(const Evaluation *call, const float *corners, const float *scores,
                       Box *boxes)
{
    bool is_centred = node_int(call->node, "center_point_box", 0) != 0;
    double most = optional_scalar(call, 2, 0);
    float threshold = (float)optional_scalar(call, 3, 0);
    double least_score = optional_scalar(call, 4, -INFINITY);
    size_t count = 0;
    for (int64_t i = 0; i < eval_input(call, 0)->dims[1]; i++) {
        if (scores[i] > least_score) {
            boxes[count] = read_box(corners + 4 * i, is_centred);
            boxes[count].score = scores[i];
            boxes[count++].index = i;
        }
    }
    qsort(boxes, count, sizeof *boxes, by_falling_score);
    size_t kept = 0;
    for (size_t i = 0; i < count && (double)kept < most; i++) {
        size_t other = 0;
        while (other < kept && !overlaps(&boxes[other], &boxes[i], threshold)) {
            other++;
        }
        if (other == kept) {
            boxes[kept++] = boxes[i];
        }
    }
    return kept;
}

bool run_non_max_suppression(Evaluation *call)
{
    const View *scores = eval_input(call, 1);
    size_t count = (size_t)scores->dims[2];
    Box *boxes = arena_take(call->scratch, count, sizeof *boxes);
    int64_t *rows = arena_take(call->scratch, scores->count, 3 * sizeof *rows);
    if (!boxes || !rows || eval_input(call, 0)->dims[2] != 4 || !input_floats(call, 1)) {
        return false;
    }
    int64_t dims[] = {0, 3};
    for (int64_t list = 0; count > 0 && list < scores->dims[0] * scores->dims[1]; list++) {
        int64_t image = list / scores->dims[1];
        size_t kept = suppress(call, input_floats(call, 0) + 4 * count * (size_t)image,
                               input_floats(call, 1) + count * (size_t)list, boxes);
        for (size_t i = 0; i < kept; i++) {
            int64_t row[] = {image, list % scores->dims[1], boxes[i].index};
            memcpy(rows + 3 * dims[0]++, row, sizeof row);
        }
    }
    Output output;
    if (!eval_output_shaped(call, 0, 2, dims, &output)) {
        return false;
    }
    memcpy(output.elements, rows, output.count * sizeof *rows);
    return true;
}

/* A region along one axis. */
typedef struct RegionAxis {
    int64_t size; /* Of the image. */
    float start;
    float bin;
    int64_t samples; /* In each bin. */
} RegionAxis;

/* The two neighbours of a sample, and their weights, which are 0 outside the image. */
typedef struct Neighbours {
    int64_t places[2];
    float weights[2];
} Neighbours;

static bool read_region_axis(const Evaluation *call, const float *corners, int64_t size,
                             int64_t bins, RegionAxis *axis)
{
    const Node *node = call->node;
    bool is_centred =
        strcmp(node_string(node, "coordinate_transformation_mode", ""), "half_pixel") == 0;
    float scale = node_float(node, "spatial_scale", 1);
    float shift = is_centred ? 0.5F : 0;
    float start = corners[0] * scale - shift;
    float length = corners[2] * scale - shift - start;
    *axis = (RegionAxis){size, start, (is_centred ? length : fmaxf(length, 1)) / (float)bins};
    int64_t stated = node_int(node, "sampling_ratio", 0);
    float samples = stated > 0 ? (float)stated : fmaxf(ceilf(axis->bin), 0);
    axis->samples = samples <= 1024 ? (int64_t)samples : 0;
    return samples <= 1024;
}

static Neighbours neighbours_of(const RegionAxis *axis, int64_t bin, int64_t sample)
{
    float place = axis->start + (float)bin * axis->bin +
                  ((float)sample + 0.5F) * axis->bin / (float)axis->samples;
    if (!(place >= -1 && place <= (float)axis->size)) {
        return (Neighbours){0};
    }
    place = fminf(fmaxf(place, 0), (float)(axis->size - 1));
    int64_t low = (int64_t)place;
    float share = place - (float)low;
    return (Neighbours){{low, low + 1 < axis->size ? low + 1 : low}, {1 - share, share}};
}

static float average_bin(const float *image, const RegionAxis *axes, int64_t row, int64_t column)
{
    int64_t count = axes[0].samples * axes[1].samples;
    float total = 0;
    for (int64_t sample = 0; sample < count; sample++) {
        Neighbours y = neighbours_of(&axes[0], row, sample / axes[1].samples);
        Neighbours x = neighbours_of(&axes[1], column, sample % axes[1].samples);
        for (int corner = 0; corner < 4; corner++) {
            total += y.weights[corner / 2] * x.weights[corner % 2] *
                     image[y.places[corner / 2] * axes[1].size + x.places[corner % 2]];
        }
    }
    return count > 0 ? total / (float)count : 0;
}

bool run_roi_align(Evaluation *call)
{
    const View *x = eval_input(call, 0);
    const View *images = eval_input(call, 2);
    Output output;
    float *y = input_floats(call, 0) ? output_floats(call, 0, &output) : NULL;
    if (!y || x->count == 0 || eval_input(call, 1)->dims[1] != 4 ||
        images->count != (size_t)output.dims[0] ||
        strcmp(node_string(call->node, "mode", "avg"), "avg") != 0) {
        return false;
    }
    for (size_t region = 0; region < images->count; region++) {
        const float *corners = input_floats(call, 1) + 4 * region;
        int64_t image = view_int(images, region);
        RegionAxis axes[2];
        if (image < 0 || image >= x->dims[0] ||
            !read_region_axis(call, corners + 1, x->dims[2], output.dims[2], &axes[0]) ||
            !read_region_axis(call, corners, x->dims[3], output.dims[3], &axes[1])) {
            return false;
        }
        for (int64_t channel = 0; channel < x->dims[1]; channel++) {
            const float *plane =
                input_floats(call, 0) + (image * x->dims[1] + channel) * x->dims[2] * x->dims[3];
            for (int64_t bin = 0; bin < output.dims[2] * output.dims[3]; bin++) {
                *y++ = average_bin(plane, axes, bin / output.dims[3], bin % output.dims[3]);
            }
        }
    }
    return true;
}
