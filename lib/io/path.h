/* Taking paths apart and putting them together. A result that is too long is an error. */
#pragma once

#include "base/system.h"

Status path_format(Path *path, const char *format, ...) PRINTF_LIKE(2, 3);

/* "." when the path names no folder. */
Status path_folder(const char *path, Path *folder);

/* What follows the last slash. */
const char *path_base_name(const char *path);

/* Ignores case. */
bool path_ends_with(const char *path, const char *suffix);

/* Both are real paths. */
bool path_lies_within(const char *path, const char *folder);

/* True when the last part of the path is a link. */
bool path_is_link(const char *path);
