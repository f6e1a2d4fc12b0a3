/* Reading a model from a pipe, which may never end. */
#pragma once

#include "base/text.h"

/* Appends the stream's bytes, but stops early once they cannot be the start of a model. */
Status stream_read_model(Text *bytes, const char *path);
