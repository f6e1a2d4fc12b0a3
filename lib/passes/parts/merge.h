/* Joining two models. */
#pragma once

#include <onnxsurg/merge.h>

#include "base/report.h"
#include "ir/ir.h"

/* Changes neither model. The report may be NULL. The caller frees the merged model. */
Status models_merge(const Model *first, const Model *second, const onnxsurg_merge_options *options,
                    Report *report, Model **merged);

/* ---- Steps. They change `first` and `second`, which are copies. ---- */

/* Gives both the same opsets and IR version, and `first` the metadata of both. */
Status unite_headers(Model *first, Model *second, Report *report);

/* Afterwards `second` no longer finds its own functions: it is only good for being copied. */
Status move_functions(Model *first, Model *second);

/* An input of the second model, and what feeds it in the first. */
typedef struct Connection {
    Tensor *source;
    Tensor *input;
    bool is_shared_input;
} Connection;

/* Appends the connections that the options ask for. Both models have been analysed. */
Status find_connections(Model *first, Model *second, const onnxsurg_merge_options *options,
                        Array *connections);

Status report_merge_change(Model *model, Report *report, const char *rule, const char *name,
                           const char *message);

/* Renames or forgets the second model's dimension names that would claim a false equality. */
Status separate_dim_names(Model *first, Model *second, const Array *connections);
