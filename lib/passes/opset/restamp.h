/* The last stage of a conversion: every node takes its new form, and the stamps change. */
#pragma once

#include "ir/ir.h"

/* No node has an obstacle, and analysis is up to date. It happens whole or not at all. */
Status restamp(Model *model, int64_t goal);
