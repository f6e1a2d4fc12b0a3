/* Values as people type them: "3", "0.5", "true", "1,2,3", "[1, 2, 3]". */
#pragma once

#include "ir/ir.h"

/* Data of the input's type and shape. One number fills it. The caller releases the data. */
Status typed_input_value(const Tensor *input, const char *text, Data **data);

/* The kind is the op's for that attribute, else the node's present one, else what the text shows.
 */
Status typed_set_attribute(Node *node, const char *name, const char *text);
