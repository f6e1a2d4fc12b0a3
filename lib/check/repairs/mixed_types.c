/* Operands that must have one type, and do not: they are promoted as in NumPy and PyTorch. */
#include <math.h>

#include "base/words.h"
#include "check/repairs/intended_types.h"
#include "check/repairs/repairs.h"
#include "rewrite/queries.h"
#include "target/site.h"
#include "target/standard/signatures.h"
#include "tensor/cast.h"
#include "tensor/formats.h"

static const double LEAST_FLOAT16 = 0x1p-24;

static DType promoted(DType a, DType b)
{
    if (a == ONNXSURG_UNDEFINED || a == b || type_category(a) != type_category(b)) {
        return type_category(a) > type_category(b) ? a : b;
    }
    if (dtype_holds(a, b) || dtype_holds(b, a)) {
        return dtype_holds(a, b) ? a : b;
    }
    return dtype_is_float(a) ? ONNXSURG_FLOAT : ONNXSURG_INT64;
}

static bool overflows(const void *user, double value)
{
    const Range *bounds = user;
    return isfinite(value) && (value < bounds->low || value > bounds->high);
}

/* Whether a constant keeps its meaning as `dtype`: floats may round, but nothing may overflow. */
static bool constant_fits(const Tensor *constant, DType dtype)
{
    if (type_category(known_dtype(constant)) > type_category(dtype)) {
        return false;
    }
    if (!dtype_is_real(known_dtype(constant))) {
        return dtype_is_float(dtype);
    }
    Range bounds = {dtype_lowest(dtype), dtype_highest(dtype)};
    return known_dtype(constant) == dtype || !constant_has(constant, overflows, &bounds, NULL);
}

typedef struct Group {
    const Node *node;
    size_t first; /* The group is the inputs that must have this one's type. */
} Group;

static Tensor *member(Group group, size_t index)
{
    Tensor *input = node_input(group.node, index);
    bool belongs = first_input_of_same_type(group.node, index) == group.first;
    return belongs && known_dtype(input) != ONNXSURG_UNDEFINED ? input : NULL;
}

/* Of floats that are computed, the one that the result is declared as; else the widest. */
static DType type_of_activations(Group group)
{
    DType declared = declared_dtype(node_output(group.node, 0));
    DType common = ONNXSURG_UNDEFINED;
    for (size_t i = group.first; i < group.node->input_count; i++) {
        const Tensor *input = member(group, i);
        if (!input || input->value.data) {
            continue;
        }
        if (known_dtype(input) == declared && dtype_is_float(declared)) {
            return declared;
        }
        common = promoted(common, known_dtype(input));
    }
    return common;
}

/* The float type that the model is meant to run in: that of its first output that has one. */
static DType working_float(const Model *model)
{
    for (size_t i = 0; i < model->graph->outputs.count; i++) {
        DType declared = declared_dtype(graph_output(model->graph, i));
        if (dtype_is_float(declared)) {
            return declared;
        }
    }
    return ONNXSURG_FLOAT;
}

/* A stray double, or a float that meets the weights of a float16 model, goes back to that type. */
static DType back_to_working_float(Group group, DType common)
{
    DType working = working_float(node_model(group.node));
    for (size_t i = group.first; dtype_is_float(common) && i < group.node->input_count; i++) {
        const Tensor *input = member(group, i);
        if (known_dtype(input) != working) {
            continue;
        }
        if (common == ONNXSURG_DOUBLE || (input->value.data && input->value.data->count > 1)) {
            return working;
        }
    }
    return common;
}

static bool is_no_such_integer(const void *bounds, double value)
{
    return !isfinite(value) || value != trunc(value) || overflows(bounds, value);
}

static bool is_whole_constant(const Tensor *constant, DType dtype)
{
    Range bounds = {dtype_lowest(dtype), dtype_highest(dtype)};
    return dtype_is_real(known_dtype(constant)) &&
           !constant_has(constant, is_no_such_integer, &bounds, NULL);
}

/* Whether the input is a bound, such as infinity, that no integer of that type can pass. */
static bool is_idle_bound(const Node *node, size_t index, DType dtype)
{
    const Tensor *bound = node_input(node, index);
    bool clips = node_is(node, "Clip");
    double value = 0;
    if (!dtype_is_integer(dtype) || known_dtype(bound) == dtype || !tensor_uniform(bound, &value) ||
        (!clips && value_rank(&bound->value) != 0)) {
        return false;
    }
    if (clips ? index == 1 : node_is(node, "Max")) {
        return value <= dtype_lowest(dtype);
    }
    return (clips ? index == 2 : node_is(node, "Min")) && value >= dtype_highest(dtype);
}

/* True when one input has that integer type, and the others are integers too, by type or value. */
static bool can_share_integer(Group group, DType dtype)
{
    bool borne_out = false;
    for (size_t i = group.first; dtype_is_integer(dtype) && i < group.node->input_count; i++) {
        const Tensor *input = member(group, i);
        if (!input || dtype_holds(dtype, known_dtype(input)) ||
            is_idle_bound(group.node, i, dtype)) {
            borne_out |= known_dtype(input) == dtype;
        } else if (input->value.data
                       ? !is_whole_constant(input, dtype)
                       : !dtype_is_integer(known_dtype(input)) || dtype_bits(dtype) < 32) {
            return false;
        }
    }
    return borne_out;
}

/* Constants follow the activations, unless they would lose their meaning. */
static DType common_type(Group group)
{
    DType intended = intended_dtype(group.node, group.first);
    if (can_share_integer(group, intended)) {
        return intended;
    }
    DType common = back_to_working_float(group, type_of_activations(group));
    for (size_t i = group.first; i < group.node->input_count; i++) {
        const Tensor *input = member(group, i);
        if (input && input->value.data && !constant_fits(input, common)) {
            bool float_will_do = !dtype_is_float(common) && known_dtype(input) == ONNXSURG_DOUBLE &&
                                 constant_fits(input, ONNXSURG_FLOAT);
            common = promoted(common, float_will_do ? ONNXSURG_FLOAT : known_dtype(input));
        }
    }
    return common;
}

static bool is_mixed(Group group)
{
    DType first = known_dtype(member(group, group.first));
    for (size_t i = group.first + 1; i < group.node->input_count; i++) {
        if (member(group, i) && known_dtype(member(group, i)) != first) {
            return true;
        }
    }
    return false;
}

/* An epsilon that float16 would round to 0 becomes the least number that it has. */
static Tensor *cast_member(Edit *edit, const Node *node, Tensor *input, DType dtype)
{
    double value = 0;
    if (dtype == ONNXSURG_FLOAT16 && words_contain("Add Clip Max", node->op) &&
        tensor_uniform(input, &value) && value > 0 && value < LEAST_FLOAT16) {
        input =
            edit_binary(edit, "Max", input, edit_scalar(edit, known_dtype(input), LEAST_FLOAT16));
    }
    return edit_cast(edit, input, dtype);
}

/* Min and Max have no blank operands, but are not moved by one that comes twice. */
static void leave_out_bound(Edit *edit, Node *copy, Group group, size_t index, DType dtype)
{
    Tensor *repeated = NULL;
    for (size_t i = 0; !node_is(group.node, "Clip") && i < group.node->input_count; i++) {
        if (member(group, i) && !is_idle_bound(group.node, i, dtype)) {
            repeated = edit_cast(edit, member(group, i), dtype);
            break;
        }
    }
    edit_input(edit, copy, index, repeated);
}

static void unify_group(Edit *edit, Node *copy, Group group)
{
    DType common = common_type(group);
    if (type_category(common) == 0) {
        edit_refuse(edit, "no type holds all the inputs");
        return;
    }
    edit_describe(edit, "the inputs are cast to %s", dtype_name(common));
    for (size_t i = group.first; i < group.node->input_count; i++) {
        if (member(group, i) && is_idle_bound(group.node, i, common)) {
            leave_out_bound(edit, copy, group, i, common);
        } else if (member(group, i)) {
            edit_input(edit, copy, i, cast_member(edit, group.node, member(group, i), common));
        }
    }
}

void unify_types(Edit *edit, Node *node)
{
    Node *copy = NULL;
    for (size_t i = 0; node_schema(node) && i < node_schema(node)->input_count; i++) {
        Group group = {node, i};
        if (member(group, i) && is_mixed(group)) {
            copy = copy ? copy : edit_copy(edit, node);
            unify_group(edit, copy, group);
        }
    }
    if (copy) {
        edit_retypes(edit);
        edit_replace_node(edit, node, copy);
    }
}
