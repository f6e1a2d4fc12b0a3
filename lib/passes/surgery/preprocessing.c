/* Makes a model that reads normalised floats read an image as it was decoded. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/tensor.h"
#include "passes/surgery/fragment.h"
#include "passes/surgery/processing.h"

enum {
    IMAGE_RANK = 4
};

/* The model's input as it is. */
typedef struct Image {
    Tensor *input;
    bool channels_last;
    int64_t channels;
    DeclaredDim batch;
    DeclaredDim height;
    DeclaredDim width;
} Image;

static bool takes_float_images(const Tensor *input)
{
    const DeclaredType *type = input->input->declaration.type;
    return tensor_is_fed(input) && type && type->rank == IMAGE_RANK && dtype_is_float(type->dtype);
}

static Status find_input(const Model *model, const char *name, Tensor **found)
{
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        Tensor *input = graph_input(model->graph, i);
        if (!takes_float_images(input) || (name && strcmp(input->name, name) != 0)) {
            continue;
        }
        if (*found) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "say which input is the image: '%s' or '%s'",
                        (*found)->name, input->name);
        }
        *found = input;
    }
    if (!*found) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "the model has no float input of rank 4%s%s",
                    name ? " called " : "", name ? name : "");
    }
    return (*found)->output_count == 0
               ? ONNXSURG_OK
               : FAIL(ONNXSURG_ERROR_ARGUMENT, "the input '%s' is an output too", (*found)->name);
}

static bool counts_channels(const DeclaredDim *dim)
{
    return dim->has_value && dim->value >= 1 && dim->value <= 4;
}

static Status read_image(Image *image)
{
    const DeclaredDim *dims = image->input->input->declaration.type->dims;
    if (!counts_channels(&dims[1]) && !counts_channels(&dims[3])) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "neither axis 1 nor axis 3 of '%s' has 1 to 4 channels; give its shape",
                    image->input->name);
    }
    bool last = !counts_channels(&dims[1]);
    *image = (Image){image->input, last,           dims[last ? 3 : 1].value,
                     dims[0],      dims[2 - last], dims[3 - last]};
    return ONNXSURG_OK;
}

static Status check_statistic(const Image *image, const char *what, const double *values,
                              size_t count, bool divides)
{
    if (count > 1 && count != (size_t)image->channels) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "the %s has %zu values, but '%s' has %" PRId64 " channels", what, count,
                    image->input->name, image->channels);
    }
    for (size_t i = 0; i < count; i++) {
        if (!isfinite((float)values[i]) || (divides && (float)values[i] == 0)) {
            return FAIL(ONNXSURG_ERROR_ARGUMENT, "the %s cannot be %g", what, values[i]);
        }
    }
    return ONNXSURG_OK;
}

static Status check_options(const Image *image, const onnxsurg_preprocessing_options *options)
{
    TRY(check_statistic(image, "scale", &options->scale, 1, true));
    TRY(check_statistic(image, "inverse of the scale", &(double){1 / options->scale}, 1, true));
    TRY(check_statistic(image, "mean", options->mean, options->mean_count, false));
    TRY(check_statistic(image, "deviation", options->deviation, options->deviation_count, true));
    if (options->swaps_red_and_blue && image->channels < 3) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "'%s' has no red and blue to swap",
                    image->input->name);
    }
    if (options->resizes && (image->height.value < 1 || image->width.value < 1)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "'%s' has no fixed height and width to resize to; give its shape",
                    image->input->name);
    }
    return ONNXSURG_OK;
}

/* A text whose steps each read the result of the one before. */
typedef struct Steps {
    Text text;
    const char *last;
} Steps;

static void add_step(Steps *steps, const char *result, const char *op, const char *operands)
{
    text_format(&steps->text, "%s = %s(%s%s%s)\n", result, op, steps->last, *operands ? ", " : "",
                operands);
    steps->last = result;
}

static void change_layout(Steps *steps, bool from_last, bool to_last)
{
    if (from_last && !to_last) {
        add_step(steps, "planar", "Transpose<perm = [0, 3, 1, 2]>", "");
    } else if (to_last && !from_last) {
        add_step(steps, "interleaved", "Transpose<perm = [0, 2, 3, 1]>", "");
    }
}

static void add_resize(Steps *steps, const Image *image)
{
    text_format(&steps->text,
                "shape = Shape(%s)\n"
                "first_two = Constant<value = int64[2] {0, 1}>()\n"
                "leading = Gather(shape, first_two)\n"
                "extent = Constant<value = int64[2] {%" PRId64 ", %" PRId64 "}>()\n"
                "sizes = Concat<axis = 0>(leading, extent)\n",
                steps->last, image->height.value, image->width.value);
    add_step(steps, "resized", "Resize<mode = \"linear\">", "\"\", \"\", sizes");
}

static void add_statistic(Steps *steps, const char *name, const double *values, size_t count,
                          bool channels_last)
{
    char shape[32];
    snprintf(shape, sizeof shape, channels_last ? "[%zu]" : "[%zu,1,1]", count);
    fragment_add_floats(&steps->text, name, shape, values, count);
}

/* It divides by 255 rather than multiply by 1/255, as torchvision does: the bits are the same. */
static void add_steps(Steps *steps, const Image *image,
                      const onnxsurg_preprocessing_options *options)
{
    bool last = image->channels_last && !options->resizes;
    add_step(steps, "real", "Cast<to = 1>", "");
    change_layout(steps, !options->channels_first, last);
    if (options->swaps_red_and_blue) {
        text_format(&steps->text, "order = Constant<value = int64[%" PRId64 "] {2, 1, 0%s}>()\n",
                    image->channels, image->channels > 3 ? ", 3" : "");
        add_step(steps, "swapped", last ? "Gather<axis = 3>" : "Gather<axis = 1>", "order");
    }
    if (options->resizes) {
        add_resize(steps, image);
    }
    if (options->scale != 1) {
        fragment_add_floats(&steps->text, "divisor", "", &(double){1 / options->scale}, 1);
        add_step(steps, "scaled", "Div", "divisor");
    }
    if (options->mean_count > 0) {
        add_statistic(steps, "mean", options->mean, options->mean_count, last);
        add_step(steps, "centred", "Sub", "mean");
    }
    if (options->deviation_count > 0) {
        add_statistic(steps, "deviation", options->deviation, options->deviation_count, last);
        add_step(steps, "normalized", "Div", "deviation");
    }
    change_layout(steps, last, image->channels_last);
}

static const DeclaredType *new_type(Model *model, const Image *image,
                                    const onnxsurg_preprocessing_options *options)
{
    DeclaredDim height = image->height;
    DeclaredDim width = image->width;
    if (options->resizes) {
        height = (DeclaredDim){.name = model_name(model, "image_height")};
        width = (DeclaredDim){.name = model_name(model, "image_width")};
    }
    DeclaredDim channels = {true, image->channels};
    DeclaredDim planar[] = {image->batch, channels, height, width};
    DeclaredDim interleaved[] = {image->batch, height, width, channels};
    return declared_tensor(model, ONNXSURG_UINT8, IMAGE_RANK,
                           options->channels_first ? planar : interleaved);
}

/* The old input becomes the result of the steps, and a new tensor takes its name and place. */
static Status insert_steps(Model *model, const Image *image,
                           const onnxsurg_preprocessing_options *options)
{
    Graph *graph = model->graph;
    Tensor *old = image->input;
    DType dtype = old->input->declaration.type->dtype;
    size_t place = old->input->use.index;
    Tensor *pixels = tensor_new(graph, old->name);
    if (!pixels || !graph_add_input(graph, pixels, new_type(model, image, options))) {
        return context_out_of_memory(&model->context);
    }
    Steps body = {.last = "pixels"};
    text_init(&body.text, &model->context);
    add_steps(&body, image, options);
    char cast[32];
    if (dtype != ONNXSURG_FLOAT) {
        snprintf(cast, sizeof cast, "Cast<to = %d>", (int)dtype);
        add_step(&body, "converted", cast, "");
    }
    Text text;
    fragment_start(&text, &model->context, "");
    text_format(&text, "g (uint8[?,?,?,?] pixels) => (%s) {\n%s}", body.last,
                text_string(&body.text));
    text_free(&body.text);
    Tensor *result = NULL;
    TRY(fragment_insert(model, &text,
                        &(Fragment){"preprocessing/", &pixels, graph->first_node, &result}));
    tensor_replace_node_uses(old, result);
    graph_remove_input(graph, place);
    graph_move_port(graph, &graph->inputs, graph->inputs.count - 1, place);
    TRY(tensor_rename(old, model_fresh_tensor_name(model, old->name)));
    if (!old->first_use) {
        tensor_remove(old);
        return ONNXSURG_OK;
    }
    return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "a subgraph returns the input '%s'", pixels->name);
}

static Status describe(Model *model, size_t place, Report *report)
{
    const Port *port = graph_input_port(model->graph, place);
    Change change = {report->changes.count + 1, "add_preprocessing", port->use.tensor->name};
    change.message = arena_format(&model->arena, "The input '%s' is now %s", change.node,
                                  declared_to_string(port->declaration.type, &model->arena));
    return report_add_change(&model->context, report, &change);
}

Status add_preprocessing(Model *model, const onnxsurg_preprocessing_options *options,
                         Report *report)
{
    Image image = {0};
    TRY(fragment_prepare(model));
    TRY(find_input(model, options->input, &image.input));
    TRY(read_image(&image));
    TRY(check_options(&image, options));
    size_t place = image.input->input->use.index;
    TRY(insert_steps(model, &image, options));
    return report ? describe(model, place, report) : ONNXSURG_OK;
}
