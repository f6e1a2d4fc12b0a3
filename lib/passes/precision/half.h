/* The steps from float to a 16-bit type, in their order. half.c takes them. */
#pragma once

#include "passes/precision/measure.h"
#include "passes/precision/plan.h"

/* The magnitudes that a tensor's largest element may have, with room for other inputs. */
typedef struct SafeRange {
    double least;
    double most;
} SafeRange;

SafeRange safe_range(DType dtype);

/* Puts powers of two around each layer that would leave that range. The plan is then out of date.
 */
Status scale_layers(Plan *plan, Measurements *measurements);

/* Keeps the nodes around each tensor that is out of range, by proof, by a constant or in a run. */
void keep_out_of_range(Plan *plan, const Measurements *measurements);

/* Keeps the nodes whose results need their digits: indices, phases, sums of squares and the like.
 */
void keep_sensitive_nodes(Plan *plan);

/* Whether half precision gains much at the node: it is a layer, or it reads a large weight. */
bool is_heavy(const Plan *plan, const Node *node);

/* Keeps those other nodes that save casts in the old type. */
void keep_to_save_casts(Plan *plan);

/* What a conversion did to the outputs. */
typedef struct Accuracy {
    bool is_measured;
    bool is_short_of_goal;
    double error;
} Accuracy;

/* Tries the plan, and keeps further nodes until its error is small. It ends with the fewest casts.
 */
Status keep_for_accuracy(Plan *plan, const Measurements *measurements, Accuracy *accuracy);

/* All of those. The plan has been made, and is then ready to apply. */
Status plan_for_half(Plan *plan);
