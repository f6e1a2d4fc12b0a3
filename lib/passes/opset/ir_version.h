/* The IR version: which one a model needs, and moving between them. Analysis is up to date. */
#pragma once

#include "ir/ir.h"

/* What the model's types and functions need; at least 4. */
int64_t ir_version_in_use(const Model *model);

/* The same, or the version that one of its opsets was released with if that is later. */
int64_t lowest_ir_version(const Model *model);

/* Refuses a version that is unknown, or too old for what the model uses. */
Status check_ir_version(const Model *model, int64_t version);

/* Keeps the inputs that a caller feeds: up to version 3, every weight is listed as one too. */
Status model_set_ir_version(Model *model, int64_t version);
