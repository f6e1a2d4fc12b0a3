/* Changes to a model's inputs and outputs. Each leaves a valid model valid, or changes nothing. */
#pragma once

#include "ir/ir.h"

/* The tensor's type is inferred. */
Status interface_add_output(Tensor *tensor);

/* What only that output needed goes too. */
Status interface_remove_output(Tensor *output);

/* The caller feeds the tensor from now on, and what only made it goes. */
Status interface_add_input(Tensor *tensor);

/* The input is unused, or has a default, which becomes a constant. */
Status interface_remove_input(Tensor *input);

/* The input becomes that constant, which fits its declared type and shape. */
Status interface_freeze_input(Tensor *input, const Data *data);

/* The port gets the type, and a Cast inside keeps the rest of the graph as it is. */
Status interface_cast_input(Tensor *input, DType dtype);
Status interface_cast_output(Tensor *output, DType dtype);

/* Renames a dimension wherever it is declared by that name alone. A failure may leave changes. */
Status interface_rename_dim(Model *model, const char *old_name, const char *new_name);
