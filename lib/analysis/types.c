/* What a schema alone says about a node: which operands it needs, and its results' types. */
#include "analysis/state.h"

bool has_required_operands(Inference *call)
{
    const Schema *schema = call->schema;
    size_t count = call->input_count;
    count = count > (size_t)schema->min_inputs ? count : (size_t)schema->min_inputs;
    for (size_t i = 0; i < count; i++) {
        const SchemaParameter *parameter = schema_input(schema, i);
        if (parameter && parameter->arity != ARITY_OPTIONAL && !infer_input(call, i)) {
            infer_contradiction(call, "its input '%s' is missing", parameter->name);
            return false;
        }
    }
    return call->output_count > 0;
}

/* The type of a constraint that allows just one. */
static DType fixed_dtype(const SchemaConstraint *constraint)
{
    uint64_t mask = constraint->tensors;
    return mask != 0 && (mask & (mask - 1)) == 0 ? (DType)lowest_set_bit(mask) : ONNXSURG_UNDEFINED;
}

static bool allows_only_tensors(const SchemaConstraint *constraint)
{
    return !constraint->sequences && !constraint->optional_tensors &&
           !constraint->optional_sequences && !constraint->others;
}

static bool shares_its_type(const SchemaParameter *parameter)
{
    return parameter && (parameter->arity != ARITY_VARIADIC || parameter->homogeneous);
}

static void report_mismatch(Inference *call, size_t first, size_t second)
{
    const Node *node = call->node;
    visit_of(call)->well_typed = false;
    if (visit_of(call)->remark.message) {
        return;
    }
    add_remark(visit_of(call), REMARK_TYPES,
               arena_format(call->scratch, "'%s' is %s and '%s' is %s, but they must have one type",
                            node_input(node, first)->name, dtype_name(infer_dtype(call, first)),
                            node_input(node, second)->name, dtype_name(infer_dtype(call, second))));
}

/* `binders` holds, for each type variable, one more than the index of the input that decides it. */
static void bind_input(Inference *call, size_t index, size_t *binders)
{
    const Value *input = call->inputs[index];
    const SchemaParameter *parameter = schema_input(call->schema, index);
    if (!parameter) {
        visit_of(call)->well_typed = false;
        return;
    }
    if (input->kind != TYPE_TENSOR || !input->dtype) {
        return;
    }
    if (!schema_input_allows(call->schema, index, input->dtype)) {
        visit_of(call)->well_typed = false;
    }
    if (!shares_its_type(parameter) ||
        fixed_dtype(&call->schema->constraints[parameter->constraint])) {
        return;
    }
    size_t *binder = &binders[parameter->constraint];
    if (*binder != 0 && infer_dtype(call, *binder - 1) != input->dtype) {
        report_mismatch(call, *binder - 1, index);
    }
    /* Where types clash, it is the constant that an exporter got wrong. */
    if (*binder == 0 || (call->inputs[*binder - 1]->data && !input->data)) {
        *binder = index + 1;
    }
}

void infer_types(Inference *call)
{
    const Schema *schema = call->schema;
    size_t *binders = arena_new(call->scratch, schema->constraint_count, sizeof *binders);
    if (!binders) {
        return;
    }
    for (size_t i = 0; i < call->input_count; i++) {
        if (call->inputs[i]) {
            bind_input(call, i, binders);
        }
    }
    for (size_t i = 0; i < call->output_count; i++) {
        const SchemaParameter *parameter = schema_output(schema, i);
        if (!shares_its_type(parameter)) {
            continue;
        }
        const SchemaConstraint *constraint = &schema->constraints[parameter->constraint];
        if (binders[parameter->constraint] != 0) {
            infer_set_dtype(call, i, infer_dtype(call, binders[parameter->constraint] - 1));
        } else if (allows_only_tensors(constraint)) {
            infer_set_dtype(call, i, fixed_dtype(constraint));
        }
    }
}
