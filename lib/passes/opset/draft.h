/*
 * A node on its way from one version of its op to another. Drafting changes nothing in the model,
 * so it also tells whether a node can be converted as it is.
 */
#pragma once

#include "base/arena.h"
#include "ir/ir.h"

/* An input: a tensor of the model, a constant that is still to be made, or neither if omitted. */
typedef struct DraftInput {
    Tensor *tensor;
    const Data *data;
} DraftInput;

typedef struct Draft {
    const Node *node;
    Context *context;
    Arena arena;
    List made; /* Data */

    const char *op;
    const Schema *schema; /* The version that the draft is written in so far. */
    DraftInput *inputs;
    size_t input_count;
    Attribute *attributes; /* Their names need not be interned. */
    size_t attribute_count;
    size_t output_count;
    bool changed;

    const char *obstacle; /* Why there is no such node in the goal's opset; else NULL. */
    const char
        *remedies; /* The rewrites that may remove it, with spaces between; NULL: any lowering. */
} Draft;

void draft_init(Draft *draft, Context *context);
void draft_free(Draft *draft);

/* Drafts a node of the default domain in opset `goal`. False when memory runs out. */
bool draft_node(Draft *draft, const Node *node, int64_t goal);

/* ---- For the steps between versions. The first obstacle is kept. ---- */

void draft_block(Draft *draft, const char *remedies, const char *format, ...) PRINTF_LIKE(3, 4);

/* NULL when absent. An attribute that a function's caller gives is an obstacle, and reads as
 * absent. */
const Attribute *draft_attribute(Draft *draft, const char *name);
int64_t draft_int(Draft *draft, const char *name, int64_t fallback);
bool draft_string_is(Draft *draft, const char *name, const char *fallback, const char *value);

/* The attribute's arrays must outlive the draft. */
void draft_set(Draft *draft, Attribute attribute);
void draft_set_int(Draft *draft, const char *name, int64_t value);
void draft_set_float(Draft *draft, const char *name, float value);
void draft_set_string(Draft *draft, const char *name, const char *value);
void draft_drop(Draft *draft, const char *name);

bool draft_has_input(const Draft *draft, size_t index);

/* What is known of an input that is a tensor of the model; else a value that knows nothing. */
const Value *draft_value(const Draft *draft, size_t index);

/* NULL unless the input is constant. */
const Data *draft_data(const Draft *draft, size_t index);

void draft_set_input(Draft *draft, size_t index, DraftInput input);

/* Takes over the reference. Takes NULL, for which a failure is latched. */
void draft_set_constant(Draft *draft, size_t index, Data *data);

/* Moves operands between attributes and inputs, and drops those that `to` lacks and need not have.
 */
void draft_fit(Draft *draft, const Schema *to);

/* Checks the types of the node's operands against the version that the draft has reached. */
void draft_check_types(Draft *draft);
