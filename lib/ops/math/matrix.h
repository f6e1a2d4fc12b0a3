/* What vendors' matrix products share with the standard's. */
#pragma once

#include "ops/op.h"

/* A row's variant is the place of the second matrix among the inputs. */
bool map_gemm(AxisMap *map);
