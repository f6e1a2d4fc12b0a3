/* Reading constant operands, which are attributes in some opsets and inputs in others. */
#pragma once

#include "ops/inference.h"
#include "tensor/view.h"

/* OPERAND_ABSENT when the node has no such attribute of its own. */
Ints attribute_ints(const Node *node, const char *name);

/* The schema's default for the attribute, else OPERAND_ABSENT. */
Ints default_ints(const Schema *schema, const char *name);

/* OPERAND_UNKNOWN unless the view holds integers or bools. May point into the view. */
Ints view_ints(Arena *scratch, const View *view);

/* The node's schema, or the nearest version where its opset lacks the op. May be NULL. */
const Schema *nearest_schema(const Node *node);

/* The number of a tensor's elements; NULL when that is unknown. Takes NULL. */
const Expr *value_count(Sym *sym, const Value *value);

/* The place of a string attribute's value among `names`; `count` when it is none of them. */
size_t node_choice(const Node *node, const char *name, const char *fallback,
                   const char *const *names, size_t count);

/* False unless analysis knows the tensor to be constant. Takes NULL. */
bool tensor_view(const Tensor *tensor, View *view);

/* Element `index` of a small integer or bool tensor, symbolic or constant; NULL when unknown. */
const Expr *operand_element(Sym *sym, const Tensor *tensor, size_t index);

/* True when the node gives the attribute, or the input, of that name. */
bool node_has_operand(const Node *node, const char *name);

/* That list of integers, or its default. False when absent, computed or longer than `capacity`. */
bool node_operand_ints(const Node *node, const char *name, int64_t *values, size_t capacity,
                       size_t *count);

/* Its length, or -1. */
int64_t node_operand_length(const Node *node, const char *name);

/* One entry, where the others may be computed. False when it is unknown or out of range. */
bool node_operand_entry(const Node *node, const char *name, int64_t index, int64_t *value);
bool node_operand_entry_is(const Node *node, const char *name, int64_t index, int64_t value);
