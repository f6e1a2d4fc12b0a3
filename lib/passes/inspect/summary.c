#include "passes/inspect/summary.h"

#include <stdlib.h>

#include "analysis/analysis.h"
#include "ir/clone.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "passes/housekeeping.h"
#include "passes/infer/annotate.h"
#include "passes/inspect/counts.h"
#include "passes/inspect/multiply_adds.h"

typedef struct Summary {
    onnxsurg_summary figures;
    Context context;
    Arena arena;
} Summary;

typedef struct TensorSize {
    const Tensor *tensor;
    uint64_t bytes;
} TensorSize;

typedef struct Summarizer {
    Model *model;
    onnxsurg_summary *figures;
    Arena *arena;
    size_t top;
    SampleSizes samples;
    Array sized;    /* TensorSize */
    TensorSize bar; /* The largest that was dropped from them, if any. */
} Summarizer;

static uint64_t typical_bytes(const Summarizer *summarizer, const Tensor *tensor)
{
    const Value *value = &tensor->value;
    int64_t bits = value->kind == TYPE_TENSOR && value->has_shape ? dtype_bits(value->dtype) : 0;
    for (int axis = 0; axis < value_rank(value); axis++) {
        int64_t size = sample_dim(&summarizer->samples, value, axis, SAMPLE_TYPICAL);
        if (size < 0 || !checked_multiply(bits, size, &bits)) {
            return 0;
        }
    }
    return ((uint64_t)bits + 7) / 8;
}

static onnxsurg_summary_tensor describe(Summarizer *summarizer, TensorSize sized,
                                        const DeclaredType *type)
{
    Arena *arena = summarizer->arena;
    const char *text =
        type ? declared_to_string(type, arena) : value_to_string(&sized.tensor->value, arena);
    return (onnxsurg_summary_tensor){arena_format(arena, "%s", sized.tensor->name), text,
                                     sized.bytes};
}

static const onnxsurg_summary_tensor *describe_ports(Summarizer *summarizer, const List *ports,
                                                     size_t *count)
{
    onnxsurg_summary_tensor *entries = arena_new(summarizer->arena, ports->count, sizeof *entries);
    for (size_t i = 0; entries && i < ports->count; i++) {
        const Port *port = ports->items[i];
        const Tensor *tensor = port->use.tensor;
        const DeclaredType *type = port->declaration.type;
        if (port != tensor->input) {
            type = declared_from_value(summarizer->model, &tensor->value, type);
        }
        if (port != tensor->input || !tensor->is_initializer) {
            entries[(*count)++] =
                describe(summarizer, (TensorSize){tensor, typical_bytes(summarizer, tensor)}, type);
        }
    }
    return entries;
}

static int compare_sizes(const void *left, const void *right)
{
    const TensorSize *a = left;
    const TensorSize *b = right;
    if (a->bytes != b->bytes) {
        return a->bytes > b->bytes ? -1 : 1;
    }
    return a->tensor->object.id < b->tensor->object.id ? -1 : 1;
}

static void keep_largest(Summarizer *summarizer)
{
    Array *sized = &summarizer->sized;
    if (sized->count > 0) {
        qsort(sized->items, sized->count, sizeof(TensorSize), compare_sizes);
    }
    sized->count = sized->count < summarizer->top ? sized->count : summarizer->top;
}

/* Few of the tensors are ever among the largest so far, and only those get sorted. */
static void note_size(Summarizer *summarizer, const Tensor *tensor, uint64_t bytes)
{
    Array *sized = &summarizer->sized;
    TensorSize entry = {tensor, bytes};
    if (bytes == 0 || (summarizer->bar.tensor && compare_sizes(&entry, &summarizer->bar) > 0)) {
        return;
    }
    if (array_append(&summarizer->model->context, sized, &entry, sizeof entry) &&
        sized->count / 2 > summarizer->top) {
        keep_largest(summarizer);
        summarizer->bar = ((const TensorSize *)sized->items)[sized->count];
    }
}

/* Describes the largest of the tensors noted so far, and forgets them all. */
static const onnxsurg_summary_tensor *take_largest(Summarizer *summarizer, size_t *count)
{
    const TensorSize *sized = summarizer->sized.items;
    keep_largest(summarizer);
    *count = summarizer->sized.count;
    summarizer->bar.tensor = NULL;
    onnxsurg_summary_tensor *entries = arena_new(summarizer->arena, *count, sizeof *entries);
    for (size_t i = 0; sized && entries && i < *count; i++) {
        const Data *weight = tensor_weight(sized[i].tensor);
        entries[i] = describe(summarizer, sized[i],
                              weight ? declared_of_data(summarizer->model, weight) : NULL);
    }
    array_free(&summarizer->model->context, &summarizer->sized);
    return entries;
}

static void summarize_opsets(Summarizer *summarizer)
{
    const Array *opsets = &summarizer->model->opsets;
    onnxsurg_summary_opset *entries = arena_new(summarizer->arena, opsets->count, sizeof *entries);
    for (size_t i = 0; entries && i < opsets->count; i++) {
        const Opset *opset = (const Opset *)opsets->items + i;
        const char *domain = domain_is_default(opset->domain) ? "" : opset->domain;
        entries[i] =
            (onnxsurg_summary_opset){arena_format(summarizer->arena, "%s", domain), opset->version};
    }
    summarizer->figures->opsets = entries;
    summarizer->figures->opset_count = opsets->count;
}

/* What the file holds. */
static void summarize_contents(Summarizer *summarizer)
{
    Context *context = &summarizer->model->context;
    onnxsurg_summary *figures = summarizer->figures;
    Array ops = {0};
    count_ops(summarizer->model, summarizer->arena, &ops);
    figures->ops = arena_copy(summarizer->arena, ops.items, ops.count, sizeof *figures->ops);
    figures->op_count = ops.count;
    array_free(context, &ops);

    List weights = {0};
    list_weights(summarizer->model, &weights);
    for (size_t i = 0; i < weights.count; i++) {
        const Data *data = tensor_weight(weights.items[i]);
        figures->parameters += data->count;
        figures->weight_bytes += data_file_size(data);
        note_size(summarizer, weights.items[i], data_file_size(data));
    }
    list_free(context, &weights);
    figures->largest_weights = take_largest(summarizer, &figures->largest_weight_count);
}

static const char *sample_shapes(Summarizer *summarizer, SampleKind kind)
{
    Text text = {.context = &summarizer->model->context};
    print_sample_shapes(&summarizer->samples, summarizer->model->graph, kind, &text);
    return text_move_to(&text, summarizer->arena);
}

static void summarize_interface(Summarizer *summarizer)
{
    onnxsurg_summary *figures = summarizer->figures;
    const Graph *graph = summarizer->model->graph;
    figures->inputs = describe_ports(summarizer, &graph->inputs, &figures->input_count);
    figures->outputs = describe_ports(summarizer, &graph->outputs, &figures->output_count);

    const List *found = &summarizer->samples.dims;
    onnxsurg_summary_dim *dims = arena_new(summarizer->arena, found->count, sizeof *dims);
    for (size_t i = 0; dims && i < found->count; i++) {
        dims[i] = *(const onnxsurg_summary_dim *)found->items[i];
    }
    figures->dims = dims;
    figures->dim_count = found->count;
    figures->smallest_shapes = sample_shapes(summarizer, SAMPLE_SMALLEST);
    figures->typical_shapes = sample_shapes(summarizer, SAMPLE_TYPICAL);
    figures->largest_shapes = sample_shapes(summarizer, SAMPLE_LARGEST);
}

/* What a run does. */
static Status summarize_run(Summarizer *summarizer)
{
    Model *model = summarizer->model;
    onnxsurg_summary *figures = summarizer->figures;
    TRY(analysis_describe(model));
    sample_sizes_init(&summarizer->samples, model, summarizer->arena);
    summarize_interface(summarizer);
    figures->multiply_adds = (uint64_t)graph_multiply_adds(&summarizer->samples, model->graph,
                                                           &figures->uncounted_nodes);
    for (Node *node = model->graph->first_node; node; node = walk_next(node, model->graph)) {
        for (size_t i = 0; i < node->output_count; i++) {
            if (node->outputs[i] && node->outputs[i]->value.from_data) {
                note_size(summarizer, node->outputs[i],
                          typical_bytes(summarizer, node->outputs[i]));
            }
        }
    }
    figures->largest_activations = take_largest(summarizer, &figures->largest_activation_count);
    sample_sizes_free(&summarizer->samples);
    return model->context.failure;
}

/* Shapes within a function differ from call to call, so they are known only in an inlined copy. */
static Status summarize_inlined_run(Summarizer summarizer)
{
    Model *copy = NULL;
    TRY(model_clone(summarizer.model, &copy));
    Status status = model_run_pass(copy, &pass_inline_functions, NULL);
    if (status == ONNXSURG_OK) {
        summarizer.model = copy;
        status = summarize_run(&summarizer);
    }
    model_free(copy);
    return status;
}

Status model_summarize(Model *model, size_t top, bool counts_only, onnxsurg_summary **summary)
{
    Summary *made = memory_new(&model->context, 1, sizeof *made);
    if (!made) {
        return ONNXSURG_ERROR_MEMORY;
    }
    context_init(&made->context, &model->context.allocator);
    arena_init(&made->arena, &made->context);
    Summarizer summarizer = {model, &made->figures, &made->arena, top};
    summarize_opsets(&summarizer);
    summarize_contents(&summarizer);
    Status status = ONNXSURG_OK;
    if (!counts_only) {
        status = model->functions.count > 0 ? summarize_inlined_run(summarizer)
                                            : summarize_run(&summarizer);
    }
    status = context_finish(&made->context, context_finish(&model->context, status));
    if (status != ONNXSURG_OK) {
        summary_free(&made->figures);
        return status;
    }
    *summary = &made->figures;
    return ONNXSURG_OK;
}

void summary_free(onnxsurg_summary *summary)
{
    if (summary) {
        Summary *whole = (Summary *)summary;
        Context context = whole->context;
        arena_free(&whole->arena);
        memory_free(&context, whole);
    }
}
