#include <onnxsurg/bulk.h>
#include <onnxsurg/node.h>
#include <onnxsurg/tensor.h>

#include "analysis/analysis.h"
#include "api/call.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "passes/infer/annotate.h"

/* Gives NULL for the id 0, which stands for every graph. */
static Status resolve_scope(const Model *model, onnxsurg_graph handle, Graph **graph)
{
    REQUIRE(model);
    return handle.id == 0 ? ONNXSURG_OK : resolve_graph(model, handle, graph);
}

Status onnxsurg_graph_nodes(const Model *model, onnxsurg_graph graph, onnxsurg_node *nodes,
                            size_t capacity, size_t *count)
{
    Graph *only = NULL;
    REQUIRE(count);
    REQUIRE_ARRAY(nodes, capacity);
    TRY(resolve_scope(model, graph, &only));
    size_t total = 0;
    const Node *node = only ? only->first_node : model_first_node(model);
    for (; node; node = only ? node->next : model_next_node(node)) {
        if (total < capacity) {
            nodes[total] = node_handle(node);
        }
        total++;
    }
    *count = total;
    return ONNXSURG_OK;
}

Status onnxsurg_graph_tensors(const Model *model, onnxsurg_graph graph, unsigned roles,
                              onnxsurg_tensor *tensors, size_t capacity, size_t *count)
{
    Graph *only = NULL;
    REQUIRE(count);
    REQUIRE_ARRAY(tensors, capacity);
    TRY(resolve_scope(model, graph, &only));
    size_t total = 0;
    const Graph *home = only ? only : model_next_graph(model, NULL);
    for (; home; home = only ? NULL : model_next_graph(model, home)) {
        for (const Tensor *tensor = home->first_tensor; tensor; tensor = tensor->next) {
            unsigned own = 0;
            if (roles != 0) {
                TRY(onnxsurg_tensor_roles(model, tensor_handle(tensor), &own));
            }
            if ((own & roles) == roles && total++ < capacity) {
                tensors[total - 1] = tensor_handle(tensor);
            }
        }
    }
    *count = total;
    return ONNXSURG_OK;
}

Status onnxsurg_nodes_names(const Model *model, const onnxsurg_node *nodes, size_t count,
                            const char **names)
{
    REQUIRE_ARRAY(nodes, count);
    REQUIRE_ARRAY(names, count);
    for (size_t i = 0; i < count; i++) {
        TRY(onnxsurg_node_name(model, nodes[i], &names[i]));
    }
    return ONNXSURG_OK;
}

Status onnxsurg_nodes_ops(const Model *model, const onnxsurg_node *nodes, size_t count,
                          const char **ops)
{
    REQUIRE_ARRAY(nodes, count);
    REQUIRE_ARRAY(ops, count);
    for (size_t i = 0; i < count; i++) {
        TRY(onnxsurg_node_op(model, nodes[i], &ops[i]));
    }
    return ONNXSURG_OK;
}

static Status list_operands(const Model *model, const onnxsurg_node *nodes, size_t count,
                            bool inputs, size_t *ends, onnxsurg_tensor *tensors, size_t capacity)
{
    REQUIRE_ARRAY(nodes, count);
    REQUIRE_ARRAY(ends, count);
    REQUIRE_ARRAY(tensors, capacity);
    size_t start = 0;
    for (size_t i = 0; i < count; i++) {
        Node *node = NULL;
        TRY(resolve_node(model, nodes[i], &node));
        size_t operands = inputs ? node->input_count : node->output_count;
        for (size_t j = 0; j < operands && start + j < capacity; j++) {
            tensors[start + j] = tensor_handle(inputs ? node_input(node, j) : node_output(node, j));
        }
        start += operands;
        ends[i] = start;
    }
    return ONNXSURG_OK;
}

Status onnxsurg_nodes_inputs(const Model *model, const onnxsurg_node *nodes, size_t count,
                             size_t *ends, onnxsurg_tensor *tensors, size_t capacity)
{
    return list_operands(model, nodes, count, true, ends, tensors, capacity);
}

Status onnxsurg_nodes_outputs(const Model *model, const onnxsurg_node *nodes, size_t count,
                              size_t *ends, onnxsurg_tensor *tensors, size_t capacity)
{
    return list_operands(model, nodes, count, false, ends, tensors, capacity);
}

Status onnxsurg_tensors_names(const Model *model, const onnxsurg_tensor *tensors, size_t count,
                              const char **names)
{
    REQUIRE_ARRAY(tensors, count);
    REQUIRE_ARRAY(names, count);
    for (size_t i = 0; i < count; i++) {
        TRY(onnxsurg_tensor_name(model, tensors[i], &names[i]));
    }
    return ONNXSURG_OK;
}

/* Expressions are interned, so equal dimensions are equal pointers. */
static Bytes dims_bytes(const Value *value)
{
    size_t rank = value->has_shape ? (size_t)value->rank : 0;
    return (Bytes){rank > 0 ? (const char *)value->dims : "", rank * sizeof *value->dims};
}

static bool same_tensor_type(const Value *a, const Value *b)
{
    return a->kind == TYPE_TENSOR && b->kind == TYPE_TENSOR && a->dtype == b->dtype &&
           a->has_shape == b->has_shape && bytes_equal(dims_bytes(a), dims_bytes(b));
}

/* `seen` maps the hash of a type to the entry of `tensors` that first had it. */
static Status read_types(Model *model, const onnxsurg_tensor *tensors, size_t count,
                         const onnxsurg_type **types, Map *seen)
{
    TRY(analysis_describe(model));
    for (size_t i = 0; i < count; i++) {
        Tensor *tensor = NULL;
        Tensor *earlier = NULL;
        TRY(resolve_tensor(model, tensors[i], &tensor));
        Bytes dims = dims_bytes(&tensor->value);
        uint64_t key = hash_bytes(dims.data, dims.size, tensor->value.dtype);
        const onnxsurg_tensor *first = map_get(seen, key);
        if (first) {
            TRY(resolve_tensor(model, *first, &earlier));
        }
        if (first && same_tensor_type(&tensor->value, &earlier->value)) {
            types[i] = types[first - tensors];
            continue;
        }
        const DeclaredType *type = declared_from_value(model, &tensor->value, NULL);
        map_put(&model->context, seen, key, (void *)&tensors[i]);
        if (!type) {
            TRY(stated_type(tensor, &type));
        }
        types[i] = public_type(type);
    }
    return ONNXSURG_OK;
}

Status onnxsurg_tensors_types(Model *model, const onnxsurg_tensor *tensors, size_t count,
                              const onnxsurg_type **types)
{
    REQUIRE(model);
    REQUIRE_ARRAY(tensors, count);
    REQUIRE_ARRAY(types, count);
    Map seen = {0};
    Status status = read_types(model, tensors, count, types, &seen);
    map_free(&model->context, &seen);
    return finish(model, status);
}
