/*
 * GridSample, for any number of spatial axes. Along each axis a point has one, two or four taps.
 * Each combination of taps is one gather from the flattened image.
 */
#include <string.h>

#include "passes/lower/internal.h"

enum {
    MOST_AXES = 3,
    MOST_TAPS = 4
};

typedef struct Tap {
    Tensor *offset; /* Into the flattened image: int64[batch, 1, points]. */
    Tensor *weight; /* NULL means 1. */
} Tap;

typedef struct Sampler {
    Edit *edit;
    DType dtype; /* In which places and sums are computed. */
    bool align_corners;
    const char *padding;
    bool has_border; /* Of zeros, which places outside read. A weight of 0 would let NaN through. */
    int axis_count;
    int tap_count;
    Tap taps[MOST_AXES][MOST_TAPS];
    Tensor *image;        /* [batch, channels, pixels] */
    Tensor *result_sizes; /* [batch, channels, points] */
} Sampler;

static Tensor *times(Edit *edit, Tensor *a, Tensor *weight)
{
    return weight ? edit_binary(edit, "Mul", a, weight) : a;
}

/* From [-1, 1] to pixels. */
static Tensor *to_pixels(const Sampler *sampler, Tensor *coordinate, Tensor *size)
{
    Edit *edit = sampler->edit;
    Tensor *extent = sampler->align_corners ? emit_with_number(edit, "Sub", size, 1) : size;
    Tensor *doubled =
        edit_binary(edit, "Mul", emit_with_number(edit, "Add", coordinate, 1), extent);
    if (!sampler->align_corners) {
        doubled = emit_with_number(edit, "Sub", doubled, 1);
    }
    return emit_with_number(edit, "Mul", doubled, 0.5);
}

/* No tap of a place further out than this reaches the image. An infinite one has no fraction. */
static Tensor *near_image(const Sampler *sampler, Tensor *place, Tensor *size)
{
    Edit *edit = sampler->edit;
    if (strcmp(sampler->padding, "reflection") == 0) {
        return place;
    }
    Tensor *raised = emit_with_number(edit, "Max", place, -MOST_TAPS);
    return edit_binary(edit, "Min", raised, emit_with_number(edit, "Add", size, MOST_TAPS));
}

static Tensor *reflect(const Sampler *sampler, Tensor *index, Tensor *size)
{
    Edit *edit = sampler->edit;
    double edge = sampler->align_corners ? 0 : -0.5;
    Tensor *span = size;
    if (sampler->align_corners) {
        span = emit_with_number(edit, "Max", emit_with_number(edit, "Sub", size, 1), 1);
    }
    Tensor *period = emit_with_number(edit, "Mul", span, 2);
    Tensor *distance = emit_with_number(edit, "Sub", index, edge);
    Tensor *turns = edit_unary(edit, "Floor", edit_binary(edit, "Div", distance, period));
    Tensor *phase = edit_binary(edit, "Sub", distance, edit_binary(edit, "Mul", turns, period));
    Tensor *from_far_edge = edit_unary(edit, "Abs", edit_binary(edit, "Sub", phase, span));
    return edit_binary(edit, "Sub", emit_with_number(edit, "Add", span, edge), from_far_edge);
}

static Tap make_tap(const Sampler *sampler, Tensor *index, Tensor *weight, Tensor *size,
                    Tensor *stride)
{
    Edit *edit = sampler->edit;
    if (strcmp(sampler->padding, "reflection") == 0) {
        index = reflect(sampler, index, size);
    }
    Tensor *last = emit_with_number(edit, "Sub", size, 1);
    if (sampler->has_border) {
        index = emit_with_number(edit, "Add", index, 1);
        last = emit_with_number(edit, "Add", size, 1);
    }
    /* A place that is NaN must become an index too, which Max would not see to. */
    Tensor *is_positive = emit_with_number(edit, "Greater", index, 0);
    Tensor *raised = emit_where(edit, is_positive, index, edit_scalar(edit, sampler->dtype, 0));
    Tensor *inside = edit_binary(edit, "Min", raised, last);
    return (Tap){times(edit, edit_cast(edit, inside, ONNXSURG_INT64), stride), weight};
}

/* Each tap's weight is a polynomial in the fraction, with the highest power first. */
static Tensor *tap_weight(const Sampler *sampler, int tap, Tensor *fraction)
{
    static const double cubic[MOST_TAPS][4] = {
        {-0.75, 1.5, -0.75, 0}, {1.25, -2.25, 0, 1}, {-1.25, 1.5, 0.75, 0}, {0.75, -0.75, 0, 0}};
    Edit *edit = sampler->edit;
    if (sampler->tap_count == 2) {
        return tap ? fraction
                   : edit_binary(edit, "Sub", edit_scalar(edit, sampler->dtype, 1), fraction);
    }
    Tensor *weight = edit_scalar(edit, sampler->dtype, cubic[tap][0]);
    for (int power = 1; power < 4; power++) {
        weight = edit_binary(edit, "Mul", weight, fraction);
        if (cubic[tap][power] != 0) {
            weight = emit_with_number(edit, "Add", weight, cubic[tap][power]);
        }
    }
    return weight;
}

static void make_taps(const Sampler *sampler, Tensor *place, Tensor *size, Tensor *stride,
                      Tap *taps)
{
    Edit *edit = sampler->edit;
    if (sampler->tap_count == 1) {
        taps[0] = make_tap(sampler, edit_unary(edit, "Round", place), NULL, size, stride);
        return;
    }
    Tensor *below = edit_unary(edit, "Floor", place);
    Tensor *fraction = edit_binary(edit, "Sub", place, below);
    for (int tap = 0; tap < sampler->tap_count; tap++) {
        int step = tap + 1 - sampler->tap_count / 2;
        Tensor *index = step ? emit_with_number(edit, "Add", below, step) : below;
        taps[tap] = make_tap(sampler, index, tap_weight(sampler, tap, fraction), size, stride);
    }
}

/* The weighted sum over the taps of this axis and the later ones. */
static Tensor *sample(const Sampler *sampler, int axis, Tensor *offset)
{
    Edit *edit = sampler->edit;
    if (axis == sampler->axis_count || axis == MOST_AXES) {
        Tensor *inputs[] = {sampler->image,
                            edit_binary(edit, "Expand", offset, sampler->result_sizes)};
        Node *gather = edit_node(edit, "GatherElements", inputs, 2);
        edit_int(edit, gather, "axis", 2);
        return edit_finish(edit, gather);
    }
    Tensor *sum = NULL;
    for (int i = 0; i < sampler->tap_count; i++) {
        const Tap *tap = &sampler->taps[axis][i];
        Tensor *moved = axis ? edit_binary(edit, "Add", offset, tap->offset) : tap->offset;
        Tensor *part = times(edit, sample(sampler, axis + 1, moved), tap->weight);
        sum = i ? edit_binary(edit, "Add", sum, part) : part;
    }
    return sum;
}

static int count_taps(const Node *node)
{
    const char *mode = node_string(node, "mode", "linear");
    if (strstr(mode, "linear")) {
        return 2;
    }
    return strstr(mode, "cubic") ? MOST_TAPS : 1;
}

static Tensor *with_border(Edit *edit, Tensor *image, int rank)
{
    int64_t pads[2 * (MOST_AXES + 2)] = {0};
    for (int axis = 2; axis < rank; axis++) {
        pads[axis] = 1;
        pads[rank + axis] = 1;
    }
    return edit_with_ints(edit, "Pad", image, "pads", pads, 2 * (size_t)rank);
}

void lower_grid_sample(Edit *edit, Node *node)
{
    Tensor *image = node_input(node, 0);
    Tensor *grid = node_input(node, 1);
    int rank = value_rank(&node->outputs[0]->value);
    if (rank < 3 || rank > MOST_AXES + 2 || !dtype_is_float(image->value.dtype)) {
        edit_refuse(edit, "its input is not known to be a float tensor of rank 3 to 5");
        return;
    }
    Sampler sampler = {
        .edit = edit,
        .dtype = image->value.dtype == ONNXSURG_DOUBLE ? ONNXSURG_DOUBLE : ONNXSURG_FLOAT,
        .align_corners = node_int(node, "align_corners", 0) != 0,
        .padding = node_string(node, "padding_mode", "zeros"),
        .axis_count = rank - 2,
        .tap_count = count_taps(node),
    };
    sampler.has_border = strcmp(sampler.padding, "zeros") == 0;
    Tensor *pixels = edit_cast(edit, image, sampler.dtype);
    pixels = sampler.has_border ? with_border(edit, pixels, rank) : pixels;
    sampler.image = emit_merged_from(edit, pixels, 2);
    Tensor *point_sizes[] = {edit_sizes(edit, grid, 0, 1), edit_int64s(edit, (int64_t[]){1}, 1),
                             edit_volume(edit, grid, 1, rank - 1),
                             edit_int64s(edit, (int64_t[]){sampler.axis_count}, 1)};
    Tensor *points = edit_reshape_to(edit, edit_cast(edit, grid, sampler.dtype), point_sizes,
                                     COUNT_OF(point_sizes));
    Tensor *leading = edit_sizes(edit, image, 0, 2);
    sampler.result_sizes =
        edit_concat(edit, (Tensor *[]){leading, edit_sizes(edit, points, 2, 3)}, 2, 0);

    /* The grid lists the last axis first. */
    Tensor *stride = NULL;
    for (int i = 0; i < sampler.axis_count; i++) {
        Tensor *size = edit_cast(edit, emit_size(edit, image, rank - 1 - i), sampler.dtype);
        Tensor *place =
            to_pixels(&sampler, edit_gather(edit, points, edit_int64(edit, i), 3), size);
        make_taps(&sampler, near_image(&sampler, place, size), size, stride, sampler.taps[i]);
        stride = times(edit, emit_size(edit, pixels, rank - 1 - i), stride);
    }
    Tensor *sizes[] = {leading, edit_sizes(edit, grid, 1, rank - 1)};
    Tensor *result = edit_reshape_to(edit, sample(&sampler, 0, NULL), sizes, COUNT_OF(sizes));
    edit_replace(edit, node->outputs[0], edit_cast(edit, result, image->value.dtype));
}
