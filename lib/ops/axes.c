#include "ops/axes.h"

#include "base/checked.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ops/operands.h"

int subscripts_find(const Subscripts *term, int label)
{
    for (int axis = 0; label != AXIS_MIXED && axis < term->rank; axis++) {
        if (term->labels[axis] == label) {
            return axis;
        }
    }
    return -1;
}

bool subscripts_repeat(const Subscripts *term, int label)
{
    int count = 0;
    for (int axis = 0; axis < term->rank; axis++) {
        count += term->labels[axis] == label;
    }
    return label != AXIS_MIXED && count > 1;
}

bool subscripts_read(const char *text, size_t size, Subscripts *term)
{
    int64_t spare = term->rank;
    for (size_t i = 0; i < size; i++) {
        spare -= text[i] != ' ' && text[i] != '.' && text[i] != '*';
    }
    if (spare < 0) {
        return size == 1 && text[0] == '*';
    }
    int axis = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '*') {
            axis += (int)spare;
        } else if (text[i] == '.') {
            if (term->broadcasts || strncmp(text + i, "...", 3) != 0) {
                return false;
            }
            term->broadcasts = true;
            term->any_rank = axis == 0;
            i += 2;
            for (int back = (int)spare - 1; back >= 0; back--) {
                term->labels[axis++] = (uint8_t)(AXIS_ELLIPSIS + back);
            }
        } else if (text[i] != ' ') {
            term->labels[axis++] = text[i] == '_' ? AXIS_MIXED : (uint8_t)text[i];
        }
    }
    return axis == term->rank;
}

bool axes_by_formula(AxisMap *map, const char *formula)
{
    const char *at = formula;
    bool is_output = false;
    size_t index = 0;
    while (*at) {
        size_t size = strcspn(at, ",-");
        const Tensor *operand =
            is_output ? node_output(map->node, index) : node_input(map->node, index);
        Subscripts *terms = is_output ? map->outputs : map->inputs;
        if (operand && !subscripts_read(at, size, &terms[index])) {
            return false;
        }
        at += size;
        index = *at == '-' ? 0 : index + 1;
        is_output |= *at == '-';
        at += strspn(at, ",->");
    }
    return true;
}

void axes_link(AxisMap *map, size_t input, int axis, int result_axis)
{
    if (axis < 0 || result_axis < 0 || result_axis >= map->outputs[0].rank) {
        return;
    }
    map->inputs[input].labels[axis] = (uint8_t)(AXIS_NUMBERED + result_axis);
    for (size_t i = 0; i < map->node->output_count; i++) {
        map->outputs[i].labels[result_axis] = map->inputs[input].labels[axis];
    }
}

bool axes_keep(AxisMap *map, size_t input, uint64_t mixed)
{
    int rank = map->inputs[input].rank;
    bool drops = map->outputs[0].rank < rank;
    int result_axis = 0;
    for (int axis = 0; axis < rank; axis++) {
        bool is_mixed = mixed >> axis & 1;
        if (!is_mixed) {
            axes_link(map, input, axis, result_axis);
        }
        result_axis += !(is_mixed && drops);
    }
    return result_axis == map->outputs[0].rank;
}

bool axes_broadcast(AxisMap *map, size_t input)
{
    if (input >= map->node->input_count) {
        return true;
    }
    Subscripts *term = &map->inputs[input];
    const Subscripts *result = &map->outputs[0];
    if (term->rank < 0 || term->rank > result->rank) {
        return false;
    }
    memcpy(term->labels, result->labels + (result->rank - term->rank), (size_t)term->rank);
    term->broadcasts = true;
    return true;
}

bool axes_listed(const AxisMap *map, const char *name, int rank, uint64_t *mask)
{
    int64_t axes[LIMIT_RANK];
    size_t count = 0;
    *mask = 0;
    if (!node_operand_ints(map->node, name, axes, LIMIT_RANK, &count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        int axis = 0;
        if (!normalize_axis(axes[i], rank, &axis)) {
            return false;
        }
        *mask |= UINT64_C(1) << axis;
    }
    return true;
}

int axes_entry(const Node *node, int axis)
{
    int64_t axes[LIMIT_RANK];
    size_t count = 0;
    if (!node_has_operand(node, "axes")) {
        return axis;
    }
    if (!node_operand_ints(node, "axes", axes, LIMIT_RANK, &count)) {
        return -2;
    }
    int rank = value_rank(&node_input(node, 0)->value);
    for (size_t i = 0; i < count; i++) {
        if (axes[i] == axis || axes[i] == axis - rank) {
            return (int)i;
        }
    }
    return -1;
}

bool map_added_axes(AxisMap *map, const char *name)
{
    uint64_t added = 0;
    bool known = axes_listed(map, name, map->outputs[0].rank, &added);
    int axis = 0;
    for (int result_axis = 0; known && result_axis < map->outputs[0].rank; result_axis++) {
        if (!(added >> result_axis & 1)) {
            axes_link(map, 0, axis++, result_axis);
        }
    }
    return known && axis == map->inputs[0].rank;
}

bool map_along_axis(AxisMap *map)
{
    uint64_t mixed = 0;
    return axes_listed(map, "axis", map->inputs[0].rank, &mixed) && axes_keep(map, 0, mixed);
}

bool map_from_axis(AxisMap *map)
{
    uint64_t first = 0;
    return axes_listed(map, "axis", map->inputs[0].rank, &first) && axes_keep(map, 0, ~(first - 1));
}

bool map_along_axes(AxisMap *map)
{
    uint64_t mixed = 0;
    if (!axes_listed(map, "axes", map->inputs[0].rank, &mixed) &&
        node_has_operand(map->node, "axes")) {
        return false;
    }
    bool takes_all = mixed == 0 && node_int(map->node, "noop_with_empty_axes", 0) == 0;
    return axes_keep(map, 0, takes_all ? UINT64_MAX : mixed);
}

/* Before opset 7 an operand was lined up by an attribute, and until 8 some ops did not broadcast.
 */
static bool map_elementwise(AxisMap *map)
{
    const Node *node = map->node;
    const Schema *schema = nearest_schema(node);
    bool is_variadic = schema && schema->inputs[0].arity == ARITY_VARIADIC;
    bool broadcasts = graph_opset(node->graph, "") >= (is_variadic ? 8 : 7);
    bool fits = !node_attribute(node, "broadcast") && subscripts_read("...", 3, &map->outputs[0]);
    for (size_t i = 0; fits && i < node->input_count; i++) {
        fits = axes_broadcast(map, i);
        map->inputs[i].broadcasts = broadcasts;
    }
    return fits;
}

static int operand_rank(const Tensor *operand)
{
    return operand ? value_rank(&operand->value) : 0;
}

bool op_axis_map(const Op *op, const Node *node, Arena *arena, AxisMap *map)
{
    const Schema *schema = nearest_schema(node);
    if (!op || !node_input(node, 0) || node->output_count == 0 || node_has_references(node) ||
        (schema && node->input_count < (size_t)schema->min_inputs)) {
        return false;
    }
    Subscripts *terms = arena_new(arena, node->input_count + node->output_count, sizeof *terms);
    if (!terms) {
        return false;
    }
    *map = (AxisMap){node, op, terms, terms + node->input_count};
    for (size_t i = 0; i < node->input_count; i++) {
        map->inputs[i].rank = operand_rank(node_input(node, i));
    }
    for (size_t i = 0; i < node->output_count; i++) {
        map->outputs[i].rank = operand_rank(node_output(node, i));
    }
    if (map->inputs[0].rank < 0 || map->outputs[0].rank < 0) {
        return false;
    }
    if (op->map_axes) {
        return op->map_axes(map);
    }
    if (op->axes) {
        return axes_by_formula(map, op->axes);
    }
    return op_has(op, OP_ELEMENTWISE) && map_elementwise(map);
}

bool axis_map_passes(const Op *op, const Node *node, bool (*test)(const AxisMap *map, int number),
                     int number)
{
    Arena scratch = {.context = &node_model(node)->context};
    AxisMap map;
    bool passes = op_axis_map(op, node, &scratch, &map) && test(&map, number);
    arena_free(&scratch);
    return passes;
}

int axis_map_follow(const AxisMap *map, size_t input, int axis)
{
    return subscripts_find(&map->outputs[0], map->inputs[input].labels[axis]);
}

bool axis_map_sums(const AxisMap *map, size_t input, int axis)
{
    return map->inputs[input].labels[axis] != AXIS_MIXED && axis_map_follow(map, input, axis) < 0;
}
