/* The standard on each op: whether it exists, its operands, its attributes and their types. */
#include "target/standard/signatures.h"

#include <inttypes.h>

#include "io/text/vocabulary.h"
#include "target/conditions.h"
#include "target/predicates.h"

/* ---- Whether the op exists. ---- */

static bool op_unknown(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    int64_t opset = graph_opset(node->graph, node->domain);
    if (node_schema(node) || opset <= 0 || schema_latest_opset(node->domain) == 0 ||
        node_callee(node) || target_knows_op(site->target, node)) {
        return false;
    }
    size_t count;
    const Schema *first = schema_versions(node->domain, node->op, &count);
    if (first) {
        return site_blame(site, "it came with opset %d, and the model imports %" PRId64,
                          first->since_version, opset);
    }
    return site_blame(site, "no opset has it");
}

static bool op_of_later_opset(Site *site, const Condition *condition)
{
    size_t count;
    return schema_versions(site->node->domain, site->node->op, &count) &&
           op_unknown(site, condition);
}

static bool op_deprecated(Site *site, const Condition *condition)
{
    (void)condition;
    const Schema *schema = node_schema(site->node);
    return schema && schema->deprecated &&
           site_blame(site, "it was withdrawn in opset %d", schema->since_version);
}

/* ---- Operands and attributes. ---- */

static bool counts_fit(const Node *node, const Schema *schema)
{
    return node->input_count >= (size_t)schema->min_inputs &&
           node->input_count <= (size_t)schema->max_inputs &&
           node->output_count >= (size_t)schema->min_outputs &&
           node->output_count <= (size_t)schema->max_outputs;
}

static const SchemaParameter *missing_input(const Node *node, const Schema *schema)
{
    for (size_t i = 0; i < schema->input_count; i++) {
        if (schema->inputs[i].arity == ARITY_SINGLE && !node_input(node, i)) {
            return &schema->inputs[i];
        }
    }
    return NULL;
}

/* Names that start with two underscores are left to tools. */
static const Attribute *unknown_attribute(const Node *node, const Schema *schema)
{
    for (size_t i = 0; i < node->attribute_count; i++) {
        Name name = node->attributes[i].name;
        if (!schema_attribute(schema, name) && strncmp(name, "__", 2) != 0) {
            return &node->attributes[i];
        }
    }
    return NULL;
}

static const SchemaAttribute *missing_attribute(const Node *node, const Schema *schema)
{
    for (size_t i = 0; i < schema->attribute_count; i++) {
        if (schema->attributes[i].required && !node_attribute(node, schema->attributes[i].name)) {
            return &schema->attributes[i];
        }
    }
    return NULL;
}

/* One that is given twice, or is of the wrong kind. */
static const Attribute *malformed_attribute(const Node *node, const Schema *schema)
{
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        const SchemaAttribute *wanted = schema_attribute(schema, attribute->name);
        if (wanted && (node_attribute(node, attribute->name) != attribute ||
                       (attribute->kind != wanted->kind && !attribute->reference))) {
            return attribute;
        }
    }
    return NULL;
}

/* From opset 18, Split needs either the sizes of its parts or their number. */
static bool split_lacks_parts(const Node *node, const Schema *schema)
{
    return node_is(node, "Split") && schema->since_version >= 18 && !node_input(node, 1) &&
           !node_attribute(node, "num_outputs") && !node_attribute(node, "split");
}

/* Resize of opset 10 has its scales where later ones have a region of interest. */
static bool resize_lacks_scales(const Node *node, const Schema *schema)
{
    return node_is(node, "Resize") && schema->since_version >= 11 && node->input_count < 3;
}

bool node_has_form_of(const Node *node, const Schema *schema)
{
    return !schema->deprecated && counts_fit(node, schema) && !missing_input(node, schema) &&
           !unknown_attribute(node, schema) && !missing_attribute(node, schema) &&
           !malformed_attribute(node, schema) && !split_lacks_parts(node, schema) &&
           !resize_lacks_scales(node, schema);
}

static bool operands_wrong(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    const Schema *schema = node_schema(node);
    if (!schema) {
        return false;
    }
    const SchemaParameter *missing = missing_input(node, schema);
    if (missing) {
        return site_blame(site, "the input %s is missing", missing->name);
    }
    if (resize_lacks_scales(node, schema)) {
        return site_blame(site, "it has neither scales, as its third input, nor sizes");
    }
    if (node->input_count > (size_t)schema->max_inputs) {
        return site_blame(site, "it has %zu inputs, and %s-%d takes at most %d", node->input_count,
                          node->op, schema->since_version, schema->max_inputs);
    }
    return !counts_fit(node, schema) && site_blame(site, "it has %zu inputs and %zu outputs",
                                                   node->input_count, node->output_count);
}

static bool attribute_unknown(Site *site, const Condition *condition)
{
    (void)condition;
    const Schema *schema = node_schema(site->node);
    const Attribute *unknown = schema ? unknown_attribute(site->node, schema) : NULL;
    if (!unknown) {
        return false;
    }
    if (schema_input_index(schema, unknown->name) >= 0) {
        return site_blame(site, "%s is an input of %s-%d, not an attribute", unknown->name,
                          schema->name, schema->since_version);
    }
    return site_blame(site, "%s-%d has no attribute %s", schema->name, schema->since_version,
                      unknown->name);
}

static bool attribute_missing(Site *site, const Condition *condition)
{
    (void)condition;
    const Schema *schema = node_schema(site->node);
    const SchemaAttribute *missing = schema ? missing_attribute(site->node, schema) : NULL;
    if (missing) {
        return site_blame(site, "%s is missing", missing->name);
    }
    return schema && split_lacks_parts(site->node, schema) &&
           site_blame(site, "it has neither num_outputs nor the input split");
}

static bool attribute_malformed(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    const Schema *schema = node_schema(node);
    const Attribute *attribute = schema ? malformed_attribute(node, schema) : NULL;
    if (!attribute) {
        return false;
    }
    if (node_attribute(node, attribute->name) != attribute) {
        return site_blame(site, "%s is given twice", attribute->name);
    }
    return site_blame(site, "%s is %s, and must be %s", attribute->name,
                      attribute_kind_phrase(attribute->kind),
                      attribute_kind_phrase(schema_attribute(schema, attribute->name)->kind));
}

/* ---- Types. ---- */

static bool mask_admits(uint64_t mask, const Value *tensor)
{
    bool known = tensor && tensor->kind == TYPE_TENSOR && tensor->dtype != ONNXSURG_UNDEFINED;
    return known ? dtype_in_mask(mask, tensor->dtype) : mask != 0;
}

static bool constraint_admits(const SchemaConstraint *constraint, const Value *value)
{
    switch (value->kind) {
    case TYPE_TENSOR:
        return mask_admits(constraint->tensors, value);
    case TYPE_SEQUENCE:
        return constraint->others || mask_admits(constraint->sequences, value->inner);
    case TYPE_OPTIONAL:
        return (constraint->optional_tensors | constraint->optional_sequences) != 0;
    default:
        return true;
    }
}

static bool operand_fits(const Schema *schema, const SchemaParameter *parameter,
                         const Tensor *tensor)
{
    return !parameter || !tensor ||
           constraint_admits(&schema->constraints[parameter->constraint], &tensor->value);
}

bool input_fits_schema(const Node *node, size_t index)
{
    const Schema *schema = node_schema(node);
    return !schema || operand_fits(schema, schema_input(schema, index), node_input(node, index));
}

static bool type_not_allowed(Site *site, const Condition *condition)
{
    (void)condition;
    const Node *node = site->node;
    const Schema *schema = node_schema(node);
    for (size_t i = 0; schema && i < node->input_count; i++) {
        if (!input_fits_schema(node, i)) {
            site->tensor = node_input(node, i);
            return site_blame(site, "its input %s is %s, which is %s",
                              schema_input(schema, i)->name, site->tensor->name,
                              site_value_text(site, &site->tensor->value));
        }
    }
    /* Exporters write int64 Constants in opsets 1 to 8, and onnxruntime never looks at them. */
    if (!schema || (node_is(node, "Constant") && !site->target->runtime->is_standard)) {
        return false;
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (!operand_fits(schema, schema_output(schema, i), node->outputs[i])) {
            return site_blame(site, "its output %s would be %s", node->outputs[i]->name,
                              site_value_text(site, &node->outputs[i]->value));
        }
    }
    return false;
}

static bool has_known_type(const Tensor *tensor)
{
    return tensor && tensor->value.kind == TYPE_TENSOR && tensor->value.dtype != ONNXSURG_UNDEFINED;
}

size_t first_input_of_same_type(const Node *node, size_t index)
{
    const Schema *schema = node_schema(node);
    const SchemaParameter *own = schema ? schema_input(schema, index) : NULL;

    /* Of a variadic parameter only the first operand is looked at, so that this stays linear. */
    for (size_t i = 0; own && own->homogeneous && i < index && i < schema->input_count; i++) {
        if (schema->inputs[i].constraint == own->constraint && schema->inputs[i].homogeneous &&
            has_known_type(node_input(node, i))) {
            return i;
        }
    }
    return index;
}

static DType type_as_read(const Tensor *tensor, uint64_t as_float)
{
    bool narrowed = dtype_in_mask(as_float, tensor->value.dtype);
    return narrowed ? ONNXSURG_FLOAT : tensor->value.dtype;
}

static bool find_mixed_types(Site *site, uint64_t as_float)
{
    const Node *node = site->node;
    for (size_t i = 1; i < node->input_count; i++) {
        Tensor *input = node_input(node, i);
        const Tensor *first = node_input(node, first_input_of_same_type(node, i));
        if (has_known_type(input) &&
            type_as_read(input, as_float) != type_as_read(first, as_float)) {
            site->tensor = input;
            return site_blame(site, "%s is %s, but %s is %s", first->name,
                              dtype_name(first->value.dtype), input->name,
                              dtype_name(input->value.dtype));
        }
    }
    return false;
}

bool types_differ(Site *site, const Condition *condition)
{
    (void)condition;
    return find_mixed_types(site, 0);
}

/* For a runtime that takes each of `types` together with float. */
static bool types_differ_beyond(Site *site, const Condition *condition)
{
    return find_mixed_types(site, condition->types);
}

const Predicate STANDARD_SIGNATURE_PREDICATES[] = {
    {"attribute_malformed", attribute_malformed},
    {"attribute_missing", attribute_missing},
    {"attribute_unknown", attribute_unknown},
    {"op_deprecated", op_deprecated},
    {"op_of_later_opset", op_of_later_opset},
    {"op_unknown", op_unknown},
    {"operands_wrong", operands_wrong},
    {"type_not_allowed", type_not_allowed},
    {"types_differ", types_differ},
    {"types_differ_beyond", types_differ_beyond},
    {NULL},
};
