/* A node against its op's schema. The checks and the repairs share these. */
#pragma once

#include "target/target.h"

/* Whether the schema lets the input be what analysis says it is. What is unknown is allowed. */
bool input_fits_schema(const Node *node, size_t index);

/*
 * The first input that must have the same type as this one and whose type is known; it may be
 * this one itself.
 */
size_t first_input_of_same_type(const Node *node, size_t index);

/* A condition: inputs that must have one type have several. */
bool types_differ(Site *site, const Condition *condition);

/* Whether the node's operands and attributes are those that the op has in this schema. */
bool node_has_form_of(const Node *node, const Schema *schema);
