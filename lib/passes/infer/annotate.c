#include "passes/infer/annotate.h"

#include "analysis/analysis.h"
#include "base/map.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/tensor.h"

typedef struct Annotator {
    Model *model;
    Map names; /* From an expression to its text: most recur many times. */
} Annotator;

Name expr_name(Model *model, const Expr *expr)
{
    if (!expr) {
        return NULL;
    }
    Text text = {.context = &model->context};
    expr_print(expr, &text);
    Name name = text.failed ? NULL : model_name(model, text_string(&text));
    text_free(&text);
    return name;
}

static bool is_over_input_names(const Expr *size)
{
    return size && !expr_find_symbol(size, SYMBOL_UNNAMED) &&
           !expr_find_symbol(size, SYMBOL_DATA_DEPENDENT) && !expr_find_symbol(size, SYMBOL_OPAQUE);
}

static DeclaredDim declare_size(Annotator *annotator, const Expr *size, const DeclaredDim *hint)
{
    DeclaredDim dim = {0};
    if (expr_int(size, &dim.value)) {
        return dim.value >= 0 ? (DeclaredDim){true, dim.value, NULL} : (DeclaredDim){0};
    }
    if (hint && (hint->name || hint->has_value) && !is_over_input_names(size)) {
        return *hint;
    }
    if (size) {
        dim.name = map_get(&annotator->names, expr_id(size));
    }
    if (size && !dim.name) {
        dim.name = expr_name(annotator->model, size);
        map_put(&annotator->model->context, &annotator->names, expr_id(size), (void *)dim.name);
    }
    return dim;
}

static const DeclaredType *declare(Annotator *annotator, const Value *value,
                                   const DeclaredType *hint)
{
    if (!value || value->kind == TYPE_UNKNOWN || value->kind == TYPE_OPAQUE) {
        return hint;
    }
    if (hint && hint->kind != value->kind) {
        hint = NULL;
    }
    DeclaredType type = {.kind = value->kind, .dtype = value->dtype, .rank = value_rank(value)};
    if (hint && type.dtype == ONNXSURG_UNDEFINED) {
        type.dtype = hint->dtype;
    }
    DeclaredDim dims[LIMIT_RANK];
    for (int axis = 0; axis < type.rank; axis++) {
        bool hinted = hint && hint->rank == type.rank;
        dims[axis] = declare_size(annotator, value->dims[axis], hinted ? &hint->dims[axis] : NULL);
    }
    type.dims = dims;
    if (hint && type.rank < 0) {
        type.rank = hint->rank;
        type.dims = hint->dims;
    }
    if (value->kind != TYPE_TENSOR && value->kind != TYPE_SPARSE) {
        type.inner = declare(annotator, value->inner, hint ? hint->inner : NULL);
    }
    return declared_equal(&type, hint) ? hint : declared_copy(annotator->model, &type);
}

const DeclaredType *declared_from_value(Model *model, const Value *value, const DeclaredType *hint)
{
    Annotator annotator = {.model = model};
    const DeclaredType *type = declare(&annotator, value, hint);
    map_free(&model->context, &annotator.names);
    return type;
}

/* Runtimes refuse a declaration without an element type. */
static bool can_be_saved(const DeclaredType *type)
{
    while (type && type->kind != TYPE_TENSOR && type->kind != TYPE_SPARSE) {
        type = type->inner;
    }
    return type && type->dtype != ONNXSURG_UNDEFINED;
}

static Status report_output(Model *model, const Port *port, const DeclaredType *type,
                            Report *report)
{
    const char *message = declared_to_string(type, &model->arena);
    if (port->declaration.type) {
        message = arena_format(&model->arena, "%s, was %s", message,
                               declared_to_string(port->declaration.type, &model->arena));
    }
    Change change = {report->changes.count + 1, "infer_output_type", port->use.tensor->name,
                     .message = message};
    return report_add_change(&model->context, report, &change);
}

static Status annotate_outputs(Annotator *annotator, Graph *graph, AnnotateScope scope,
                               Report *report)
{
    Model *model = annotator->model;
    for (size_t i = 0; i < graph->outputs.count; i++) {
        Port *port = graph_output_port(graph, i);
        const DeclaredType *declared = port->declaration.type;
        Value value = port->use.tensor->value;
        if (scope == ANNOTATE_OUTPUT_SHAPES && declared) {
            value.dtype = declared->dtype;
        }
        const DeclaredType *type = declare(annotator, &value, declared);
        TRY(model->context.failure);
        if (type != declared && can_be_saved(type)) {
            if (report) {
                TRY(report_output(model, port, type, report));
            }
            port_set_type(port, type);
        }
    }
    return ONNXSURG_OK;
}

/* A body's input that still states an old size would contradict the outputs' new ones. */
static void correct_body_inputs(Annotator *annotator, Graph *body)
{
    for (size_t i = 0; i < body->inputs.count; i++) {
        Port *port = graph_input_port(body, i);
        const DeclaredType *declared = port->declaration.type;
        const Value *value = &port->use.tensor->value;
        bool is_stale = false;
        for (int axis = 0; declared && declared->rank == value_rank(value) && axis < declared->rank;
             axis++) {
            is_stale |= declared->dims[axis].has_value && is_over_input_names(value->dims[axis]) &&
                        !expr_is(value->dims[axis], declared->dims[axis].value);
        }
        const DeclaredType *type = is_stale ? declare(annotator, value, declared) : NULL;
        if (can_be_saved(type)) {
            port_set_type(port, type);
        }
    }
}

static Status annotate_tensors(Annotator *annotator, Graph *graph)
{
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (!tensor->producer && !tensor->value_info) {
            continue;
        }
        const DeclaredType *type = declare(annotator, &tensor->value, NULL);
        TRY(annotator->model->context.failure);
        if (tensor_is_own_output(tensor) || tensor->input) {
            TRY(tensor_set_value_info(tensor, NULL));
        } else if (can_be_saved(type) &&
                   !(tensor->value_info && declared_equal(type, tensor->value_info->type))) {
            TRY(tensor_set_value_info(tensor, type));
        }
    }
    return ONNXSURG_OK;
}

static Status annotate_graphs(Annotator *annotator, AnnotateScope scope, Report *report)
{
    Model *model = annotator->model;
    TRY(annotate_outputs(annotator, model->graph, scope, report));
    if (scope != ANNOTATE_ALL) {
        return ONNXSURG_OK;
    }
    /* What holds in a function differs from call to call. */
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        if (graph_function(graph)) {
            continue;
        }
        if (graph != model->graph) {
            correct_body_inputs(annotator, graph);
            TRY(annotate_outputs(annotator, graph, scope, NULL));
        }
        TRY(annotate_tensors(annotator, graph));
    }
    return ONNXSURG_OK;
}

static Status write_values(Model *model, AnnotateScope scope, Report *report)
{
    Annotator annotator = {.model = model};
    Status status = annotate_graphs(&annotator, scope, report);
    map_free(&model->context, &annotator.names);
    return status;
}

Status annotate(Model *model, AnnotateScope scope)
{
    TRY(analysis_update(model));
    return write_values(model, scope, NULL);
}

Status annotate_described(Model *model, AnnotateScope scope, Report *report)
{
    TRY(analysis_describe(model));
    return write_values(model, scope, report);
}
