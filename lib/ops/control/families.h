/* The families of this folder. */
#pragma once

#include "ops/op.h"

extern const OpFamily branch_family;
extern const OpFamily loop_family;

/* Ends with NULL. */
extern const OpFamily *const control_families[];
