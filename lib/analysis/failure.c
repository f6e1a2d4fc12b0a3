#include "analysis/failure.h"

#include "analysis/analysis.h"
#include "analysis/ranges.h"
#include "ir/attribute.h"
#include "ir/node.h"
#include "ops/axes.h"

static bool is_plain_tensor(const Tensor *tensor)
{
    return !tensor || (tensor->value.kind == TYPE_TENSOR && tensor->value.dtype != ONNXSURG_STRING);
}

static bool is_static(const Tensor *tensor)
{
    return !tensor || value_static_shape(&tensor->value, NULL, NULL);
}

static bool all_operands(const Node *node, bool (*test)(const Tensor *tensor))
{
    bool passes = true;
    for (size_t i = 0; passes && i < node->input_count + node->output_count; i++) {
        passes = test(i < node->input_count ? node_input(node, i)
                                            : node_output(node, i - node->input_count));
    }
    return passes;
}

/* The indices may address any axis of the data that the map does not pass through. */
static bool indices_fit(const AxisMap *map, int input)
{
    Range indices = tensor_range(node_input(map->node, (size_t)input));
    const Value *data = &node_input(map->node, 0)->value;
    for (int axis = 0; axis < map->inputs[0].rank; axis++) {
        double size = (double)value_static_dim(data, axis);
        if (map->inputs[0].labels[axis] == AXIS_MIXED &&
            !(indices.low >= -size && indices.high < size)) {
            return false;
        }
    }
    return true;
}

static bool takes_input(const Op *op, const Node *node, size_t index)
{
    const Tensor *input = node_input(node, index);
    if (op_has(op, OP_ELEMENTWISE)) {
        /* A divisor of -1 overflows the lowest integer. */
        return !op_fails_on(op, index) || dtype_is_float(node->outputs[0]->value.dtype) ||
               tensor_range(input).low > 0;
    }
    if (op_fails_on(op, index)) {
        return op->moves && axis_map_passes(op, node, indices_fit, (int)index);
    }

    /* Sizes, axes and single numbers are settings, which the shape rule checks if it knows them. */
    size_t count = 0;
    bool is_setting = dtype_is_integer(input->value.dtype) ||
                      (value_static_shape(&input->value, NULL, &count) && count == 1);
    bool is_data = op_moves_input(op, index) || (index == 0 && !op_has(op, OP_GENERATES));
    return is_data || !is_setting || input->value.data || op_has(op, OP_RESHAPES);
}

bool node_takes_any_elements(const Node *node)
{
    const Op *op = node->standard ? analysis_op(node) : NULL;
    bool takes = op && node_output(node, 0) && !node->has_subgraphs && !node_has_references(node) &&
                 !op_is_random(op, node) && !analysis_contradiction(node) &&
                 all_operands(node, is_plain_tensor);
    for (size_t i = 0; takes && i < node->input_count; i++) {
        takes = !node_input(node, i) || takes_input(op, node, i);
    }
    return takes;
}

/* Each size of the result is a number or stands in the target, and the sizes suit the input. */
static bool reshape_always_fits(const Node *node)
{
    Sym *sym = analysis_sym(node_model(node));
    const Value *result = &node->outputs[0]->value;
    const Tensor *target = node_input(node, 1);
    for (int axis = 0; target && axis < value_rank(result); axis++) {
        if (value_static_dim(result, axis) < 0 &&
            value_dim(result, axis) != tensor_element(target, (size_t)axis)) {
            return false;
        }
    }
    const Expr *count = target && value_rank(result) > 0 ? value_count(sym, result) : NULL;
    return count && count == value_count(sym, &node_input(node, 0)->value);
}

/* What a branch learns of its sizes holds only in it, so each must be the result's as it stands. */
static bool sizes_agree(const AxisMap *map, int unused)
{
    (void)unused;
    const Node *node = map->node;
    bool takes_empty = op_has(map->op, OP_ELEMENTWISE) || op_only_copies(map->op);
    for (size_t i = 0; i < node->input_count; i++) {
        if (map->inputs[i].rank < 0) {
            return false;
        }
        for (int axis = 0; axis < map->inputs[i].rank; axis++) {
            const Expr *size = value_dim(&node_input(node, i)->value, axis);
            int result_axis = axis_map_follow(map, i, axis);
            bool agrees = result_axis >= 0
                              ? size && size == value_dim(&node->outputs[0]->value, result_axis)
                              : map->op->moves == OP_MOVES_ALL;
            bool is_number = value_static_dim(&node_input(node, i)->value, axis) >= 0;
            if (!is_number && !(agrees && (takes_empty || expr_lower_bound(size) > 0))) {
                return false;
            }
        }
    }
    return true;
}

bool node_cannot_fail(const Node *node)
{
    if (!node_takes_any_elements(node)) {
        return false;
    }
    if (all_operands(node, is_static) || node_has_trait(node, OP_READS_SHAPE)) {
        return true;
    }
    return node_is(node, "Reshape") ? reshape_always_fits(node)
                                    : axis_map_passes(analysis_op(node), node, sizes_agree, 0);
}
