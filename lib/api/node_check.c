/* One node against its schema and against what is inferred, for whoever has just built it. */
#include <onnxsurg/builder.h>

#include <inttypes.h>

#include "analysis/analysis.h"
#include "api/call.h"
#include "base/spelling.h"
#include "io/text/vocabulary.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"

static Status refuse_unknown_op(const Node *node)
{
    int64_t opset = graph_opset(node->graph, node->domain);
    size_t count = 0;
    const Schema *versions = schema_versions(node->domain, node->op, &count);
    if (count > 0) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "%s needs opset %d, and the model has opset %" PRId64,
                    node->op, versions[0].since_version, opset);
    }
    Nearest nearest = nearest_to(node->op, strlen(node->op));
    const Schema *table = schema_table(&count);
    for (size_t i = 0; i < count; i++) {
        if (domains_equal(table[i].domain, node->domain)) {
            nearest_offer(&nearest, table[i].name);
        }
    }
    if (nearest.best) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "there is no op '%s'; did you mean '%s'?", node->op,
                    nearest.best);
    }
    return FAIL(ONNXSURG_ERROR_GRAPH, "there is no op '%s'; a custom op needs a domain", node->op);
}

static Status refuse_unknown_attribute(const Node *node, const Schema *schema, Name name)
{
    Text known = {.context = &node_model(node)->context};
    for (size_t i = 0; i < schema->attribute_count; i++) {
        text_format(&known, "%s%s", i > 0 ? ", " : "", schema->attributes[i].name);
    }
    error_set("%s has no attribute '%s' in opset %" PRId64 "; it has %s", node->op, name,
              graph_opset(node->graph, node->domain), known.size ? text_string(&known) : "none");
    text_free(&known);
    return ONNXSURG_ERROR_GRAPH;
}

static Status check_attributes(const Node *node, const Schema *schema)
{
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        const SchemaAttribute *wanted = schema_attribute(schema, attribute->name);
        if (!wanted) {
            return refuse_unknown_attribute(node, schema, attribute->name);
        }
        if (wanted->kind != attribute->kind) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "the attribute '%s' of %s must be %s", wanted->name,
                        node->op, attribute_kind_phrase(wanted->kind));
        }
    }
    for (size_t i = 0; i < schema->attribute_count; i++) {
        const SchemaAttribute *wanted = &schema->attributes[i];
        if (wanted->required && !node_attribute(node, wanted->name)) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "%s needs the attribute '%s'", node->op,
                        wanted->name);
        }
    }
    return ONNXSURG_OK;
}

static Status check_count(const Node *node, const char *what, size_t count, size_t least,
                          size_t most)
{
    if (count >= least && count <= most) {
        return ONNXSURG_OK;
    }
    size_t bound = count < least ? least : most;
    const char *relation = count < least ? "at least " : "at most ";
    return FAIL(ONNXSURG_ERROR_GRAPH, "%s has %s%zu %s%s, not %zu", node->op,
                least == most ? "" : relation, bound, what, bound == 1 ? "" : "s", count);
}

static Status check_operands(const Node *node, const Schema *schema)
{
    TRY(check_count(node, "input", node->input_count, (size_t)schema->min_inputs,
                    (size_t)schema->max_inputs));
    TRY(check_count(node, "output", node->output_count, (size_t)schema->min_outputs,
                    (size_t)schema->max_outputs));
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        const SchemaParameter *parameter = schema_input(schema, i);
        if (!input && parameter->arity != ARITY_OPTIONAL) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "%s needs its input '%s'", node->op, parameter->name);
        }
        if (input && input->value.kind == TYPE_TENSOR && input->value.dtype &&
            !schema_input_allows(schema, i, input->value.dtype)) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "the input '%s' of %s cannot be %s, as '%s' is",
                        parameter->name, node->op, dtype_name(input->value.dtype), input->name);
        }
    }
    return ONNXSURG_OK;
}

static Status check_call(const Node *node, const Function *callee)
{
    TRY(check_count(node, "input", node->input_count, 0, callee->body->inputs.count));
    TRY(check_count(node, "output", node->output_count, 0, callee->body->outputs.count));
    for (size_t i = 0; i < node->attribute_count; i++) {
        Name name = node->attributes[i].name;
        bool known = node_attribute(callee->defaults, name) != NULL;
        for (size_t j = 0; j < callee->parameters.count; j++) {
            known = known || callee->parameters.items[j] == name;
        }
        if (!known) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "the function %s has no attribute '%s'", node->op,
                        name);
        }
    }
    return ONNXSURG_OK;
}

static Status check_node(const Node *node)
{
    if (graph_opset(node->graph, node->domain) == 0) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "the domain '%s' of %s is not imported", node->domain,
                    node->op);
    }
    TRY(analysis_describe(node_model(node)));
    const Schema *schema = node_schema(node);
    const Function *callee = schema ? NULL : node_callee(node);
    if (schema) {
        TRY(check_operands(node, schema));
        TRY(check_attributes(node, schema));
    } else if (callee) {
        TRY(check_call(node, callee));
    } else if (schema_latest_opset(node->domain) > 0) {
        return refuse_unknown_op(node);
    }
    const char *contradiction = analysis_contradiction(node);
    return contradiction ? FAIL(ONNXSURG_ERROR_GRAPH, "%s: %s", node->op, contradiction)
                         : ONNXSURG_OK;
}

Status onnxsurg_node_check(Model *model, onnxsurg_node node)
{
    Node *self = NULL;
    TRY(resolve_node(model, node, &self));
    return finish(model, check_node(self));
}
