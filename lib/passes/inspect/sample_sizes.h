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

/* The product of the typical sizes of the axes from `first` on; -1 when it is not known. */
int64_t sample_count(const SampleSizes *samples, const Value *value, int first);

/* -1 when either is, or the product overflows. */
int64_t known_product(int64_t a, int64_t b);

/* "x:1x3x224x224,mask:1x224" for the inputs that are dynamic. */
void print_sample_shapes(const SampleSizes *samples, const Graph *graph, SampleKind kind,
                         Text *text);
