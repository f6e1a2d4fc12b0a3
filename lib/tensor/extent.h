/* How far the numbers of a tensor reach. */
#pragma once

#include "tensor/data.h"

typedef struct Extent {
    double lowest; /* Of the finite elements, as are the next two. All are 0 when there is none. */
    double highest;
    double peak; /* The largest magnitude. */
    size_t infinities;
    size_t nans;
} Extent;

/* For any real type or bool. An unread weight is not kept in memory. A failure is latched. */
Extent data_extent(Context *context, const Data *data);

/* True for floats whose magnitudes in that range are below the limit. Quicker than an extent. */
bool floats_are_below(Context *context, const Data *data, size_t first, size_t end, float limit);
