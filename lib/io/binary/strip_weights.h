/*
 * A model's bytes without its weights. The elements of each large tensor are replaced by three
 * fields that say where in the input they lie: held_field, held_offset and held_size.
 */
#pragma once

#include "base/array.h"
#include "io/input.h"

/* Appends to an array of char. */
Status read_without_weights(Context *context, const InputBytes *input, Array *stripped);

/* True when the file is a binary model that names `location` as a data file. */
bool file_uses_data(Context *context, const char *path, const char *location);
