#include "passes/inspect/summary.h"

#include <stdlib.h>

#include "analysis/analysis.h"
#include "ir/clone.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "passes/housekeeping.h"
#include "passes/infer/annotate.h"
#include "passes/inspect/census.h"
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

typedef struct Survey {
    Model *model;
    onnxsurg_summary *figures;
    Arena *arena;
    size_t top;
    SampleSizes samples;
    Array sized; /* TensorSize */
} Survey;

static uint64_t typical_bytes(const Survey *survey, const Tensor *tensor)
{
    const Value *value = &tensor->value;
    int64_t bits = value->kind == TYPE_TENSOR && value->has_shape ? dtype_bits(value->dtype) : 0;
    for (int axis = 0; axis < value_rank(value); axis++) {
        int64_t size = sample_dim(&survey->samples, value, axis, SAMPLE_TYPICAL);
        if (size < 0 || !checked_multiply(bits, size, &bits)) {
            return 0;
        }
    }
    return ((uint64_t)bits + 7) / 8;
}

static onnxsurg_summary_tensor describe(Survey *survey, TensorSize sized, const DeclaredType *type)
{
    Arena *arena = survey->arena;
    const char *text =
        type ? declared_to_string(type, arena) : value_to_string(&sized.tensor->value, arena);
    return (onnxsurg_summary_tensor){arena_format(arena, "%s", sized.tensor->name), text,
                                     sized.bytes};
}

static const onnxsurg_summary_tensor *describe_ports(Survey *survey, const List *ports,
                                                     size_t *count)
{
    onnxsurg_summary_tensor *entries = arena_new(survey->arena, ports->count, sizeof *entries);
    for (size_t i = 0; entries && i < ports->count; i++) {
        const Port *port = ports->items[i];
        const Tensor *tensor = port->use.tensor;
        const DeclaredType *type = port->declaration.type;
        if (port != tensor->input) {
            type = declared_from_value(survey->model, &tensor->value, type);
        }
        if (port != tensor->input || !tensor->is_initializer) {
            entries[(*count)++] =
                describe(survey, (TensorSize){tensor, typical_bytes(survey, tensor)}, type);
        }
    }
    return entries;
}

static void note_size(Survey *survey, const Tensor *tensor, uint64_t bytes)
{
    if (bytes) {
        array_append(&survey->model->context, &survey->sized, &(TensorSize){tensor, bytes},
                     sizeof(TensorSize));
    }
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

/* Describes the largest of the tensors noted so far, and forgets them all. */
static const onnxsurg_summary_tensor *take_largest(Survey *survey, size_t *count)
{
    const TensorSize *sized = survey->sized.items;
    if (survey->sized.count > 0) {
        qsort(survey->sized.items, survey->sized.count, sizeof *sized, compare_sizes);
    }
    *count = survey->sized.count < survey->top ? survey->sized.count : survey->top;
    onnxsurg_summary_tensor *entries = arena_new(survey->arena, *count, sizeof *entries);
    for (size_t i = 0; sized && entries && i < *count; i++) {
        const Data *weight = tensor_weight(sized[i].tensor);
        entries[i] =
            describe(survey, sized[i], weight ? declared_of_data(survey->model, weight) : NULL);
    }
    array_free(&survey->model->context, &survey->sized);
    return entries;
}

static void survey_opsets(Survey *survey)
{
    const Array *opsets = &survey->model->opsets;
    onnxsurg_summary_opset *entries = arena_new(survey->arena, opsets->count, sizeof *entries);
    for (size_t i = 0; entries && i < opsets->count; i++) {
        const Opset *opset = (const Opset *)opsets->items + i;
        const char *domain = domain_is_default(opset->domain) ? "" : opset->domain;
        entries[i] =
            (onnxsurg_summary_opset){arena_format(survey->arena, "%s", domain), opset->version};
    }
    survey->figures->opsets = entries;
    survey->figures->opset_count = opsets->count;
}

/* What the file holds. */
static void survey_contents(Survey *survey)
{
    Context *context = &survey->model->context;
    onnxsurg_summary *figures = survey->figures;
    Array ops = {0};
    count_ops(survey->model, survey->arena, &ops);
    figures->ops = arena_copy(survey->arena, ops.items, ops.count, sizeof *figures->ops);
    figures->op_count = ops.count;
    array_free(context, &ops);

    List weights = {0};
    list_weights(survey->model, &weights);
    for (size_t i = 0; i < weights.count; i++) {
        const Data *data = tensor_weight(weights.items[i]);
        figures->parameters += data->count;
        figures->weight_bytes += data_file_size(data);
        note_size(survey, weights.items[i], data_file_size(data));
    }
    list_free(context, &weights);
    figures->largest_weights = take_largest(survey, &figures->largest_weight_count);
}

static const char *sample_shapes(Survey *survey, SampleKind kind)
{
    Text text = {.context = &survey->model->context};
    print_sample_shapes(&survey->samples, survey->model->graph, kind, &text);
    return text_move_to(&text, survey->arena);
}

static void survey_interface(Survey *survey)
{
    onnxsurg_summary *figures = survey->figures;
    const Graph *graph = survey->model->graph;
    figures->inputs = describe_ports(survey, &graph->inputs, &figures->input_count);
    figures->outputs = describe_ports(survey, &graph->outputs, &figures->output_count);

    const List *found = &survey->samples.dims;
    onnxsurg_summary_dim *dims = arena_new(survey->arena, found->count, sizeof *dims);
    for (size_t i = 0; dims && i < found->count; i++) {
        dims[i] = *(const onnxsurg_summary_dim *)found->items[i];
    }
    figures->dims = dims;
    figures->dim_count = found->count;
    figures->smallest_shapes = sample_shapes(survey, SAMPLE_SMALLEST);
    figures->typical_shapes = sample_shapes(survey, SAMPLE_TYPICAL);
    figures->largest_shapes = sample_shapes(survey, SAMPLE_LARGEST);
}

/* What a run does. */
static Status survey_run(Survey *survey)
{
    Model *model = survey->model;
    onnxsurg_summary *figures = survey->figures;
    TRY(analysis_describe(model));
    sample_sizes_init(&survey->samples, model, survey->arena);
    survey_interface(survey);
    figures->multiply_adds =
        (uint64_t)graph_multiply_adds(&survey->samples, model->graph, &figures->uncounted_nodes);
    for (Node *node = model->graph->first_node; node; node = walk_next(node, model->graph)) {
        for (size_t i = 0; i < node->output_count; i++) {
            if (node->outputs[i] && node->outputs[i]->value.from_data) {
                note_size(survey, node->outputs[i], typical_bytes(survey, node->outputs[i]));
            }
        }
    }
    figures->largest_activations = take_largest(survey, &figures->largest_activation_count);
    sample_sizes_free(&survey->samples);
    return model->context.failure;
}

/* Shapes within a function differ from call to call, so they are known only in an inlined copy. */
static Status survey_inlined_run(Survey survey)
{
    Model *copy = NULL;
    TRY(model_clone(survey.model, &copy));
    Status status = model_run_pass(copy, &pass_inline_functions, NULL);
    if (status == ONNXSURG_OK) {
        survey.model = copy;
        status = survey_run(&survey);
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
    Survey survey = {model, &made->figures, &made->arena, top};
    survey_opsets(&survey);
    survey_contents(&survey);
    Status status = ONNXSURG_OK;
    if (!counts_only) {
        status = model->functions.count > 0 ? survey_inlined_run(survey) : survey_run(&survey);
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
