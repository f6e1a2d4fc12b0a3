/*
 * Sizes that a tracer wrote as numbers, though the inputs name them. Such a graph is right only at
 * the traced sizes. So the inputs get those, and passes/batch frees each again all through the
 * graph, or refuses if that would mix samples.
 */
#include <inttypes.h>
#include <stdio.h>

#include "base/words.h"
#include "check/repairs/repairs.h"
#include "ir/clone.h"
#include "ir/declared.h"
#include "ir/model.h"
#include "passes/batch/batch.h"

/* An input, and what it declared. */
typedef struct SavedInput {
    Port *port;
    const DeclaredType *type;
} SavedInput;

/* The sizes at which the graph was traced. */
typedef struct Trace {
    ForcedSize sizes[LIMIT_RANK];
    int count;
    bool only_first_is_batch; /* Along the others, such as tokens, ops may mix elements. */
    bool is_unnamed;          /* The one size is the first input's batch, which has no name. */
    const Port *output;       /* The output whose batch is to follow the input, or NULL. */
    size_t source;            /* The input from which the freed size is read. */
} Trace;

/* -1 unless exactly one dimension has the name. */
static int axis_named(const DeclaredType *type, const char *name)
{
    int found = -1;
    for (int axis = 0; type && type->rank <= LIMIT_RANK && axis < type->rank; axis++) {
        if (type->dims[axis].name && strcmp(type->dims[axis].name, name) == 0) {
            if (found >= 0) {
                return -1;
            }
            found = axis;
        }
    }
    return found;
}

/* Gives the named dimension its traced size, and lists those inputs as BatchInput. */
static void pin_inputs(Model *model, ForcedSize forced, const Trace *trace, Array *pinned,
                       Array *inputs)
{
    bool is_unnamed = trace->is_unnamed;
    size_t count = is_unnamed ? 1 : model->graph->inputs.count;
    for (size_t i = 0; i < count; i++) {
        Port *port = graph_input_port(model->graph, (trace->source + i) % count);
        const DeclaredType *type = port->declaration.type;
        int axis = is_unnamed ? 0 : axis_named(type, forced.name);
        if (axis < 0) {
            continue;
        }
        DeclaredDim dims[LIMIT_RANK];
        memcpy(dims, type->dims, (size_t)type->rank * sizeof *dims);
        dims[axis] = (DeclaredDim){.has_value = true, .value = forced.value};
        const DeclaredType *fixed = declared_tensor(model, type->dtype, type->rank, dims);
        BatchInput *input = fixed ? array_push(&model->context, inputs, sizeof *input) : NULL;
        SavedInput *entry = input ? array_push(&model->context, pinned, sizeof *entry) : NULL;
        if (entry) {
            *entry = (SavedInput){port, type};
            *input = (BatchInput){port->use.tensor, axis};
            port_set_type(port, fixed);
        }
    }
    model_invalidate(model);
}

/* Backwards, since an input may have been pinned more than once. */
static void unpin_inputs(Model *model, const Array *pinned)
{
    const SavedInput *entries = pinned->items;
    for (size_t i = pinned->count; i-- > 0;) {
        port_set_type(entries[i].port, entries[i].type);
    }
    model_invalidate(model);
}

static Status free_pinned(Model *model, const Array *inputs, const char *name)
{
    TRY(analysis_update(model));
    if (inputs->count == 0) {
        return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "no input has that size");
    }
    for (const Node *node = model->graph->first_node; node; node = node->next) {
        if (analysis_contradiction(node)) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "it does not run at the traced size either");
        }
    }
    return make_batch_dynamic(model, inputs, name, BATCH_STAYS, NULL);
}

static const char *size_name(const Expr *size)
{
    const Symbol *symbol = expr_symbol(size);
    return symbol && symbol->kind == SYMBOL_NAMED ? symbol->name : NULL;
}

/* The traced value of a size that is no batch, or -1. */
static int64_t traced_value(const Trace *trace, const Expr *size)
{
    const char *name = size_name(size);
    for (int i = 1; name && i < trace->count; i++) {
        if (strcmp(name, trace->sizes[i].name) == 0) {
            return trace->sizes[i].value;
        }
    }
    return -1;
}

/* Writes 0 for each traced size that keeps its axis. Refuses a dynamic size that moves. */
static Status copy_traced_sizes(Node *reshape, const Trace *trace)
{
    const Value *from = &node_input(reshape, 0)->value;
    int64_t target[LIMIT_RANK];
    size_t count = 0;
    if (!node_input(reshape, 1) ||
        !node_operand_ints(reshape, "shape", target, LIMIT_RANK, &count)) {
        return ONNXSURG_OK;
    }
    bool aligned = node_int(reshape, "allowzero", 0) == 0;
    for (int axis = 0; axis < value_rank(from); axis++) {
        int64_t size = value_static_dim(from, axis);
        int64_t traced = size >= 0 ? size : traced_value(trace, from->dims[axis]);
        aligned = aligned && (size_t)axis < count && (target[axis] == 0 || target[axis] == traced);
        if (size < 0 && !aligned) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "a traced size does not keep its axis");
        }
        if (size < 0) {
            target[axis] = 0;
        }
    }
    Model *model = node_model(reshape);
    int64_t length = (int64_t)count;
    Data *data = data_from_ints(&model->context, ONNXSURG_INT64, 1, &length, target);
    Tensor *copied =
        data ? tensor_new_constant(reshape->graph, node_input(reshape, 1)->name, data) : NULL;
    data_release(data);
    if (copied) {
        node_set_input(reshape, 1, copied);
    }
    return analysis_update(model);
}

/* In order, since each Reshape that is mended hands the names on to the next. */
static Status copy_all_traced_sizes(Model *model, const Trace *trace)
{
    TRY(analysis_update(model));
    for (Node *node = model->graph->first_node; node; node = node->next) {
        if (node_is(node, "Reshape") && node_input(node, 0)) {
            TRY(copy_traced_sizes(node, trace));
        }
        if (analysis_forced_size(node)) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "another node holds the traced size too");
        }
    }
    return ONNXSURG_OK;
}

/* A refusal may leave the model half done. */
static Status free_sizes(Model *model, const Trace *trace)
{
    Array pinned = {0};
    Array inputs[LIMIT_RANK] = {{0}};
    int batches = trace->only_first_is_batch ? 1 : trace->count;
    for (int i = 0; i < batches; i++) {
        pin_inputs(model, trace->sizes[i], trace, &pinned, &inputs[i]);
    }
    Status status = trace->only_first_is_batch ? copy_all_traced_sizes(model, trace) : ONNXSURG_OK;
    for (int i = batches; i-- > 0;) {
        if (status == ONNXSURG_OK) {
            status = free_pinned(model, &inputs[i], trace->sizes[i].name);
        }
        array_free(&model->context, &inputs[i]);
    }
    unpin_inputs(model, &pinned);
    array_free(&model->context, &pinned);
    return status == ONNXSURG_OK ? analysis_update(model) : status;
}

static Status free_in_copy(Model *copy, const Model *model, const Trace *trace)
{
    TRY(analysis_inherit(copy, model));
    TRY(free_sizes(copy, trace));
    for (size_t i = 0; i < model->graph->outputs.count; i++) {
        if (graph_output_port(model->graph, i) == trace->output &&
            value_static_dim(&graph_output(copy->graph, i)->value, 0) >= 0) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED, "the output does not hold the batch");
        }
    }
    return ONNXSURG_OK;
}

static Status rehearse(Model *model, const Trace *trace)
{
    Model *copy = NULL;
    TRY(model_clone(model, &copy));
    Status status = context_finish(&copy->context, free_in_copy(copy, model, trace));
    model_free(copy);
    return status;
}

static bool is_input_size(const Graph *graph, const char *name)
{
    for (size_t i = 0; name && i < graph->inputs.count; i++) {
        if (axis_named(graph_input_port(graph, i)->declaration.type, name) >= 0) {
            return true;
        }
    }
    return false;
}

/* A graph that picks some of the samples may well mean to, whatever its output declares. */
static bool picks_samples(const Graph *graph)
{
    for (const Node *node = graph->first_node; node; node = node->next) {
        const Tensor *input = node_input(node, 0);
        const Tensor *output = node_output(node, 0);
        if (input && output &&
            words_contain("Gather GatherElements GatherND Slice Split", node->op) &&
            size_name(value_dim(&input->value, 0)) && value_static_dim(&output->value, 0) >= 0) {
            return true;
        }
    }
    return false;
}

/* An output that declares a name where the graph gives a number tells what that name was. */
static bool trace_from_output(const Graph *graph, const Tensor *output, Trace *trace)
{
    for (size_t i = 0; !trace->output && i < graph->outputs.count; i++) {
        trace->output = graph_output(graph, i) == output ? graph_output_port(graph, i) : NULL;
    }
    const DeclaredType *type = trace->output ? trace->output->declaration.type : NULL;
    for (int axis = 0; type && type->rank == value_rank(&output->value) && axis < type->rank;
         axis++) {
        ForcedSize size = {type->dims[axis].name, value_static_dim(&output->value, axis)};
        if (size.value > 0 && is_input_size(graph, size.name) &&
            axis_named(type, size.name) == axis) {
            trace->sizes[trace->count++] = size;
        }
    }
    return trace->count > 0 && !picks_samples(graph);
}

/* The product of the sizes that are numbers, or -1 on overflow. */
static int64_t static_volume(const Value *value)
{
    int64_t volume = 1;
    for (int axis = 0; axis < value_rank(value); axis++) {
        int64_t size = value_static_dim(value, axis);
        if (size > 0 && volume > INT64_MAX / size) {
            return -1;
        }
        volume *= size > 0 ? size : 1;
    }
    return volume;
}

/*
 * A Reshape that fixes several names. Each must keep its axis, behind sizes that keep theirs. Only
 * behind a batch of 1 may a second name be merged with others, or be split.
 */
static bool trace_from_reshape(const Node *node, Trace *trace)
{
    if (!node_is(node, "Reshape") || !node_input(node, 0) || !node_output(node, 0)) {
        return false;
    }
    const Value *from = &node_input(node, 0)->value;
    const Value *to = &node_output(node, 0)->value;
    bool aligned = true;
    bool all_aligned = true;
    int64_t rest = static_volume(to);
    for (int axis = 0; axis < value_rank(from); axis++) {
        const char *name = size_name(from->dims[axis]);
        int64_t size = axis < value_rank(to) ? value_static_dim(to, axis) : -1;
        if (name) {
            aligned &= size > (trace->count > 0) && rest % size == 0;
            all_aligned &= aligned;
            rest /= aligned ? size : 1;
            trace->sizes[trace->count++] = (ForcedSize){name, size};
        } else if (value_static_dim(from, axis) < 1) {
            return false;
        } else {
            aligned &= size == value_static_dim(from, axis);
        }
    }
    int64_t numbers = static_volume(from);
    if (trace->count < 2 || numbers < 1 || rest < 1) {
        return false;
    }
    if (all_aligned && rest == numbers) {
        return true;
    }
    trace->sizes[1].value = static_volume(to) / numbers;
    return trace->count == 2 && size_name(from->dims[0]) && trace->sizes[0].value == 1 &&
           trace->sizes[1].value > 1;
}

/* Where the node's sizes cannot be solved for one name, it is most likely a batch of 1. */
static bool guess_from_node(const Node *node, Trace *trace)
{
    if (trace_from_reshape(node, trace)) {
        return true;
    }
    const Graph *graph = node_model(node)->graph;
    const Tensor *first = graph->inputs.count > 0 ? graph_input(graph, 0) : NULL;
    const Expr *batch = first ? value_dim(&first->value, 0) : NULL;
    bool is_unnamed = expr_symbol(batch) && expr_symbol(batch)->kind == SYMBOL_UNNAMED;
    const char *name = is_unnamed ? "batch" : size_name(batch);
    *trace = (Trace){.sizes = {{name, 1}}, .count = 1, .is_unnamed = is_unnamed};
    return name != NULL;
}

/* The input whose size the node fixes. A namesake on another input may differ from it. */
static size_t input_fixed_by(const Node *node, const char *name)
{
    const Graph *graph = node_model(node)->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        int axis = axis_named(graph_input_port(graph, i)->declaration.type, name);
        const Expr *size = axis >= 0 ? value_dim(&graph_input(graph, i)->value, axis) : NULL;
        for (size_t k = 0; expr_symbol(size) && k < node->input_count; k++) {
            const Value *operand = node_input(node, k) ? &node_input(node, k)->value : NULL;
            for (int d = 0; d < value_rank(operand); d++) {
                if (expr_contains(value_dim(operand, d), size)) {
                    return i;
                }
            }
        }
    }
    return 0;
}

static Status free_trace(Rewriter *rewriter, Trace trace)
{
    Model *model = rewriter_model(rewriter);
    const Violation *violation = pass_repair_context(rewriter)->violation;
    trace.source = violation->node ? input_fixed_by(violation->node, trace.sizes[0].name) : 0;
    Status status = rehearse(model, &trace);
    if (status == ONNXSURG_ERROR_UNSUPPORTED && trace.count > 1) {
        trace.only_first_is_batch = true;
        status = rehearse(model, &trace);
    }
    if (status != ONNXSURG_OK) {
        return status == ONNXSURG_ERROR_MEMORY ? status : model->context.failure;
    }
    TRY(free_sizes(model, &trace));
    for (int i = 0; i < trace.count; i++) {
        char message[MESSAGE_BYTES];
        snprintf(message, sizeof message, "%s was traced as %" PRId64 ", and now follows the input",
                 trace.sizes[i].name, trace.sizes[i].value);
        rewriter_record_named(rewriter, violation->label, message);
    }
    return model->context.failure;
}

static bool has_one_dynamic_size(const Graph *graph)
{
    const DeclaredDim *first = NULL;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const DeclaredType *type = graph_input_port(graph, i)->declaration.type;
        for (int axis = 0; type && axis < type->rank; axis++) {
            const DeclaredDim *dim = &type->dims[axis];
            if (dim->has_value && dim->value >= 0) {
                continue;
            }
            if (first && (!dim->name || dim->name != first->name)) {
                return false;
            }
            first = dim;
        }
    }
    return true;
}

/* The model runs at one value of the size only, and there it gives the same results. */
static Status free_baked_size(Rewriter *rewriter)
{
    const Node *node = pass_repair_context(rewriter)->violation->node;
    Trace trace = {.count = 1};
    if (node && analysis_forced_value(node, &trace.sizes[0])) {
        return free_trace(rewriter, trace);
    }
    trace.count = 0;
    bool found = node && has_one_dynamic_size(rewriter_model(rewriter)->graph) &&
                 guess_from_node(node, &trace);
    return found ? free_trace(rewriter, trace) : ONNXSURG_OK;
}

/* The model runs at other sizes too, where it gives other results afterwards. */
static Status guess_baked_sizes(Rewriter *rewriter)
{
    const Violation *violation = pass_repair_context(rewriter)->violation;
    Trace trace = {0};
    bool found = violation->check->scope == SCOPE_PORT
                     ? trace_from_output(rewriter_model(rewriter)->graph, violation->tensor, &trace)
                     : guess_from_node(violation->node, &trace);
    return found ? free_trace(rewriter, trace) : ONNXSURG_OK;
}

const Rewrite BAKED_SIZE_REPAIRS[] = {
    {"free_baked_size", "Let a traced size follow the input", .on_model = free_baked_size},
    {"guess_baked_sizes", "Take sizes for traced though the model runs at others too",
     .on_model = guess_baked_sizes, .flags = REWRITE_CHANGES_RESULTS},
    {NULL},
};
