#include "passes/surgery/detector.h"

#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"

enum {
    BOX_SIZE = 4,
    HEAD_RANK = 5 /* YOLOv5 may also return its heads as they are. */
};

static const char ADVICE[] = "name the boxes and the scores, or the layout";

static Status find_named(const Model *model, const char *name, Tensor **tensor)
{
    *tensor = model_find_tensor(model, name);
    if (!*tensor || (*tensor)->graph != model->graph) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND, "the main graph has no tensor called '%s'", name);
    }
    return ONNXSURG_OK;
}

static bool holds_boxes(const Value *value, int axis)
{
    return value_rank(value) == 3 && value_static_dim(value, axis) == BOX_SIZE;
}

static Status read_pair(Detector *detector)
{
    const Value *boxes = &detector->boxes->value;
    const Value *scores = &detector->scores->value;
    if (!holds_boxes(boxes, 2) && !holds_boxes(boxes, 1)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "'%s' is neither [batch, N, 4] nor [batch, 4, N]",
                    detector->boxes->name);
    }
    detector->boxes_last = !holds_boxes(boxes, 2);
    const Expr *count = value_dim(boxes, detector->boxes_last ? 2 : 1);
    bool fits_first = value_dim(scores, 1) == count;
    bool fits_last = value_dim(scores, -1) == count;
    if (!fits_first && !fits_last && !expr_int(count, &(int64_t){0})) {
        /* Analysis may not see that the two are equal, but the number of classes is fixed. */
        fits_first = value_static_dim(scores, 1) < 0;
        fits_last = value_static_dim(scores, -1) < 0;
    }
    int rank = value_rank(scores);
    if (rank < 2 || rank > 3 || (!fits_first && !fits_last)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "'%s' does not hold scores for the boxes of '%s'",
                    detector->scores->name, detector->boxes->name);
    }
    detector->scores_last =
        rank == 2 || (fits_first == fits_last ? detector->boxes_last : fits_last);
    detector->classes = rank == 2 ? 1 : value_static_dim(scores, detector->scores_last ? 1 : 2);
    return ONNXSURG_OK;
}

/* There are far more candidates than classes, and only their number may be dynamic. */
static Status read_yolo(Detector *detector)
{
    const Value *value = &detector->boxes->value;
    int64_t first = value_static_dim(value, 1);
    int64_t last = value_static_dim(value, 2);
    detector->boxes_last = first >= 0 && (last < 0 || last > first);
    detector->scores_last = detector->boxes_last;
    if (detector->layout == ONNXSURG_DETECTOR_AUTOMATIC) {
        detector->layout =
            detector->boxes_last ? ONNXSURG_DETECTOR_YOLOV8 : ONNXSURG_DETECTOR_YOLOV5;
    }
    detector->centred = true;
    detector->classes = (detector->boxes_last ? first : last) - BOX_SIZE -
                        (detector->layout == ONNXSURG_DETECTOR_YOLOV5);
    if (value_rank(value) != 3 || detector->classes < 1) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "'%s' is not shaped like a YOLO output; %s",
                    detector->boxes->name, ADVICE);
    }
    return ONNXSURG_OK;
}

/* The rows of an end-to-end detector would pass for YOLOv5's with one class. */
static Status check_is_unfinished(const Model *model)
{
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        if (node_is(node, "NonMaxSuppression") || node_is(node, "TopK")) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "the model seems to pick its boxes already, at '%s' (%s); if not, %s",
                        node_label(node), node->op, ADVICE);
        }
    }
    return ONNXSURG_OK;
}

static Status find_in_outputs(const Model *model, Detector *detector)
{
    Tensor *found[2] = {NULL};
    size_t count = 0;
    for (size_t i = 0; i < model->graph->outputs.count; i++) {
        Tensor *output = graph_output(model->graph, i);
        if (value_rank(&output->value) != HEAD_RANK && count++ < COUNT_OF(found)) {
            found[count - 1] = output;
        }
    }
    if (count == 1) {
        detector->boxes = found[0];
    }
    for (size_t i = 0; count == 2 && i < count && !detector->boxes; i++) {
        if (holds_boxes(&found[i]->value, 2) && !holds_boxes(&found[1 - i]->value, 2)) {
            detector->boxes = found[i];
            detector->scores = found[1 - i];
        }
    }
    if (!detector->boxes) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "the outputs are of no known detector; %s", ADVICE);
    }
    return detector->layout == ONNXSURG_DETECTOR_AUTOMATIC ? check_is_unfinished(model)
                                                           : ONNXSURG_OK;
}

Status find_detector(const Model *model, const onnxsurg_nms_options *options, Detector *detector)
{
    *detector = (Detector){.layout = options->layout, .centred = options->centred_boxes};
    if (options->scores && !options->boxes) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the scores are named, so the boxes must be too");
    }
    TRY(options->boxes ? find_named(model, options->boxes, &detector->boxes)
                       : find_in_outputs(model, detector));
    if (options->scores) {
        TRY(find_named(model, options->scores, &detector->scores));
    }
    if (detector->scores && detector->layout != ONNXSURG_DETECTOR_AUTOMATIC) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "a YOLO layout has its scores and boxes in one tensor");
    }
    TRY(detector->scores ? read_pair(detector) : read_yolo(detector));
    detector->scores = detector->scores ? detector->scores : detector->boxes;
    return ONNXSURG_OK;
}
