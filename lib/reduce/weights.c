/* Making the weights meaningless, and then small. */
#include "analysis/analysis.h"
#include "ir/clone.h"
#include "ir/declared.h"
#include "passes/infer/annotate.h"
#include "passes/inspect/counts.h"
#include "passes/parts/part.h"
#include "reduce/reducer.h"

enum {
    SMALL_BYTES = 16 << 10, /* Weights that together take no more are left as large as they are. */
    LEAST_SHRUNK = 32,      /* A smaller number may be an axis, a type or a kernel's size. */
    SHRUNK_SIZE = 8,
    MOST_SINGLE_SIZES = 4
};

/* Either all multiples of `divisor` are divided by it, or `size` becomes SHRUNK_SIZE. */
typedef struct Shrinking {
    int64_t divisor;
    int64_t size;
} Shrinking;

typedef struct WeightSizes {
    uint64_t bytes;
    int64_t longest; /* The largest size of any axis below the bound. */
} WeightSizes;

static WeightSizes measure(Model *model, int64_t bound)
{
    List weights = {0};
    WeightSizes sizes = {0};
    list_weights(model, &weights);
    for (size_t i = 0; i < weights.count; i++) {
        const Data *data = tensor_weight(weights.items[i]);
        sizes.bytes += data_file_size(data);
        for (int axis = 0; axis < data->rank; axis++) {
            if (data->dims[axis] > sizes.longest && data->dims[axis] < bound) {
                sizes.longest = data->dims[axis];
            }
        }
    }
    list_free(&model->context, &weights);
    return sizes;
}

static int64_t shrunk(Shrinking shrinking, int64_t size)
{
    if (size < LEAST_SHRUNK) {
        return size;
    }
    if (shrinking.divisor > 0) {
        return size % shrinking.divisor == 0 ? size / shrinking.divisor : size;
    }
    return size == shrinking.size ? SHRUNK_SIZE : size;
}

static void shrink_ports(Shrinking shrinking, Model *model, const List *ports)
{
    for (size_t i = 0; i < ports->count; i++) {
        Port *port = ports->items[i];
        const DeclaredType *type = port->declaration.type;
        DeclaredDim dims[LIMIT_RANK];
        if (type && type->kind == TYPE_TENSOR && type->rank > 0 && type->rank <= LIMIT_RANK) {
            for (int axis = 0; axis < type->rank; axis++) {
                dims[axis] = type->dims[axis];
                dims[axis].value = shrunk(shrinking, dims[axis].value);
            }
            port_set_type(port, declared_tensor(model, type->dtype, type->rank, dims));
        }
    }
}

/* A weight keeps its first elements. A short list of int64 is taken for sizes. */
static Data *shrink_data(Shrinking shrinking, Context *context, const Data *data)
{
    int64_t dims[LIMIT_RANK];
    View view;
    for (int axis = 0; axis < data->rank; axis++) {
        dims[axis] = shrunk(shrinking, data->dims[axis]);
    }
    if (!view_of(context, data, &view)) {
        return NULL;
    }
    if (data->dtype != ONNXSURG_INT64 || data->rank > 1 || data->count > SHRUNK_SIZE) {
        return data_from_elements(context, data->dtype, data->rank, dims, view.elements);
    }
    int64_t sizes[SHRUNK_SIZE];
    for (size_t i = 0; i < view.count; i++) {
        sizes[i] = shrunk(shrinking, view_int(&view, i));
    }
    return data_from_elements(context, data->dtype, data->rank, dims, sizes);
}

static void shrink_graph(Shrinking shrinking, Graph *graph)
{
    Model *model = graph->model;
    shrink_ports(shrinking, model, &graph->inputs);
    shrink_ports(shrinking, model, &graph->outputs);
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        const Data *stored = tensor->initializer.data;
        Data *data = stored ? shrink_data(shrinking, &model->context, stored) : NULL;
        if (data) {
            tensor_set_initializer(tensor, data);
        }
        data_release(data);
        tensor_set_value_info(tensor, NULL);
    }
    for (Node *node = graph->first_node; node; node = node->next) {
        for (size_t i = 0; i < node->attribute_count; i++) {
            const Attribute *attribute = &node->attributes[i];
            if (attribute->kind == ATTRIBUTE_INT && attribute->count == 1) {
                int64_t number = shrunk(shrinking, attribute->ints[0]);
                context_latch(&model->context, node_set_int(node, attribute->name, number));
            }
        }
    }
}

/* Sizes hang together in ways that only analysis knows, so it has the last word. */
static Status shrink(Shrinking shrinking, Model *model)
{
    uint64_t bytes = measure(model, 0).bytes;
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        shrink_graph(shrinking, graph);
    }
    TRY(annotate(model, ANNOTATE_OUTPUT_SHAPES));
    bool fits = measure(model, 0).bytes < bytes;
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        fits &= !analysis_contradiction(node);
    }
    return fits ? ONNXSURG_OK : FAIL(ONNXSURG_ERROR_GRAPH, "the smaller sizes do not fit together");
}

static bool is_small(Reducer *reducer)
{
    return measure(reducer->result.model, 0).bytes <= SMALL_BYTES;
}

static Status try_shrinking(Reducer *reducer, Shrinking shrinking)
{
    Model *candidate = NULL;
    if (is_small(reducer)) {
        return ONNXSURG_OK;
    }
    TRY(model_clone(reducer->result.model, &candidate));
    return try_candidate(reducer, candidate, shrink(shrinking, candidate), NULL);
}

static Status feed_weights(Model *model)
{
    List weights = {0};
    list_weights(model, &weights);
    for (size_t i = 0; i < weights.count; i++) {
        Tensor *weight = weights.items[i];
        if (weight->is_initializer && !graph_function(weight->graph) &&
            data_file_size(weight->initializer.data) > SMALL_BYTES / 4) {
            const DeclaredType *type = declared_of_data(model, weight->initializer.data);
            tensor_set_initializer(weight, NULL);
            if (!weight->input) {
                tensor_move(weight, model->graph);
                graph_add_input(model->graph, weight, type);
            }
        }
    }
    list_free(&model->context, &weights);
    return ONNXSURG_OK;
}

Status reduce_weights(Reducer *reducer)
{
    Model *candidate = NULL;
    onnxsurg_outcome outcome = ONNXSURG_OUTCOME_FAILS;
    if (measure(reducer->result.model, 0).bytes > 0) {
        TRY(model_clone(reducer->result.model, &candidate));
        TRY(try_candidate(reducer, candidate, replace_weights(candidate), &outcome));
    }
    reducer->result.weights_replaced = outcome == ONNXSURG_OUTCOME_FAILS;
    if (!reducer->result.weights_replaced) {
        return ONNXSURG_OK;
    }
    for (int64_t divisor = 16; divisor > 1; divisor /= 4) {
        TRY(try_shrinking(reducer, (Shrinking){.divisor = divisor}));
    }
    int64_t size = INT64_MAX;
    for (int i = 0; i < MOST_SINGLE_SIZES; i++) {
        size = measure(reducer->result.model, size).longest;
        TRY(try_shrinking(reducer, (Shrinking){.size = size}));
    }
    if (is_small(reducer)) {
        return ONNXSURG_OK;
    }
    TRY(model_clone(reducer->result.model, &candidate));
    return try_candidate(reducer, candidate, feed_weights(candidate), NULL);
}
