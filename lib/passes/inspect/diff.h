/* What changed between two models. */
#pragma once

#include <onnxsurg/diff.h>

#include "passes/inspect/pairing.h"

typedef struct onnxsurg_differences {
    Context context; /* Its own, with the first model's allocator. */
    Arena strings;
    Array items; /* onnxsurg_difference */
} Differences;

/* Finishes the contexts of both models. */
Status models_diff(Model *first, Model *second, double tolerance, Differences **differences);
void differences_free(Differences *differences);

/* ---- For the files that compare. A failure is latched in one of the contexts. ---- */

/* Copies the strings. */
void differences_add(Differences *differences, onnxsurg_difference difference);

/* The header, the interface and the op counts. */
void diff_outlines(Model *first, Model *second, Differences *differences);

/* The nodes and the weights. */
void diff_graphs(const Pairing *pairing, double tolerance, Differences *differences);
