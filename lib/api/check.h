/* What the calls that work for a target share. */
#pragma once

#include "target/target.h"

/* A target from its name, with the plugins of an option struct. */
Status read_target(const char *name, const char *const *plugins, size_t plugin_count,
                   Target *target);
