/* A model in figures. */
#pragma once

#include <onnxsurg/summary.h>

#include "ir/ir.h"

Status model_summarize(Model *model, size_t top, bool counts_only, onnxsurg_summary **summary);
void summary_free(onnxsurg_summary *summary);
