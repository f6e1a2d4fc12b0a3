/* Changing an attribute of a model that is to stay valid. */
#pragma once

#include "ir/ir.h"

/* From text. Declared types follow; a value that the graph then contradicts is refused. */
Status surgery_set_attribute(Node *node, const char *name, const char *text);
