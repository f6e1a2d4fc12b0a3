/* Operands that are attributes in one version of an op and inputs in another. */
#pragma once

#include "ir/ir.h"

/* The latest version's name for an input that this version has as an attribute. */
const char *operand_attribute_name(const Schema *schema, size_t input_index);

/* The input that stands for an attribute of another version, or -1. */
int operand_input_index(const Schema *schema, const char *attribute_name);

/* The attribute as input `index`, where the first input has type `like`. NULL when it cannot be. */
Data *operand_from_attribute(Context *context, const Schema *schema, size_t index,
                             const Attribute *attribute, DType like);
