/* What a commit verifies before it changes anything. */
#include "ir/order.h"
#include "rewrite/queries.h"
#include "rewrite/state.h"

static void check_attributes(Edit *edit, const Node *node, const Schema *schema)
{
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        const SchemaAttribute *expected = schema_attribute(schema, attribute->name);
        if (!expected) {
            edit_refuse(edit, "%s has no attribute %s at opset %lld", node->op, attribute->name,
                        (long long)graph_opset(node->graph, node->domain));
        } else if (expected->kind != attribute->kind) {
            edit_refuse(edit, "the attribute %s of %s is of the wrong kind", attribute->name,
                        node->op);
        }
    }
    for (size_t i = 0; i < schema->attribute_count; i++) {
        const SchemaAttribute *expected = &schema->attributes[i];
        if (expected->required && !node_attribute(node, expected->name)) {
            edit_refuse(edit, "%s needs the attribute %s", node->op, expected->name);
        }
    }
}

static void check_inputs(Edit *edit, const Node *node, const Schema *schema)
{
    DType *bound = edit_scratch(edit, schema->constraint_count, sizeof *bound);
    for (size_t i = 0; bound && i < node->input_count; i++) {
        const SchemaParameter *parameter = schema_input(schema, i);
        DType dtype = known_dtype(node_input(node, i));
        if (!node_input(node, i) && parameter->arity != ARITY_OPTIONAL && !node->has_subgraphs) {
            edit_refuse(edit, "%s needs its input %s", node->op, parameter->name);
        }
        if (dtype == ONNXSURG_UNDEFINED) {
            continue;
        }
        if (!schema_input_allows(schema, i, dtype)) {
            edit_refuse(edit, "%s does not take %s as its %s at opset %lld", node->op,
                        dtype_name(dtype), parameter->name,
                        (long long)graph_opset(node->graph, node->domain));
        }
        if (parameter->arity == ARITY_VARIADIC && !parameter->homogeneous) {
            continue;
        }
        DType *first = &bound[parameter->constraint];
        if (*first != ONNXSURG_UNDEFINED && *first != dtype) {
            edit_refuse(edit, "%s would mix %s and %s", node->op, dtype_name(*first),
                        dtype_name(dtype));
        }
        *first = dtype;
    }
}

static void check_signature(Edit *edit, const Node *node, const Schema *schema)
{
    if (node->input_count < (size_t)schema->min_inputs ||
        node->input_count > (size_t)schema->max_inputs ||
        node->output_count < (size_t)schema->min_outputs ||
        node->output_count > (size_t)schema->max_outputs) {
        edit_refuse(edit, "%s cannot have %zu inputs and %zu outputs", node->op, node->input_count,
                    node->output_count);
        return;
    }
    check_attributes(edit, node, schema);
    check_inputs(edit, node, schema);
    for (size_t i = 0; i < node->output_count; i++) {
        DType dtype = known_dtype(node->outputs[i]);
        if (dtype != ONNXSURG_UNDEFINED && !schema_output_allows(schema, i, dtype)) {
            edit_refuse(edit, "%s cannot give %s at opset %lld", node->op, dtype_name(dtype),
                        (long long)graph_opset(node->graph, node->domain));
        }
    }
}

static void check_target(Edit *edit, const Node *node)
{
    const RewriteOptions *options = &edit->rewriter->options;
    if (options->may_emit && !edit_failed(edit) &&
        !options->may_emit(options->may_emit_user, node)) {
        edit_refuse(edit, "the target does not accept the new %s", node->op);
    }
}

static void check_node(Edit *edit, const Emitted *emitted)
{
    const Node *node = emitted->node;
    if (!emitted->results && node_is(node, "Constant")) {
        return;
    }
    const Schema *schema = node_schema(node);
    if (!emitted->results) {
        edit_refuse(edit, "the new %s was never finished", node->op);
    } else if (schema && !schema->deprecated) {
        check_signature(edit, node, schema);
    } else if (emitted->import_version == 0) {
        edit_refuse(edit, "opset %lld has no %s", (long long)edit_opset(edit), node->op);
    }
    const char *contradiction = analysis_contradiction(node);
    if (contradiction) {
        edit_refuse(edit, "the new %s contradicts itself: %s", node->op, contradiction);
    }
    check_target(edit, node);
}

/* Whether an Identity node, which keeps an output's name, can carry the value at this opset. */
static bool identity_carries(const Edit *edit, const Value *value)
{
    int64_t opset = edit_opset(edit);
    return value->kind == TYPE_UNKNOWN || value->kind == TYPE_TENSOR ||
           (value->kind == TYPE_SEQUENCE && opset >= 14) ||
           (value->kind == TYPE_OPTIONAL && opset >= 16);
}

/* Moves what makes `tensor` ahead of `reader`. Refuses the edit when that would take a cycle. */
static void put_ahead(Edit *edit, const Tensor *tensor, Node *reader)
{
    reader = tensor->producer ? node_within(reader, tensor->graph) : NULL;
    if (!reader || tensor->producer->position < reader->position) {
        return;
    }
    List needed = {0};
    Map ids = {0};
    collect_needed_from(reader, tensor, &needed, &ids);
    if (map_get(&ids, reader->object.id)) {
        edit_refuse(edit, "%s would depend on its own result", node_label(reader));
    }
    bool moves = !edit_failed(edit) && !edit->rewriter->options.dry_run;
    for (size_t i = 0; moves && i < needed.count; i++) {
        node_move(needed.items[i], reader->graph, reader);
    }
    list_free(edit->context, &needed);
    map_free(edit->context, &ids);
}

static void check_replacement(Edit *edit, const Replacement *entry)
{
    Tensor *original = entry->original;
    Tensor *replacement = entry->replacement;
    if (!graph_encloses(replacement->graph, original->graph)) {
        edit_refuse(edit, "the replacement of %s is made inside a subgraph", original->name);
        return;
    }
    if (!edit->retypes &&
        values_contradict(analysis_sym(edit->model), &original->value, &replacement->value)) {
        Arena scratch = {.context = edit->context};
        edit_refuse(edit, "%s is %s, but its replacement is %s", original->name,
                    value_to_string(&original->value, &scratch),
                    value_to_string(&replacement->value, &scratch));
        arena_free(&scratch);
    }
    if (!identity_carries(edit, &replacement->value) &&
        tensor_replace_needs_identity(original, replacement)) {
        edit_refuse(edit, "the output %s could not keep its name", original->name);
    }
    for (Use *use = original->first_use; use && replacement->producer; use = use->next) {
        if (use->node && !edit_owns(edit, &use->node->object)) {
            put_ahead(edit, replacement, use->node);
        }
    }
}

static void swap_inputs(Rewiring *rewiring)
{
    Tensor *previous = node_input(rewiring->node, rewiring->index);
    node_set_input(rewiring->node, rewiring->index, rewiring->tensor);
    rewiring->tensor = previous;
}

/* Tries the new inputs on, so that the schema and the target see the nodes as they would be. */
static void check_rewirings(Edit *edit)
{
    Rewiring *rewirings = edit->rewirings.items;
    size_t count = edit->rewirings.count;
    for (size_t i = 0; i < count; i++) {
        Tensor *tensor = rewirings[i].tensor;
        if (tensor && edit_require(edit, graph_encloses(tensor->graph, rewirings[i].node->graph))) {
            put_ahead(edit, tensor, rewirings[i].node);
        }
    }
    if (edit_failed(edit)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        swap_inputs(&rewirings[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const Node *node = rewirings[i].node;
        const Schema *schema = node_schema(node);
        if (schema && !edit->retypes && node->input_count <= (size_t)schema->max_inputs) {
            check_inputs(edit, node, schema);
        }
        check_target(edit, node);
    }
    for (size_t i = count; i-- > 0;) {
        swap_inputs(&rewirings[i]);
    }
}

void edit_check(Edit *edit)
{
    edit_check_rounding(edit);
    const Emitted *emitted = edit->emitted.items;
    for (size_t i = 0; i < edit->emitted.count && !edit_failed(edit); i++) {
        if (!emitted[i].node->object.removed) {
            check_node(edit, &emitted[i]);
        }
    }
    const Replacement *replacements = edit->replacements.items;
    for (size_t i = 0; i < edit->replacements.count && !edit_failed(edit); i++) {
        check_replacement(edit, &replacements[i]);
    }
    check_rewirings(edit);
}
