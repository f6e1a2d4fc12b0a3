/* What the calls that work for a target share. */
#pragma once

#include "target/target.h"

/* target_open(), with the plugins of an option struct. On success the caller closes the target. */
Status open_target(Context *context, const char *name, const char *path, const char *const *plugins,
                   size_t plugin_count, Target *target);

/* That no name of a list in the options is NULL. */
Status require_names(const char *const *names, size_t count);

/* "a,b,c" in `text`, or NULL for no names. */
const char *join_names(Text *text, const char *const *names, size_t count);
