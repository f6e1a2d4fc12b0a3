/*
 * Non-maximum suppression after a detector. Within the text, the boxes are [batch, N, 4] and the
 * scores [batch, classes, N]. A score that is out of the running becomes `hidden`.
 */
#include <inttypes.h>

#include "base/real_text.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/prune.h"
#include "ir/tensor.h"
#include "passes/infer/annotate.h"
#include "passes/surgery/detector.h"
#include "passes/surgery/fragment.h"
#include "passes/surgery/processing.h"

static const char *const OUTPUTS[] = {"num_detections", "detection_boxes", "detection_scores",
                                      "detection_classes"};

static const char CONSTANTS[] = "zero = Constant<value = int64 {0}>()\n"
                                "one = Constant<value = int64 {1}>()\n"
                                "at_0 = Constant<value = int64[1] {0}>()\n"
                                "at_1 = Constant<value = int64[1] {1}>()\n"
                                "at_2 = Constant<value = int64[1] {2}>()\n"
                                "at_3 = Constant<value = int64[1] {3}>()\n"
                                "at_4 = Constant<value = int64[1] {4}>()\n"
                                "at_5 = Constant<value = int64[1] {5}>()\n"
                                "at_end = Constant<value = int64[1] {2147483647}>()\n"
                                "nothing = Constant<value = float {0}>()\n"
                                "two = Constant<value = float {2}>()\n";

static const char YOLOV8_SCORES[] = "class_scores = Slice(all_scores, at_4, at_end, at_1)\n";

static const char YOLOV5_SCORES[] = "objectness = Slice(all_scores, at_4, at_5, at_1)\n"
                                    "if_object = Slice(all_scores, at_5, at_end, at_1)\n"
                                    "class_scores = Mul(if_object, objectness)\n";

static const char CENTRES_TO_CORNERS[] = "centres = Slice(all_boxes, at_0, at_2, at_2)\n"
                                         "extents = Slice(all_boxes, at_2, at_4, at_2)\n"
                                         "radii = Div(extents, two)\n"
                                         "starts = Sub(centres, radii)\n"
                                         "ends = Add(centres, radii)\n"
                                         "corners = Concat<axis = 2>(starts, ends)\n";

static const char BEST_CLASS[] = "best = ArgMax<axis = 1>(class_scores)\n"
                                 "score_shape = Shape(class_scores)\n"
                                 "class_count = Gather(score_shape, one)\n"
                                 "class_list = Range(zero, class_count, one)\n"
                                 "class_column = Unsqueeze(class_list, at_1)\n"
                                 "is_best = Equal(best, class_column)\n"
                                 "candidates = Where(is_best, class_scores, hidden)\n";

static const char ANY_CLASS[] = "best = ArgMax<axis = 1>(class_scores)\n"
                                "candidates = ReduceMax<axes = [1]>(class_scores)\n";

/*
 * The number of selected rows depends on the data, so they are padded at once, with rows that point
 * into a spare sample. They mark the survivors, of which a TopK takes the best of each sample.
 */
static const char SUPPRESSION[] =
    "selected = NonMaxSuppression(corners, candidates, limit, overlap, threshold)\n"
    "shape = Shape(candidates)\n"
    "batch = Gather(shape, at_0)\n"
    "lists = Gather(shape, at_1)\n"
    "length = Gather(shape, at_2)\n"
    "all_lists = Mul(batch, lists)\n"
    "most_rows = Mul(all_lists, limit)\n"
    "spare_row = Concat<axis = 0>(batch, at_0, at_0)\n"
    "rows_shape = Concat<axis = 0>(most_rows, at_3)\n"
    "spare_rows = Expand(spare_row, rows_shape)\n"
    "padded_rows = Concat<axis = 0>(selected, spare_rows)\n"
    "rows = Slice(padded_rows, at_0, most_rows, at_0)\n"
    "samples = Add(batch, at_1)\n"
    "blank_shape = Concat<axis = 0>(samples, lists, length)\n"
    "blank = Expand(nothing, blank_shape)\n"
    "marks = Expand(two, most_rows)\n"
    "all_marked = ScatterND(blank, rows, marks)\n"
    "marked = Slice(all_marked, at_0, batch, at_0)\n"
    "survives = Greater(marked, nothing)\n"
    "survivors = Where(survives, candidates, hidden)\n"
    "flat = Flatten(survivors)\n"
    "result_shape = Concat<axis = 0>(batch, limit)\n"
    "filler = Expand(hidden, result_shape)\n"
    "enough = Concat<axis = 1>(flat, filler)\n"
    "top, places = TopK(enough, limit)\n"
    "is_real = Greater(top, threshold)\n"
    "real = Cast<to = 6>(is_real)\n"
    "count = ReduceSum(real, at_1)\n"
    "scores = Where(is_real, top, nothing)\n"
    "list = Div(places, length)\n"
    "list_start = Mul(list, length)\n"
    "box = Sub(places, list_start)\n"
    "box_column = Unsqueeze(box, at_2)\n"
    "boxes_shape = Concat<axis = 0>(result_shape, at_4)\n"
    "box_places = Expand(box_column, boxes_shape)\n"
    "top_boxes = GatherElements<axis = 1>(corners, box_places)\n"
    "is_real_box = Unsqueeze(is_real, at_2)\n"
    "boxes = Where(is_real_box, top_boxes, nothing)\n";

static const char CLASS_OF_LIST[] = "top_classes = Cast<to = 6>(list)\n"
                                    "classes = Mul(top_classes, real)\n";

static const char CLASS_OF_BOX[] = "best_row = Flatten(best)\n"
                                   "best_of_box = GatherElements<axis = 1>(best_row, box)\n"
                                   "top_classes = Cast<to = 6>(best_of_box)\n"
                                   "classes = Mul(top_classes, real)\n";

static void add_operands(Text *text, const Detector *detector)
{
    const char *swap = "Transpose<perm = [0, 2, 1]>";
    text_format(text, "real_boxes = Cast<to = 1>(given_boxes)\nall_boxes = %s(real_boxes)\n",
                detector->boxes_last ? swap : "Identity");
    text_add(text, detector->centred ? CENTRES_TO_CORNERS : "corners = Identity(all_boxes)\n");
    text_add(text, "real_scores = Cast<to = 1>(given_scores)\n");
    if (value_rank(&detector->scores->value) == 2) {
        text_add(text, "all_scores = Unsqueeze(real_scores, at_1)\n");
    } else {
        text_format(text, "all_scores = %s(real_scores)\n",
                    detector->scores_last ? "Identity" : swap);
    }
    if (detector->layout == ONNXSURG_DETECTOR_AUTOMATIC) {
        text_add(text, "class_scores = Identity(all_scores)\n");
    } else {
        text_add(text,
                 detector->layout == ONNXSURG_DETECTOR_YOLOV5 ? YOLOV5_SCORES : YOLOV8_SCORES);
    }
}

static void add_plugin(Text *text, const onnxsurg_nms_options *options)
{
    text_format(text,
                "by_box = Transpose<perm = [0, 2, 1]>(candidates)\n"
                "count, boxes, scores, classes = TRT.EfficientNMS_TRT<plugin_version = \"1\", "
                "background_class = -1, box_coding = 0, score_activation = 0, "
                "max_output_boxes = %zu, %siou_threshold = ",
                options->max_boxes, options->across_classes ? "class_agnostic = 1, " : "");
    text_add_real(text, (float)options->iou_threshold, true);
    text_add(text, ", score_threshold = ");
    text_add_real(text, (float)options->score_threshold, true);
    text_add(text, ">(corners, by_box)\n");
}

static void write_fragment(Text *text, const Detector *detector,
                           const onnxsurg_nms_options *options)
{
    text_format(text,
                "g (%s[?,?,?] given_boxes, %s[?,?%s] given_scores) => "
                "(count, boxes, scores, classes) {\n%s",
                dtype_name(detector->boxes->value.dtype), dtype_name(detector->scores->value.dtype),
                value_rank(&detector->scores->value) == 2 ? "" : ",?", CONSTANTS);
    text_format(text, "limit = Constant<value = int64[1] {%zu}>()\n", options->max_boxes);
    fragment_add_floats(text, "overlap", "[1]", &options->iou_threshold, 1);
    fragment_add_floats(text, "threshold", "[1]", &options->score_threshold, 1);
    fragment_add_floats(text, "hidden", "", &(double){options->score_threshold - 1}, 1);
    add_operands(text, detector);
    if (options->across_classes && !options->tensorrt_plugin) {
        text_add(text, ANY_CLASS);
    } else {
        text_add(text, options->all_classes ? "candidates = Identity(class_scores)\n" : BEST_CLASS);
    }
    if (options->tensorrt_plugin) {
        add_plugin(text, options);
    } else {
        text_add(text, SUPPRESSION);
        text_add(text, options->across_classes ? CLASS_OF_BOX : CLASS_OF_LIST);
    }
    text_add(text, "}");
}

static Status check_options(const Detector *detector, const onnxsurg_nms_options *options)
{
    if (!dtype_is_float(detector->boxes->value.dtype) ||
        !dtype_is_float(detector->scores->value.dtype)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the boxes and the scores must be floats");
    }
    if (!(options->iou_threshold >= 0 && options->iou_threshold <= 1)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the IoU threshold must lie between 0 and 1");
    }
    if (!(options->score_threshold >= 0 && options->score_threshold <= 1)) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the score threshold must lie between 0 and 1");
    }
    if (options->max_boxes > INT32_MAX) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "the number of boxes must fit an int32");
    }
    if (options->all_classes && options->across_classes) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "where boxes suppress each other across classes, each has only one class");
    }
    return ONNXSURG_OK;
}

/* The detections take the place of the outputs that they are made from. */
static Status set_outputs(Model *model, const Detector *detector, Tensor *const *results)
{
    Graph *graph = model->graph;
    for (size_t i = graph->outputs.count; i-- > 0;) {
        if (graph_output(graph, i) == detector->boxes ||
            graph_output(graph, i) == detector->scores) {
            graph_remove_output(graph, i);
        }
    }
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
        Name name = model_fresh_tensor_name(model, OUTPUTS[i]);
        if (!name || !graph_add_output(graph, results[i], NULL)) {
            return context_out_of_memory(&model->context);
        }
        TRY(tensor_rename(results[i], name));
        graph_move_port(graph, &graph->outputs, graph->outputs.count - 1, i);
    }
    TRY(model_prune(model, NULL));
    return annotate_described(model, ANNOTATE_OUTPUTS, NULL);
}

static Status describe(Model *model, const Detector *detector, Report *report)
{
    static const char *const layouts[] = {"", " as YOLOv5's", " as YOLOv8's"};
    Text message = {.context = &model->context};
    text_format(&message, "Read '%s'%s, with boxes as %s", detector->boxes->name,
                layouts[detector->layout], detector->centred ? "centre and size" : "two corners");
    if (detector->classes >= 0) {
        text_format(&message, " and %" PRId64 " class%s", detector->classes,
                    detector->classes == 1 ? "" : "es");
    }
    Change change = {.number = report->changes.count + 1,
                     .rule = "add_nms",
                     .node = detector->boxes->name,
                     .message = text_string(&message)};
    Status status = report_add_change(&model->context, report, &change);
    text_free(&message);
    return status;
}

Status add_nms(Model *model, const onnxsurg_nms_options *options, Report *report)
{
    Detector detector;
    TRY(fragment_prepare(model));
    TRY(find_detector(model, options, &detector));
    TRY(check_options(&detector, options));

    Text text;
    fragment_start(&text, &model->context, options->tensorrt_plugin ? ", \"TRT\" : 1" : "");
    write_fragment(&text, &detector, options);
    Tensor *operands[] = {detector.boxes, detector.scores};
    Tensor *results[COUNT_OF(OUTPUTS)];
    TRY(fragment_insert(model, &text, &(Fragment){"nms/", operands, NULL, results}));
    TRY(set_outputs(model, &detector, results));
    return report ? describe(model, &detector, report) : ONNXSURG_OK;
}
