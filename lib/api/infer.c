#include <onnxsurg/infer.h>

#include <string.h>

#include "analysis/analysis.h"
#include "api/call.h"
#include "base/spelling.h"
#include "base/words.h"
#include "ir/graph.h"
#include "ir/snapshot.h"
#include "passes/infer/annotate.h"
#include "passes/infer/input_shapes.h"

void onnxsurg_infer_options_init(onnxsurg_infer_options *options, size_t size)
{
    options_init(options, size);
}

Status onnxsurg_infer(Model *model, const onnxsurg_infer_options *options, onnxsurg_report **report)
{
    onnxsurg_infer_options chosen;
    Report *made = NULL;
    REQUIRE(model);
    TRY(options_read(options, &chosen, sizeof chosen));
    TRY(report_begin(model, report, &made));

    /* What is written is what the author meant; a contradiction counts only when it is proved. */
    AnnotateScope scope = chosen.outputs_only ? ANNOTATE_OUTPUTS : ANNOTATE_ALL;
    Status status = annotate_described(model, scope, made);
    if (status == ONNXSURG_OK) {
        status = analysis_report_contradictions(model, made);
    }
    return finish_report(model, status, made, report);
}

static Status resolve_inferred(Model *model, onnxsurg_tensor handle, Tensor **tensor)
{
    TRY(resolve_tensor(model, handle, tensor));
    return finish(model, analysis_describe(model));
}

Status onnxsurg_tensor_inferred_type(Model *model, onnxsurg_tensor tensor,
                                     const onnxsurg_type **type)
{
    Tensor *inner = NULL;
    REQUIRE(type);
    TRY(resolve_inferred(model, tensor, &inner));
    const DeclaredType *inferred = declared_from_value(model, &inner->value, NULL);
    TRY(finish(model, ONNXSURG_OK));
    *type = public_type(inferred);
    return ONNXSURG_OK;
}

static size_t tracked_element_count(const Value *value)
{
    size_t count = 0;
    bool tracked = (value->elements || value->data) &&
                   (dtype_is_integer(value->dtype) || value->dtype == ONNXSURG_BOOL) &&
                   value_static_shape(value, NULL, &count) && count <= LIMIT_SYMBOLIC_ELEMENTS;
    return tracked ? count : 0;
}

Status onnxsurg_tensor_inferred_elements(Model *model, onnxsurg_tensor tensor,
                                         const char **elements, size_t capacity, size_t *count)
{
    Tensor *inner = NULL;
    REQUIRE(count);
    REQUIRE_ARRAY(elements, capacity);
    TRY(resolve_inferred(model, tensor, &inner));

    size_t total = tracked_element_count(&inner->value);
    Name texts[LIMIT_SYMBOLIC_ELEMENTS] = {NULL};
    for (size_t i = 0; i < total && i < capacity; i++) {
        texts[i] = expr_name(model, tensor_element(inner, i));
    }
    TRY(finish(model, ONNXSURG_OK));
    for (size_t i = 0; i < total && i < capacity; i++) {
        elements[i] = texts[i];
    }
    *count = total;
    return ONNXSURG_OK;
}

Status onnxsurg_tensor_dim_origin(Model *model, onnxsurg_tensor tensor, int axis,
                                  onnxsurg_node *node)
{
    Tensor *inner = NULL;
    REQUIRE(node);
    TRY(resolve_inferred(model, tensor, &inner));
    const Expr *size = value_dim(&inner->value, axis);
    const Symbol *symbol = expr_symbol(expr_find_symbol(size, SYMBOL_DATA_DEPENDENT));
    *node = node_handle(symbol ? symbol->origin : NULL);
    return ONNXSURG_OK;
}

Status onnxsurg_model_set_input_shapes(Model *model, const char *shapes)
{
    REQUIRE(model);
    REQUIRE(shapes);
    return finish(model, set_input_shapes(model, shapes));
}

Status onnxsurg_model_resize_inputs(Model *model, const char *shapes)
{
    REQUIRE(model);
    REQUIRE(shapes);
    return finish(model, resize_inputs(model, shapes));
}

Status onnxsurg_model_assumptions(const Model *model, onnxsurg_assumptions *assumptions)
{
    REQUIRE(model);
    REQUIRE(assumptions);
    Assumptions inner = analysis_assumptions(model);
    onnxsurg_assumptions result = {sizeof result, inner.distinct_names, inner.frozen_initializers};
    result.granted |= inner.nonempty ? ONNXSURG_ASSUME_NONEMPTY : 0;
    result.granted |= inner.equal_names ? ONNXSURG_ASSUME_EQUAL_NAMES : 0;
    result.granted |= inner.declared_types ? ONNXSURG_ASSUME_DECLARED_TYPES : 0;
    return result_write(assumptions, &result, sizeof result);
}

Status onnxsurg_model_set_assumptions(Model *model, const onnxsurg_assumptions *assumptions)
{
    onnxsurg_assumptions chosen;
    REQUIRE(model);
    TRY(options_read(assumptions, &chosen, sizeof chosen));
    if (chosen.granted / 2 >= ONNXSURG_ASSUME_DECLARED_TYPES) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "`granted` has a bit that is no onnxsurg_assumption");
    }
    Assumptions inner = {
        .nonempty = chosen.granted & ONNXSURG_ASSUME_NONEMPTY,
        .equal_names = chosen.granted & ONNXSURG_ASSUME_EQUAL_NAMES,
        .declared_types = chosen.granted & ONNXSURG_ASSUME_DECLARED_TYPES,
        .distinct_names = chosen.distinct_dim_names,
        .frozen_initializers = chosen.frozen_initializers,
    };
    return finish(model, analysis_assume(model, &inner));
}

/* Appends the names of the inputs' dimensions that the pattern stands for. */
static Status find_dim_names(Model *model, const char *pattern, List *names)
{
    Nearest nearest = nearest_to(pattern, strlen(pattern));
    for (size_t i = 0; i < model->graph->inputs.count; i++) {
        const DeclaredType *type = graph_input_port(model->graph, i)->declaration.type;
        for (int axis = 0; type && axis < type->rank; axis++) {
            Name name = type->dims[axis].name;
            if (name && name_matches(pattern, name)) {
                list_push(&model->context, names, (void *)name);
            } else if (name) {
                nearest_offer(&nearest, name);
            }
        }
    }
    if (names->count > 0 || model->context.failure) {
        return model->context.failure;
    }
    return FAIL(ONNXSURG_ERROR_NOT_FOUND, "no input has a dimension called '%s'%s%s%s", pattern,
                nearest.best ? "; did you mean '" : "", nearest.best ? nearest.best : "",
                nearest.best ? "'?" : "");
}

Status onnxsurg_model_mark_may_be_empty(Model *model, const char *dim_name)
{
    REQUIRE(model);
    REQUIRE(dim_name);
    List names = {0};
    Status status = find_dim_names(model, dim_name, &names);
    for (size_t i = 0; status == ONNXSURG_OK && i < names.count; i++) {
        status = analysis_may_be_empty(model, names.items[i]);
    }
    list_free(&model->context, &names);
    return finish(model, status);
}

static Status set_dims(Model *model, const List *names, int64_t size)
{
    Map done = {0};
    Status status = ONNXSURG_OK;
    for (size_t i = 0; status == ONNXSURG_OK && i < names->count; i++) {
        if (!map_get(&done, pointer_key(names->items[i]))) {
            map_put(&model->context, &done, pointer_key(names->items[i]), names->items[i]);
            status = set_input_dim(model, names->items[i], size);
        }
    }
    map_free(&model->context, &done);
    return status;
}

Status onnxsurg_model_set_dim(Model *model, const char *dim_name, int64_t size)
{
    REQUIRE(model);
    REQUIRE(dim_name);
    if (size < 0) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "the size of '%s' cannot be negative", dim_name);
    }
    List names = {0};
    Status status = find_dim_names(model, dim_name, &names);
    Snapshot *snapshot = status == ONNXSURG_OK ? snapshot_take(model) : NULL;
    if (snapshot) {
        status = snapshot_end(snapshot, set_dims(model, &names, size));
    }
    list_free(&model->context, &names);
    return finish(model, status);
}
