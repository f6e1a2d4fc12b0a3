#include "passes/verify/verify.h"

#include "base/text.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/tensor.h"
#include "passes/verify/batches.h"
#include "passes/verify/runnable.h"
#include "run/compare.h"

enum {
    LARGEST_BATCH = 3,
    /* The original's tensors that are held at once, to find the first that differs. */
    TRACED_BYTES = 1 << 30
};

/* What the caller gets, and what it points into. */
typedef struct Verdict {
    onnxsurg_verification result;
    Context context;
    Arena arena;
    Array runs; /* onnxsurg_verified_run */
} Verdict;

typedef struct Verifier {
    Model *original; /* Copies. */
    Model *changed;
    const onnxsurg_verify_options *options;
    Verdict *verdict;
    Context *context;
    List inputs; /* The original's names for the changed model's fed inputs, and for its outputs. */
    List outputs;
} Verifier;

DType model_half_type(const Model *model)
{
    DType found = ONNXSURG_UNDEFINED;
    for (size_t id = 0; id < model->objects.count; id++) {
        const Object *object = model->objects.items[id];
        const Tensor *tensor = model->objects.items[id];
        DType dtype =
            object->kind == OBJECT_TENSOR && !object->removed ? tensor->value.dtype : found;
        if (dtype == ONNXSURG_BFLOAT16) {
            return dtype;
        }
        found = dtype == ONNXSURG_FLOAT16 ? dtype : found;
    }
    return found;
}

/* float16 has three digits and bfloat16 two, and a deep model loses some. */
static double usual_tolerance(DType first, DType second)
{
    if (first == ONNXSURG_BFLOAT16 || second == ONNXSURG_BFLOAT16) {
        return 0.05;
    }
    return first || second ? 0.02 : 0.001;
}

/* ---- Which tensors of the two models belong together. ---- */

static void list_names(Context *context, const List *ports, List *names)
{
    for (size_t i = 0; i < ports->count; i++) {
        const Port *port = ports->items[i];
        if (ports != &port->graph->inputs || tensor_is_fed(port->use.tensor)) {
            list_push(context, names, (void *)port->use.tensor->name);
        }
    }
}

static const char *joined(Verdict *verdict, const List *names)
{
    Text text = {.context = &verdict->context};
    for (size_t i = 0; i < names->count; i++) {
        text_format(&text, "%s'%s'", i > 0 ? ", " : "", (const char *)names->items[i]);
    }
    return text_move_to(&text, &verdict->arena);
}

/* Turns the changed model's names into the original's: the same, or the one at that place. */
static Status find_counterparts(Verifier *verifier, const List *originals, List *names,
                                const char *what)
{
    Verdict *verdict = verifier->verdict;
    if (!verifier->options->any_interface) {
        const char *before = joined(verdict, originals);
        const char *after = joined(verdict, names);
        if (strcmp(before, after) != 0) {
            verdict->result.problem =
                arena_format(&verdict->arena, "the %s are [%s], not [%s]", what, after, before);
        }
        return ONNXSURG_OK;
    }
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        const Tensor *namesake = model_find_tensor(verifier->original, name);
        if ((namesake && namesake->input) || expose_tensor(verifier->original, name)) {
            continue;
        }
        if (names->count != originals->count) {
            return FAIL(ONNXSURG_ERROR_NOT_FOUND, "'%s' has no counterpart in the original", name);
        }
        names->items[i] = originals->items[i];
    }
    return ONNXSURG_OK;
}

static Status pair_ports(Verifier *verifier, const List *original_ports, const List *changed_ports,
                         List *names, const char *what)
{
    List originals = {0};
    list_names(verifier->context, original_ports, &originals);
    list_names(verifier->context, changed_ports, names);
    Status status = verifier->context->failure;
    status = status == ONNXSURG_OK ? find_counterparts(verifier, &originals, names, what) : status;
    list_free(verifier->context, &originals);
    return status;
}

/* Gives the original's inputs the sizes that only the changed model fixes, also by their names. */
static void narrow_input(Model *original, const Model *changed, Port *port, Map *fixed)
{
    const Tensor *namesake = model_find_tensor(changed, port->use.tensor->name);
    const DeclaredType *other = namesake && namesake->input ? tensor_declared_type(namesake) : NULL;
    const DeclaredType *own = port->declaration.type;
    if (!own || own->kind != TYPE_TENSOR || (own->rank < 0 && (!other || other->rank < 0))) {
        return;
    }
    DeclaredType *type = arena_new(&original->arena, 1, sizeof *type);
    int rank = own->rank < 0 ? other->rank : own->rank;
    DeclaredDim *dims = arena_new(&original->arena, (size_t)rank, sizeof *dims);
    for (int axis = 0; type && dims && axis < rank; axis++) {
        DeclaredDim dim = own->rank < 0 ? (DeclaredDim){0} : own->dims[axis];
        const DeclaredDim *known = dim.name ? map_get(fixed, name_id(dim.name)) : NULL;
        if (other && other->rank == rank && other->dims[axis].has_value && !dim.has_value) {
            known = &other->dims[axis];
        }
        if (known && dim.name) {
            map_put(&original->context, fixed, name_id(dim.name), (void *)known);
        }
        dims[axis] = known ? (DeclaredDim){true, known->value} : dim;
    }
    if (type && dims) {
        *type = (DeclaredType){TYPE_TENSOR, own->dtype, rank, dims};
        port_set_type(port, type);
    }
}

static void narrow_inputs(Model *original, const Model *changed)
{
    const Graph *graph = original->graph;
    Map fixed = {0};
    for (size_t i = 0; i < 2 * graph->inputs.count; i++) {
        narrow_input(original, changed, graph_input_port(graph, i % graph->inputs.count), &fixed);
    }
    map_free(&original->context, &fixed);
}

static const Data *sample_value(const Sample *sample, const char *name)
{
    const Data *data = arrays_find(sample->inputs, name);
    return data ? data : arrays_find(sample->outputs, name);
}

/* The changed model's inputs for what the original was given. */
static Arrays *matching_inputs(Verifier *verifier, const Sample *sample)
{
    const Graph *graph = verifier->changed->graph;
    Arrays *inputs = arrays_new(verifier->context);
    for (size_t i = 0, fed = 0; inputs && i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        const Data *data = tensor_is_fed(input)
                               ? sample_value(sample, verifier->inputs.items[fed++])
                               : arrays_find(sample->inputs, input->name);
        if (data) {
            arrays_set(verifier->context, inputs, input->name, data);
        }
    }
    return inputs;
}

/* ---- Judging. ---- */

static const char *shape_text(Verdict *verdict, const Data *data)
{
    Text text = {.context = &verdict->context};
    text_format(&text, "%s[", dtype_name(data->dtype));
    for (int axis = 0; axis < data->rank; axis++) {
        text_format(&text, "%s%lld", axis > 0 ? ", " : "", (long long)data->dims[axis]);
    }
    text_add(&text, "]");
    return text_move_to(&text, &verdict->arena);
}

static const char *describe(Verdict *verdict, Difference difference, const Data *want,
                            const Data *got)
{
    if (difference.of_shape) {
        return arena_format(&verdict->arena, "is %s, not %s", shape_text(verdict, got),
                            shape_text(verdict, want));
    }
    if (difference.specials > 0) {
        return "differs in its NaNs or infinities";
    }
    if (difference.unequal > 0) {
        return arena_format(&verdict->arena, "%zu of %zu elements differ", difference.unequal,
                            want->count);
    }
    return arena_format(&verdict->arena, "off by %.2g, %.2g of its scale; %g is allowed",
                        difference.absolute, difference.relative, verdict->result.tolerance);
}

static onnxsurg_output_error judge(Verifier *verifier, const char *name, const Data *want,
                                   const Data *got)
{
    Verdict *verdict = verifier->verdict;
    Difference difference = data_difference(verifier->context, want, got);
    difference.of_shape |= want->dtype != got->dtype && !verifier->options->any_interface;
    onnxsurg_output_error error = {arena_string(&verdict->arena, name, strlen(name)),
                                   difference.absolute, difference.relative, ""};
    if (difference_exceeds(difference, verdict->result.tolerance)) {
        error.problem = describe(verdict, difference, want, got);
    } else if (data_is_all_nan(verifier->context, want)) {
        error.problem = "is all NaN in both models, which shows nothing: supply real inputs";
    }
    verdict->result.same &= error.problem && error.problem[0] == '\0';
    return error;
}

typedef struct Trace {
    Verifier *verifier;
    Arrays *seen;
    size_t bytes;
} Trace;

/* A tensor of a Loop's body has many values, so only those of the main graph are compared. */
static void remember(void *user, const Tensor *tensor, const Data *data)
{
    Trace *trace = user;
    if (!tensor->graph->owner && trace->bytes < TRACED_BYTES) {
        trace->bytes += data->count * dtype_size(data->dtype);
        arrays_set(trace->verifier->context, trace->seen, tensor->name, data);
    }
}

static void look_for_difference(void *user, const Tensor *tensor, const Data *data)
{
    Trace *trace = user;
    Verdict *verdict = trace->verifier->verdict;
    const Data *want = arrays_find(trace->seen, tensor->name);
    if (!want || !tensor->producer || tensor->graph->owner || verdict->result.first_difference[0] ||
        !data_same_shape(want, data)) {
        return;
    }
    Difference difference = data_difference(trace->verifier->context, want, data);
    if (difference_exceeds(difference, verdict->result.tolerance)) {
        const char *text =
            arena_format(&verdict->arena, "'%s' (%s): %s", tensor->name, tensor->producer->op,
                         describe(verdict, difference, want, data));
        verdict->result.first_difference = text ? text : "";
    }
}

static void find_first_difference(Verifier *verifier, const Sample *sample, const Arrays *inputs)
{
    Trace trace = {verifier, arrays_new(verifier->context)};
    if (trace.seen) {
        run_model(verifier->original, sample->inputs, &(RunOptions){remember, &trace}, NULL);
        run_model(verifier->changed, inputs, &(RunOptions){look_for_difference, &trace}, NULL);
    }
    arrays_free(trace.seen);
}

static Status explain_failure(Status status, const char *which, const char *advice)
{
    char reason[LIMIT_ERROR_BYTES];
    if (status != ONNXSURG_ERROR_GRAPH && status != ONNXSURG_ERROR_UNSUPPORTED) {
        return status;
    }
    memcpy(reason, error_message(), strlen(error_message()) + 1);
    return FAIL(status, "the evaluator cannot run %s%s: %s", which, advice, reason);
}

/* The original's result for an output, from `count` samples that the changed model ran as one. */
static Data *wanted_result(Verifier *verifier, const Sample *samples, size_t count,
                           const char *name, const Data *got)
{
    const Data *first = sample_value(&samples[0], name);
    const Arrays *parts[LARGEST_BATCH];
    for (size_t i = 0; i < count; i++) {
        parts[i] = samples[i].outputs;
    }
    int axis = count > 1 && arrays_find(parts[0], name) ? stacking_axis(first, got, count) : -1;
    Data *stack = axis >= 0 ? stack_arrays(verifier->context, parts, count, name, axis) : NULL;
    return stack ? stack : data_retain(first);
}

static void judge_outputs(Verifier *verifier, const Sample *samples, size_t count,
                          const Arrays *outputs, onnxsurg_verified_run *run)
{
    const Graph *graph = verifier->changed->graph;
    onnxsurg_output_error *errors =
        arena_new(&verifier->verdict->arena, graph->outputs.count, sizeof *errors);
    for (size_t i = 0; errors && i < graph->outputs.count; i++) {
        const char *name = graph_output(graph, i)->name;
        const Data *got = arrays_find(outputs, name);
        Data *want = wanted_result(verifier, samples, count, verifier->outputs.items[i], got);
        errors[run->output_count++] = judge(verifier, name, want, got);
        data_release(want);
    }
    run->outputs = errors;
}

/* Takes over `inputs`, which are the changed model's. */
static Status compare_run(Verifier *verifier, const Sample *samples, size_t count, Arrays *inputs)
{
    Verdict *verdict = verifier->verdict;
    onnxsurg_verified_run *run = array_push(verifier->context, &verdict->runs, sizeof *run);
    if (!run) {
        arrays_free(inputs);
        return ONNXSURG_ERROR_MEMORY;
    }
    run->inputs = inputs;
    Arrays *outputs = arrays_new(verifier->context);
    Status status = verifier->context->failure;
    status = status == ONNXSURG_OK ? run_model(verifier->changed, inputs, NULL, outputs) : status;
    if (status == ONNXSURG_OK) {
        judge_outputs(verifier, samples, count, outputs, run);
    } else if (status == ONNXSURG_ERROR_GRAPH) {
        verdict->result.same = false;
        verdict->result.problem =
            arena_format(&verdict->arena, "the changed model fails: %s", error_message());
        status = ONNXSURG_OK;
    }
    arrays_free(outputs);
    if (status == ONNXSURG_OK && count == 1 && !verdict->result.same &&
        !verdict->result.first_difference[0]) {
        find_first_difference(verifier, samples, inputs);
    }
    return explain_failure(status, "the changed model", "");
}

/* Runs the original on further items, with the inputs that have no batch as in the first. */
static Status compare_batch(Verifier *verifier, Sample *samples, size_t count, InputChoice choice)
{
    const Graph *graph = verifier->changed->graph;
    const Arrays *parts[LARGEST_BATCH] = {samples[0].inputs};
    Arrays *inputs = arrays_new(verifier->context);
    for (size_t i = 0; inputs && i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        const Data *data = arrays_find(parts[0], input->name);
        if (data && batch_axis(verifier->original, input) < 0) {
            arrays_set(verifier->context, inputs, input->name, data);
        }
    }
    Status status = verifier->context->failure;
    for (size_t i = 1; status == ONNXSURG_OK && i < count; i++) {
        choice.seed++;
        status = run_sample(verifier->original, inputs, choice, &(RunOptions){0}, &samples[i]);
        parts[i] = samples[i].inputs;
    }
    for (size_t i = 0; status == ONNXSURG_OK && i < graph->inputs.count; i++) {
        const Tensor *input = graph_input(graph, i);
        int axis = tensor_is_fed(input) ? batch_axis(verifier->original, input) : -1;
        Data *stack = axis >= 0 && arrays_find(parts[0], input->name)
                          ? stack_arrays(verifier->context, parts, count, input->name, axis)
                          : NULL;
        status = stack ? arrays_take(verifier->context, inputs, input->name, stack) : status;
    }
    if (status != ONNXSURG_OK) {
        arrays_free(inputs);
        return explain_failure(status, "the original", " on other items of a batch");
    }
    return compare_run(verifier, samples, count, inputs);
}

/* Run number `index`. Of the made-up ones only the first must succeed: a size may be baked in. */
static Status compare_on(Verifier *verifier, const Arrays *given, size_t index)
{
    InputChoice choice = {verifier->options->seed + LARGEST_BATCH * (index / 2), (int)(index % 2)};
    Sample samples[LARGEST_BATCH] = {0};
    Status status = run_sample(verifier->original, given, choice, &(RunOptions){0}, &samples[0]);
    if (status == ONNXSURG_OK) {
        status = compare_run(verifier, samples, 1, matching_inputs(verifier, samples));
    } else if (status == ONNXSURG_ERROR_GRAPH && !given && index > 0) {
        verifier->verdict->result.note =
            "the original ran at only one of the sizes that were tried";
        sample_free(samples);
        return ONNXSURG_OK;
    } else {
        status = explain_failure(status, "the original",
                                 given ? "" : " on made-up inputs; give their shapes or values");
    }
    if (status == ONNXSURG_OK && verifier->options->dynamic_batch) {
        status = compare_batch(verifier, samples, 2 + index % 2, choice);
    }
    for (size_t i = 0; i < LARGEST_BATCH; i++) {
        sample_free(&samples[i]);
    }
    return status;
}

static Status compare_all(Verifier *verifier)
{
    const onnxsurg_verify_options *options = verifier->options;
    onnxsurg_verification *result = &verifier->verdict->result;
    Graph *before = verifier->original->graph;
    Graph *after = verifier->changed->graph;
    TRY(pair_ports(verifier, &before->outputs, &after->outputs, &verifier->outputs, "outputs"));
    TRY(pair_ports(verifier, &before->inputs, &after->inputs, &verifier->inputs, "inputs"));
    narrow_inputs(verifier->original, verifier->changed);
    TRY(make_runnable(verifier->original));
    TRY(make_runnable(verifier->changed));
    TRY(verifier->context->failure);
    result->tolerance = options->tolerance > 0 || options->exact
                            ? options->tolerance
                            : usual_tolerance(model_half_type(verifier->original),
                                              model_half_type(verifier->changed));
    result->same = result->problem[0] == '\0';
    size_t count = options->input_count > 0 ? options->input_count : 2;
    for (size_t i = 0; i < count && result->problem && result->problem[0] == '\0'; i++) {
        TRY(compare_on(verifier, options->input_count > 0 ? options->inputs[i] : NULL, i));
    }
    result->runs = verifier->verdict->runs.items;
    result->run_count = verifier->verdict->runs.count;
    return ONNXSURG_OK;
}

void verification_free(onnxsurg_verification *verification)
{
    Verdict *verdict = (Verdict *)verification;
    if (!verdict) {
        return;
    }
    const onnxsurg_verified_run *runs = verdict->runs.items;
    for (size_t i = 0; i < verdict->runs.count; i++) {
        arrays_free((Arrays *)runs[i].inputs);
    }
    array_free(&verdict->context, &verdict->runs);
    arena_free(&verdict->arena);
    memory_free(&verdict->context, verdict);
}

Status verify_models(const Model *original, const Model *changed,
                     const onnxsurg_verify_options *options, onnxsurg_verification **result)
{
    Context context;
    context_init(&context, &original->context.allocator);
    Verdict *verdict = memory_new(&context, 1, sizeof *verdict);
    if (!verdict) {
        return ONNXSURG_ERROR_MEMORY;
    }
    verdict->result = (onnxsurg_verification){.problem = "", .first_difference = "", .note = ""};
    verdict->context = context;
    arena_init(&verdict->arena, &verdict->context);
    Verifier verifier = {.options = options, .verdict = verdict, .context = &verdict->context};
    Status status = copy_to_run(original, &verifier.original);
    status = status == ONNXSURG_OK ? copy_to_run(changed, &verifier.changed) : status;
    if (status == ONNXSURG_OK) {
        status = context_finish(verifier.context, compare_all(&verifier));
        status = context_finish(&verifier.original->context, status);
        status = context_finish(&verifier.changed->context, status);
    }
    list_free(verifier.context, &verifier.inputs);
    list_free(verifier.context, &verifier.outputs);
    model_free(verifier.original);
    model_free(verifier.changed);
    if (status != ONNXSURG_OK) {
        verification_free(&verdict->result);
        return status;
    }
    *result = &verdict->result;
    return ONNXSURG_OK;
}
