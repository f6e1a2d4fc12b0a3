/* Watches over a save: a bar on a terminal when it takes long, and a clean stop on Ctrl-C. */
#pragma once

#include "command.h"

typedef struct Progress {
    bool visible;
    bool drawn;
    double next_draw; /* In seconds of the monotonic clock. */
} Progress;

void progress_begin(Progress *progress, onnxsurg_model *model, bool wanted);

/* If a signal stopped the work, the process now ends by that signal. */
void progress_end(Progress *progress, onnxsurg_model *model);
