/* Values that no rule gives: of inputs, of initializers, and from what a file declares. */
#include "analysis/state.h"

Value constant_value(Analysis *analysis, const Data *data)
{
    Value value = {.kind = TYPE_TENSOR, .dtype = data->dtype};
    const Expr **dims = value_start_shape(&value, &analysis->scratch, data->rank);
    for (int i = 0; dims && i < data->rank; i++) {
        dims[i] = sym_int(analysis->sym, data->dims[i]);
    }
    value.data = dims ? (Data *)data : NULL;
    return value;
}

static Name meaningful_name(const DeclaredDim *dim)
{
    Name name = dim->has_value ? NULL : dim->name;
    bool says_nothing = !name || !name[0] || strcmp(name, "?") == 0 || strcmp(name, "-1") == 0;
    return says_nothing ? NULL : name;
}

/* A name on an inner tensor is an input's size, or one that all tensors with that name share. */
static const Expr *inner_size(Analysis *analysis, const Tensor *tensor, Name name)
{
    if (!name || !assumptions_in_force(analysis).equal_names ||
        tensor->graph != analysis->model->graph) {
        return NULL;
    }
    const Expr *size = named_input_size(analysis, name);
    Symbol symbol = {.kind = SYMBOL_OPAQUE, .name = name, .max = INT64_MAX};
    symbol.origin = tensor->producer;
    return size ? size : symbol_at(analysis, &tensor->graph->object, name_id(name), 0, &symbol);
}

static Value from_type(Analysis *analysis, const Tensor *tensor, const DeclaredType *type,
                       bool is_item)
{
    Value value = {.from_data = true};
    if (!type) {
        return value;
    }
    value.kind = type->kind;
    value.dtype = dtype_is_known(type->dtype) ? type->dtype : ONNXSURG_UNDEFINED;
    if (type->inner) {
        bool holds_many = is_item || type->kind != TYPE_OPTIONAL;
        Value inner = from_type(analysis, tensor, type->inner, holds_many);
        value.inner = arena_copy(&analysis->scratch, &inner, 1, sizeof inner);
    }
    bool has_dims = type->kind == TYPE_TENSOR || type->kind == TYPE_SPARSE;
    bool is_model_input = tensor->input && tensor->graph == analysis->model->graph;
    const Expr **dims = has_dims ? value_start_shape(&value, &analysis->scratch, type->rank) : NULL;
    for (int i = 0; dims && i < type->rank; i++) {
        const DeclaredDim *dim = &type->dims[i];
        if (dim->has_value && dim->value >= 0) {
            dims[i] = sym_int(analysis->sym, dim->value);
        } else if (is_item) {
            /* The items of a sequence may differ, whatever their dimension is called. */
            dims[i] = NULL;
        } else if (is_model_input) {
            dims[i] = input_size(analysis, tensor, i, meaningful_name(dim));
        } else {
            dims[i] = inner_size(analysis, tensor, meaningful_name(dim));
        }
    }
    return value;
}

Value declared_value(Analysis *analysis, const Tensor *tensor)
{
    return from_type(analysis, tensor, tensor_declared_type(tensor), false);
}

Value declared_value_without_names(Analysis *analysis, const Tensor *tensor)
{
    return from_type(analysis, tensor, tensor_declared_type(tensor), true);
}

Value source_value(Analysis *analysis, const Tensor *tensor)
{
    const Data *data = tensor->initializer.data;
    if (data && (!tensor_is_overridable(tensor) || analysis->assumptions.frozen_initializers)) {
        return constant_value(analysis, data);
    }
    Value value = declared_value(analysis, tensor);
    if (tensor->graph->function && tensor->input) {
        /* What an exporter declares here is what one call had. */
        return (Value){.from_data = true};
    }
    if (data && !value.dtype) {
        value.kind = TYPE_TENSOR;
        value.dtype = data->dtype;
    }
    return value;
}
