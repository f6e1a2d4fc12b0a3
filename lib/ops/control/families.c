#include "ops/control/families.h"

const OpFamily *const control_families[] = {
    &branch_family,
    &loop_family,
    NULL,
};
