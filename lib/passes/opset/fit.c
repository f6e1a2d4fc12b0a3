/* The changes between two versions that their signatures alone explain. */
#include <math.h>

#include "ir/graph.h"
#include "ir/node.h"
#include "passes/opset/versions.h"
#include "rewrite/operands.h"
#include "rewrite/queries.h"
#include "tensor/view.h"

/* The types that exporters use. An operand of unknown type is taken to have one of them. */
static const uint64_t common_types =
    ((UINT64_C(1) << ONNXSURG_COMPLEX64) - 2) & ~(UINT64_C(1) << ONNXSURG_STRING);

static int later_version(const Schema *a, const Schema *b)
{
    return a->since_version > b->since_version ? a->since_version : b->since_version;
}

static void attribute_to_input(Draft *draft, const Attribute *attribute, const Schema *to,
                               size_t index)
{
    DType like = draft_value(draft, 0)->dtype;
    Data *data = operand_from_attribute(draft->context, to, index, attribute, like);
    if (!data) {
        draft_block(draft, "",
                    "its %s becomes an input in opset %d, but the type for that is unknown",
                    attribute->name, to->since_version);
    }
    draft_set_constant(draft, index, data);
}

static void fit_attributes(Draft *draft, const Schema *to)
{
    for (size_t i = draft->attribute_count; i-- > 0 && !draft->obstacle;) {
        const char *name = draft->attributes[i].name;
        const SchemaAttribute *own = schema_attribute(draft->schema, name);
        const Attribute *attribute =
            own && !schema_attribute(to, name) ? draft_attribute(draft, name) : NULL;
        if (!attribute) {
            continue;
        }
        int index = operand_input_index(to, name);
        if (index >= 0) {
            attribute_to_input(draft, attribute, to, (size_t)index);
        } else if (!attribute_is_default(attribute, own) &&
                   !(strcmp(name, "dilations") == 0 && attribute_is_all_ones(attribute))) {
            draft_block(draft, NULL, "%s has no attribute %s %s opset %d", draft->op, name,
                        to < draft->schema ? "before" : "from", later_version(to, draft->schema));
        }
        draft_drop(draft, name);
    }
}

/* False when the attribute cannot hold these elements exactly. */
static bool set_from_view(Draft *draft, const SchemaAttribute *expected, const View *view)
{
    bool real = expected->kind == ATTRIBUTE_FLOAT || expected->kind == ATTRIBUTE_FLOATS;
    bool single = expected->kind == ATTRIBUTE_FLOAT || expected->kind == ATTRIBUTE_INT;
    int64_t *ints = arena_new(&draft->arena, view->count, sizeof *ints);
    float *floats = arena_new(&draft->arena, view->count, sizeof *floats);
    if (!ints || !floats || (single && view->count != 1) || view->dtype == ONNXSURG_STRING) {
        return false;
    }
    for (size_t i = 0; i < view->count; i++) {
        double value = view_real(view, i);
        ints[i] = view_int(view, i);
        floats[i] = (float)value;
        if (real && floats[i] != value && !isnan(value)) {
            return false;
        }
    }
    Attribute attribute = {expected->name, expected->kind, view->count, .ints = ints};
    if (real) {
        attribute.floats = floats;
    }
    draft_set(draft, attribute);
    return true;
}

static void input_to_attribute(Draft *draft, const Schema *to, size_t index)
{
    const SchemaParameter *parameter = schema_input(draft->schema, index);
    const char *name = operand_attribute_name(to, index);
    const SchemaAttribute *expected = name ? schema_attribute(to, name) : NULL;
    const Data *data = draft_data(draft, index);
    View view;
    if (!expected) {
        draft_block(draft, NULL, "%s has no input %s before opset %d", draft->op,
                    parameter ? parameter->name : "there", draft->schema->since_version);
    } else if (!data) {
        draft_block(draft, NULL,
                    "its %s is computed at run time, but must be a constant before opset %d", name,
                    draft->schema->since_version);
    } else if (!view_of(draft->context, data, &view) || !set_from_view(draft, expected, &view)) {
        draft_block(draft, NULL, "its %s does not fit an attribute, which it is before opset %d",
                    name, draft->schema->since_version);
    }
}

static void fit_inputs(Draft *draft, const Schema *to)
{
    while (draft->input_count > (size_t)to->max_inputs) {
        size_t last = draft->input_count - 1;
        if (draft_has_input(draft, last)) {
            input_to_attribute(draft, to, last);
        }
        draft_set_input(draft, last, (DraftInput){0});
    }
    for (size_t i = 0; i < to->input_count; i++) {
        if (to->inputs[i].arity == ARITY_SINGLE && !draft_has_input(draft, i)) {
            draft_block(draft, NULL, "version %d of %s needs the input %s", to->since_version,
                        draft->op, to->inputs[i].name);
        }
    }
}

static void fit_outputs(Draft *draft, const Schema *to)
{
    for (; draft->output_count > (size_t)to->max_outputs; draft->output_count--) {
        const Tensor *output = node_output(draft->node, draft->output_count - 1);
        if (output && output->use_count > 0) {
            draft_block(draft, NULL, "version %d of %s has no output for '%s'", to->since_version,
                        draft->op, output->name);
        }
        draft->changed = true;
    }
}

void draft_fit(Draft *draft, const Schema *to)
{
    fit_attributes(draft, to);
    fit_inputs(draft, to);
    fit_outputs(draft, to);
}

/* The element types that the constraint allows in a value of that kind. */
static uint64_t allowed_types(const SchemaConstraint *constraint, const Value *value)
{
    if (value->kind == TYPE_SEQUENCE) {
        return constraint->sequences;
    }
    if (value->kind == TYPE_OPTIONAL) {
        bool of_sequence = value->inner && value->inner->kind == TYPE_SEQUENCE;
        return of_sequence ? constraint->optional_sequences : constraint->optional_tensors;
    }
    return value->kind == TYPE_TENSOR || value->kind == TYPE_UNKNOWN ? constraint->tensors
                                                                     : UINT64_MAX;
}

static DType innermost_dtype(const Value *value)
{
    while (value->inner) {
        value = value->inner;
    }
    return value->dtype;
}

/* `bound` has the type that each constraint has been seen with. */
static void check_type(Draft *draft, const SchemaParameter *parameter,
                       const SchemaParameter *original, const Value *value, DType *bound)
{
    const Schema *schema = draft->schema;
    uint64_t allowed = allowed_types(&schema->constraints[parameter->constraint], value);
    DType dtype = innermost_dtype(value);
    if (dtype == ONNXSURG_UNDEFINED && value->kind != TYPE_SEQUENCE &&
        value->kind != TYPE_OPTIONAL) {
        /* In a function the type is each caller's choice. Elsewhere an unknown op hides it. */
        uint64_t before =
            original ? node_schema(draft->node)->constraints[original->constraint].tensors : 0;
        if (graph_function(draft->node->graph) && (before & common_types & ~allowed)) {
            draft_block(draft, "",
                        "version %d of %s takes fewer types, and that of its %s is unknown",
                        schema->since_version, draft->op, parameter->name);
        }
        return;
    }
    bool fits = dtype == ONNXSURG_UNDEFINED ? allowed != 0
                                            : (unsigned)dtype >= 64 || (allowed >> dtype & 1);
    if (!fits) {
        const char *holder = value->kind == TYPE_SEQUENCE ? "a sequence of " : "an optional ";
        draft_block(draft, NULL, "version %d of %s does not take %s%s as its %s",
                    schema->since_version, draft->op, value->kind == TYPE_TENSOR ? "" : holder,
                    dtype_name(dtype), parameter->name);
    } else if (parameter->arity != ARITY_VARIADIC || parameter->homogeneous) {
        DType *first = &bound[parameter->constraint];
        if (*first != ONNXSURG_UNDEFINED && *first != dtype) {
            draft_block(draft, NULL, "version %d of %s cannot mix %s and %s", schema->since_version,
                        draft->op, dtype_name(*first), dtype_name(dtype));
        }
        *first = dtype;
    }
}

void draft_check_types(Draft *draft)
{
    const Schema *schema = draft->schema;
    const Schema *original = node_schema(draft->node);
    DType *bound = arena_new(&draft->arena, schema->constraint_count, sizeof *bound);
    for (size_t i = 0; bound && i < draft->input_count; i++) {
        const SchemaParameter *parameter = schema_input(schema, i);
        if (parameter && draft->inputs[i].tensor) {
            check_type(draft, parameter, original ? schema_input(original, i) : NULL,
                       draft_value(draft, i), bound);
        }
    }
    for (size_t i = 0; bound && i < draft->output_count; i++) {
        const SchemaParameter *parameter = schema_output(schema, i);
        const Tensor *output = node_output(draft->node, i);
        if (parameter && output && (i == 0 || output->use_count > 0)) {
            check_type(draft, parameter, NULL, &output->value, bound);
        }
    }
}
