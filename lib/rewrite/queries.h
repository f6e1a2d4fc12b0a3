/* Questions that many rewrites ask. */
#pragma once

#include "rewrite/edit.h"

/* The inferred element type; ONNXSURG_UNDEFINED for a sequence or the like. Takes NULL. */
DType known_dtype(const Tensor *tensor);

/* True when broadcasting `small` with `large` is known to give the shape of `large`. Take NULL. */
bool broadcasts_into(const Value *small, const Value *large);

/* Whether the attribute holds the default that `expected` gives. Takes NULL for that. */
bool attribute_is_default(const Attribute *attribute, const SchemaAttribute *expected);

/* Whether the order of its inputs does not matter. */
bool node_commutes(const Node *node);
