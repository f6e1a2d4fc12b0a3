/* Values that x[index] = values should broadcast, but that its export takes as they are. */
#pragma once

#include "ir/ir.h"

typedef enum AssignmentFault {
    FAULT_NONE,
    FAULT_ONE_ROW,     /* A ScatterND has one row for all that its mask picks. */
    FAULT_NARROW_ROWS, /* It has a row for each, but with axes of size 1. */
    FAULT_RESHAPED     /* A Reshape stands before a ScatterND where an Expand should. */
} AssignmentFault;

/* Wherever such a node runs at all, broadcasting gives the same. Sets `values` unless NONE. */
AssignmentFault assignment_fault(const Node *node, Tensor **values);
