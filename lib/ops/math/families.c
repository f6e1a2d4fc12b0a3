#include "ops/math/families.h"

const OpFamily *const math_families[] = {
    NULL,
};
