#include "passes/infer/input_shapes.h"

#include "base/map.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/order.h"
#include "ir/tensor.h"
#include "passes/infer/annotate.h"
#include "passes/infer/shape_text.h"

/* How the new input shapes bear on the sizes that the model declares elsewhere. */
typedef struct Update {
    Model *model;
    bool number_changed; /* Then any declared size may be stale. */
    Map renamed;         /* From an input dimension's old name to its new DeclaredDim. */
} Update;

static void compare_shapes(Update *update, const DeclaredType *old, const DeclaredType *type)
{
    for (int axis = 0; old && axis < old->rank; axis++) {
        const DeclaredDim *before = &old->dims[axis];
        const DeclaredDim *after = &type->dims[axis];
        if (before->has_value && before->value >= 0) {
            update->number_changed |= !after->has_value || after->value != before->value;
        } else if (before->name && name_size(before->name) > 0 && before->name[0] != '?' &&
                   before->name[0] != '-') {
            uint64_t key = pointer_key(before->name);
            const DeclaredDim *earlier = map_get(&update->renamed, key);
            update->number_changed |=
                earlier && (earlier->name != after->name || earlier->value != after->value);
            map_put(&update->model->context, &update->renamed, key, (void *)after);
        }
    }
}

static const DeclaredType *updated(Update *update, const DeclaredType *type)
{
    if (!type || type->kind != TYPE_TENSOR || type->rank <= 0 || type->rank > LIMIT_RANK) {
        return type;
    }
    DeclaredDim dims[LIMIT_RANK];
    bool changed = update->number_changed;
    for (int axis = 0; axis < type->rank; axis++) {
        const DeclaredDim *dim = &type->dims[axis];
        const DeclaredDim *renamed =
            dim->name ? map_get(&update->renamed, pointer_key(dim->name)) : NULL;
        changed |= renamed != NULL;
        dims[axis] = update->number_changed ? (DeclaredDim){0} : *(renamed ? renamed : dim);
    }
    const DeclaredType *copy =
        changed ? declared_tensor(update->model, type->dtype, type->rank, dims) : NULL;
    return copy ? copy : type;
}

static void update_ports(Update *update, const List *ports)
{
    for (size_t i = 0; i < ports->count; i++) {
        Port *port = ports->items[i];
        port_set_type(port, updated(update, port->declaration.type));
    }
}

static Status update_declarations(Update *update)
{
    Model *model = update->model;
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        if (graph != model->graph) {
            update_ports(update, &graph->inputs);
        }
        update_ports(update, &graph->outputs);
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (tensor->value_info && !tensor->is_initializer) {
                const DeclaredType *type =
                    tensor->input ? NULL : updated(update, tensor->value_info->type);
                TRY(tensor_set_value_info(tensor, type));
            }
        }
    }
    return model->context.failure;
}

static Status apply_shapes(Update *update, const InputShape *shapes, size_t count)
{
    Model *model = update->model;
    for (size_t i = 0; i < count; i++) {
        compare_shapes(update, shapes[i].port->declaration.type, shapes[i].type);
    }
    TRY(model->context.failure);
    TRY(update_declarations(update));
    for (size_t i = 0; i < count; i++) {
        port_set_type(shapes[i].port, shapes[i].type);
    }
    /* Inference would sort the nodes, and so hide that fault from a check that follows. */
    return graph_first_unsorted(model->graph)
               ? ONNXSURG_OK
               : annotate_described(model, ANNOTATE_OUTPUT_SHAPES, NULL);
}

Status set_input_shapes(Model *model, const char *text)
{
    Array shapes = {0};
    Update update = {.model = model};
    Status status = parse_input_shapes(model, text, &shapes);
    if (status == ONNXSURG_OK) {
        status = apply_shapes(&update, shapes.items, shapes.count);
    }
    map_free(&model->context, &update.renamed);
    array_free(&model->context, &shapes);
    return status;
}

/* NULL when the type has no such dimension. */
static const DeclaredType *with_size(Model *model, const DeclaredType *type, Name name,
                                     int64_t size)
{
    DeclaredDim dims[LIMIT_RANK];
    bool changed = false;
    for (int axis = 0; type && type->rank <= LIMIT_RANK && axis < type->rank; axis++) {
        bool is_named = type->dims[axis].name == name;
        dims[axis] = is_named ? (DeclaredDim){true, size} : type->dims[axis];
        changed |= is_named;
    }
    return changed ? declared_tensor(model, type->dtype, type->rank, dims) : NULL;
}

Status set_input_dim(Model *model, Name name, int64_t size)
{
    Array shapes = {0};
    Update update = {.model = model};
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        Port *port = graph_input_port(model->graph, i);
        const DeclaredType *type = with_size(model, port->declaration.type, name, size);
        if (type) {
            array_append(&model->context, &shapes, &(InputShape){port, type}, sizeof(InputShape));
        }
    }
    Status status = apply_shapes(&update, shapes.items, shapes.count);
    map_free(&model->context, &update.renamed);
    array_free(&model->context, &shapes);
    return status;
}
