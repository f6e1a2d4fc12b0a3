/* Where the indices of the Gathers and Scatters point. */
#pragma once

#include "ops/evaluation.h"

/*
 * For each element of `indices`, the place in `data` that GatherElements reads and ScatterElements
 * writes. The list is scratch memory. NULL when an index is out of range.
 */
const size_t *element_places(Evaluation *call, const View *data, const View *indices);

/*
 * The same for each tuple of GatherND and ScatterND, of which there are `count`. Each place starts
 * a run of `run` elements.
 */
const size_t *tuple_places(Evaluation *call, const View *data, const View *indices, int batch_rank,
                           size_t *count, size_t *run);

/* The axis map of ops that pair each element of the indices with one of the data. */
bool map_paired_elements(AxisMap *map);
