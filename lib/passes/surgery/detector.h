/* Finding a detector's boxes and scores among a model's tensors. */
#pragma once

#include <onnxsurg/processing.h>

#include "ir/ir.h"

typedef struct Detector {
    /* Of rank 3, with the batch first; scores for one class may have rank 2. YOLO has one tensor.
     */
    Tensor *boxes;
    Tensor *scores;
    onnxsurg_detector_layout layout;
    bool boxes_last;  /* The axis that runs over the candidates is the last of `boxes`. */
    bool scores_last; /* The same for `scores`. */
    bool centred;     /* A box is its centre, width and height, not two corners. */
    int64_t classes;  /* -1 when unknown. */
} Detector;

/* The model has been analysed. */
Status find_detector(const Model *model, const onnxsurg_nms_options *options, Detector *detector);
