#include <onnxsurg/builder.h>

#include <math.h>

#include "analysis/analysis.h"
#include "api/call.h"
#include "api/scope.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/prune.h"
#include "ir/tensor.h"
#include "tensor/cast.h"

Status onnxsurg_node_input_index(const Model *model, onnxsurg_node node, const char *name,
                                 int *index)
{
    Node *self = NULL;
    REQUIRE(name);
    REQUIRE(index);
    TRY(resolve_node(model, node, &self));
    const Schema *schema = node_schema(self);
    *index = schema ? schema_input_index(schema, name) : -1;
    return ONNXSURG_OK;
}

/* An input that must have the same type as input `index`. One whose type is known comes first. */
static Tensor *matching_input(const Node *node, size_t index)
{
    const Schema *schema = node_schema(node);
    const SchemaParameter *own = schema ? schema_input(schema, index) : NULL;
    Tensor *found = NULL;
    for (size_t i = 0; own && i < node->input_count; i++) {
        const SchemaParameter *other = schema_input(schema, i);
        Tensor *input = i != index ? node_input(node, i) : NULL;
        if (input && other && other->constraint == own->constraint &&
            (own->arity != ARITY_VARIADIC || own->homogeneous)) {
            if (input->value.dtype != ONNXSURG_UNDEFINED) {
                return input;
            }
            found = found ? found : input;
        }
    }
    return found;
}

/* The values' own type where the op allows it, and else the most usual one that it does allow. */
static DType default_dtype(const Node *node, size_t index, DType own)
{
    const DType choices[] = {own,
                             dtype_is_float(own) ? ONNXSURG_FLOAT : ONNXSURG_INT64,
                             ONNXSURG_FLOAT,
                             ONNXSURG_INT64,
                             ONNXSURG_INT32,
                             ONNXSURG_BOOL};
    const Schema *schema = node_schema(node);
    for (size_t i = 0; schema && dtype_is_real(own) && i < COUNT_OF(choices); i++) {
        if (schema_input_allows(schema, index, choices[i])) {
            return choices[i];
        }
    }
    return own;
}

/* A float may round, but not overflow. Any other type must hold the very number. */
static Status check_fit(Context *context, const Node *node, const Data *data, DType dtype)
{
    View view;
    if (!view_of(context, data, &view)) {
        return context->failure;
    }
    for (size_t i = 0; i < view.count; i++) {
        double value = view_real(&view, i);
        double held = round_to_dtype(dtype, value);
        if (dtype_is_float(dtype) ? isfinite(value) && !isfinite(held) : held != value) {
            return FAIL(ONNXSURG_ERROR_GRAPH, "%s needs %s here, which cannot hold the constant %g",
                        node->op, dtype_name(dtype), value);
        }
    }
    return ONNXSURG_OK;
}

static Status convert(const Node *node, const Data *data, DType dtype, Data **converted)
{
    Context *context = &node_model(node)->context;
    if (dtype == data->dtype || !dtype_is_real(dtype) || !dtype_is_real(data->dtype)) {
        *converted = data_retain(data);
        return ONNXSURG_OK;
    }
    TRY(check_fit(context, node, data, dtype));
    *converted = data_cast(context, data, dtype);
    TRY(context->failure);
    return *converted
               ? ONNXSURG_OK
               : FAIL(ONNXSURG_ERROR_GRAPH, "%s needs %s here, which cannot hold the constant",
                      node->op, dtype_name(dtype));
}

static Name constant_name(const Node *reader)
{
    return model_fresh_tensor_name(node_model(reader), "constant");
}

/* In a function the type of `like` may differ from call to call. */
static Tensor *add_constant(Node *reader, const Data *data, Tensor *like)
{
    Graph *graph = reader->graph;
    Tensor *constant = graph->function
                           ? node_build_constant(graph, reader, data, constant_name(reader))
                           : tensor_new_constant(graph, "constant", data);
    if (!constant || !like || !schema_find("", "CastLike", graph_opset(graph, ""))) {
        return constant;
    }
    return node_build(graph, reader, "CastLike", (Tensor *[]){constant, like}, 2,
                      constant_name(reader));
}

/* The attribute that the latest opset has turned into input `index`, or NULL. */
static const SchemaAttribute *attribute_for_input(const Node *node, size_t index)
{
    const Schema *schema = node_schema(node);
    if (!schema || schema_input(schema, index)) {
        return NULL;
    }
    size_t count = 0;
    const Schema *versions = schema_versions(schema->domain, schema->name, &count);
    const SchemaParameter *parameter = schema_input(&versions[count - 1], index);
    if (parameter && node_is(node, "TopK")) {
        return schema_attribute(schema, "k"); /* The input is K. */
    }
    return parameter ? schema_attribute(schema, parameter->name) : NULL;
}

static Status set_as_attribute(Node *node, const SchemaAttribute *wanted, const Data *data)
{
    bool floats = wanted->kind == ATTRIBUTE_FLOAT || wanted->kind == ATTRIBUTE_FLOATS;
    bool is_list = wanted->kind == ATTRIBUTE_INTS || wanted->kind == ATTRIBUTE_FLOATS;
    if (!dtype_is_real(data->dtype) || (!is_list && data->count != 1) ||
        (!floats && !is_list && wanted->kind != ATTRIBUTE_INT)) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "the constant does not fit the attribute '%s' of %s",
                    wanted->name, node->op);
    }
    Model *model = node_model(node);
    Data *values = NULL;
    TRY(convert(node, data, floats ? ONNXSURG_FLOAT : ONNXSURG_INT64, &values));
    Attribute attribute = {model_name(model, wanted->name), wanted->kind, values->count};
    if (floats) {
        attribute.floats = data_elements(&model->context, values);
    } else {
        attribute.ints = data_elements(&model->context, values);
    }
    Status status =
        model->context.failure ? model->context.failure : node_set_attribute(node, &attribute);
    data_release(values);
    return status;
}

static Status set_constant(Node *node, size_t index, const Data *data, bool is_literal)
{
    Model *model = node_model(node);
    const SchemaAttribute *attribute = attribute_for_input(node, index);
    if (attribute) {
        return set_as_attribute(node, attribute, data);
    }
    /* A host's shape rule must not meet a node that still lacks inputs. */
    if (node_schema(node)) {
        TRY(analysis_describe(model));
    }
    Tensor *like = matching_input(node, index);
    DType dtype = like ? like->value.dtype : ONNXSURG_UNDEFINED;
    if (dtype == ONNXSURG_UNDEFINED) {
        bool narrows = is_literal && data->dtype == ONNXSURG_DOUBLE;
        dtype = default_dtype(node, index, narrows ? ONNXSURG_FLOAT : data->dtype);
    } else {
        like = NULL;
    }
    Data *converted = NULL;
    TRY(convert(node, data, dtype, &converted));
    size_t mark = model->objects.count;
    Tensor *constant = add_constant(node, converted, like);
    data_release(converted);
    if (!constant || (index >= node->input_count && node_resize_inputs(node, index + 1))) {
        model_discard_since(model, mark);
        return ONNXSURG_ERROR_MEMORY;
    }
    node_set_input(node, index, constant);
    return ONNXSURG_OK;
}

Status onnxsurg_node_set_constant(Model *model, onnxsurg_node node, size_t index,
                                  const onnxsurg_data *data, bool is_literal)
{
    Node *self = NULL;
    REQUIRE(data);
    TRY(resolve_node(model, node, &self));
    TRY(check_index(index, LIMIT_OPERANDS, "input"));
    return finish(model, set_constant(self, index, inner_data(data), is_literal));
}

static size_t split_part_count(const Node *node)
{
    const Attribute *listed = node_attribute(node, "split");
    const Tensor *sizes = node_input(node, 1);
    int64_t count = node_int(node, "num_outputs", listed ? (int64_t)listed->count : 0);
    count = sizes ? value_static_dim(&sizes->value, 0) : count;
    return count > 0 && count <= LIMIT_OPERANDS ? (size_t)count : 0;
}

static size_t needed_output_count(const Node *node)
{
    const Function *callee = node_callee(node);
    const Schema *schema = node_schema(node);
    const Graph *body = node_next_subgraph(node, NULL);
    if (!schema) {
        return callee ? callee->body->outputs.count : 0;
    }
    if (body && body->outputs.count > 0) {
        /* The first output of a Loop's body is its condition. */
        return body->outputs.count - node_is(node, "Loop");
    }
    return node_is(node, "Split") ? split_part_count(node) : (size_t)schema->min_outputs;
}

/* A caller writes 1 where the op has a float, and 0 where it has a list. */
static Status widen_attribute(Node *node, Attribute attribute, AttributeKind wanted)
{
    bool is_single = attribute.kind == ATTRIBUTE_INT;
    if (attribute.reference || wanted == attribute.kind ||
        (!is_single && attribute.kind != ATTRIBUTE_INTS)) {
        return ONNXSURG_OK;
    }
    if (wanted == ATTRIBUTE_FLOATS || (wanted == ATTRIBUTE_FLOAT && is_single)) {
        float *floats = arena_new(&node_model(node)->arena, attribute.count, sizeof *floats);
        if (!floats) {
            return ONNXSURG_ERROR_MEMORY;
        }
        for (size_t i = 0; i < attribute.count; i++) {
            floats[i] = (float)attribute.ints[i];
        }
        attribute.floats = floats;
    } else if (wanted != ATTRIBUTE_INTS) {
        return ONNXSURG_OK;
    }
    attribute.kind = wanted;
    return node_set_attribute(node, &attribute);
}

static Status complete(Node *node)
{
    Model *model = node_model(node);
    const Schema *schema = node_schema(node);
    for (size_t i = 0; schema && i < node->attribute_count; i++) {
        const SchemaAttribute *wanted = schema_attribute(schema, node->attributes[i].name);
        if (wanted) {
            TRY(widen_attribute(node, node->attributes[i], wanted->kind));
        }
    }
    TRY(analysis_describe(model));
    for (size_t count = needed_output_count(node); node->output_count < count;) {
        TRY(make_output(node, node->output_count) ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY);
    }
    return graph_import_domain(node->graph, node->domain);
}

Status onnxsurg_node_finish(Model *model, onnxsurg_node node)
{
    Node *self = NULL;
    TRY(resolve_node(model, node, &self));

    /* Inputs that became attributes, or that the caller left out, leave gaps at the end. */
    size_t count = self->input_count;
    while (count > 0 && !node_input(self, count - 1) && !self->has_subgraphs) {
        count--;
    }
    TRY(finish(model, node_resize_inputs(self, count)));
    TRY(finish(model, complete(self)));
    return onnxsurg_node_check(model, node);
}

/* What was made after the node, and for it alone: a constant, or the CastLike of one. */
static void discard_constant(Tensor *tensor, uint32_t node_id)
{
    if (!tensor || tensor->object.id < node_id || tensor->use_count > 0 || tensor->input) {
        return;
    }
    Node *producer = tensor->producer;
    if (!producer) {
        tensor_remove(tensor);
    } else if (node_is(producer, "Constant") || node_is(producer, "CastLike")) {
        Tensor *source = node_input(producer, 0);
        node_remove(producer);
        discard_constant(source, node_id);
    }
}

Status onnxsurg_node_discard(Model *model, onnxsurg_node node)
{
    Node *self = NULL;
    TRY(resolve_node(model, node, &self));
    for (size_t i = 0; i < self->output_count; i++) {
        TRY(check_unused(self->outputs[i]));
    }
    for (size_t i = 0; i < self->input_count; i++) {
        Tensor *input = node_input(self, i);
        node_set_input(self, i, NULL);
        discard_constant(input, self->object.id);
    }
    node_remove(self);
    return ONNXSURG_OK;
}
