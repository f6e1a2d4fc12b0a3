/*
 * A model's bytes without its weights. The elements of each large tensor are replaced by three
 * fields that say where in the origin they lie: held_field, held_offset and held_size.
 */
#pragma once

#include "base/array.h"
#include "io/origin.h"

/* Appends to an array of char. */
Status skeleton_read(Context *context, const Origin *origin, Array *skeleton);

/* False only when the file is readable and surely does not name `location` as a data file. */
bool file_may_use_data(Context *context, const char *path, const char *location);
