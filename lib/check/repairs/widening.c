/* Repairs of ops that lack a type, by way of another type that holds its values. */
#include "check/repairs/widening.h"

#include "check/repairs/repairs.h"
#include "passes/opset/widen.h"
#include "target/standard/signatures.h"

Node *emit_in_type(Edit *edit, const Node *node, DType from, DType to)
{
    const Schema *schema = node_schema(node);
    Node *copy = edit_copy(edit, node);
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        if (input && input->value.dtype == from &&
            (!schema || schema_input_allows(schema, i, to))) {
            edit_input(edit, copy, i, edit_cast(edit, input, to));
        }
    }
    edit_finish(edit, copy);
    return edit_failed(edit) ? NULL : copy;
}

void replace_cast_back(Edit *edit, Node *node, const Node *copy)
{
    for (size_t i = 0; i < node->output_count; i++) {
        Tensor *output = node->outputs[i];
        if (output && output->use_count > 0) {
            edit_replace(
                edit, output,
                narrow_result(edit, node, edit_result(edit, copy, i), output->value.dtype));
        }
    }
}

static bool is_accepted(Edit *edit, const Node *copy)
{
    /* A copy on constants has been folded away. */
    if (!copy || copy->object.removed) {
        return copy != NULL;
    }
    for (size_t i = 0; i < copy->input_count; i++) {
        if (!input_fits_schema(copy, i)) {
            return false;
        }
    }
    return target_runs_node(edit_repair_context(edit)->target, copy);
}

static bool run_as(Edit *edit, Node *node, DType from, DType to)
{
    Node *copy = emit_in_type(edit, node, from, to);
    if (!is_accepted(edit, copy)) {
        return false;
    }
    edit_describe(edit, "%s runs in %s, not %s", node->op, dtype_name(to), dtype_name(from));
    replace_cast_back(edit, node, copy);
    return true;
}

static bool may_run_as(const Node *node, size_t index, DType to)
{
    const Schema *schema = node_schema(node);
    return schema && !node->has_subgraphs && schema_input_allows(schema, index, to);
}

static void run_wider(Edit *edit, Node *node)
{
    size_t named = node_schema(node) ? node_schema(node)->input_count : 0;
    for (size_t i = 0; i < named; i++) {
        DType from = node_input(node, i) ? node_input(node, i)->value.dtype : ONNXSURG_UNDEFINED;
        for (const DType *wider = WIDER_TYPES; *wider != ONNXSURG_UNDEFINED; wider++) {
            DType to = *wider;
            if (may_run_as(node, i, to) && widening_keeps_results(node, from, to) &&
                run_as(edit, node, from, to)) {
                return;
            }
        }
    }
}

static void double_as_float(Edit *edit, Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (input && input->value.dtype == ONNXSURG_DOUBLE && may_run_as(node, i, ONNXSURG_FLOAT)) {
            run_as(edit, node, ONNXSURG_DOUBLE, ONNXSURG_FLOAT);
            return;
        }
    }
}

/* A Cast that makes integers of the node's doubles would show float's rounding whole. */
static bool may_feed_integers(const Node *node, int *visits_left)
{
    const Tensor *result = node ? node_output(node, 0) : NULL;
    if (!result) {
        return false;
    }
    if (--*visits_left < 0) {
        return true;
    }
    if (result->value.dtype != ONNXSURG_DOUBLE) {
        return node_has_trait(node, OP_CONVERTS) && dtype_is_integer(result->value.dtype);
    }
    for (const Use *use = result->first_use; use; use = use->next) {
        if (may_feed_integers(use->node, visits_left)) {
            return true;
        }
    }
    return false;
}

static void inner_double_as_float(Edit *edit, Node *node)
{
    const Graph *graph = edit_model(edit)->graph;
    for (size_t i = 0; i < graph->outputs.count; i++) {
        if (graph_output(graph, i)->value.dtype == ONNXSURG_DOUBLE) {
            return;
        }
    }
    int visits_left = LIMIT_TYPE_SEARCH_NODES;
    if (may_feed_integers(node, &visits_left)) {
        edit_refuse(edit, "its doubles may become integers, which float may not hold");
        return;
    }
    double_as_float(edit, node);
}

const Rewrite WIDENING_REPAIRS[] = {
    {"widen_types", "Run the op in a type that holds all values of its own", .at_node = run_wider,
     .flags = REWRITE_ROUNDS},
    {"inner_double_as_float", "Run the op in float, as no output is a double",
     .at_node = inner_double_as_float, .flags = REWRITE_CHANGES_RESULTS},
    {"double_as_float", "Run an op that has no double kernel in float", .at_node = double_as_float,
     .flags = REWRITE_CHANGES_RESULTS},
    {NULL},
};
