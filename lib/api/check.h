/* What the calls that work for a target share. */
#pragma once

#include "target/target.h"

/* A target from its name, with the plugins of an option struct. */
Status read_target(const char *name, const char *const *plugins, size_t plugin_count,
                   Target *target);

/* That no name of a list in the options is NULL. */
Status require_names(const char *const *names, size_t count);

/* "a,b,c" in `text`, or NULL for no names. */
const char *join_names(Text *text, const char *const *names, size_t count);
