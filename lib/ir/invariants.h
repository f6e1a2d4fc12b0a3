/* What always holds of the IR's links, however broken the model that it stands for. */
#pragma once

#include "ir/ir.h"

/* ONNXSURG_ERROR_GRAPH names the first link that is wrong: a bug in an edit. Linear time. */
Status model_check_invariants(const Model *model);

/* Runs the check in builds with the `invariants` option. Call it after every pass. */
Status model_check_after_pass(const Model *model, const char *pass);
