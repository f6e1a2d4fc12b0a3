/* Inputs for running a model, from the files that an option names. */
#pragma once

#include "command.h"

/* A zeroed one is empty. */
typedef struct Feeds {
    onnxsurg_arrays **runs;
    size_t count;
} Feeds;

/*
 * Each FILE.npz is one run, as is a FILE.npy for a model with one input. NAME:FILE.npy goes into
 * every run. Free the feeds whatever the result.
 */
ExitStatus read_feeds(Strings sources, onnxsurg_model *model, Feeds *feeds);
void free_feeds(Feeds *feeds);
