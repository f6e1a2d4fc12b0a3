/* Getting a model ready for the evaluator. */
#pragma once

#include "ir/ir.h"

/* Inlines the functions, and lowers the ops that the evaluator lacks. Tensors keep their names. */
Status make_runnable(Model *model);

/* A copy that shares the weights and knows the same custom ops. It is not yet runnable. */
Status copy_to_run(const Model *model, Model **copy);

/* Makes a tensor of the main graph an output too. False when there is none of that name. */
bool expose_tensor(Model *model, const char *name);
