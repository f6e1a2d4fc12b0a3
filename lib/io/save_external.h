/* Saving a model together with a data file. */
#pragma once

#include "io/external_plan.h"

/*
 * At every moment, `path` is either the old model with its data or the new one with its data. The
 * data file is PATH.data, or PATH.1.data and so on where another model may need that name.
 */
Status save_with_external_data(Model *model, ModelWriter write, const char *path);

/* An error when an encoded model of that size is more than protobuf readers take. */
Status check_message_size(uint64_t size);
