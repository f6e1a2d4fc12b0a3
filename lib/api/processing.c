#include "passes/surgery/processing.h"

#include "api/call.h"
#include "ir/snapshot.h"

static const double DEFAULT_SCALE = 1.0 / 255;
static const double DEFAULT_IOU_THRESHOLD = 0.45;
static const double DEFAULT_SCORE_THRESHOLD = 0.25;
static const size_t DEFAULT_MAX_BOXES = 100;

void onnxsurg_preprocessing_options_init(onnxsurg_preprocessing_options *options, size_t size)
{
    options_init(options, size);
}

onnxsurg_status onnxsurg_add_preprocessing(onnxsurg_model *model,
                                           const onnxsurg_preprocessing_options *options,
                                           onnxsurg_report **report)
{
    onnxsurg_preprocessing_options own;
    Report *changes = NULL;
    REQUIRE(model);
    TRY(options_read(options, &own, sizeof own));
    REQUIRE_ARRAY(own.mean, own.mean_count);
    REQUIRE_ARRAY(own.deviation, own.deviation_count);
    own.scale = own.scale == 0 ? DEFAULT_SCALE : own.scale;
    TRY(report_begin(model, report, &changes));
    Snapshot *snapshot = snapshot_take(model);
    Status status = snapshot ? snapshot_end(snapshot, add_preprocessing(model, &own, changes))
                             : ONNXSURG_ERROR_MEMORY;
    return finish_report(model, status, changes, report);
}

void onnxsurg_nms_options_init(onnxsurg_nms_options *options, size_t size)
{
    options_init(options, size);
}

onnxsurg_status onnxsurg_add_nms(onnxsurg_model *model, const onnxsurg_nms_options *options,
                                 onnxsurg_report **report)
{
    onnxsurg_nms_options own;
    Report *changes = NULL;
    REQUIRE(model);
    TRY(options_read(options, &own, sizeof own));
    TRY(check_index((size_t)own.layout, ONNXSURG_DETECTOR_YOLOV8 + 1, "layout"));
    own.iou_threshold = own.iou_threshold == 0 ? DEFAULT_IOU_THRESHOLD : own.iou_threshold;
    own.score_threshold = own.score_threshold == 0 ? DEFAULT_SCORE_THRESHOLD : own.score_threshold;
    own.max_boxes = own.max_boxes == 0 ? DEFAULT_MAX_BOXES : own.max_boxes;
    TRY(report_begin(model, report, &changes));
    Snapshot *snapshot = snapshot_take(model);
    Status status =
        snapshot ? snapshot_end(snapshot, add_nms(model, &own, changes)) : ONNXSURG_ERROR_MEMORY;
    return finish_report(model, status, changes, report);
}
