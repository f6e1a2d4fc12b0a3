/* Saving a model together with a data file. */
#pragma once

#include "io/external_plan.h"

/*
 * Never changes or removes a data file: nobody can tell which copies of a model use it. New data
 * goes to PATH.data, or to PATH.1.data and so on where that name is taken. `replaced` is the model
 * now at `path`, or NULL. Lists the data files in the model's `saved_files`.
 */
Status save_with_external_data(Model *model, ModelWriter write, const char *path,
                               const Model *replaced);

/* Adds the data file at `location`, beside the model at `path`, to the model's `saved_files`. */
Status note_saved_file(Model *model, const char *path, const char *location, bool used);

/* An error when an encoded model of that size is more than protobuf readers take. */
Status check_message_size(uint64_t size);
