/* The steps before and after a network, as part of its model. See docs/detectors.md. */
#ifndef ONNXSURG_PROCESSING_H
#define ONNXSURG_PROCESSING_H

#include <onnxsurg/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The network gets (pixel * scale - mean) / deviation. */
typedef struct onnxsurg_preprocessing_options {
    size_t size;
    const char *input;       /* NULL means the only float input of rank 4. */
    bool channels_first;     /* The images are NCHW, not NHWC. */
    bool swaps_red_and_blue; /* As for OpenCV's images and a network that was trained on RGB. */
    bool resizes;            /* Images of any size are stretched, bilinearly, to the input's. */
    double scale;            /* 0 means 1/255. */

    /* None, one, or one for each channel in the network's order. */
    const double *mean;
    size_t mean_count;
    const double *deviation;
    size_t deviation_count;
} onnxsurg_preprocessing_options;

/*
 * Sets the defaults.
 *
 * @param options the struct to fill
 * @param size `sizeof *options`
 */
ONNXSURG_API void onnxsurg_preprocessing_options_init(onnxsurg_preprocessing_options *options,
                                                      size_t size);

/*
 * Makes an input take uint8 images. It keeps its name. An opset below 11 is raised to that.
 *
 * Resizing uses no letterbox and no antialiasing, and a detector's boxes stay in the network's
 * coordinates.
 *
 * @param model stays as it was after a failure
 * @param options may be NULL
 * @param report may be NULL; else it gets a report, which the caller frees
 * @return ONNXSURG_ERROR_NOT_FOUND when there is no such input, or ONNXSURG_ERROR_ARGUMENT when
 *         the options do not fit it
 */
ONNXSURG_API onnxsurg_status onnxsurg_add_preprocessing(
    onnxsurg_model *model, const onnxsurg_preprocessing_options *options, onnxsurg_report **report);

/* What a detector with one output holds for each candidate, along axis 1 or 2. */
typedef enum onnxsurg_detector_layout {
    ONNXSURG_DETECTOR_AUTOMATIC = 0, /* YOLOv8's along axis 1, and YOLOv5's along axis 2. */
    ONNXSURG_DETECTOR_YOLOV5 = 1,    /* Centre, size, objectness and a score for each class. */
    ONNXSURG_DETECTOR_YOLOV8 = 2     /* The same without objectness. */
} onnxsurg_detector_layout;

typedef struct onnxsurg_nms_options {
    size_t size;

    /* Tensors of the main graph. `boxes` alone names a YOLO output. NULL looks at the outputs. */
    const char *boxes;
    const char *scores;
    onnxsurg_detector_layout layout;
    bool centred_boxes; /* Boxes apart from their scores are a centre and a size, not corners. */

    double iou_threshold;   /* 0 means 0.45. */
    double score_threshold; /* 0 means 0.25. */
    size_t max_boxes;       /* For each image. 0 means 100. */
    bool all_classes;       /* A box may be found for each class, not only for its best. */
    bool across_classes;    /* Boxes of different classes suppress each other too. */
    bool tensorrt_plugin;   /* Uses EfficientNMS_TRT in place of standard ops. */
} onnxsurg_nms_options;

/*
 * Sets the defaults.
 *
 * @param options the struct to fill
 * @param size `sizeof *options`
 */
ONNXSURG_API void onnxsurg_nms_options_init(onnxsurg_nms_options *options, size_t size);

/*
 * Adds non-maximum suppression to a detector. In place of its boxes and scores it then gives
 * num_detections, detection_boxes, detection_scores and detection_classes: the best first, padded
 * with zeros to `max_boxes`. An opset below 11 is raised to that.
 *
 * The outputs are int32[batch,1], float[batch,N,4] with two corners for each box, float[batch,N]
 * and int32[batch,N].
 *
 * @param model stays as it was after a failure
 * @param options may be NULL
 * @param report may be NULL; else it gets a report that says how the outputs were read, which the
 *        caller frees
 * @return ONNXSURG_ERROR_UNSUPPORTED when the outputs are of no known layout, or
 *         ONNXSURG_ERROR_ARGUMENT when the named tensors or the thresholds do not fit
 */
ONNXSURG_API onnxsurg_status onnxsurg_add_nms(onnxsurg_model *model,
                                              const onnxsurg_nms_options *options,
                                              onnxsurg_report **report);

#ifdef __cplusplus
}
#endif

#endif
