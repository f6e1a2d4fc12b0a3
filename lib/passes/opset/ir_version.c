#include "passes/opset/ir_version.h"

#include <inttypes.h>

#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"

enum {
    OLDEST_WITH_OPSETS = 3
};

typedef struct MinimumVersion {
    int64_t version;
    const char *reason;
} MinimumVersion;

static void require(MinimumVersion *need, int64_t version, const char *reason)
{
    if (version > need->version) {
        *need = (MinimumVersion){version, reason};
    }
}

static void require_for_dtype(MinimumVersion *need, DType dtype)
{
    static const struct {
        DType first;
        int ir_version;
    } additions[] = {
        {ONNXSURG_BFLOAT16, 4},    {ONNXSURG_FLOAT8E4M3FN, 9}, {ONNXSURG_UINT4, 10},
        {ONNXSURG_FLOAT4E2M1, 11}, {ONNXSURG_FLOAT8E8M0, 12},  {ONNXSURG_UINT2, 13},
        {ONNXSURG_FLOAT6E2M3, 14},
    };
    for (size_t i = 0; i < COUNT_OF(additions) && dtype >= additions[i].first; i++) {
        require(need, additions[i].ir_version, dtype_name(dtype));
    }
}

static void require_for_tensor(MinimumVersion *need, const Tensor *tensor)
{
    for (const Value *value = &tensor->value; value; value = value->inner) {
        require_for_dtype(need, value->dtype);
        if (value->kind == TYPE_OPTIONAL || value->kind == TYPE_SPARSE) {
            require(need, 8, "an optional or sparse type");
        }
    }
    if (tensor->sparse.size > 0) {
        require(need, 6, "a sparse initializer");
    }
    const Graph *graph = tensor->graph;
    if (tensor->is_initializer && graph != graph->model->graph) {
        require(need, FIRST_IR_WITH_PLAIN_WEIGHTS, "an initializer in a subgraph");
    } else if (tensor->is_initializer && tensor->input &&
               graph->model->ir_version >= FIRST_IR_WITH_PLAIN_WEIGHTS) {
        require(need, FIRST_IR_WITH_PLAIN_WEIGHTS, "an input with a default value");
    }
}

static MinimumVersion need_of(const Model *model)
{
    MinimumVersion need = {OLDEST_WITH_OPSETS, "an opset import"};
    for (size_t i = 0; i < model->functions.count; i++) {
        const Function *function = model->functions.items[i];
        require(&need, 8, "a local function");
        if (function->defaults && function->defaults->attribute_count > 0) {
            require(&need, 9, "a function's default attribute");
        }
        if (function->overload && *function->overload) {
            require(&need, 10, "an overloaded function");
        }
    }
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            require_for_tensor(&need, tensor);
        }
    }
    return need;
}

int64_t ir_version_in_use(const Model *model)
{
    int64_t version = need_of(model).version;
    return version > FIRST_IR_WITH_PLAIN_WEIGHTS ? version : FIRST_IR_WITH_PLAIN_WEIGHTS;
}

int64_t lowest_ir_version(const Model *model)
{
    MinimumVersion need = need_of(model);
    const Opset *opsets = model->opsets.items;
    for (size_t i = 0; i < model->opsets.count; i++) {
        if (opsets[i].version <= schema_latest_opset(opsets[i].domain)) {
            require(&need, schema_ir_version_for_opset(opsets[i].domain, opsets[i].version), NULL);
        }
    }
    for (const Tensor *tensor = model->graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->is_initializer && !tensor->input) {
            require(&need, FIRST_IR_WITH_PLAIN_WEIGHTS, NULL);
        }
    }
    return need.version;
}

Status check_ir_version(const Model *model, int64_t version)
{
    if (version < OLDEST_WITH_OPSETS || version > schema_latest_ir_version()) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT,
                    "cannot convert to IR version %" PRId64 ": choose one from %d to %d", version,
                    OLDEST_WITH_OPSETS, schema_latest_ir_version());
    }
    MinimumVersion need = need_of(model);
    if (version < need.version) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                    "cannot convert to IR version %" PRId64
                    ": the model uses %s, which needs version %" PRId64,
                    version, need.reason, need.version);
    }
    return ONNXSURG_OK;
}

static Status list_weights_as_inputs(Model *model)
{
    for (Tensor *tensor = model->graph->first_tensor; tensor; tensor = tensor->next) {
        const Data *data = tensor->initializer.data;
        if (!data || tensor->input) {
            continue;
        }
        const DeclaredType *type = declared_of_data(model, data);
        if (!type || !graph_add_input(model->graph, tensor, type)) {
            return ONNXSURG_ERROR_MEMORY;
        }
    }
    return ONNXSURG_OK;
}

Status model_set_ir_version(Model *model, int64_t version)
{
    if (version >= FIRST_IR_WITH_PLAIN_WEIGHTS && model->ir_version > 0 &&
        model->ir_version < FIRST_IR_WITH_PLAIN_WEIGHTS) {
        graph_unlist_weights(model->graph);
    }
    model->ir_version = version;
    model_invalidate(model);
    return version < FIRST_IR_WITH_PLAIN_WEIGHTS ? list_weights_as_inputs(model) : ONNXSURG_OK;
}
