/*
 * One change to a graph, made whole or not at all.
 *
 * A rewrite emits new nodes and says which tensors they replace. Nothing that was there changes
 * before the commit. After a failure every call does nothing and gives NULL, and every call takes
 * that NULL, so a rewrite checks only what it wants to look at:
 *
 *     Tensor *square = edit_binary(edit, "Mul", x, x);
 *     Node *mean = edit_node(edit, "ReduceMean", &square, 1);
 *     edit_ints(edit, mean, "axes", axes, count);
 *     edit_replace(edit, node->outputs[0], edit_finish(edit, mean));
 *
 * What is emitted and then not used is dropped unchecked. The graph stays in order.
 */
#pragma once

#include "analysis/analysis.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "ops/axes.h"

/* Comes from the driver: see rewrite/rewriter.h. */
typedef struct Edit Edit;

Model *edit_model(const Edit *edit);

/* The default domain's opset at the anchor: new nodes are written in its form. */
int64_t edit_opset(const Edit *edit);

/* The opset that the model is on its way to; else the same as edit_opset(). */
int64_t edit_goal_opset(const Edit *edit);

/* The `settings` of the run's options. */
const void *edit_settings(const Edit *edit);

/* The `data` of the running Rewrite. */
const void *edit_data(const Edit *edit);

/* Zeroed memory until the edit ends. NULL fails the edit. */
void *edit_scratch(Edit *edit, size_t count, size_t size);

/* The axis map of any analysed node, until the edit ends. False, without failing, if it has none.
 */
bool edit_axis_map(Edit *edit, const Node *node, AxisMap *map);

/* ---- Nodes: start one, give it attributes, finish it. ---- */

/* A standard op with one output. A NULL input is an omitted one. */
Node *edit_node(Edit *edit, const char *op, Tensor *const *inputs, size_t input_count);

/*
 * An op of any domain. The commit imports the domain at `version` if the model lacks it. In the
 * default domain, a version above 0 allows an op that the standard lacks, such as a plugin.
 */
Node *edit_custom_node(Edit *edit, const char *domain, int64_t version, const char *op,
                       Tensor *const *inputs, size_t input_count);

/* A copy with the same inputs, attributes and subgraphs. It gets the name if `original` dies. */
Node *edit_copy(Edit *edit, const Node *original);

/* Gives a started node the name and notes of `original`, if that dies. */
void edit_inherit(Edit *edit, Node *node, const Node *original);

void edit_input(Edit *edit, Node *node, size_t index, Tensor *tensor);
void edit_outputs(Edit *edit, Node *node, size_t count);

/*
 * Attributes. One that the opset has as an input (axes, pads, split, starts, min, k...) becomes
 * a constant input, and the other way round. One that the opset does not have yet is dropped if it
 * holds its later default.
 */
void edit_int(Edit *edit, Node *node, const char *name, int64_t value);
void edit_float(Edit *edit, Node *node, const char *name, float value);
void edit_string(Edit *edit, Node *node, const char *name, const char *value);
void edit_ints(Edit *edit, Node *node, const char *name, const int64_t *values, size_t count);
void edit_floats(Edit *edit, Node *node, const char *name, const float *values, size_t count);
void edit_tensor_attribute(Edit *edit, Node *node, const char *name, const Data *data);

/* Any kind but a graph, such as an attribute of another node. */
void edit_attribute(Edit *edit, Node *node, const Attribute *attribute);

/*
 * Infers the node and gives its first result, whose `value` is up to date. On constants that is
 * a new constant, unless it would be much larger than they are.
 */
Tensor *edit_finish(Edit *edit, Node *node);

/* Any result of a finished node. */
Tensor *edit_result(Edit *edit, const Node *node, size_t index);

/* Makes part of the edit what was added by other means since `model->objects.count` was `mark`. */
void edit_adopt_since(Edit *edit, size_t mark);

/* ---- Whole nodes in one call. ---- */

Tensor *edit_op(Edit *edit, const char *op, Tensor *const *inputs, size_t input_count);
Tensor *edit_unary(Edit *edit, const char *op, Tensor *x);
Tensor *edit_binary(Edit *edit, const char *op, Tensor *a, Tensor *b);

/* `op` with one attribute: ("Transpose", x, "perm", ...), ("Unsqueeze", x, "axes", ...). */
Tensor *edit_with_ints(Edit *edit, const char *op, Tensor *x, const char *name,
                       const int64_t *values, size_t count);

/* Gives `x` itself when it has that type. */
Tensor *edit_cast(Edit *edit, Tensor *x, DType dtype);
Tensor *edit_reshape(Edit *edit, Tensor *x, const int64_t *target, size_t count);
Tensor *edit_concat(Edit *edit, Tensor *const *parts, size_t count, int64_t axis);
Tensor *edit_gather(Edit *edit, Tensor *x, Tensor *indices, int64_t axis);
Tensor *edit_slice(Edit *edit, Tensor *x, int64_t axis, int64_t start, int64_t end);

/* The sizes of axes `first` to `end` as a list, and their product as a list of one. */
Tensor *edit_sizes(Edit *edit, Tensor *x, int64_t first, int64_t end);
Tensor *edit_volume(Edit *edit, Tensor *x, int64_t first, int64_t end);

/*
 * Reshapes to these lists of sizes, joined. Each size means itself, 0 too, so the result is right
 * for empty tensors. It takes the plainest form that is: a constant target where one will do.
 */
Tensor *edit_reshape_to(Edit *edit, Tensor *x, Tensor *const *sizes, size_t count);

/* What a Reshape with allowzero computes, in ops of opset 8. */
Tensor *edit_reshape_without_allowzero(Edit *edit, Tensor *x, Tensor *target);

/* ---- Constants: initializers, or Constant nodes within a function. ---- */

/* Retains the data. */
Tensor *edit_constant(Edit *edit, const Data *data);

/* Takes over the reference. */
Tensor *edit_constant_owned(Edit *edit, Data *data);
Tensor *edit_scalar(Edit *edit, DType dtype, double value);
Tensor *edit_int64(Edit *edit, int64_t value);
Tensor *edit_int64s(Edit *edit, const int64_t *values, size_t count);

/* ---- What changes at the commit. ---- */

/*
 * All that read `original` will read `replacement`. Graph outputs keep their names, and a new
 * tensor takes over the original's name. Nodes of this edit go on reading the original.
 */
void edit_replace(Edit *edit, Tensor *original, Tensor *replacement);

/*
 * The whole edit at a Constant node whose value is known: an initializer takes its place. They are
 * often half of an export, so where it can, this makes the change at once and in place.
 */
void edit_fold_constant_node(Edit *edit, Node *constant);

/* Replaces each output of `original` by the same result of `node`, which it finishes. */
void edit_replace_node(Edit *edit, Node *original, Node *node);

/* One input of an existing node will be `tensor`, or omitted. Its results must not change. */
void edit_rewire(Edit *edit, Node *node, size_t index, Tensor *tensor);

/* Lets replacements differ in type and shape from their originals, as repairs need. */
void edit_retypes(Edit *edit);

/* Nodes that the commit would remove, less those that it would add. Constant nodes count as 0. */
int edit_gain(Edit *edit);

/* The change's message in the report; the rewrite's summary by default. */
void edit_describe(Edit *edit, const char *format, ...) PRINTF_LIKE(2, 3);

/* Gives up, with the reason that a user who asks "why not" gets. */
void edit_refuse(Edit *edit, const char *format, ...) PRINTF_LIKE(2, 3);
bool edit_failed(const Edit *edit);

/*
 * Ends the edit; the driver does so after a rewrite at a node. False, with the graph as it was,
 * when nothing was to change, something failed, or:
 * - the opset lacks a new node's op, attribute or types, or the target forbids the node;
 * - a new node contradicts itself, or a replacement its original;
 * - the result would have a cycle;
 * - the run is a dry one, or has reached `stop_after`.
 * Otherwise it removes what died, brings analysis up to date and reports the change.
 */
bool edit_commit(Edit *edit);
