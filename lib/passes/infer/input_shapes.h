/* Gives inputs other shapes, and keeps the rest of the model's declarations true. */
#pragma once

#include "ir/ir.h"

Status set_input_shapes(Model *model, const char *text);
