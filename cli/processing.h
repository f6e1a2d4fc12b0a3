/* The edits that put pre-processing and NMS into a model. */
#pragma once

#include "command.h"

ExitStatus add_preprocessing(const Invocation *call, onnxsurg_model *model,
                             onnxsurg_report **report);
ExitStatus add_nms(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report);
