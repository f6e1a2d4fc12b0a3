#include "processing.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "terminal.h"

enum {
    MOST_CHANNELS = 4
};

/* A number, or a fraction such as 1/255. */
static ExitStatus read_number(const char *option, const char *text, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    if (end != text && *end == '/') {
        *value /= strtod(end + 1, &end);
    }
    return end != text && *end == '\0' ? EXIT_CLEAN
                                       : fail("%s takes numbers, not '%s'", option, text);
}

static ExitStatus read_numbers(const Invocation *call, const char *option, double *values,
                               size_t *count)
{
    Strings words = option_values(call, option);
    if (words.count > MOST_CHANNELS) {
        return fail("%s takes one number, or one for each channel", option);
    }
    ExitStatus status = EXIT_CLEAN;
    for (*count = 0; status == EXIT_CLEAN && *count < words.count; ++*count) {
        status = read_number(option, words.items[*count], &values[*count]);
    }
    return status;
}

ExitStatus add_preprocessing(const Invocation *call, onnxsurg_model *model,
                             onnxsurg_report **report)
{
    const char *layout = option_text(call, "--image-layout", "nhwc");
    double mean[MOST_CHANNELS];
    double deviation[MOST_CHANNELS];
    onnxsurg_preprocessing_options options = {
        .size = sizeof options,
        .input = option_text(call, "--image-input", NULL),
        .channels_first = strcmp(layout, "nchw") == 0 || strcmp(layout, "NCHW") == 0,
        .swaps_red_and_blue = option_given(call, "--image-swap-rb"),
        .resizes = option_given(call, "--image-resize"),
        .mean = mean,
        .deviation = deviation,
    };
    if (!options.channels_first && strcmp(layout, "nhwc") != 0 && strcmp(layout, "NHWC") != 0) {
        return fail("--image-layout takes nhwc or nchw, not '%s'", layout);
    }
    if (read_number("--image-scale", option_text(call, "--image-scale", "1/255"), &options.scale) ||
        read_numbers(call, "--image-mean", mean, &options.mean_count) ||
        read_numbers(call, "--image-std", deviation, &options.deviation_count)) {
        return EXIT_TROUBLE;
    }
    if (options.scale == 0) {
        return fail("--image-scale cannot be 0");
    }
    return outcome(onnxsurg_add_preprocessing(model, &options, report));
}

/* To the library, 0 means the default. The smallest double becomes a float of 0. */
static double threshold(const Invocation *call, const char *option)
{
    double value = strtod(option_text(call, option, "0"), NULL);
    return value == 0 && option_given(call, option) ? DBL_MIN : value;
}

ExitStatus add_nms(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    const char *layout = option_text(call, "--nms-layout", NULL);
    onnxsurg_nms_options options = {
        .size = sizeof options,
        .boxes = option_text(call, "--nms-boxes", NULL),
        .scores = option_text(call, "--nms-scores", NULL),
        .centred_boxes = option_given(call, "--nms-centers"),
        .iou_threshold = threshold(call, "--nms-iou"),
        .score_threshold = threshold(call, "--nms-score"),
        .max_boxes = (size_t)option_number(call, "--nms-max", 0),
        .all_classes = option_given(call, "--nms-all-classes"),
        .across_classes = option_given(call, "--nms-across-classes"),
        .tensorrt_plugin = option_given(call, "--nms-plugin"),
    };
    if (option_number(call, "--nms-max", 1) == 0) {
        return fail("--nms-max must be at least 1");
    }
    if (layout && strcmp(layout, "yolov5") == 0) {
        options.layout = ONNXSURG_DETECTOR_YOLOV5;
    } else if (layout && strcmp(layout, "yolov8") == 0) {
        options.layout = ONNXSURG_DETECTOR_YOLOV8;
    } else if (layout) {
        return fail("--nms-layout takes yolov5, with objectness, or yolov8, not '%s'", layout);
    }
    return outcome(onnxsurg_add_nms(model, &options, report));
}
