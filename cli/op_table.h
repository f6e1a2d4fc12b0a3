/* The table of op counts and weight sizes before and after a change. */
#pragma once

#include "command.h"

/* Counts without inferring. The caller frees the summary. */
ExitStatus count_ops(onnxsurg_model *model, onnxsurg_summary **summary);

/* Ops whose count is the same share one row, unless `lists_all`. */
void print_op_table(const onnxsurg_summary *before, const onnxsurg_summary *after, bool lists_all);
