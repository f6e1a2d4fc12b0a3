#include "ops/move/families.h"

const OpFamily *const move_families[] = {
    NULL,
};
