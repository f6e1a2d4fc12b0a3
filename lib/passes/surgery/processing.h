/* The steps before and after a network, as part of its model. A failure may leave changes. */
#pragma once

#include <onnxsurg/processing.h>

#include "base/report.h"
#include "ir/ir.h"

/* The options have their defaults filled in. The report may be NULL. */
Status add_preprocessing(Model *model, const onnxsurg_preprocessing_options *options,
                         Report *report);
Status add_nms(Model *model, const onnxsurg_nms_options *options, Report *report);
