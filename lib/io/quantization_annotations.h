/*
 * A graph's quantization_annotation names a tensor, and the initializers that hold its scale and
 * zero point. The annotations stay encoded in the graph's notes; the tensors carry a mark.
 */
#pragma once

#include "ir/clone.h"

/* After loading: marks the tensors that are named. */
void quantization_annotations_resolve(Model *model);

/* Before saving: writes the names that those tensors have now. */
Status quantization_annotations_follow_renames(Model *model);

/*
 * Gives `graph`, whose names are unique, the annotations of what was copied into it from
 * `original`, with their parameters.
 */
Status quantization_annotations_copy(Cloner *cloner, const Graph *original, Graph *graph);
