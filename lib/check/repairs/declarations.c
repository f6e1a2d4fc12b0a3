/* Repairs of what a file declares: types, shapes and the names of graphs. */
#include "target/standard/declarations.h"
#include "base/words.h"
#include "check/repairs/repairs.h"
#include "ir/declared.h"
#include "ir/model.h"
#include "passes/infer/annotate.h"

/* Keeps the file's own names for dimensions wherever they do not contradict the graph. */
static const DeclaredType *corrected(Model *model, const DeclaredType *type, const Value *value)
{
    const DeclaredType *proven = declared_from_value(model, value, NULL);
    if (!proven || !type || type->kind != TYPE_TENSOR || proven->kind != TYPE_TENSOR) {
        return proven;
    }
    DType dtype = proven->dtype != ONNXSURG_UNDEFINED ? proven->dtype : type->dtype;
    if (proven->rank < 0) {
        return declared_with_dtype(model, type, dtype);
    }
    DeclaredDim dims[LIMIT_RANK];
    for (int axis = 0; axis < proven->rank; axis++) {
        bool holds = type->rank == proven->rank &&
                     declared_dim_mismatch(type->dims[axis], value->dims[axis]) == MISMATCH_NONE;
        dims[axis] = holds ? type->dims[axis] : proven->dims[axis];
    }
    return declared_tensor(model, dtype, proven->rank, dims);
}

/* Reports the change. False when it is not to be made. */
static bool record_change(Rewriter *rewriter, const Tensor *tensor, const DeclaredType *old_type,
                          const DeclaredType *new_type)
{
    if (!new_type) {
        return false;
    }
    Text message = {.context = &rewriter_model(rewriter)->context};
    text_add(&message, "declared as ");
    declared_print(new_type, &message);
    if (old_type) {
        text_add(&message, ", not ");
        declared_print(old_type, &message);
    }
    bool recorded = rewriter_record_named(rewriter, tensor->name, text_string(&message));
    text_free(&message);
    return recorded;
}

static void redeclare_port(Rewriter *rewriter, Port *port, const DeclaredType *type)
{
    if (record_change(rewriter, port->use.tensor, port->declaration.type, type)) {
        port_set_type(port, type);
    }
}

/* What a declaration should say instead, or NULL. */
typedef const DeclaredType *(*Amend)(const DeclaredType *type, const Tensor *tensor);

static const DeclaredType *if_wrong(const DeclaredType *type, const Tensor *tensor)
{
    Model *model = tensor->graph->model;
    Mismatch mismatch = declared_mismatch(type, &tensor->value);
    bool is_wrong =
        mismatch != MISMATCH_NONE && (mismatch != MISMATCH_SHAPE || tensor->graph == model->graph);
    return is_wrong ? corrected(model, type, &tensor->value) : NULL;
}

static const DeclaredType *if_fixed(const DeclaredType *type, const Tensor *tensor)
{
    bool is_fixed = declares_name_for_number(type, &tensor->value);
    return is_fixed ? declared_from_value(tensor->graph->model, &tensor->value, NULL) : NULL;
}

static Status amend_declarations(Rewriter *rewriter, Amend amend)
{
    Model *model = rewriter_model(rewriter);
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            const DeclaredType *type = tensor->value_info ? tensor->value_info->type : NULL;
            const DeclaredType *right = amend(type, tensor);
            if (record_change(rewriter, tensor, type, right)) {
                TRY(tensor_set_value_info(tensor, right));
            }
        }
        for (size_t i = 0; i < graph->outputs.count; i++) {
            Port *port = graph_output_port(graph, i);
            redeclare_port(rewriter, port, amend(port->declaration.type, port->use.tensor));
        }
    }
    return ONNXSURG_OK;
}

static Status correct_declarations(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (size_t i = 0; i < graph->inputs.count; i++) {
            Port *port = graph_input_port(graph, i);
            const Data *weights = port->use.tensor->initializer.data;
            const DeclaredType *type = port->declaration.type;
            if (weights && type && type->dtype != weights->dtype) {
                redeclare_port(rewriter, port, declared_with_dtype(model, type, weights->dtype));
            }
        }
    }
    return amend_declarations(rewriter, if_wrong);
}

static Status declare_fixed_sizes(Rewriter *rewriter)
{
    return amend_declarations(rewriter, if_fixed);
}

static bool says_less(const DeclaredType *type, const Value *value)
{
    if (!type || type->kind == TYPE_UNKNOWN) {
        return value->kind != TYPE_UNKNOWN;
    }
    return type->kind == TYPE_TENSOR &&
           ((type->dtype == ONNXSURG_UNDEFINED && value->dtype != ONNXSURG_UNDEFINED) ||
            (type->rank < 0 && value->has_shape));
}

static Status declare_outputs(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (size_t i = 0; i < model->graph->outputs.count; i++) {
        Port *port = graph_output_port(model->graph, i);
        const Value *value = &port->use.tensor->value;
        if (says_less(port->declaration.type, value)) {
            redeclare_port(rewriter, port, corrected(model, port->declaration.type, value));
        }
    }
    return ONNXSURG_OK;
}

static Status name_graphs(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    Name name = model_name(model, "graph");
    for (Graph *graph = model_next_graph(model, NULL); name && graph;
         graph = model_next_graph(model, graph)) {
        if (!graph->function && (!graph->name || *graph->name == '\0') &&
            rewriter_record(rewriter, graph->owner, NULL)) {
            graph->name = name;
        }
    }
    return ONNXSURG_OK;
}

static void drop_placeholder_names(Rewriter *rewriter, Port *port)
{
    const DeclaredType *type = port->declaration.type;
    if (!type || type->kind != TYPE_TENSOR || type->rank < 1 || type->rank > LIMIT_RANK) {
        return;
    }
    DeclaredDim dims[LIMIT_RANK];
    bool found = false;
    for (int axis = 0; axis < type->rank; axis++) {
        dims[axis] = type->dims[axis];
        if (dims[axis].name && words_contain("? -1 None", dims[axis].name)) {
            dims[axis].name = NULL;
            found = true;
        }
    }
    if (found) {
        DeclaredType unnamed = *type;
        unnamed.dims = dims;
        redeclare_port(rewriter, port, declared_copy(rewriter_model(rewriter), &unnamed));
    }
}

/* Converters write these names for "any size", and a dimension without a name says just that. */
static Status unname_sizes(Rewriter *rewriter)
{
    const Graph *graph = rewriter_model(rewriter)->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        drop_placeholder_names(rewriter, graph_input_port(graph, i));
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        drop_placeholder_names(rewriter, graph_output_port(graph, i));
    }
    return rewriter_model(rewriter)->context.failure;
}

const Rewrite DECLARATION_REPAIRS[] = {
    {"unname_sizes", "Take the name off a size that is called ?, -1 or None",
     .on_model = unname_sizes},
    {"correct_declaration", "Declare what the graph computes", .on_model = correct_declarations},
    {"declare_fixed_sizes", "Declare the numbers that named sizes come to",
     .on_model = declare_fixed_sizes},
    {"declare_outputs", "Declare the types and shapes of outputs", .on_model = declare_outputs},
    {"name_graphs", "Name a graph that has no name", .on_model = name_graphs},
    {NULL},
};
