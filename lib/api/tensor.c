#include <onnxsurg/graph.h>
#include <onnxsurg/tensor.h>

#include "analysis/analysis.h"
#include "api/call.h"
#include "api/scope.h"
#include "ir/attribute.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/prune.h"
#include "ir/tensor.h"
#include "passes/infer/annotate.h"

Status onnxsurg_tensor_new(Model *model, onnxsurg_graph graph, const char *name,
                           const onnxsurg_type *type, onnxsurg_tensor *tensor)
{
    Graph *home = NULL;
    const DeclaredType *own_type = NULL;
    REQUIRE(tensor);
    TRY(resolve_graph(model, graph, &home));
    TRY(adopt_type(model, type, &own_type));

    Name own_name = name ? model_name(model, name) : model_fresh_tensor_name(model, "tensor");
    if (!own_name) {
        return finish_failed(model);
    }
    TRY(check_tensor_name(home, own_name, NULL));

    Tensor *made = tensor_new(home, own_name);
    if (!made) {
        return finish_failed(model);
    }
    if (tensor_set_value_info(made, own_type) != ONNXSURG_OK) {
        tensor_remove(made);
        return finish_failed(model);
    }
    *tensor = tensor_handle(made);
    return ONNXSURG_OK;
}

static Status check_takes_initializers(const Graph *graph)
{
    if (graph->function) {
        return FAIL(ONNXSURG_ERROR_GRAPH,
                    "function '%s' cannot have initializers: add a Constant node",
                    graph->function->name);
    }
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_new_initializer(Model *model, onnxsurg_graph graph, const char *hint,
                                       const onnxsurg_data *data, onnxsurg_tensor *tensor)
{
    Graph *home = NULL;
    REQUIRE(data);
    REQUIRE(tensor);
    TRY(resolve_graph(model, graph, &home));
    TRY(check_takes_initializers(home));

    Tensor *made = tensor_new_constant(home, hint && *hint ? hint : "constant", inner_data(data));
    if (!made) {
        return finish_failed(model);
    }
    *tensor = tensor_handle(made);
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_remove(Model *model, onnxsurg_tensor tensor)
{
    Tensor *self = NULL;
    TRY(resolve_tensor(model, tensor, &self));
    TRY(check_unused(self));
    if (self->producer || self->input) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "tensor '%s' is %s", self->name,
                    self->input ? "an input of its graph" : "an output of a node");
    }
    tensor_remove(self);
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_name(const Model *model, onnxsurg_tensor tensor, const char **name)
{
    Tensor *self = NULL;
    REQUIRE(name);
    TRY(resolve_tensor(model, tensor, &self));
    *name = self->name;
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_rename(Model *model, onnxsurg_tensor tensor, const char *name)
{
    Tensor *self = NULL;
    Name interned = NULL;
    REQUIRE(name);
    TRY(resolve_tensor(model, tensor, &self));
    TRY(intern(model, name, &interned));
    if (interned == self->name) {
        return ONNXSURG_OK;
    }
    TRY(check_tensor_name(self->graph, interned, self));
    return finish(model, tensor_rename(self, interned));
}

Status onnxsurg_tensor_graph(const Model *model, onnxsurg_tensor tensor, onnxsurg_graph *graph)
{
    Tensor *self = NULL;
    REQUIRE(graph);
    TRY(resolve_tensor(model, tensor, &self));
    *graph = graph_handle(self->graph);
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_next(const Model *model, onnxsurg_tensor tensor, onnxsurg_tensor *next)
{
    Tensor *self = NULL;
    REQUIRE(next);
    TRY(resolve_tensor(model, tensor, &self));
    *next = tensor_handle(self->next);
    return ONNXSURG_OK;
}

static onnxsurg_tensor initializer_from(const Tensor *tensor)
{
    while (tensor && !tensor->is_initializer) {
        tensor = tensor->next;
    }
    return tensor_handle(tensor);
}

Status onnxsurg_graph_first_initializer(const Model *model, onnxsurg_graph graph,
                                        onnxsurg_tensor *tensor)
{
    Graph *self = NULL;
    REQUIRE(tensor);
    TRY(resolve_graph(model, graph, &self));
    *tensor = initializer_from(self->first_tensor);
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_next_initializer(const Model *model, onnxsurg_tensor tensor,
                                        onnxsurg_tensor *next)
{
    Tensor *self = NULL;
    REQUIRE(next);
    TRY(resolve_tensor(model, tensor, &self));
    *next = initializer_from(self->next);
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_roles(const Model *model, onnxsurg_tensor tensor, unsigned *roles)
{
    Tensor *self = NULL;
    REQUIRE(roles);
    TRY(resolve_tensor(model, tensor, &self));

    bool constant = self->is_initializer
                        ? !tensor_is_overridable(self)
                        : tensor_made_by(self, "Constant") && !node_has_references(self->producer);
    *roles = (self->input ? ONNXSURG_ROLE_INPUT : 0) |
             (self->output_count > 0 ? ONNXSURG_ROLE_OUTPUT : 0) |
             (self->is_initializer ? ONNXSURG_ROLE_INITIALIZER : 0) |
             (constant ? ONNXSURG_ROLE_CONSTANT : 0);
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_producer(const Model *model, onnxsurg_tensor tensor, onnxsurg_node *node,
                                size_t *index)
{
    Tensor *self = NULL;
    REQUIRE(node);
    TRY(resolve_tensor(model, tensor, &self));
    *node = node_handle(self->producer);
    if (index) {
        *index = self->producer ? self->output_index : 0;
    }
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_uses(const Model *model, onnxsurg_tensor tensor, onnxsurg_use *uses,
                            size_t capacity, size_t *count)
{
    Tensor *self = NULL;
    REQUIRE(count);
    TRY(resolve_tensor(model, tensor, &self));
    REQUIRE_ARRAY(uses, capacity);

    const Use *use = self->first_use;
    for (size_t i = 0; use && i < capacity; i++, use = use->next) {
        uses[i] = (onnxsurg_use){node_handle(use->node), graph_handle(use_graph(use)), use->index};
    }
    *count = self->use_count;
    return ONNXSURG_OK;
}

static bool contradicts(const DeclaredType *type, const Value *value)
{
    if (!type || value->kind == TYPE_UNKNOWN) {
        return false;
    }
    bool differs = type->kind != value->kind || (value->dtype && value->dtype != type->dtype) ||
                   (type->rank >= 0 && value->has_shape && value->rank != type->rank);
    for (int axis = 0; !differs && value->has_shape && axis < type->rank; axis++) {
        const DeclaredDim *dim = &type->dims[axis];
        int64_t size = value_static_dim(value, axis);
        differs = dim->has_value && size >= 0 && size != dim->value;
    }
    return differs;
}

/* Gives the outputs that `tensor` is now the replacement's type, where the two disagree. */
static Status retype_outputs(const Tensor *tensor, const Tensor *replacement)
{
    Model *model = tensor->graph->model;
    if (tensor->output_count > 0) {
        TRY(analysis_describe(model));
    }
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        if (!use->node && contradicts(use_port(use)->declaration.type, &replacement->value)) {
            const DeclaredType *type = declared_from_value(model, &replacement->value, NULL);
            TRY(model->context.failure);
            port_set_type(use_port(use), type);
        }
    }
    return ONNXSURG_OK;
}

static Status replace(Model *model, onnxsurg_tensor tensor, onnxsurg_tensor replacement,
                      bool cleans_up)
{
    Tensor *self = NULL;
    Tensor *other = NULL;
    TRY(resolve_tensor(model, tensor, &self));
    TRY(resolve_tensor(model, replacement, &other));
    if (self == other) {
        return ONNXSURG_OK;
    }
    TRY(check_uses_within(self, other->graph, other->producer));
    if (cleans_up && !self->input) {
        TRY(finish(model, retype_outputs(self, other)));
    }
    TRY(finish(model, tensor_replace_downstream(self, other)));
    if (cleans_up) {
        prune_from(self, NULL);
    }
    return finish(model, ONNXSURG_OK);
}

Status onnxsurg_tensor_replace_uses(Model *model, onnxsurg_tensor tensor,
                                    onnxsurg_tensor replacement)
{
    return replace(model, tensor, replacement, false);
}

Status onnxsurg_tensor_replace(Model *model, onnxsurg_tensor tensor, onnxsurg_tensor replacement)
{
    return replace(model, tensor, replacement, true);
}

Status stated_type(const Tensor *tensor, const DeclaredType **type)
{
    Model *model = tensor->graph->model;
    *type = tensor_declared_type(tensor);
    if (!(*type && tensor->input)) {
        Data *data = tensor_own_data(tensor);
        *type = data ? declared_of_data(model, data) : *type;
        data_release(data);
    }
    return finish(model, ONNXSURG_OK);
}

Status onnxsurg_tensor_type(Model *model, onnxsurg_tensor tensor, const onnxsurg_type **type)
{
    Tensor *self = NULL;
    const DeclaredType *stated = NULL;
    REQUIRE(type);
    TRY(resolve_tensor(model, tensor, &self));
    TRY(stated_type(self, &stated));
    *type = public_type(stated);
    return ONNXSURG_OK;
}

static void set_output_types(const Tensor *tensor, const DeclaredType *type)
{
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        if (!use->node) {
            port_set_type(use_port(use), type);
        }
    }
}

Status onnxsurg_tensor_set_type(Model *model, onnxsurg_tensor tensor, const onnxsurg_type *type)
{
    Tensor *self = NULL;
    const DeclaredType *own_type = NULL;
    TRY(resolve_tensor(model, tensor, &self));
    TRY(adopt_type(model, type, &own_type));

    /* A function's ports are bare names, so its types are all in value_info. */
    bool has_port = (self->input || self->output_count > 0) && !self->graph->function;
    if (self->value_info || !has_port) {
        TRY(finish(model, tensor_set_value_info(self, own_type)));
    }
    if (self->input) {
        port_set_type(self->input, own_type);
    }
    set_output_types(self, own_type);
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_data(Model *model, onnxsurg_tensor tensor, onnxsurg_data **data)
{
    Tensor *self = NULL;
    REQUIRE(data);
    TRY(resolve_tensor(model, tensor, &self));

    if (self->initializer.unloaded) {
        return FAIL(ONNXSURG_ERROR_IO,
                    "'%s' lies in a data file, and the model was loaded without those", self->name);
    }
    Data *own = tensor_own_data(self);
    Status status = finish_data(model, own, data);
    data_release(own);
    return status;
}

Status onnxsurg_tensor_set_data(Model *model, onnxsurg_tensor tensor, const onnxsurg_data *data)
{
    Tensor *self = NULL;
    TRY(resolve_tensor(model, tensor, &self));
    if (self->producer) {
        return FAIL(ONNXSURG_ERROR_GRAPH,
                    "tensor '%s' is made by node '%s': replace its uses with a new initializer",
                    self->name, node_label(self->producer));
    }
    if (!data) {
        tensor_set_initializer(self, NULL);
        return ONNXSURG_OK;
    }
    TRY(check_takes_initializers(self->graph));

    /* What was declared of the old data must not contradict the new. */
    const DeclaredType *type = declared_of_data(model, inner_data(data));
    if (!type) {
        return finish_failed(model);
    }
    tensor_set_initializer(self, inner_data(data));
    if (!tensor_is_overridable(self)) {
        if (self->input) {
            port_set_type(self->input, type);
        }
        set_output_types(self, type);
    }
    return finish(model, tensor_set_value_info(self, NULL));
}
