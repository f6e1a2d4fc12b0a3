/*
 * Repairs of nodes whose types the standard forbids. Such a node computes nothing as it stands, so
 * each repair does what the exporter's source did: NumPy and PyTorch promote where ONNX does not.
 */
#include "check/repairs/intended_types.h"
#include "check/repairs/repairs.h"
#include "rewrite/queries.h"
#include "target/standard/signatures.h"

/* ---- Stale casts. ---- */

/* A float16 conversion changes declarations, but may leave a Cast to float as it is. */
static bool is_stale_cast(const Tensor *tensor)
{
    DType declared = declared_dtype(tensor);
    return tensor_made_by(tensor, "Cast") && declared != known_dtype(tensor) &&
           dtype_is_float(declared) && dtype_is_float(known_dtype(tensor));
}

static void recast(Edit *edit, Tensor *tensor)
{
    DType declared = declared_dtype(tensor);
    Node *cast = edit_node(edit, "Cast", (Tensor *[]){node_input(tensor->producer, 0)}, 1);
    edit_int(edit, cast, "to", declared);
    edit_retypes(edit);
    edit_describe(edit, "%s is cast to %s, as it is declared", tensor->name, dtype_name(declared));
    edit_replace_node(edit, tensor->producer, cast);
}

/* The declaration is believed where a graph output or another operand bears it out. */
static void correct_stale_cast(Edit *edit, Node *node)
{
    if (node_is(node, "Cast")) {
        if (is_stale_cast(node->outputs[0]) && node->outputs[0]->output_count > 0) {
            recast(edit, node->outputs[0]);
        }
        return;
    }
    for (size_t i = 1; i < node->input_count; i++) {
        Tensor *pair[] = {node_input(node, first_input_of_same_type(node, i)), node_input(node, i)};
        for (size_t side = 0; side < 2; side++) {
            if (pair[side] && is_stale_cast(pair[side]) && pair[side]->graph == node->graph &&
                declared_dtype(pair[side]) == known_dtype(pair[1 - side])) {
                recast(edit, pair[side]);
                return;
            }
        }
    }
}

/* ---- The type of an output. ---- */

static bool is_in_use(const Graph *graph, DType dtype)
{
    for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if ((tensor->input || tensor->is_initializer) && known_dtype(tensor) == dtype) {
            return true;
        }
    }
    return false;
}

/* A declared float type that inputs or weights have too is meant; any other is stale. */
static void keep_output_type(Edit *edit, Node *node)
{
    Tensor *output = edit_repair_context(edit)->violation->tensor;
    DType declared = declared_dtype(output);
    if (!tensor_is_interface(output) || !dtype_is_float(declared) ||
        !dtype_is_float(known_dtype(output)) || declared == known_dtype(output) ||
        !is_in_use(node->graph, declared)) {
        return;
    }
    edit_retypes(edit);
    edit_describe(edit, "%s is cast to %s, as it is declared", output->name, dtype_name(declared));
    edit_replace(edit, output, edit_cast(edit, output, declared));
}

/* ---- Types that the op does not take. ---- */

/* Casts each input that the schema refuses to what `choose` says, if that is a type. */
static void cast_refused_inputs(Edit *edit, Node *node, DType (*choose)(const Node *, size_t))
{
    Node *copy = NULL;
    for (size_t i = 0; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        if (type_category(known_dtype(input)) == 0 || input_fits_schema(node, i)) {
            continue;
        }
        DType dtype = choose(node, i);
        if (dtype == ONNXSURG_UNDEFINED) {
            return;
        }
        copy = copy ? copy : edit_copy(edit, node);
        edit_input(edit, copy, i, edit_cast(edit, input, dtype));
        edit_describe(edit, "%s is cast to %s", input->name, dtype_name(dtype));
    }
    if (copy) {
        edit_retypes(edit);
        edit_replace_node(edit, node, copy);
    }
}

static uint64_t allowed_types(const Node *node, size_t index)
{
    const Schema *schema = node_schema(node);
    return schema->constraints[schema_input(schema, index)->constraint].tensors;
}

static DType count_type(const Node *node, size_t index)
{
    if (known_dtype(node_input(node, index)) != ONNXSURG_BOOL) {
        return ONNXSURG_UNDEFINED;
    }
    DType intended = intended_dtype(node, index);
    if (dtype_bits(intended) >= 32 && (allowed_types(node, index) & DTYPE_BIT(intended))) {
        return intended;
    }
    if (node_is(node, "Add")) {
        /* Where no number is declared, the sum of bools is their Or. */
        return ONNXSURG_UNDEFINED;
    }
    return node_is(node, "ReduceMean") ? ONNXSURG_FLOAT : ONNXSURG_INT64;
}

static void count_bools(Edit *edit, Node *node)
{
    cast_refused_inputs(edit, node, count_type);
}

/* The type of a shape, an index, a condition or a scale. */
static DType role_type(const Node *node, size_t index)
{
    uint64_t allowed = allowed_types(node, index);
    if (allowed == (DTYPE_BIT(ONNXSURG_INT32) | DTYPE_BIT(ONNXSURG_INT64))) {
        return ONNXSURG_INT64;
    }
    static const DType ROLES[] = {ONNXSURG_INT64, ONNXSURG_INT32, ONNXSURG_BOOL, ONNXSURG_FLOAT};
    for (size_t i = 0; i < COUNT_OF(ROLES); i++) {
        if (allowed == DTYPE_BIT(ROLES[i])) {
            return ROLES[i];
        }
    }
    return ONNXSURG_UNDEFINED;
}

static void cast_operand(Edit *edit, Node *node)
{
    cast_refused_inputs(edit, node, role_type);
}

/* Only where no version of the op takes integers: otherwise the result is meant to be one. */
static DType float_for_integer(const Node *node, size_t index)
{
    size_t count;
    const Schema *versions = schema_versions(node->domain, node->op, &count);
    bool takes_integers = schema_input_allows(&versions[count - 1], index, ONNXSURG_INT64) ||
                          schema_input_allows(&versions[count - 1], index, ONNXSURG_INT8);
    if (takes_integers || dtype_is_float(known_dtype(node_input(node, index)))) {
        return ONNXSURG_UNDEFINED;
    }
    return ONNXSURG_FLOAT;
}

static void promote_to_float(Edit *edit, Node *node)
{
    Tensor *input = node_input(node, 0);
    if (node_has_trait(node, OP_ROUNDS) && dtype_is_integer(known_dtype(input))) {
        edit_describe(edit, "an integer needs no rounding");
        edit_replace(edit, node->outputs[0], input);
    } else {
        cast_refused_inputs(edit, node, float_for_integer);
    }
}

const Rewrite ILLEGAL_TYPE_REPAIRS[] = {
    {"correct_stale_cast", "Cast to the type that is declared", .at_node = correct_stale_cast},
    {"unify_types", "Cast the inputs to one type", .at_node = unify_types, .flags = REWRITE_ROUNDS},
    {"keep_output_type", "Cast an output to the float type that it is declared as",
     .at_node = keep_output_type},
    {"count_bools", "Count bools in int64, or in the type that is declared",
     "Add CumSum CumProd ReduceSum ReduceMean ReduceProd ReduceL1 ReduceSumSquare", count_bools},
    {"cast_operand", "Cast a shape, index, condition or scale to its type",
     .at_node = cast_operand},
    {"promote_to_float", "Apply a float function to integers as floats",
     .at_node = promote_to_float},
    {NULL},
};
