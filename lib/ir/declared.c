#include "ir/declared.h"

#include <inttypes.h>

#include "ir/graph.h"
#include "ir/model.h"
#include "ir/tensor.h"

Status check_input_shape(const Tensor *input, const Data *data)
{
    const DeclaredType *type = input->input->declaration.type;
    if (type && type->rank >= 0 && type->rank != data->rank) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "the input '%s' has rank %d, not %d", input->name,
                    type->rank, data->rank);
    }
    for (int axis = 0; axis < data->rank; axis++) {
        int64_t size = declared_size(type, axis);
        if (size >= 0 && size != data->dims[axis]) {
            return FAIL(ONNXSURG_ERROR_GRAPH,
                        "axis %d of the input '%s' has size %" PRId64 ", not %" PRId64, axis,
                        input->name, size, data->dims[axis]);
        }
    }
    return ONNXSURG_OK;
}

const DeclaredType *declared_tensor(Model *model, DType dtype, int rank, const DeclaredDim *dims)
{
    DeclaredType type = {.kind = TYPE_TENSOR, .dtype = dtype, .rank = rank};
    type.dims = arena_copy(&model->arena, dims, rank > 0 ? (size_t)rank : 0, sizeof *dims);
    return type.dims ? arena_copy(&model->arena, &type, 1, sizeof type) : NULL;
}

const DeclaredType *declared_copy(Model *model, const DeclaredType *type)
{
    if (!type) {
        return NULL;
    }
    size_t rank = type->rank > 0 ? (size_t)type->rank : 0;
    DeclaredType *copy = arena_copy(&model->arena, type, 1, sizeof *type);
    DeclaredDim *dims = arena_copy(&model->arena, type->dims, rank, sizeof *dims);
    if (!copy || !dims) {
        return NULL;
    }
    for (size_t i = 0; i < rank; i++) {
        dims[i].name = model_import_name(model, dims[i].name);
    }
    copy->dims = dims;
    copy->inner = declared_copy(model, type->inner);
    if (type->encoded.size > 0) {
        copy->encoded.data = arena_copy(&model->arena, type->encoded.data, type->encoded.size, 1);
    }
    return model->context.failure == ONNXSURG_OK ? copy : NULL;
}

const DeclaredType *declared_of_data(Model *model, const Data *data)
{
    if (!data) {
        return NULL;
    }
    DeclaredDim dims[LIMIT_RANK];
    int rank = data->rank <= LIMIT_RANK ? data->rank : -1;
    for (int i = 0; i < rank; i++) {
        dims[i] = (DeclaredDim){.has_value = true, .value = data->dims[i]};
    }
    return declared_tensor(model, data->dtype, rank, dims);
}

const DeclaredType *declared_with_dtype(Model *model, const DeclaredType *type, DType dtype)
{
    if (!type || type->kind == TYPE_UNKNOWN) {
        return declared_tensor(model, dtype, -1, NULL);
    }
    DeclaredType *copy = arena_copy(&model->arena, type, 1, sizeof *type);
    if (!copy) {
        return NULL;
    }
    copy->encoded = (Bytes){0};
    if (type->kind == TYPE_TENSOR || type->kind == TYPE_SPARSE) {
        copy->dtype = dtype;
        return copy;
    }
    copy->inner = declared_with_dtype(model, type->inner, dtype);
    return copy->inner ? copy : NULL;
}

typedef struct Renaming {
    Model *model;
    DimRenamer rename;
    void *user;
} Renaming;

/* The type itself where no name changes. */
static const DeclaredType *renamed(const Renaming *renaming, const DeclaredType *type,
                                   bool in_input)
{
    if (!type || type->rank > LIMIT_RANK) {
        return type;
    }
    DeclaredDim dims[LIMIT_RANK];
    DeclaredType copy = {type->kind, type->dtype, type->rank, dims,
                         renamed(renaming, type->inner, in_input)};
    bool changed = copy.inner != type->inner;
    for (int axis = 0; axis < type->rank; axis++) {
        Name name = type->dims[axis].name;
        dims[axis] = type->dims[axis];
        dims[axis].name = name ? renaming->rename(renaming->user, name, in_input) : NULL;
        changed |= dims[axis].name != name;
    }
    return changed ? declared_copy(renaming->model, &copy) : type;
}

static void rename_in_ports(const Renaming *renaming, const List *ports, bool are_inputs)
{
    for (size_t i = 0; i < ports->count; i++) {
        Port *port = ports->items[i];
        const DeclaredType *type = renamed(renaming, port->declaration.type, are_inputs);
        if (type != port->declaration.type) {
            port_set_type(port, type);
        }
    }
}

Status model_rename_dims(Model *model, DimRenamer rename, void *user)
{
    Renaming renaming = {model, rename, user};
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            const DeclaredType *old = tensor->value_info ? tensor->value_info->type : NULL;
            const DeclaredType *type = renamed(&renaming, old, false);
            if (type != old) {
                TRY(tensor_set_value_info(tensor, type));
            }
        }
        rename_in_ports(&renaming, &graph->inputs, true);
        rename_in_ports(&renaming, &graph->outputs, false);
    }
    return model->context.failure;
}

bool declared_equal(const DeclaredType *a, const DeclaredType *b)
{
    if (!a || !b) {
        return a == b;
    }
    if (a->kind != b->kind || a->dtype != b->dtype || a->rank != b->rank ||
        (a->kind == TYPE_OPAQUE && !bytes_equal(a->encoded, b->encoded))) {
        return false;
    }
    for (int i = 0; i < a->rank; i++) {
        const DeclaredDim *left = &a->dims[i];
        const DeclaredDim *right = &b->dims[i];
        if (left->has_value != right->has_value || !names_equal(left->name, right->name) ||
            (left->has_value && left->value != right->value)) {
            return false;
        }
    }
    return declared_equal(a->inner, b->inner);
}

static void print_tensor(const DeclaredType *type, Text *text)
{
    text_add(text, dtype_name(type->dtype));
    if (type->rank == 0) {
        return;
    }
    text_add(text, "[");
    for (int i = 0; i < type->rank; i++) {
        const DeclaredDim *dim = &type->dims[i];
        text_add(text, i > 0 ? "," : "");
        if (dim->has_value) {
            text_format(text, "%" PRId64, dim->value);
        } else {
            text_add(text, dim->name && dim->name[0] ? dim->name : "?");
        }
    }
    text_add(text, "]");
}

void declared_print(const DeclaredType *type, Text *text)
{
    if (!type || type->kind == TYPE_UNKNOWN) {
        text_add(text, "?");
        return;
    }
    if (type->kind == TYPE_TENSOR) {
        print_tensor(type, text);
        return;
    }
    text_format(text, "%s(", type_kind_name(type->kind));
    if (type->kind == TYPE_MAP) {
        text_format(text, "%s, ", dtype_name(type->dtype));
    }
    if (type->kind == TYPE_SPARSE) {
        print_tensor(type, text);
    } else if (type->kind != TYPE_OPAQUE) {
        declared_print(type->inner, text);
    }
    text_add(text, ")");
}

const char *declared_to_string(const DeclaredType *type, Arena *arena)
{
    Text text = {.context = arena->context};
    declared_print(type, &text);
    return text_move_to(&text, arena);
}
