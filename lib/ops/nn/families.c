#include "ops/nn/families.h"

const OpFamily *const nn_families[] = {
    NULL,
};
