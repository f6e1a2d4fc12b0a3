/* The families of this folder. */
#pragma once

#include "ops/op.h"

/* Ends with NULL. */
extern const OpFamily *const move_families[];
