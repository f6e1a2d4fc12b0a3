/* Numbers for the inputs' dynamic sizes, guessed from their names and places. */
#pragma once

#include <onnxsurg/summary.h>

#include "base/map.h"
#include "ir/ir.h"

typedef enum SampleKind {
    SAMPLE_SMALLEST,
    SAMPLE_TYPICAL,
    SAMPLE_LARGEST
} SampleKind;

typedef struct SampleSizes {
    Context *context;
    Map by_symbol; /* onnxsurg_summary_dim, by expr_id(). */
    List dims;     /* The same, in the order of the inputs. */
} SampleSizes;

/* The model has been analysed. The dims and their names go into `arena`. */
void sample_sizes_init(SampleSizes *samples, Model *model, Arena *arena);
void sample_sizes_free(SampleSizes *samples);

/* The size of an axis, which counts from the end when negative. -1 when it is not known. */
int64_t sample_dim(const SampleSizes *samples, const Value *value, int axis, SampleKind kind);

/* "x:1x3x224x224,mask:1x224" for the inputs that are dynamic. */
void print_sample_shapes(const SampleSizes *samples, const Graph *graph, SampleKind kind,
                         Text *text);
