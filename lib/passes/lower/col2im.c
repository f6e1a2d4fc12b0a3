/*
 * Col2Im, one axis at a time: each pixel gathers the block elements that fall on it, and sums them.
 * A transposed convolution would multiply the others by 0, which spreads an infinity as NaN.
 */
#include "passes/lower/internal.h"

enum {
    MOST_AXES = 3
};

typedef struct Axis {
    int64_t pixels;
    int64_t block;
    int64_t stride;
    int64_t dilation;
    int64_t padding; /* Ahead of the first pixel. */
    int64_t places;  /* At which a block stands. */
} Axis;

static int64_t listed(const Node *node, const char *name, size_t index, int64_t fallback)
{
    int64_t values[2 * MOST_AXES];
    size_t count = 0;
    bool given = node_operand_ints(node, name, values, COUNT_OF(values), &count) && index < count;
    int64_t value = given ? values[index] : fallback;
    return value <= LIMIT_LOWERED_AXIS ? value : -1;
}

static bool read_axis(const Node *node, size_t index, size_t count, Axis *axis)
{
    *axis = (Axis){listed(node, "image_shape", index, -1), listed(node, "block_shape", index, -1),
                   listed(node, "strides", index, 1), listed(node, "dilations", index, 1),
                   listed(node, "pads", index, 0)};
    int64_t end_padding = listed(node, "pads", count + index, 0);
    if (axis->pixels < 1 || axis->block < 1 || axis->stride < 1 || axis->dilation < 1 ||
        axis->padding < 0 || end_padding < 0) {
        return false;
    }
    int64_t room =
        axis->pixels + axis->padding + end_padding - axis->dilation * (axis->block - 1) - 1;
    axis->places = room / axis->stride + 1;
    return room >= 0;
}

/* Lists where the pixel's terms are, unless `sources` is NULL, and returns their number. */
static int64_t find_sources(const Axis *axis, int64_t pixel, int64_t *sources)
{
    int64_t count = 0;
    for (int64_t element = 0; element < axis->block; element++) {
        int64_t start = pixel + axis->padding - element * axis->dilation;
        if (start < 0 || start % axis->stride != 0 || start / axis->stride >= axis->places) {
            continue;
        }
        if (sources) {
            sources[count] = element * axis->places + start / axis->stride;
        }
        count++;
    }
    return count;
}

/* Along `at`, `x` holds [block, places] and then a 0, which pixels with fewer terms read. */
static Tensor *sum_terms(Edit *edit, Tensor *x, const Axis *axis, int64_t at)
{
    int64_t width = 1;
    for (int64_t pixel = 0; pixel < axis->pixels; pixel++) {
        int64_t count = find_sources(axis, pixel, NULL);
        width = count > width ? count : width;
    }
    int64_t *sources = edit_scratch(edit, (size_t)(axis->pixels * width), sizeof *sources);
    if (!sources) {
        return NULL;
    }
    for (int64_t pixel = 0; pixel < axis->pixels; pixel++) {
        int64_t *row = sources + pixel * width;
        for (int64_t i = find_sources(axis, pixel, row); i < width; i++) {
            row[i] = axis->block * axis->places;
        }
    }
    Data *table = data_from_ints(&edit_model(edit)->context, ONNXSURG_INT64, width > 1 ? 2 : 1,
                                 (int64_t[]){axis->pixels, width}, sources);
    Tensor *terms = edit_gather(edit, x, edit_constant_owned(edit, table), at);
    if (width == 1) {
        return terms;
    }
    return emit_reduction(edit, "ReduceSum", terms, (int64_t[]){at + 1}, 1);
}

/* From [batch, channels * blocks, places] to [batch, channels, block * places, ...]. */
static Tensor *pair_axes(Edit *edit, Tensor *x, const Axis *axes, size_t count)
{
    int64_t apart[2 * MOST_AXES];
    int64_t paired[MOST_AXES];
    int64_t perm[2 + 2 * MOST_AXES] = {0, 1};
    int64_t block_volume = 1;
    for (size_t i = 0; i < count; i++) {
        apart[i] = axes[i].block;
        apart[count + i] = axes[i].places;
        paired[i] = axes[i].block * axes[i].places;
        perm[2 + 2 * i] = (int64_t)(2 + i);
        perm[3 + 2 * i] = (int64_t)(2 + count + i);
        block_volume *= axes[i].block;
    }
    Tensor *patch_rows = edit_sizes(edit, x, 1, 2);
    Tensor *channels = edit_binary(edit, "Div", patch_rows, edit_int64(edit, block_volume));
    Tensor *sizes[] = {edit_sizes(edit, x, 0, 1), channels, edit_int64s(edit, apart, 2 * count)};
    Tensor *split = edit_reshape_to(edit, x, sizes, COUNT_OF(sizes));
    Tensor *moved = emit_transpose(edit, split, perm, 2 + 2 * count);
    sizes[2] = edit_int64s(edit, paired, count);
    return edit_reshape_to(edit, moved, sizes, COUNT_OF(sizes));
}

void lower_col2im(Edit *edit, Node *node)
{
    int64_t axis_count = value_static_dim(&node_input(node, 1)->value, 0);
    size_t count = (size_t)axis_count;
    Axis axes[MOST_AXES];
    bool readable = axis_count >= 1 && axis_count <= MOST_AXES;
    for (size_t i = 0; readable && i < count; i++) {
        readable = read_axis(node, i, count, &axes[i]);
    }
    if (!readable) {
        edit_refuse(edit, "its image and block are not constants with 1 to 3 axes of a usual size");
        return;
    }
    int64_t pads[2 * (2 + MOST_AXES)] = {0};
    for (size_t i = 0; i < count; i++) {
        pads[count + 4 + i] = 1;
    }
    Tensor *paired = pair_axes(edit, node_input(node, 0), axes, count);
    Tensor *image = edit_with_ints(edit, "Pad", paired, "pads", pads, 2 * (2 + count));
    for (size_t i = 0; i < count; i++) {
        image = sum_terms(edit, image, &axes[i], (int64_t)(2 + i));
    }
    edit_replace(edit, node->outputs[0], image);
}
